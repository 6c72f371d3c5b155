"""A WLED light, as its JSON API and serial pages describe it."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.firmware_bridge.parts import letter_of

SERIAL_COMMAND_LETTERS = set(b"AIvlLoO")


class Wled:
    def __init__(self, segments=((0, 32),), main=0, on=False):
        self.segments, self.main, self.on = segments, main, on
        self.settings, self.addressed = {}, None
        """Of every segment, and the number of pixels that they leave to be painted."""
        self.frozen = {}
        """The pixels of each segment that is under individual control."""
        self.faded = self.broadcast = False
        self.bare_commands = []
        self._serial = ""

    @property
    def lights(self):
        """None while it is off, or runs an effect of its own."""
        pixels = self.frozen.get(self.main)
        return "".join(map(letter_of, pixels)) if self.on and pixels else None

    def state(self):
        segments = [
            {"id": number, "start": start, "stop": stop, "len": stop - start, "frz": number in self.frozen}
            | self.settings
            for number, (start, stop) in enumerate(self.segments)
        ]
        return {"on": self.on, "bri": 128, "transition": 7, "mainseg": self.main, "seg": segments}

    def change(self, change):
        if change.keys() - {"v"}:
            self.faded |= change.get("tt") != 0
            self.broadcast |= not change.get("udpn", {}).get("nn")
        was_on, self.on = self.on, change.get("on", self.on)
        for place, segment in enumerate(change.get("seg", [])):
            number = segment.get("id", place)
            if segment.get("frz") is False:
                self.frozen.pop(number, None)
            if "i" in segment and was_on:
                self._paint(number, segment["i"])
        if not self.on:
            self.frozen.clear()

    def hear_serial(self, data):
        """Returns its answer, which only `"v": true` gets."""
        self._serial += data.decode("latin-1")
        answer = b""
        while self._serial:
            if self._serial[0] != "{":
                self.bare_commands += {ord(self._serial[0])} & SERIAL_COMMAND_LETTERS
                self._serial = self._serial[1:]
                continue
            try:
                change, end = json.JSONDecoder().raw_decode(self._serial)
            except ValueError:
                break
            self._serial = self._serial[end:]
            self.change(change)
            if change.get("v"):
                answer += json.dumps({"state": self.state(), "info": {"brand": "WLED"}}).encode() + b"\r\n"
        return answer

    def _paint(self, number, entries):
        start, stop = self.segments[number]
        pixels, indices = self.frozen.setdefault(number, [(0, 0, 0)] * (self.addressed or stop - start)), []
        for entry in entries:
            if isinstance(entry, int):
                indices.append(entry)
                continue
            for index in range(indices[0], indices[1] if len(indices) == 2 else indices[0] + 1):
                if index < len(pixels):
                    pixels[index] = tuple(bytes.fromhex(entry))
            indices = []


class WledServer(HTTPServer):
    def __init__(self, wled):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.wled = wled
        self.instead = None
        """A status and a body to answer with, in place of WLED's."""
        self.spec = f"wled://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(self.server.wled.state)

    def do_POST(self):
        change = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self._answer(lambda: self.server.wled.change(change) or {"success": True})

    def _answer(self, act):
        unknown = None if self.path == "/json/state" else (404, b"")
        status, body = self.server.instead or unknown or (200, json.dumps(act()).encode())
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
