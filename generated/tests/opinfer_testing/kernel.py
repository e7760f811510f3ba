# Copied here by opgen, as support for the generated tests. Do not edit.
"""Asks an op's reference kernel about a call."""

from __future__ import annotations

import atexit
import contextlib
import functools
import math
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, NoReturn

import pytest

from .call import Call, by_name
from .candidates import allowed_dtypes, with_passed_values
from .draft import Draft, Part, elements_of, parts, places
from .model import Op
from .report import NoVerdict
from .runtime import UNKNOWN, Tensor, flat

HERE = Path(__file__).resolve().parent

# Where a kernel's module is looked for besides the usual places: the project's root.
search_path: list[str] = []

_PACKAGES = {"torch": "torch", "mindspore": "mindspore", "onnxruntime": "onnx onnxruntime"}
_MOST_ELEMENTS = 1 << 22
_OUT_OF_TIME = None if sys.platform == "win32" else -signal.SIGPROF
# Tiny tensors need no threads, and a test should report to nobody.
_QUIET = dict.fromkeys(
    (
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "ORT_DISABLE_TELEMETRY",
        "OPENVINO_TELEMETRY_OPTOUT",
    ),
    "1",
)


class Result(NamedTuple):
    shape: tuple[int, ...]
    dtype: str
    value: tuple[Any, ...] | None


# The outputs, or the kernel's reason for refusing.
Answer = list[Result] | str


def unavailable(reason: str) -> NoReturn:
    if os.environ.get("OPGEN_REQUIRE_ALL") == "1":
        pytest.fail(f"{reason}, and OPGEN_REQUIRE_ALL is set", pytrace=False)
    pytest.skip(reason)


class _Worker:
    def __init__(self, folder: str | None) -> None:
        self._own = [] if folder is None else [str(HERE / "kernels" / folder)]
        self._process: subprocess.Popen[bytes] | None = None
        self._is_fresh = True
        atexit.register(self.stop)

    def ask(self, request: bytes, is_valid: bool) -> tuple[str, Any]:
        """A call that corrupts memory may kill a later one. So a valid call gets a second try."""
        was_fresh = self._is_fresh
        status, content = answer = self._exchange(request)
        self._is_fresh = status == "crashed"
        is_suspect = status == "crashed" and content != _OUT_OF_TIME and not was_fresh
        return self.ask(request, is_valid) if is_suspect and is_valid else answer

    def _exchange(self, request: bytes) -> tuple[str, Any]:
        if self._process is None:
            # Beside this package stand the folders of tests, named after namespaces such as onnx.
            usual = [entry for entry in sys.path if Path(entry).resolve() != HERE.parent]
            request = pickle.dumps([*self._own, *usual, *search_path]) + request
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-B", str(HERE / "kernel_worker.py")],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**_QUIET, **os.environ},
                start_new_session=True,
            )
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        try:
            stdin.write(request)
            stdin.flush()
            return pickle.load(stdout)  # type: ignore[no-any-return]
        except (EOFError, OSError, pickle.UnpicklingError):
            status = self._process.wait()
            self.stop()
            return "crashed", status
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            # The worker may have handed its work to a copy of itself.
            if sys.platform == "linux" and process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            with contextlib.suppress(OSError, ValueError):
                process.communicate()


@functools.cache
def _worker(folder: str | None, framework: str | None) -> _Worker:
    """Frameworks do not all bear each other's company."""
    return _Worker(folder)


@functools.lru_cache(maxsize=1 << 14)
def _ask(worker: _Worker, request: bytes, is_valid: bool) -> tuple[str, Any]:
    return worker.ask(request, is_valid)


