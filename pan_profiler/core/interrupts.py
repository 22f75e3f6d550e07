"""Putting off Ctrl-C and SIGTERM during a short step that must not be cut."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def interrupts_deferred() -> Iterator[None]:
    """A signal that comes during the block takes effect when the block ends."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Python interrupts no other thread.
        return
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, frame: received.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
        if signal.getsignal(number) is not None  # A handler from outside Python cannot be restored.
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for pending in received:
            signal.raise_signal(pending)
