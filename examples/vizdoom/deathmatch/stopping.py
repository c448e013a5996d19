"""The engine is a process of its own. It would outlive a Python that was stopped at the wrong moment."""

import contextlib
import signal
import sys
from collections.abc import Callable, Iterator


def stop(number: int, _frame: object = None) -> None:
    sys.exit(128 + number)


@contextlib.contextmanager
def signals_held() -> Iterator[Callable[[], None]]:
    """Ctrl-C and `kill` then take effect only in the function that this gives, or at the end."""
    caught: list[int] = []
    numbers = [number for number in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(number) != signal.SIG_IGN]
    usual = [signal.signal(number, lambda number, _: caught.append(number)) for number in numbers]

    def stop_if_asked() -> None:
        if caught:
            stop(caught[0])

    try:
        yield stop_if_asked
    finally:
        for number, handler in zip(numbers, usual, strict=True):
            signal.signal(number, handler)
        stop_if_asked()
