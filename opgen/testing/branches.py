"""Tells which way a call goes through an infer function and the spec's own functions."""

from __future__ import annotations

import contextlib
import inspect
import sys
from types import FrameType
from typing import Any

from .call import Call


def path_of(call: Call) -> set[Any]:
    """The instructions that it runs, since one line may hold several arms of a formula."""
    body = inspect.unwrap(call.op.infer)
    file, path = body.__code__.co_filename, set[Any]()

    def note(frame: FrameType, event: str, _: Any) -> Any:
        if event == "call":
            code, caller = frame.f_code, frame.f_back
            if code.co_filename != file:
                # Both arms of a `select` are computed, so only its test tells the way.
                if code.co_name == "select" and caller and caller.f_code.co_filename == file:
                    path.add((id(caller.f_code), caller.f_lasti, frame.f_locals["test"] is True))
                return None
            frame.f_trace_opcodes = True
        path.add((id(frame.f_code), frame.f_lasti))
        return note

    # Python 3.12 reports instructions only if some frame has asked for them beforehand.
    sys._getframe().f_trace_opcodes = True
    previous = sys.gettrace()
    sys.settrace(note)
    try:
        # A fault of the generated code is for its own tests to report.
        with contextlib.suppress(Exception):
            body(*call.inputs, **call.attrs)
    finally:
        sys.settrace(previous)
    return path
