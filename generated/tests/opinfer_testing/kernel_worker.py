# Copied here by opgen, as support for the generated tests. Do not edit.
"""Runs reference kernels for a test process, which so outlives their crashes and endless loops.

It is started as a script, and reads requests from and writes answers to its standard streams.
"""

from __future__ import annotations

import faulthandler
import functools
import importlib
import importlib.util
import inspect
import math
import mmap
import os
import pickle
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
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
    #: The framework's op, if the reference names one too.
    op: Any = None

    @staticmethod
    def either(*answers: Any) -> Either:
        """For implementations that disagree: outputs or exceptions, of which one must be right."""
        return Either(answers)


def elements(tensor: dict[str, Any]) -> Any:
    """Those that the spec never reads are 0 for integers, and otherwise arbitrary."""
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
    return data.reshape(shape)


def to_array(tensor: dict[str, Any]) -> Any:
    return elements(tensor).astype(frameworks().numpy_dtype(tensor["dtype"]))


def to_data(tensor: dict[str, Any]) -> Any:
    return frameworks().Data.of(elements(tensor), tensor["dtype"])


def argument(value: Any, convert: Callable[[dict[str, Any]], Any]) -> Any:
    """A tensor comes as a dict, which says if Python numbers stand for it."""
    if isinstance(value, list):
        return [argument(item, convert) for item in value]
    if not isinstance(value, dict):
        return value
    if not value.get("as_numbers"):
        return convert(value)
    numbers = to_array(value).tolist()
    return tuple(numbers) if isinstance(numbers, list) else numbers


def flattened(result: Any, declared: Sequence[Any]) -> Iterator[Any]:
    """The tensors of a result. Lists are spliced in, and what is not made is left out."""
    import numpy as np

    is_one = len(declared) == 1 and declared[0].kind in ("ints", "floats")
    has_lists = any(y.is_list for y in declared)
    outputs = result if isinstance(result, tuple | list) and not is_one else (result,)
    for at, output in enumerate(outputs):
        kind = declared[at].kind if at < len(declared) else "tensor"
        is_sequence = isinstance(output, tuple | list)
        if is_sequence and not output and kind in ("ints", "floats"):
            yield np.zeros(0, f"{kind[:-1]}64")
        elif is_sequence and has_lists and not any(isinstance(y, int | float) for y in output):
            yield from output
        elif output is not None:
            yield output


def describe(result: Any, declared: Sequence[Any]) -> Any:
    """Each output's shape, dtype and elements; or why there are none."""
    if isinstance(result, Exception):
        return f"{type(result).__name__}: {result}"[:1500]
    described = []
    for output in flattened(result, declared):
        data = frameworks().as_data(output)
        array, name = data.array, data.dtype
        is_small = array.size <= _LONGEST_VALUE and array.dtype.kind in "biuf"
        has_value = is_small and name == array.dtype.name
        described.append((array.shape, name, tuple(array.ravel().tolist()) if has_value else None))
    return described


@functools.cache
def frameworks() -> Any:
    """The package beside this script. On the path, its modules would hide the frameworks."""
    path = os.path.join(os.path.dirname(__file__), "frameworks", "__init__.py")
    spec = importlib.util.spec_from_file_location("_opgen_frameworks", path)
    assert spec and spec.loader
    sys.modules[spec.name] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def load(request: dict[str, Any]) -> tuple[Any, Any]:
    """The function and the framework's op, either of which may be None."""
    name, framework, op_name = request["kernel"]
    function = op = None
    if framework:
        op = importlib.import_module(f"{frameworks().__name__}.{framework}")
    if request["setup"]:
        importlib.import_module(request["setup"])
    if name:
        module, _, path = name.partition(":")
        function = functools.reduce(getattr, path.split("."), importlib.import_module(module))
    return function, op and op.Op(op_name, request["signature"])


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


def call(function: Any, op: Any, request: dict[str, Any]) -> Any:
    convert = to_array if function else to_data
    inputs = argument(request["inputs"], convert)
    attrs, given = (
        {name: argument(value, convert) for name, value in request[key].items()}
        for key in ("attrs", "given")
    )
    is_told = wants_info(function) if function else request["kernel"][1] == "onnxruntime"
    if request["needs_info"] and not is_told:
        raise NotImplementedError("it is not told how many outputs to make")
    name, opset, count = request["info"]
    if op:
        op.opset, op.output_count = None if request["newest"] else opset, count
    if function is None:
        return op.run(op.named(inputs, given))
    if is_told:
        attrs["op_info"] = OpInfo(name, opset, count, given, op)
    return function(*inputs, **attrs)


def answer(function: Any, op: Any, request: dict[str, Any]) -> tuple[str, Any]:
    try:
        result = call(function, op, request)
    except NotImplementedError as error:
        return "no opinion", str(error)
    except frameworks().Misfit as error:
        return "misfit", str(error)
    except Exception as error:
        result = error
    answers = result.answers if isinstance(result, Either) else (result,)
    if missing := next(filter(None, map(missing_package, answers)), None):
        return "missing", missing
    return "answers", [describe(each, request["signature"].outputs) for each in answers]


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


def stand_by(answers: BinaryIO, in_kernel: mmap.mmap) -> bool:
    """Goes on in a copy of this process, and in another whenever a kernel kills one.

    That is much quicker than importing the kernel again. It returns only in a copy, and says
    whether that is the first.
    """
    is_first = True
    while child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if not in_kernel[0]:
            # As a shell reports a signal.
            os._exit(status if status >= 0 else 128 - status)
        in_kernel[0] = False
        pickle.dump(("crashed", status), answers)
        answers.flush()
        is_first = False
    return is_first


def can_be_copied() -> bool:
    """A copy would lack all threads but this one."""
    return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1


def serve() -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a kernel prints must not get among the answers.
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    sys.path[:] = pickle.load(requests)
    kernels: dict[str, tuple[Any, Any]] = {}
    is_original = True
    # One byte that copies share.
    in_kernel = mmap.mmap(-1, 1)
    while requests.peek(1):
        request = pickle.load(requests)
        name = repr([request[key] for key in ("kernel", "setup", "signature")])
        try:
            if name not in kernels:
                kernels[name] = load(request)
                limit_memory()
        except ModuleNotFoundError as error:
            result = "missing", error.name
        except frameworks().Misfit as error:
            result = "misfit", str(error)
        except Exception:
            result = "broken", traceback.format_exc(limit=-3)
        else:
            # A framework starts the threads that it needs at its first call.
            if is_original and request["kernel"][1] and sys.platform == "linux":
                is_original = False
                if not stand_by(answers, in_kernel):
                    continue
            in_kernel[0] = True
            limit_time(request["seconds"])
            result = answer(*kernels[name], request)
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
