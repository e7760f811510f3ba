"""Calls MindSpore's C++ infer functions, through probe.cc in a process of its own.

A built-in op may crash on a bad input, and MindSpore's registries cannot be emptied again.
"""

import json
import os
import subprocess
import sys
from typing import NamedTuple

from opgen import Tensor

TYPES = {
    "bool": "Bool",
    "string": "String",
    "bfloat16": "BFloat16",
    "float8_e4m3fn": "Float8E4M3FN",
    "float8_e5m2": "Float8E5M2",
    "int4": "Int4",
    **{f"int{bits}": f"Int{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": f"UInt{bits}" for bits in (8, 16, 32, 64)},
    **{f"float{bits}": f"Float{bits}" for bits in (16, 32, 64)},
    **{f"complex{bits}": f"Complex{bits}" for bits in (64, 128)},
}
_DTYPES = {theirs: ours for ours, theirs in TYPES.items()}
_ERRORS = {"pybind11::value_error": "ValueError", "pybind11::type_error": "TypeError"}

_SERVER = """
import ctypes, json, os, sys
replies = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
path, first, *specs = sys.argv[1:]
if first:
    ctypes.CDLL(first, os.RTLD_GLOBAL | os.RTLD_LAZY)
import mindspore
library = ctypes.CDLL(path)
for spec in specs:
    assert not library.opinfer_replace(spec.encode())
probe = library.Probe
probe.restype = ctypes.c_char_p
print(file=replies, flush=True)
for request in sys.stdin.buffer:
    print(json.dumps(probe(request).decode(errors="replace")), file=replies, flush=True)
"""


class Refused(Exception):
    """`kind` is the exception that Python would see, or "crash"."""

    def __init__(self, kind, message):
        super().__init__(f"{kind}: {message}")
        self.kind, self.message = kind, message


class Output(NamedTuple):
    # As in Python: None is an unknown dim, or an unknown rank.
    shape: tuple | None
    dtype: str


class Parameter(Output):
    """A tensor that MindSpore tracks as a Ref."""


class Number(NamedTuple):
    # None if it is unknown.
    value: object
    dtype: str


class OpenTuple(NamedTuple):
    item: Output | Number


class Raw(NamedTuple):
    """An argument or a value that is already in the probe's words."""

    words: str


def unknown(dtype):
    """A scalar whose value is not known."""
    return Raw(f"scalar {TYPES[dtype]}")


def open_tuple(item):
    """A tuple of any number of such items."""
    return Raw(f"open-tuple {_argument(item)}")


def parameter(tensor):
    return Raw(f"ref {_argument(tensor)}")


class Probe:
    def __init__(self, library, loaded_first="", replacing=()):
        """`loaded_first` is loaded before MindSpore, and `replacing` names specs to put in."""
        self._library = library
        self._arguments = [library, loaded_first, *replacing]
        self._process = None

    def infer(self, name, args, attrs=None):
        """Through TryInferAbstract: an Output, or a list of them for a tuple."""
        return _outputs(self._ask(f"infer {_call(name, args, attrs)}"))

    def infer_eager(self, name, args):
        """As eager mode does it, from values alone."""
        return _outputs(self._ask(f"eager {_call(name, args, None)}"))

    def kernel_shapes(self, name, args, attrs=None):
        """As MindSpore asks before it gives a kernel its memory, in its own notation."""
        return " ".join(self._ask(f"kernel {_call(name, args, attrs)}"))

    def opdef(self, name):
        """Such as `x:5! scale:4@ -> y:5=0`, with OP_DTYPE's numbers.

        `!` marks an argument that is written, `@` one for the constructor, and `=` an alias.
        """
        return " ".join(self._ask(f"opdef {name}"))

    def value_dependent(self, name):
        return {int(index) for index in self._ask(f"depends {name}")}

    def close(self):
        if self._process:
            self._process.communicate()
        self._process = None

    def _ask(self, request):
        if not self._process:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _SERVER, *self._arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
                env=os.environ | {"GLOG_v": "4"},
            )
            assert self._process.stdout.readline(), f"cannot load {self._library}"
        print(request, file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        if not line:
            self.close()
            raise Refused("crash", request)
        status, _, reply = json.loads(line).partition(" ")
        assert status != "std::logic_error", reply
        if status != "ok":
            raise Refused(_ERRORS.get(status, status), reply.split("\n\n---")[0])
        return reply.split()


def _call(name, args, attrs):
    pairs = [f"{key} {_value(value)}" for key, value in (attrs or {}).items()]
    return f"{name} {_several(pairs)} {_several(map(_argument, args))}"


def _several(items):
    items = [str(item) for item in items]
    return " ".join([str(len(items)), *items])


def _argument(arg):
    if isinstance(arg, Raw):
        return arg.words
    if isinstance(arg, tuple | list):
        return f"tuple {_several(map(_argument, arg))}"
    if isinstance(arg, Tensor) and (arg.value is None or None in arg.value):
        dims = [-2] if arg.shape is None else [-1 if dim is None else dim for dim in arg.shape]
        return f"tensor {TYPES[arg.dtype]} {_several(dims)}"
    return f"constant {_value(arg)}"


def _value(value):
    if isinstance(value, Raw):
        return value.words
    if isinstance(value, Tensor):
        floats = any(type(item) is float for item in value.value)
        items = _several(value.value if floats else map(int, value.value))
        kind = "floats" if floats else "ints"
        return f"tensor {TYPES[value.dtype]} {_several(value.shape)} {kind} {items}"
    if isinstance(value, tuple | list):
        return f"tuple {_several(map(_value, value))}"
    if isinstance(value, str):
        return f"str {_several(value.encode())}"
    if isinstance(value, bool):
        return f"bool {int(value)}"
    return "none" if value is None else f"{type(value).__name__} {value}"


def _outputs(words):
    word = words.pop(0)
    if word == "tuple":
        return [_outputs(words) for _ in range(int(words.pop(0)))]
    if word == "open-tuple":
        return OpenTuple(_outputs(words))
    if word == "ref":
        return Parameter(*_outputs(words))
    if word == "scalar":
        dtype = _DTYPES[words.pop(0)]
        return Number(json.loads(words.pop(0)), dtype)
    dtype, *dims = word.split(",")
    shape = None if dims == ["-2"] else tuple(None if dim == "-1" else int(dim) for dim in dims)
    return Output(shape, _DTYPES[dtype])