def ask_kernel(call: Call, outputs: tuple[Tensor, ...] | None) -> list[Answer]:
    """The answers of which one must be the spec's.

    `outputs` are the inferred ones, or None if the spec refuses the call. The kernel is told only
    how many there are.
    """
    op, kernel = call.op, call.op.kernel
    assert kernel
    if any(_size(x) > _MOST_ELEMENTS for x in (*flat(call.inputs), *(outputs or ()))):
        raise NoVerdict("its tensors are too large to make")
    given = call.named_attrs()
    count = len(outputs) if outputs is not None else given.get("output_count", call.usual_outputs)
    count = count or min(len(op.signature.outputs), 1)
    opsets = next((attr.choices for attr in op.attrs if attr.name == "opset"), None) or [
        op.signature.since
    ]
    own = [attr for attr in op.attrs if attr.name not in ("opset", "output_count")]
    passed = {a.keyword: given.get(a.name, a.default) for a in own}
    request = {
        "kernel": (kernel.name if ":" in kernel.name else None, kernel.framework, kernel.op),
        "setup": kernel.setup,
        "signature": _plain_signature(op),
        "newest": kernel.newest,
        "inputs": _inputs(call),
        "attrs": {name: _plain(value) for name, value in passed.items() if value is not None},
        "given": {attr.name: _plain(given[attr.name]) for attr in own if attr.name in given},
        "info": (op.name.partition(".")[2], given.get("opset", opsets[-1]), count),
        "needs_info": outputs is None and _is_valid_with_another_count(call),
        "seconds": 3 if outputs is None else 60,
    }
    worker = _worker(kernel.folder, kernel.framework)
    status, content = _ask(worker, pickle.dumps(request), outputs is not None)
    if status == "missing":
        if kernel.framework and content in (kernel.framework, "onnx"):
            command = f"pip install {_PACKAGES[kernel.framework]}"
            unavailable(f"the kernel {kernel.name} needs the package {content}: {command}")
        for name in (kernel.name, kernel.setup or ""):
            if kernel.folder is None and content == name.partition(":")[0].partition(".")[0]:
                what = "kernel" if name == kernel.name else "module"
                unavailable(f"the {what} {name} is neither beside {op.path} nor importable")
        unavailable(f"the kernel {kernel.name} needs the package {content}")
    if status == "misfit":
        pytest.fail(f"{op.place()}: {op!r} does not fit {kernel.op}: {content}", pytrace=False)
    if status == "broken":
        pytest.fail(f"{op.place()}: cannot load {kernel.name}:\n{content}", pytrace=False)
    if status == "crashed":
        return [f"it crashed or ran out of time (exit status {content})"]
    if status == "no opinion":
        raise NoVerdict(
            f"{kernel.name} does not implement the call: {content or 'no reason given'}"
        )
    return [each if isinstance(each, str) else [Result(*y) for y in each] for each in content]


def _is_valid_with_another_count(call: Call) -> bool:
    counts = next((a.choices for a in call.op.attrs if a.name == "output_count"), None)
    others = [{**call.attrs, "output_count": n} for n in (None, *counts)] if counts else []
    return any(Call(call.op, call.inputs, attrs).refusal() is None for attrs in others)


def has_foreign_dtype(call: Call) -> bool:
    return any(
        call.draft[part] not in allowed_dtypes(call.op, part)
        for part in parts(call.op, call.draft, "dtype")
    )


def _size(tensor: Tensor) -> int:
    return math.prod(max(dim, 1) for dim in tensor.shape or () if dim is not None)


def _plain(value: Any) -> Any:
    if isinstance(value, Tensor):
        return {"shape": value.shape, "dtype": value.dtype, "value": value.value}
    return value


@functools.cache
def _plain_signature(op: Op) -> SimpleNamespace:
    """The worker cannot import the classes of a signature. Nor does it need the docs."""

    def plain(record: Any) -> SimpleNamespace:
        fields = {key: _plain(value) for key, value in record._asdict().items() if key != "doc"}
        return SimpleNamespace(**fields, keyword=getattr(record, "keyword", None))

    parts = ("inputs", "attrs", "outputs")
    records = {part: list(map(plain, getattr(op.signature, part))) for part in parts}
    return SimpleNamespace(**records, order=op.signature.order)


def _inputs(call: Call) -> list[Any]:
    """From the draft, which has the elements even of dtypes that the rule cannot follow."""
    assert call.op.kernel
    draft, passed = with_passed_values(call.op, call.draft), by_name(call.op.inputs, call.inputs)
    arguments: list[Any] = []
    for input in call.op.inputs:
        tensors: list[Any] = [None] * draft[Part(input.name, "count")]
        for nth in places(draft, input.name):
            tensors[nth] = _tensor(draft, input.name, nth)
        x = passed.get(input.name)
        if isinstance(x, Tensor) and x.is_number:
            tensors = [_plain(x) | {"as_numbers": True}]
        elif isinstance(x, Tensor) and call.op.kernel.framework != "onnxruntime":
            tensors[0]["as_numbers"] = _fits_kind(x, input.kind)
        if input.is_list:
            arguments.append(None if x is None else tensors)
        else:
            arguments += tensors or [None] * (not input.variadic)
    return arguments


def _tensor(draft: Draft, name: str, nth: int) -> dict[str, Any]:
    shape, dtype = (draft[Part(name, field, nth)] for field in ("shape", "dtype"))
    part = Part(name, "value", nth)
    value = elements_of(draft, part) if part in draft else UNKNOWN
    return {"shape": shape, "dtype": dtype, "value": None if value is UNKNOWN else value}


def _fits_kind(x: Tensor, kind: str) -> bool:
    """Whether numbers of the kind that the input declares can stand for the tensor."""
    return kind.removesuffix("s") in str(x.dtype) and len(x.dims) <= kind.endswith("s")
