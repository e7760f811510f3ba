"""A process that compiles for the server, which so stays awake whatever a spec holds."""

from __future__ import annotations

import asyncio
import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import traceback
from typing import Any, NamedTuple

from opgen.spec.limits import MAX_SECONDS

_IS_POSIX = os.name == "posix"


class Question(NamedTuple):
    kind: str
    path: str
    offset: int
    # The whole state, so that a new process can take over at any time.
    texts: dict[str, str]
    epoch: int


class Stopped(Exception):
    """The process ended before it answered."""


class Worker:
    def __init__(self, in_background: bool) -> None:
        self._in_background = in_background
        self._turn = asyncio.Lock()
        self._process: Any = None

    def start(self) -> None:
        # Or a kernel in the current folder could be imported in place of a standard module.
        os.environ["PYTHONSAFEPATH"] = "1"
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._in_background))
        self._process.start()
        theirs.close()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            if _IS_POSIX and self._in_background:
                with contextlib.suppress(OSError):  # it may not lead a group yet, or any more
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.join()

    async def ask(self, question: Question) -> Any:
        # If a request is cancelled, its answer must still be taken from the pipe.
        return await asyncio.shield(self._in_turn(question))

    async def _in_turn(self, question: Question) -> Any:
        async with self._turn:
            if self._process is None or not self._process.is_alive():
                self.start()
            try:
                found = await asyncio.to_thread(self._exchange, question)
            except (EOFError, OSError):
                self.stop()
                raise Stopped from None
            except asyncio.CancelledError:  # the server is ending, and would wait for the thread
                self.stop()
                raise
        if isinstance(found, RuntimeError):
            raise found
        return found

    def _exchange(self, question: Question) -> Any:
        self._pipe.send(question)
        return self._pipe.recv()


def _serve(pipe: Any, in_background: bool) -> None:
    os.dup2(2, 1)  # standard output is the editor's
    gc.set_threshold(100_000)
    if _IS_POSIX and in_background:
        os.setpgid(0, 0)  # so that its forks can be ended with it
        os.nice(10)
    from opgen.build.units import import_compiler
    from opgen.lsp.questions import answer
    from opgen.lsp.workspace import Workspace

    import_compiler()
    gc.freeze()
    workspace = Workspace()
    while True:
        try:
            question: Question = pipe.recv()
        except (EOFError, OSError, KeyboardInterrupt):
            return
        if _IS_POSIX:
            # The signal ends the process. A first pattern to solve also has to import sympy.
            seconds = MAX_SECONDS * (1 if "sympy" in sys.modules else 2)
            signal.setitimer(signal.ITIMER_PROF, seconds * (4 if in_background else 1))
        try:
            workspace.update(question.texts, question.epoch)
            found = answer(workspace, question.kind, question.path, question.offset)
        except Exception:
            found = RuntimeError(traceback.format_exc())
        pipe.send(found)
