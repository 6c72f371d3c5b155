"""Videos as phones and editors leave them."""

import struct
from fractions import Fraction

import av
import numpy as np

HLG, PQ = 18, 16


def write_video(path, pictures, rate=10, *, times=None, degrees=0, hdr=None, sound_seconds=0, options=None):
    """`times` gives each picture's second, for a variable rate. `options` are the container's."""
    pictures = list(pictures)
    with av.open(str(path), "w", options=options) as container:
        codec = "mjpeg" if path.suffix == ".avi" else "libx264"
        stream = container.add_stream(codec, rate, {"preset": "superfast", "g": "30", "crf": "16"})
        stream.height, stream.width = pictures[0].shape[:2]
        stream.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p10le" if hdr else "yuv420p"
        stream.thread_count = 1
        tick = stream.codec_context.time_base = Fraction(1, 1000 if times else rate)
        if hdr:
            stream.codec_context.color_trc, stream.codec_context.color_primaries = hdr, 9
        sound = container.add_stream("aac", 8000, layout="mono") if sound_seconds else None
        for index, picture in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(picture, "bgr24")
            frame.pts, frame.time_base = round(times[index] / tick) if times else index, tick
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
        if sound:
            silence = np.zeros((1, 8000 * sound_seconds), np.float32)
            frame = av.AudioFrame.from_ndarray(silence, "fltp", "mono")
            frame.sample_rate, frame.pts = 8000, 0
            container.mux(sound.encode(frame) + sound.encode())
    return _turned(path, degrees) if degrees else path


def _turned(path, degrees):
    """Sets the matrix in the track's header, as a phone does."""
    cos, sin = (round(f(np.radians(degrees))) << 16 for f in (np.cos, np.sin))
    content = bytearray(path.read_bytes())
    struct.pack_into(
        ">5i", content, content.index(b"tkhd", content.rindex(b"moov")) + 44, cos, -sin, 0, sin, cos
    )
    path.write_bytes(content)
    return path


def trimmed(source, path, start):
    """Cut without re-encoding: the frames before `start` stay in the file, hidden by an edit list."""
    with av.open(str(source)) as whole, av.open(str(path), "w") as cut:
        stream = cut.add_stream_from_template(whole.streams.video[0])
        for packet in whole.demux(video=0):
            if packet.size:
                shift = round(start / packet.time_base)
                packet.pts, packet.dts, packet.stream = packet.pts - shift, packet.dts - shift, stream
                cut.mux(packet)
    return path


def cut_off(path, share=0.5):
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    return path
