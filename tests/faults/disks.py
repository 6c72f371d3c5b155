from contextlib import suppress


def fill(disk):
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(2_000_000))
    return disk / "filler"
