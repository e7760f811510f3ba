"""What a spec and a built-in say of a call, in one form: a list of outputs, or a refusal's text."""

import re
from typing import Any, NamedTuple

from opgen import ShapeError
from opgen.runtime.dtypes import BITS
from opgen.runtime.unknown import Unknown

KILLED = "it kills the process"
# The dtypes that MindSpore computes with. Its few narrower ones are tried if a spec names them.
DTYPES = (
    *("bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"),
    *("float16", "bfloat16", "float32", "float64", "complex64", "complex128"),
)
_NAMES = {name.replace("_", ""): name for name in BITS}


class Item(NamedTuple):
    """Lists are spliced in, those of numbers too."""

    # "tensor", "number", or "open" for a list of unknown length.
    kind: str
    # Of a number, only "bool", "int" or "float".
    dtype: str | None = None
    # A tensor's shape or an integer's value, with None for what is unknown.
    content: Any = None
    # The most that each dim can be, where a spec says so.
    bounds: Any = None

    def __str__(self):
        if self.kind == "tensor":
            return f"{shape_text(self.content)}:{self.dtype}"
        value = "" if self.content is None else f" {self.content}"
        return "[...]" if self.kind == "open" else f"{self.dtype}{value}"


def dtype_named(theirs):
    return _NAMES.get(theirs.lower(), theirs)


def from_builtin(kind, dtype=None, content=None):
    if kind != "tensor":
        return Item(kind, dtype and _kind_of(dtype.lower()), content)
    shape = None if content == [-2] else tuple(None if dim == -1 else dim for dim in content)
    return Item(kind, dtype_named(dtype), shape)


def from_spec(call):
    try:
        named = call.outputs()
    except ShapeError as error:
        return str(error).partition("\n")[0].removeprefix(f"{call.op.name}: ")
    items = []
    for output in call.op.signature.outputs:
        y = named.get(output.name, [])
        if y is ... or (output.kind.endswith("s") and y and None in (y.shape or [None])):
            items.append(Item("open"))
        elif output.kind == "tensor":
            items += map(_tensor, y if isinstance(y, list) else [y])
        elif y:
            kind = y.dtype and _kind_of(y.dtype)
            values = y.value or [None] * (y.shape or [1])[0]
            items += [Item("number", kind, v if kind == "int" else None) for v in values]
    return items


def _tensor(y):
    bounds = y.shape and None in y.shape and tuple(high for _, high in y.bounds)
    return Item("tensor", y.dtype, y.shape, bounds or None)


def _kind_of(dtype):
    return next((kind for kind in ("bool", "int", "float") if kind in dtype), dtype)


def covers(finer, coarser):
    """Whether `finer` says all that `coarser` says. In its place, a dim's bound will do."""
    for at, item in enumerate(coarser):
        if item.kind == "open":
            return len(finer) >= at and all(map(_covers, finer, coarser[:at]))
    return len(finer) == len(coarser) and all(map(_covers, finer, coarser))


def _covers(a, b):
    if a.kind != b.kind or b.dtype not in (a.dtype, None):
        return False
    if b.content is None or a.content is None or a.kind != "tensor":
        return b.content in (None, a.content)
    return len(a.content) == len(b.content) and all(
        theirs in (None, ours) or theirs == most
        for ours, theirs, most in zip(a.content, b.content, a.bounds or a.content, strict=True)
    )


def is_nonsense(answer):
    return any(y.kind == "tensor" and any(d and d < 0 for d in y.content or ()) for y in answer)


def gist(message):
    """A message of MindSpore's in one line, without its call stack."""
    text = re.split(r"\n-{20,}\n- C\+\+ Call Stack", message)[0]
    return " ".join(re.sub(r"-{20,}", "", text).split())[:400]


def pattern(message):
    """What messages with one cause have in common."""
    dtype = r"\b(b?float|u?int|complex)\d+\w*|\bbool\b"
    return re.sub(rf"[(\[{{].*[)\]}}]|{dtype}|-?\d[\d.e+]*", "#", message, flags=re.IGNORECASE)


def answer_text(answer):
    if isinstance(answer, str):
        return answer if answer.startswith(KILLED) else f"refuses: {answer}"
    return " ".join(map(str, answer)) or "no outputs"


def shape_text(shape):
    return "..." if shape is None else _items_text(shape) or "scalar"


def _items_text(items):
    return ",".join("?" if it is None or type(it) is Unknown else _literal(it) for it in items)


def _literal(value):
    return str(value).lower() if type(value) is bool else str(value)


def call_text(op, named):
    """In the notation of `opgen infer`."""
    words = [op]
    for name, value in named.items():
        if isinstance(value, list):
            words += [f"{name}={_tensor_text(x)}" for x in value] or [f"{name}=[]"]
        elif hasattr(value, "length_is_unknown"):
            words.append(f"{name}=[...]")
        elif hasattr(value, "shape"):
            words.append(f"{name}={_tensor_text(value)}")
        elif isinstance(value, tuple):
            words.append(f"{name}=[{_items_text(value)}]")
        elif value is not None:
            words.append(f"{name}={_items_text([value])}")
    return " ".join(words)


def _tensor_text(x):
    if x is None:
        return "none"
    if x.is_number:
        return f"number={_items_text(x.value)}"
    value = f"={_items_text(x.value)}" if x.value else ""
    return f"{shape_text(x.shape)}:{x.dtype}{value}"
