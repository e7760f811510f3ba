"""What a spec may say of an attribute, an input and an output."""

from typing import Annotated, Any, Literal

from pydantic import ValidationInfo, field_validator

from opgen.diagnostics import SpecError, closest, did_you_mean, mistake
from opgen.runtime.dtypes import BITS
from opgen.spec import literals
from opgen.spec.containers import TupleOf
from opgen.spec.nodes import Entries, Node, Scalar
from opgen.spec.validation import Dispensable, Model, Place, Written, converted, key
from opgen.spec.words import (
    Flag,
    Formula,
    Name,
    Opset,
    Prose,
    Word,
    attr_type,
    formula,
    word,
)

Doc = Dispensable[Prose]
AttrType = Literal[
    "int", "float", "number", "bool", "str", "ints", "floats", "strs", "dtype", "layout", "tensor"
]
Bound = Dispensable[Formula | None]

_OPTIONAL = "The caller may leave it out. Formulas must ask given(name) first."
_SINCE = "The opset that added it. Before that, formulas see its default, or that it is not given."
_LAYOUT = (
    "A layout, or an attribute that holds one. For NCHW and NHWC, the shape is written "
    "channels-first. For others, such as BSND, each dim's name begins with its axis's letter."
)


class Coded(str):
    """A choice that a framework passes as the integer `code`."""

    code: int


def _default(node: Node, place: Place) -> Any:
    """A literal, or else the `Text` of a formula."""
    kind = place.earlier.get("type")
    try:
        return kind and literals.attribute(kind, node)
    except SpecError:
        is_misspelt = (
            kind == "dtype"
            and isinstance(node, Scalar)
            and closest(node.text, BITS)
            and "." not in node.text
        )
        if kind == "tensor" or is_misspelt or not literals.names_something(node):
            raise
        return formula(node)


def _choice(node: Node, place: Place) -> Any:
    kind = place.earlier.get("type")
    return kind and (word if kind == "dtype" else literals.ELEMENTS[kind])(node)


def _choices(node: Node, place: Place) -> Any:
    if not isinstance(node, Entries) or place.earlier.get("type") == "tensor":
        return place.validate(node)
    if place.earlier.get("type") not in ("str", "layout", None):
        help = "write `type: str`: formulas see the word, and a call may pass its integer"
        raise mistake(node.span, "only a `str` or a `layout` has choices with codes", help)
    found: dict[int, Coded] = {}
    for name, value in node.entries.items():
        choice = Coded(name)
        choice.code = literals.integer(value)
        if found.setdefault(choice.code, choice) is not choice:
            message = f"`{found[choice.code]}` already has the code {choice.code}"
            raise mistake(value.span, message, "each choice needs a code of its own")
        if name.isdigit():
            raise mistake(name.span, "the word comes first", "write `choices: {sum: 0, mean: 1}`")
    return tuple(found.values())


_Choices = Annotated[
    TupleOf[Annotated[Any, Written(_choice)]],
    Written(_choices, {"type": ["array", "object", "string", "number", "boolean"]}),
]


def _one_of(*words: str) -> Written:
    def read(node: Node) -> str:
        if (name := word(node)) not in words:
            help = did_you_mean(name, words) or "for a tensor, leave `type` out and state a `dtype`"
            raise mistake(name.span, f"`type` is one of {', '.join(words)} here", help)
        return str(name)

    return converted(read, {"enum": list(words)})


class Attr(Model):
    what, bare = "an attribute", "type"
    type: Annotated[AttrType, Written(attr_type)] = key(..., "The attribute's type.")
    default: Dispensable[Annotated[Any, Written(_default)]] = key(
        None, "A literal or a formula. A single element is repeated to a list's `len`."
    )
    optional: Flag = key(False, _OPTIONAL)
    min: Bound = key(None, "A formula for the least value; for a list, of each element.")
    max: Bound = key(None, "A formula for the greatest value; for a list, of each element.")
    len: Bound = key(None, "A formula for a list's length. A call may then give one number for it.")
    repeat: Bound = key(None, "For a list with no `len`: how many items one number stands for.")
    # Python values of the element type. For `dtype`, Text items as in `Spec.dtypes`.
    choices: _Choices | None = key(
        None, "The allowed values; for a list, of each element. A mapping gives each its integer."
    )
    since: Opset | None = key(None, _SINCE)
    doc: Doc = key("", "What the attribute means.")


class Bounds(Model):
    what = "`values`"
    min: Bound = key(None, "A formula for the least element.")
    max: Bound = key(None, "A formula for the greatest element.")


class Input(Model):
    what, bare = "an input", "shape"
    shape: Formula | None = key(
        None, "A pattern: a tuple of names, numbers and formulas, with at most one new *pack."
    )
    dtype: TupleOf[Word] = key((), "A type variable, or one or more dtypes and groups.")
    layout: Formula | None = key(None, _LAYOUT)
    values: Bounds | None = key(None, "Bounds on the elements.")
    optional: Flag = key(False, _OPTIONAL)
    variadic: Flag = key(False, "One or more tensors that each match `shape`. It must come last.")
    list: Flag = key(False, "One or more tensors that each match `shape`, passed as one list.")
    allow_empty: Flag = key(False, "The list may be empty, as an optional one always may.")
    optional_items: Flag = key(False, "The list may hold None. Formulas ask given(item).")
    written: Flag = key(False, "The op changes it in place. An output's `alias` implies this.")
    type: Annotated[str, _one_of("int", "ints", "float", "floats")] | None = key(
        None, "A call may pass such numbers by keyword, in place of the tensor."
    )
    since: Opset | None = key(None, _SINCE)
    doc: Doc = key("", "What the input holds.")


class Output(Model):
    what, bare = "an output", "shape"
    shape: Formula | None = key(None, "A formula for the dims.")
    dtype: Formula | None = key(None, "A formula for the dtype; by default the first input's.")
    value: Formula | None = key(None, "A formula for the flat elements, if the output is small.")
    value_range: Formula | None = key(
        None, "A formula for the least and the greatest element, and the step between elements."
    )
    layout: Formula | None = key(None, _LAYOUT)
    shapes: Formula | None = key(None, "For several tensors, a formula for each one's shape.")
    dtypes: Formula | None = key(None, "For several tensors, a formula for each one's dtype.")
    values: Formula | None = key(None, "For several tensors, a formula for each one's value.")
    optional: Flag = key(False, "Made only if output_count reaches it. Optional outputs come last.")
    when: Formula | None = key(None, "A formula that says whether the output is made.")
    alias: Name | None = key(None, "The input that the op writes to, and gives back as this.")
    type: Annotated[str, _one_of("int", "ints", "float", "floats", "number", "bool")] | None = key(
        None, "For an output that is no tensor: the type of its `value`."
    )
    list: Flag = key(False, "Any number of tensors, given as one list. It has `shapes`.")
    variadic: Flag = key(False, "Any number of tensors. Set by `shapes`.", validate_default=True)
    doc: Doc = key("", "What the output holds.")

    @field_validator("variadic")
    @classmethod
    def _implied_by_shapes(cls, stated: bool, info: ValidationInfo) -> bool:
        return stated or (info.data.get("shapes") is not None and not info.data.get("list"))

    @property
    def several(self) -> bool:
        return self.variadic or self.list
