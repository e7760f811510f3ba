"""Reads the OpDefs of the installed MindSpore.

The wheel holds them only as C++ objects, which the structures here mirror (ops/op_def.h).
"""

from __future__ import annotations

import ctypes
import functools
import inspect
import re
import struct
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import mindspore
from mindspore._c_expression import OpDtype
from mindspore.ops.auto_generate.cpp_create_prim_instance_helper import op_args_default_value

from opgen.errors import UsageError
from opgen.testing.frameworks.mindspore import named_parameters, primitive_class

_VERSION = "2.10"
_HEADER = "include/mindspore/ops/include/primitive/auto_generate/gen_ops_def.h"
_WRITE = 1


class Argument(NamedTuple):
    name: str
    # MindSpore's word, such as "tensor", "int", "number" or "tuple_int".
    kind: str
    # The other kinds that a call may pass.
    casts: tuple[str, ...]
    # What converts a Python value first, such as "str_to_enum"; or "".
    handler: str
    # It goes to the primitive's constructor.
    at_init: bool
    optional: bool
    written: bool


class Return(NamedTuple):
    name: str
    kind: str
    # The argument that it is.
    alias: str | None


class OpDef(NamedTuple):
    name: str
    arguments: tuple[Argument, ...]
    returns: tuple[Return, ...]
    # As Python passes them, before any handler.
    defaults: Mapping[str, Any]


class _Vector(ctypes.Structure):
    _fields_ = tuple((name, ctypes.c_size_t) for name in ("begin", "end", "capacity"))

    def of(self, item: Any) -> list[Any]:
        count = (self.end - self.begin) // ctypes.sizeof(item)
        return list((item * count).from_address(self.begin)) if count else []


# In the old ABI, which MindSpore is built with, a std::string is a pointer to its characters.
class _Argument(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("kind", ctypes.c_int64),
        ("at_init", ctypes.c_bool),
        ("handler", ctypes.c_char_p),
        ("casts", _Vector),
        ("optional", ctypes.c_bool),
    )


class _Return(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("kind", ctypes.c_int64), ("alias", ctypes.c_int64))


class _Signature(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("access", ctypes.c_int),
        ("kind", ctypes.c_int),
        ("default", ctypes.c_void_p * 2),
        ("dtype", ctypes.c_int),
    )


class _OpDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("arguments", _Vector),
        ("returns", _Vector),
        ("signatures", _Vector),
    )


def opdef_names() -> list[str]:
    declared = re.findall(r"OpDef g(\w+);", (_package() / _HEADER).read_text(encoding="utf-8"))
    return [name for name in dict.fromkeys(declared) if _find(name)]


def read_opdef(name: str) -> OpDef | None:
    """None if the op has none, as classic ops do not."""
    found = _find(name)
    if not found:
        return None
    raw = found.contents
    written = {each.name for each in raw.signatures.of(_Signature) if each.access == _WRITE}
    arguments = tuple(
        Argument(
            each.name.decode(),
            _kind(each.kind),
            tuple(map(_kind, each.casts.of(ctypes.c_int64))),
            each.handler.decode(),
            each.at_init,
            each.optional,
            each.name in written,
        )
        for each in raw.arguments.of(_Argument)
    )
    returns = tuple(
        Return(y.name.decode(), _kind(y.kind), arguments[y.alias].name if y.alias >= 0 else None)
        for y in raw.returns.of(_Return)
    )
    defaults = _defaults(name)
    own = {each.name: defaults[each.name] for each in arguments if each.name in defaults}
    return OpDef(name, arguments, returns, own)


def _package() -> Path:
    if not mindspore.__version__.startswith(f"{_VERSION}.") or sys.platform != "linux":
        raise UsageError(
            f"OpDefs can be read only from MindSpore {_VERSION} on Linux, and this is "
            f"{mindspore.__version__} on {sys.platform}: pip install 'opgen[mindspore]'"
        )
    return Path(mindspore.__file__).parent


@functools.cache
def _get_op_def() -> Any:
    core = ctypes.CDLL(str(_package() / "lib" / "libmindspore_core.so"))
    function = core["_ZN9mindspore3ops8GetOpDefERKSs"]
    function.restype = ctypes.POINTER(_OpDef)
    return function


def _find(name: str) -> Any:
    text = name.encode(errors="replace")
    # The length, the capacity and the count of other owners stand before a string's characters.
    header = struct.pack("NNq", len(text), len(text), 0)
    string = ctypes.create_string_buffer(header + text)
    return _get_op_def()(ctypes.byref(ctypes.c_void_p(ctypes.addressof(string) + len(header))))


def _kind(number: int) -> str:
    return str(OpDtype(number).name).removeprefix("DT_").lower()


def _defaults(name: str) -> dict[str, Any]:
    """The table lacks the ops whose class is written by hand."""
    cls = primitive_class(name)
    parameters = named_parameters(cls.__init__) | named_parameters(cls.__call__) if cls else {}
    found = {
        k: p.default for k, p in parameters.items() if p.default is not inspect.Parameter.empty
    }
    return found | dict(op_args_default_value.get(name, {}))
