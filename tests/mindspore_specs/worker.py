"""Runs a function in a copy of this process, so that MindSpore is imported once and may crash."""

import os
import signal
import traceback
import warnings
from multiprocessing import Pipe

from opgen.testing.kernel_worker import limit_memory


class Died(Exception):
    """The message is the name of the signal."""


class Worker:
    def __init__(self, function):
        self._function, self._child = function, None

    def __call__(self, request, seconds=2):
        if is_fresh := self._child is None:
            self._start()
        try:
            self._pipe.send((request, seconds))
            failure, reply = self._pipe.recv()
        except (EOFError, OSError):
            status = os.waitstatus_to_exitcode(os.waitpid(self._child, 0)[1])
            self._child = None
            # An earlier call may have corrupted the heap, which aborts whichever call notices.
            if status == -signal.SIGABRT and not is_fresh:
                return self(request, seconds)
            raise Died(signal.Signals(-status).name if status < 0 else f"exit {status}") from None
        if failure:
            raise RuntimeError(failure)
        return reply

    def stop(self):
        if self._child is not None:
            os.kill(self._child, signal.SIGKILL)
            os.waitpid(self._child, 0)
            self._child = None

    def _start(self):
        self._pipe, theirs = Pipe()
        self._child = os.fork()
        if self._child == 0:
            try:
                self._pipe.close()
                self._serve(theirs)
            finally:
                os._exit(0)
        theirs.close()

    def _serve(self, pipe):
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        warnings.simplefilter("ignore")
        limit_memory()
        while True:
            request, seconds = pipe.recv()
            signal.setitimer(signal.ITIMER_PROF, seconds)
            signal.alarm(30 * seconds)
            try:
                reply = None, self._function(request)
            except Exception:
                reply = traceback.format_exc(), None
            signal.alarm(0)
            pipe.send(reply)
