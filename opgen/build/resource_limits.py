"""Works on spec files in a process of its own, which is killed if it takes too much.

A spec can keep within every limit on size and still never finish: three nested loops are enough.
The worker is a fork, as a new interpreter would take longer to start than most builds take.
"""

from __future__ import annotations

import gc
import mmap
import os
import pickle
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, NoReturn, TypeVar

from opgen.build.units import Unit, import_compiler
from opgen.diagnostics import Diagnostic
from opgen.spec.limits import MAX_SECONDS
from opgen.spec.source import file_mistake

_Result = TypeVar("_Result")

# Told how many files are done, of how many, and which is next.
Progress = Callable[[int, int, str], None]

_OUT_OF_MEMORY = 3
# Compiling makes many small objects and few cycles.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Limit(NamedTuple):
    """The work on a file yields one to begin a step, which may take this much."""

    seconds: float = MAX_SECONDS
    megabytes: int | None = None


class _Start(NamedTuple):
    position: int


def run_limited(
    units: Sequence[Unit],
    work: Callable[[Unit], Iterable[_Result | Diagnostic | Limit]],
    progress: Progress = lambda done, total, name: None,
) -> dict[Unit, tuple[list[_Result], list[Diagnostic]]]:
    """What `work` yields for each unit. Passing a limit ends that unit's work with an error."""
    outcomes: dict[Unit, tuple[list[_Result], list[Diagnostic]]] = {}
    current, limit = -1, Limit()

    def messages(first: int) -> Iterator[object]:
        for position in range(first, len(units)):
            yield from (_Start(position), Limit())
            yield from work(units[position])

    def receive(message: object) -> None:
        nonlocal current, limit
        if isinstance(message, _Start):
            current = message.position
            outcomes[units[current]] = [], []
            progress(current, len(units), units[current].relative)
        elif isinstance(message, Limit):
            limit = message
        else:
            results, problems = outcomes[units[current]]
            (problems if isinstance(message, Diagnostic) else results).append(message)  # type: ignore[arg-type]

    while current + 1 < len(units):
        import_compiler()
        first = current + 1
        status = _run_worker(messages(first), receive)
        if status and status == -signal.SIGPROF and limit == Limit() and "sympy" not in sys.modules:
            # Where it has no bytecode yet, importing sympy can take all of a step's time.
            import sympy  # noqa: F401

            current -= 1
        elif status and current < first:
            raise ChildProcessError(f"the worker process could not start (status {status})")
        elif status:
            outcomes[units[current]][1].extend(_stopped(units[current], limit, status))
    return outcomes


def _stopped(unit: Unit, limit: Limit, status: int) -> Sequence[Diagnostic]:
    if status == -signal.SIGPROF:
        amount = f"{limit.seconds} seconds of CPU time"
    elif status == _OUT_OF_MEMORY and limit.megabytes:
        amount = f"{limit.megabytes} MB of memory"
    else:
        message = f"the process that worked on this file ended with status {status}"
        return file_mistake(unit.shown, message, "the machine may be out of memory").diagnostics
    message = f"this spec needs more than the limit of {amount}"
    help = "look for nested loops over long ranges, or for names that each multiply the last"
    return file_mistake(unit.shown, message, help).diagnostics


def _run_worker(messages: Iterator[object], receive: Callable[[object], None]) -> int:
    """Draws the messages in a worker and receives them here. Returns the worker's exit status."""
    if sys.platform == "win32":  # which cannot fork, and so has no limits
        for message in messages:
            receive(message)
        return 0
    reading, writing = os.pipe()
    worker = 0
    # The worker keeps Ctrl-C blocked: this process gets it, and kills the worker.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    with open(reading, "rb") as pipe:
        try:
            try:
                # Python warns of locks that other threads hold. The worker only computes.
                with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                    worker = os.fork()
                if not worker:
                    pipe.close()
                    _serve(messages, writing)
            finally:
                os.close(writing)
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            with suppress(EOFError, pickle.UnpicklingError):  # a killed worker stops anywhere
                while not isinstance(message := pickle.load(pipe), RuntimeError):
                    receive(message)
                raise message
        except BaseException:
            if worker:
                os.kill(worker, signal.SIGKILL)
                os.waitpid(worker, 0)
            raise
    return os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])


def _serve(messages: Iterator[object], descriptor: int) -> NoReturn:
    status = 1
    try:
        import resource

        gc.freeze()  # or the collector would copy all of the parent's memory
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        usual, hard = resource.getrlimit(resource.RLIMIT_AS)
        with open(descriptor, "wb") as pipe:
            try:
                for message in messages:
                    pickle.dump(message, pipe)
                    if isinstance(message, Limit):
                        pipe.flush()
                        signal.setitimer(signal.ITIMER_PROF, message.seconds)
                        resource.setrlimit(resource.RLIMIT_AS, (_most_bytes(message, usual), hard))
            except MemoryError:
                os._exit(_OUT_OF_MEMORY)
            except Exception:
                pickle.dump(RuntimeError(f"in the worker process:\n{traceback.format_exc()}"), pipe)
        status = 0
    finally:
        os._exit(status)


def _most_bytes(limit: Limit, usual: int) -> int:
    """Only Linux tells how much a process holds already."""
    if limit.megabytes is None or not os.path.exists("/proc/self/statm"):
        return usual
    with open("/proc/self/statm", "rb") as file:
        most = int(file.read().split()[0]) * mmap.PAGESIZE + limit.megabytes * 10**6
    return most if usual < 0 else min(most, usual)
