# Copied here by opgen, as support for the generated tests. Do not edit.
"""Calls compiled C++ rules through a pipe, and compares them with Python. Standard library only."""

from __future__ import annotations

import contextlib
import keyword
import numbers
import os
import shutil
import subprocess
import tempfile
import weakref
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

from .compiler import HarnessError, Reader, build


class Output(NamedTuple):
    """As in a Tensor, None is what is not known."""

    shape: tuple[int | None, ...] | None
    dtype: str | None
    value: tuple[Any, ...] | None


class BoundedOutput(Output):
    """An output of which some unknown dim has bounds. It is the same tuple as one without."""

    #: The least and the most of each dim, with the greatest int64 for no upper bound.
    bounds: tuple[tuple[int, int], ...]

    def __repr__(self) -> str:
        return f"{Output(*self)!r} within {self.bounds}"


def _output(shape: Any, dtype: Any, value: Any, bounds: Any = None) -> Output:
    if bounds is None:
        return Output(shape, dtype, value)
    result = BoundedOutput(shape, dtype, value)
    result.bounds = bounds
    return result


def _bounds(tensor: Any) -> tuple[tuple[int, int], ...] | None:
    """A tensor's bounds as C++ holds them; None if they tell no more than its shape."""
    if not getattr(tensor, "bounds", None) or None not in tensor.shape:
        return None
    most = 2**63 - 1
    pairs = tuple(
        (min(max(low, 0), most), most if high is None else min(max(high, 0), most))
        for low, high in tensor.bounds
    )
    unknown = [pair for dim, pair in zip(tensor.shape, pairs, strict=True) if dim is None]
    return pairs if any(pair != (0, most) for pair in unknown) else None


class Refused(ValueError):
    """The C++ side refused a call.

    `kind` is "value" or "dtype" as the rule says, or "untyped" for a call that C++ cannot even
    write, such as one with a string for an integer.
    """

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class CppRules:
    """The rules of a generated `cpp` folder, in a process of their own."""

    def __init__(self, read: Reader, ops: Collection[str] | None = None) -> None:
        self._program = Path(tempfile.mkdtemp(prefix="opgen-cpp-"), "rules")
        weakref.finalize(self, shutil.rmtree, self._program.parent, ignore_errors=True)
        self.sanitized = build(read, self._program, ops)
        self._start()

    @classmethod
    def from_folder(
        cls, folder: str | os.PathLike[str], ops: Collection[str] | None = None
    ) -> CppRules:
        """With `ops`, such as `["onnx.Conv"]`, only their rules are compiled."""

        def read(path: str) -> str | None:
            file = Path(folder, path)
            return file.read_text(encoding="utf-8") if file.is_file() else None

        return cls(read, ops)

    def _start(self) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([self._program], stdin=pipe, stdout=pipe, stderr=self._log)
        self._stop = weakref.finalize(self, _stop, self._process, self._log)

    def close(self) -> None:
        """Ends the process, which reports any memory that it leaked."""
        if report := self._stop():
            raise HarnessError(f"the C++ rules did not end cleanly:\n{report}")

    def __enter__(self) -> CppRules:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def infer(
        self,
        op: str,
        inputs: Sequence[Any],
        attrs: Mapping[str, Any] | None = None,
        version: int | None = None,
    ) -> tuple[Output, ...]:
        """Calls `op`, such as "onnx.Conv", in its newest version that is not after `version`.

        An input is a Tensor, a tuple of dims, a number, a list of Tensors (`...` if its length is
        unknown), or None to omit it. `attrs` are the keywords of the Python function, with
        `output_count` and `opset`. The result has the tensors of all outputs in a row.
        """
        tensors = list(map(_input, inputs))
        pairs = [(_spec_name(name), value) for name, value in (attrs or {}).items()]
        line = _encode([op, version, tensors, pairs])
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        answer = b""
        try:
            with contextlib.suppress(BrokenPipeError):
                stdin.write(f"{line}\n".encode())
                stdin.flush()
            answer = stdout.readline()
        finally:
            if not answer.endswith(b"\n"):
                self._process.kill()
                report = self._stop()
                self._start()
        if not answer.endswith(b"\n"):
            raise HarnessError(f"{op} crashed on {inputs!r} with {attrs!r}:\n{report}")
        status, result = _decode(iter(answer.decode().split()))
        if status == "missing":
            raise HarnessError(f"the C++ rules have no {op} at version {version}")
        if status != "ok":
            raise Refused(status, result)
        return tuple(_output(*tensor) for tensor in result)

    def difference(
        self,
        op: str,
        function: Callable[..., Any],
        inputs: Sequence[Any],
        attrs: Mapping[str, Any] | None = None,
        version: int | None = None,
    ) -> str | None:
        """How C++ departs from the Python `function` on this call; None if it does not.

        Shapes, bounds, dtypes, elements with their types, and error messages must all be equal.
        """
        python: object
        cpp: object
        try:
            outputs = function(*inputs, **(attrs or {}))
            outputs = outputs if isinstance(outputs, tuple) else (outputs,)
            outputs = getattr(outputs, "tensors", outputs)
            python = tuple(_output(y.shape, y.dtype, y.value, _bounds(y)) for y in outputs)
        except ValueError as error:
            python = str(error).partition("\n  called with ")[0]
        # A list may be empty or hold only None, and then look like a tuple of dims.
        declared = getattr(getattr(function, "signature", None), "inputs", ())
        lists = [at for at, x in enumerate(declared) if x.is_list]
        passed = [
            _List(x) if at in lists and type(x) in (tuple, list) else x
            for at, x in enumerate(inputs)
        ]
        try:
            cpp = self.infer(op, passed, attrs, version)
        except Refused as error:
            cpp = python if error.kind == "untyped" and isinstance(python, str) else str(error)
        if repr(python) == repr(cpp):
            return None
        return f"{op} on {inputs!r} with {attrs!r}\n  Python: {python}\n  C++:    {cpp}"


