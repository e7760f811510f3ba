"""What a spec may say of an attribute, an input and an output."""

from typing import Annotated, Any, Literal

from pydantic import ValidationInfo, field_validator

from opgen.spec import literals
from opgen.spec.containers import TupleOf
from opgen.spec.nodes import Node
from opgen.spec.validation import Dispensable, Model, Place, Written, key
from opgen.spec.words import (
    Flag,
    Formula,
    Opset,
    Prose,
    Word,
    attr_type,
    word,
)

Doc = Dispensable[Prose]
AttrType = Literal[
    "int", "float", "bool", "str", "ints", "floats", "strs", "dtype", "layout", "tensor"
]
Bound = Dispensable[Formula | None]

_OPTIONAL = "The caller may leave it out. Formulas must ask given(name) first."
_SINCE = "The opset that added it. Before that, formulas see its default, or that it is not given."
_LAYOUT = (
    "A layout, or an attribute that holds one. For NCHW and NHWC, the shape is written "
    "channels-first. For others, such as BSND, each dim's name begins with its axis's letter."
)


def _default(node: Node, place: Place) -> Any:
    kind = place.earlier.get("type")
    return kind and literals.attribute(kind, node)


def _choice(node: Node, place: Place) -> Any:
    kind = place.earlier.get("type")
    return kind and (word if kind == "dtype" else literals.ELEMENTS[kind])(node)


class Attr(Model):
    what, bare = "an attribute", "type"
    type: Annotated[AttrType, Written(attr_type)] = key(..., "The attribute's type.")
    default: Dispensable[Annotated[Any, Written(_default)]] = key(
        None, "A literal. A single element is repeated to a list's `len`."
    )
    optional: Flag = key(False, _OPTIONAL)
    min: Bound = key(None, "A formula for the least value; for a list, of each element.")
    max: Bound = key(None, "A formula for the greatest value; for a list, of each element.")
    len: Bound = key(None, "A formula for a list's length.")
    # Python values of the element type. For `dtype`, Text items as in `Spec.dtypes`.
    choices: TupleOf[Annotated[Any, Written(_choice)]] | None = key(
        None, "The allowed values; for a list, of each element."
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
    shapes: Formula | None = key(None, "For a variadic output, a formula for each tensor's shape.")
    dtypes: Formula | None = key(None, "For a variadic output, a formula for each tensor's dtype.")
    values: Formula | None = key(None, "For a variadic output, a formula for each tensor's value.")
    optional: Flag = key(False, "Made only if output_count reaches it. Optional outputs come last.")
    variadic: Flag = key(False, "Any number of tensors. Set by `shapes`.", validate_default=True)
    doc: Doc = key("", "What the output holds.")

    @field_validator("variadic")
    @classmethod
    def _implied_by_shapes(cls, stated: bool, info: ValidationInfo) -> bool:
        return stated or info.data.get("shapes") is not None
