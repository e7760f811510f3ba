"""Stops work on a spec that keeps within every stated size, and still would not end.

Three nested loops, or sixty names that each double the last, are short to write.
"""

from __future__ import annotations

import contextlib
import mmap
import signal
import threading
import time
import traceback
from collections.abc import Iterator
from types import FrameType

from opgen.spec.limits import MAX_MEGABYTES, MAX_SECONDS
from opgen.spec.source import file_mistake

_TICK = 0.02


class _Exhausted(BaseException):
    """No `except Exception` on the way up may swallow this."""


@contextlib.contextmanager
def limited(shown: str, memory: bool) -> Iterator[None]:
    """Raises `SpecError` for the file `shown` past the limit of CPU time, and of `memory`."""
    # Only the main thread gets signals, and a profiler may have taken this one.
    if not (
        hasattr(signal, "SIGVTALRM")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGVTALRM) == signal.SIG_DFL
    ):
        yield
        return
    last, spent = time.thread_time(), 0.0
    most = _megabytes() + MAX_MEGABYTES if memory else None

    def tick(number: int, frame: FrameType | None) -> None:
        nonlocal last, spent
        now = time.thread_time()
        # Without its bytecode, sympy alone takes seconds to import.
        spent, last = spent + (0 if _is_importing(frame) else now - last), now
        if spent > MAX_SECONDS or (most is not None and _megabytes() > most):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)  # once only: unwinding takes time too
            raise _Exhausted

    signal.signal(signal.SIGVTALRM, tick)
    try:
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, _TICK, _TICK)
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except (_Exhausted, MemoryError) as error:
        traceback.clear_frames(error.__traceback__)
        slow = spent > MAX_SECONDS
        limit = f"{MAX_SECONDS} seconds of CPU time" if slow else f"{MAX_MEGABYTES} MB of memory"
        help = "look for nested loops over long ranges, or for names that each multiply the last"
        raise file_mistake(shown, f"this spec needs more than the limit of {limit}", help) from None
    finally:
        signal.signal(signal.SIGVTALRM, signal.SIG_DFL)


def _is_importing(frame: FrameType | None) -> bool:
    """Whether the work at hand began an import; one further up, around it all, does not count."""
    while frame and not frame.f_globals.get("__name__", "").startswith("opgen.build."):
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False


def _megabytes() -> float:
    try:
        with open("/proc/self/statm", "rb") as file:
            return int(file.read().split()[1]) * mmap.PAGESIZE / 1e6
    except OSError:  # only Linux tells
        return 0
