"""How far a long command has got."""

import sys

PROGRESS_STEPS = 10


class Progress:
    """On standard error: one line that is rewritten on a terminal, and a line for each tenth in a log."""

    def __init__(self, name: str) -> None:
        self._name, self._terminal = name, sys.stderr.isatty()
        self._step, self._shown = 0, ""

    def show(self, share: float) -> None:
        text, step = f"{self._name}: {share:.0%}", int(share * PROGRESS_STEPS)
        if self._terminal and text != self._shown:
            self._shown = text
            print(f"\r{text}", end="", file=sys.stderr, flush=True)
        elif not self._terminal and step > self._step:
            self._step = step
            print(text, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print(f"\r{' ' * len(self._shown)}\r", end="", file=sys.stderr, flush=True)
            self._shown = ""
