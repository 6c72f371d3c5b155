"""A network camera on loopback, which can stall, freeze and ask for a password."""

import base64
import hashlib
import itertools
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from vision.photos import encode_jpeg

PATIENCE_SECONDS = 30


def eventually(condition):
    """The first true value of the condition."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        threading.Event().wait(0.01)
    return value


def grey(level, size=(160, 120)):
    return np.full((size[1], size[0], 3), level, np.uint8)


class CameraServer(ThreadingHTTPServer):
    """/video is MJPEG, /still one JPEG, /page HTML, and /file whatever `file` holds."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.picture, self.file, self.login = grey(100), b"", None
        self.frozen = False
        self.digest = None
        self.connections = self.wrong_logins = 0
        self.flowing, self.stopped = threading.Event(), threading.Event()
        self.flowing.set()
        self._serial = itertools.count()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def url(self, path="/video", login=""):
        return f"http://{login}127.0.0.1:{self.server_port}{path}"

    def jpeg(self):
        """A comment in the header stands in for sensor noise."""
        jpeg = encode_jpeg(self.picture)
        comment = b"%08d" % (0 if self.frozen else next(self._serial))
        return jpeg[:2] + b"\xff\xfe\x00\x0a" + comment + jpeg[2:]

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients hang up in mid-stream."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        camera = self.server
        camera.connections += 1
        if camera.login and not self._logged_in():
            camera.wrong_logins += "Authorization" in self.headers
            digest = f'Digest realm="camera", nonce="n", algorithm={camera.digest}'
            self._begin(401, {"WWW-Authenticate": digest if camera.digest else 'Basic realm="camera"'})
        elif self.path.startswith("/video"):
            self._begin(200, {"Content-Type": "multipart/x-mixed-replace; boundary=frame"})
            while not camera.stopped.wait(0.03):
                if camera.flowing.is_set():
                    self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + camera.jpeg() + b"\r\n")
        elif kind := {"/still": "image/jpeg", "/page": "text/html", "/file": "video/avi"}.get(self.path):
            self._begin(200, {"Content-Type": kind})
            self.wfile.write(camera.file if self.path == "/file" else camera.jpeg())
        else:
            self._begin(404, {})

    def _logged_in(self):
        camera, given = self.server, self.headers["Authorization"] or ""
        if not camera.digest:
            return given == f"Basic {base64.b64encode(camera.login.encode()).decode()}"

        def hashed(text):
            return hashlib.new(camera.digest.replace("-", "").lower(), text.encode()).hexdigest()

        secret = hashed(camera.login.replace(":", ":camera:", 1))
        return hashed(f"{secret}:n:{hashed(f'GET:{self.path}')}") in given

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