def _stop(process: subprocess.Popen[bytes], log: IO[bytes]) -> str:
    """What went wrong in the process, if anything did."""
    with log:
        process.communicate()
        log.seek(0)
        text = log.read(6000).decode(errors="replace")
    return f"exit status {process.returncode}\n{text}" if process.returncode else ""


class _List(list[Any]):
    """An input that is a list of tensors."""


class _Number(Output):
    is_number = True


def _input(x: Any) -> Any:
    if kind := {bool: "bool", int: "int64", float: "float64"}.get(type(x)):
        return _Number((), kind, (x,))
    if type(x) in (tuple, list) and all(dim is None or type(dim) is int for dim in x):
        return Output(tuple(x), None, None)
    return _List(map(_input, x)) if type(x) in (tuple, list, _List) else x


def _spec_name(name: str) -> str:
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def _encode(value: Any) -> str:
    """See the head of `harness/driver.cc`."""
    if value is None:
        return "-"
    if isinstance(value, bool):
        return f"b{value:d}"
    if isinstance(value, numbers.Integral):
        return f"i{int(value)}"
    if isinstance(value, numbers.Real):
        return f"f{float(value).hex()}"
    if isinstance(value, str):
        return f"s{value.encode(errors='replace').hex()}"
    if getattr(value, "is_number", False) is True:
        return "n1 " + _encode([value.shape, value.dtype, value.value])
    if isinstance(value, list | tuple):
        return " ".join(
            [f"{'m' if type(value) is _List else 'l'}{len(value)}", *map(_encode, value)]
        )
    if hasattr(value, "tolist"):
        return _encode(value.tolist())
    if value is ... or type(value).__name__ == "Unknown":
        return "?"
    if hasattr(value, "value"):
        return _encode([value.shape, value.dtype, value.value, *filter(None, [_bounds(value)])])
    raise TypeError(f"{value!r} cannot be passed to C++")


def _decode(words: Iterator[str]) -> Any:
    word = next(words)
    tag, text = word[0], word[1:]
    if tag == "l":
        return tuple([_decode(words) for _ in range(int(text))])
    if tag == "s":
        return bytes.fromhex(text).decode(errors="replace")
    if tag == "f":
        return float.fromhex(text)
    return None if tag == "-" else text == "1" if tag == "b" else int(text)
