"""Runs reference kernels for a test process, which so outlives their crashes and endless loops.

It is started as a script, and reads requests from and writes answers to its standard streams.
"""

from __future__ import annotations

import faulthandler
import importlib
import inspect
import math
import mmap
import os
import pickle
import signal
import sys
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, BinaryIO

_LONGEST_VALUE = 1024
_WALL_SECONDS = 300
_SPARE_MEMORY = 4 << 30


@dataclass(frozen=True)
class Either:
    answers: tuple[Any, ...]


@dataclass(frozen=True)
class OpInfo:
    """What a kernel gets if it has a parameter named `op_info`."""

    name: str
    opset: int
    output_count: int
    #: The attributes that the call passed, by the spec's names and without defaults.
    given: dict[str, Any]

    @staticmethod
    def either(*answers: Any) -> Either:
        """For implementations that disagree: outputs or exceptions, of which one must be right."""
        return Either(answers)


def numpy_dtype(name: str) -> Any:
    import numpy as np

    if name == "string":
        return np.dtype(object)
    if name in np.sctypeDict and np.dtype(name).type.__module__ == "numpy":
        return np.dtype(name)
    try:
        return np.dtype(getattr(importlib.import_module("ml_dtypes"), name))
    except (ImportError, AttributeError):
        raise NotImplementedError(f"numpy needs ml_dtypes for {name}") from None


def to_array(tensor: dict[str, Any]) -> Any:
    """Elements that the spec never reads are 0 for integers, and otherwise arbitrary."""
    import numpy as np

    shape, name, value = tensor["shape"], tensor["dtype"], tensor["value"]
    if name == "string":
        data = np.array(["abc"[i % 3] for i in range(math.prod(shape))], dtype=object)
    elif value is not None:
        data = np.array(value, dtype=name if name == "uint64" else None)
    elif "int" in name:
        data = np.zeros(shape, np.int64)
    else:
        data = np.arange(1, math.prod(shape) + 1) * 0.618 % 0.8 + 0.1
        data = data > 0.5 if name == "bool" else data
    return data.astype(numpy_dtype(name)).reshape(shape)


def describe(outputs: Any) -> Any:
    """Each output's shape, dtype and elements; or why there are none."""
    import numpy as np

    if isinstance(outputs, Exception):
        return f"{type(outputs).__name__}: {outputs}"[:1500]
    described = []
    for output in outputs if isinstance(outputs, tuple | list) else (outputs,):
        array = np.asarray(output)
        name = "string" if array.dtype.kind in "OSUT" else array.dtype.name
        is_small = array.size <= _LONGEST_VALUE and array.dtype.kind in "biuf"
        described.append((array.shape, name, tuple(array.ravel().tolist()) if is_small else None))
    return described


def load(name: str) -> Callable[..., Any]:
    module, _, path = name.partition(":")
    found: Any = importlib.import_module(module)
    for part in path.split("."):
        found = getattr(found, part)
    return found  # type: ignore[no-any-return]


def wants_info(kernel: Callable[..., Any]) -> bool:
    try:
        return "op_info" in inspect.signature(kernel).parameters
    except (TypeError, ValueError):
        return False


def missing_package(error: Any) -> str | None:
    """Libraries often raise an error of their own from the one that names the package."""
    while isinstance(error, Exception):
        if isinstance(error, ModuleNotFoundError) and error.name:
            return error.name.partition(".")[0]
        error = error.__cause__ or error.__context__
    return None


def answer(kernel: Callable[..., Any], request: dict[str, Any]) -> tuple[str, Any]:
    def converted(attrs: dict[str, Any]) -> dict[str, Any]:
        return {k: to_array(v) if isinstance(v, dict) else v for k, v in attrs.items()}

    try:
        arrays = [tensor and to_array(tensor) for tensor in request["inputs"]]
        attrs = converted(request["attrs"])
        if wants_info(kernel):
            name, opset, count = request["info"]
            attrs["op_info"] = OpInfo(name, opset, count, converted(request["given"]))
        elif request["needs_info"]:
            return "no opinion", "it is not told how many outputs to make"
        result = kernel(*arrays, **attrs)
    except NotImplementedError as error:
        return "no opinion", str(error)
    except Exception as error:
        result = error
    answers = result.answers if isinstance(result, Either) else (result,)
    if missing := next(filter(None, map(missing_package, answers)), None):
        return "missing", missing
    return "answers", [describe(each) for each in answers]


def limit_memory() -> None:
    """A kernel that asks for terabytes must get an error, not the machine."""
    if sys.platform == "linux":
        import resource

        with open("/proc/self/statm") as statm:
            used = int(statm.read().split()[5]) * resource.getpagesize()
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (used + _SPARE_MEMORY, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def limit_time(cpu_seconds: float) -> None:
    """CPU time, so that a busy machine does not make a test fail."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    if cpu_seconds:
        faulthandler.dump_traceback_later(_WALL_SECONDS, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def stand_by(answers: BinaryIO, in_kernel: mmap.mmap) -> None:
    """Goes on in a copy of this process, and in another whenever a kernel kills one.

    That is much quicker than importing the kernel again. It returns only in a copy.
    """
    while child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if not in_kernel[0]:
            os._exit(0)
        in_kernel[0] = False
        pickle.dump(("crashed", status), answers)
        answers.flush()


def can_be_copied() -> bool:
    """A copy would lack all threads but this one."""
    return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1


def serve() -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a kernel prints must not get among the answers.
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    sys.path[:] = pickle.load(requests)
    kernels: dict[str, Callable[..., Any]] = {}
    is_original = True
    # One byte that copies share.
    in_kernel = mmap.mmap(-1, 1)
    while requests.peek(1):
        request = pickle.load(requests)
        name = request["kernel"]
        try:
            if name not in kernels:
                kernels[name] = load(name)
                limit_memory()
        except ModuleNotFoundError as error:
            result = "missing", error.name
        except Exception:
            result = "broken", traceback.format_exc(limit=-3)
        else:
            in_kernel[0] = True
            limit_time(request["seconds"])
            result = answer(kernels[name], request)
            limit_time(0)
            in_kernel[0] = False
        pickle.dump(result, answers)
        answers.flush()
        # By now the kernel has also imported what it imports when it is called.
        if is_original and can_be_copied():
            is_original = False
            stand_by(answers, in_kernel)


if __name__ == "__main__":
    serve()
