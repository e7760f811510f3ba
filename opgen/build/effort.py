"""Stops work on a spec that keeps within every stated size, and still would not end.

Three nested loops, or sixty names that each square the last, are short to write.
"""

from __future__ import annotations

import contextlib
import mmap
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from types import FrameType

from opgen.spec.limits import MAX_MEGABYTES
from opgen.spec.source import file_mistake

_TICK = 0.05
# An exception raised in these could miss the handler below.
_PLUMBING = ("contextlib", "opgen.build.")


class _OutOfTime(BaseException):
    """No `except Exception` on the way up may swallow this."""


@contextlib.contextmanager
def limited(shown: str, seconds: int, memory: bool) -> Iterator[None]:
    """Raises `SpecError` for the file `shown` past the limit of CPU time, and of `memory`."""
    try:
        with _time_limit(seconds), _memory_limit() if memory else contextlib.nullcontext():
            yield
    except (_OutOfTime, MemoryError) as error:
        traceback.clear_frames(error.__traceback__)
        slow = isinstance(error, _OutOfTime)
        limit = f"{seconds} seconds of CPU time" if slow else f"{MAX_MEGABYTES} MB of memory"
        help = "look for nested loops over long ranges, or for names that each multiply the last"
        raise file_mistake(shown, f"this spec needs more than the limit of {limit}", help) from None


@contextlib.contextmanager
def _time_limit(seconds: int) -> Iterator[None]:
    # Only the main thread gets signals, and a profiler may have taken this one.
    if (
        sys.platform == "win32"
        or threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGVTALRM) != signal.SIG_DFL
    ):
        yield
        return
    last, spent = time.thread_time(), 0.0

    def tick(number: int, frame: FrameType | None) -> None:
        nonlocal last, spent
        now = time.thread_time()
        # Without its bytecode, sympy alone takes seconds to import.
        spent, last = spent + (0 if _is_importing(frame) else now - last), now
        if spent > seconds and frame and not _is_plumbing(frame):
            raise _OutOfTime

    signal.signal(signal.SIGVTALRM, tick)
    signal.setitimer(signal.ITIMER_VIRTUAL, _TICK, _TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, signal.SIG_DFL)


def _is_plumbing(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(_PLUMBING)


def _is_importing(frame: FrameType | None) -> bool:
    """Whether the work at hand began an import; one further up, around it all, does not count."""
    while frame and not _is_plumbing(frame):
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False


@contextlib.contextmanager
def _memory_limit() -> Iterator[None]:
    """A timer cannot do this: Python handles no signal in code without a call or a loop."""
    try:
        with open("/proc/self/statm", "rb") as file:
            most = int(file.read().split()[0]) * mmap.PAGESIZE + MAX_MEGABYTES * 10**6
    except OSError:  # only Linux tells
        most = None
    if most is None:
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (min(most, soft) if soft >= 0 else most, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
