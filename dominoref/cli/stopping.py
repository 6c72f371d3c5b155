"""Stop cleanly on Ctrl-C, on a request to end, and when the terminal or its window is closed."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable

STOP_DEADLINE_SECONDS = 1.5
LAST_ACT_SECONDS = 0.4
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_WINDOW_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN = 2, 5, 6


class Stop:
    def __init__(self) -> None:
        self.asked = False
        self._last_act: Callable[[], None] = lambda: None

    def on_signals(self, last_act: Callable[[], None]) -> None:
        """`last_act` is run if stopping takes too long, just before the process is cut short."""
        self._last_act = last_act
        for name in _SIGNALS:
            number = getattr(signal, name, None)
            # `nohup` asks to outlive the terminal.
            if number and not (name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN):
                signal.signal(number, lambda *_: self.ask())
        if sys.platform == "win32":
            import ctypes

            self._handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(self.on_console_event)
            ctypes.windll.kernel32.SetConsoleCtrlHandler(self._handler, True)

    def on_console_event(self, event: int) -> bool:
        """Windows ends the process as soon as this returns, so it waits for the process to end by itself."""
        if event not in (_WINDOW_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN):
            return False
        self.ask()
        time.sleep(STOP_DEADLINE_SECONDS + LAST_ACT_SECONDS)
        return True

    def ask(self) -> None:
        if not self.asked:
            self.asked = True
            threading.Thread(target=self._cut_short, daemon=True).start()

    def _cut_short(self) -> None:
        """Every move is committed before it is announced, so a stuck driver is not worth waiting for."""
        time.sleep(STOP_DEADLINE_SECONDS)
        last = threading.Thread(target=self._last_act, daemon=True)
        last.start()
        last.join(LAST_ACT_SECONDS)
        os._exit(0)
