"""Python's garbage collector walks every move again and again while a long game is being built."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    if was_running := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
