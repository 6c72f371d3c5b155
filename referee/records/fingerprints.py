"""A number that two copies of a game share, whatever was undone or corrected on the way."""

from collections.abc import Sequence
from zlib import crc32

NO_MOVES = 0


def with_move(fingerprint: int, kind: str, seat: int | None, faces: Sequence[int] | None) -> int:
    """It is stored, so it must never change."""
    return crc32(f"{kind} {seat} {sorted(faces or ())}".encode(), fingerprint) or 1
