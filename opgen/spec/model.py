"""What a spec may say. Each key is one field: its validation, schema and help come from here.

Formulas are still text; `opgen.compiler` gives them their meaning.
"""

from typing import Annotated, Any, Literal

from pydantic import ValidationInfo, field_validator

from opgen.diagnostics import Span, Text
from opgen.spec import literals
from opgen.spec.containers import ListOf, TupleOf, mapping
from opgen.spec.examples import Example as Example
from opgen.spec.examples import read_example
from opgen.spec.literals import ExampleTensor as ExampleTensor
from opgen.spec.nodes import Node
from opgen.spec.validation import Dispensable, Place, Written, key
from opgen.spec.validation import Model as Model
from opgen.spec.words import (
    CppNamespace,
    Flag,
    Formula,
    Message,
    Name,
    OpName,
    Opset,
    Prose,
    String,
    Untyped,
    Word,
    attr_type,
    word,
)

AttrType = Literal[
    "int", "float", "bool", "str", "ints", "floats", "strs", "dtype", "layout", "tensor"
]
Doc = Dispensable[Prose]
Bound = Dispensable[Formula | None]

_OPTIONAL = "The caller may leave it out. Formulas must ask given(name) first."
_LAYOUT = (
    "A layout, or an attribute that holds one. The shape is written channels-first; "
    "NHWC moves its second dim last."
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
    doc: Doc = key("", "What the attribute means.")


class Bounds(Model):
    what = "`values`"
    min: Bound = key(None, "A formula for the least element.")
    max: Bound = key(None, "A formula for the greatest element.")


class Input(Model):
    what, bare = "an input", "shape"
    shape: Formula | None = key(
        None, "A pattern: a tuple of names, numbers and formulas, with at most one *pack."
    )
    dtype: TupleOf[Word] = key((), "A type variable, or one or more dtypes and groups.")
    layout: Formula | None = key(None, _LAYOUT)
    values: Bounds | None = key(None, "Bounds on the elements.")
    optional: Flag = key(False, _OPTIONAL)
    variadic: Flag = key(False, "One or more tensors that each match `shape`. It must come last.")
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


class Requirement(Model):
    what, bare = "a requirement", "check"
    check: Formula = key(..., "A formula that must be true.")
    message: Dispensable[Message | None] = key(
        None, "The error if it is not. It may hold {formula}; write {{ and }} for a brace."
    )


class Export(Model):
    what = "`export`"
    attrs: Annotated[dict[Text, Formula], mapping("attributes to formulas")] = key(
        {}, "The exported attributes, each a formula. None omits one."
    )
    drop: Dispensable[TupleOf[Name]] = key((), "The inputs that were folded into the attributes.")


class Body(Model):
    """What a spec and each of its cases may both state."""

    inputs: Annotated[dict[Text, Input], mapping("inputs to their shapes")] = key(
        {}, "The inputs, in order. A bare string is the shape, such as (N, C, *spatial)."
    )
    let: Annotated[dict[Text, Formula], mapping("names to formulas")] = key(
        {}, "Named formulas. They run in the order of their dependencies."
    )
    require: ListOf[Requirement] = key(
        (), "What callers must satisfy: formulas, or a `check` with a `message`."
    )
    outputs: Annotated[dict[Text, Output], mapping("outputs to their shapes")] = key(
        {}, "The outputs, in order. A bare string is the shape."
    )
    export: Export | None = key(None, "What a back end sees of the op once shapes are known.")


class Case(Body):
    what = "a case"
    span: Span
    when: Formula | None = key(None, "A formula that selects this case. The last may leave it out.")
    doc: Doc = key("", "What the case is for.")


class Deviation(Model):
    """Where a kernel departs from the spec, and why."""

    what, bare = "a deviation", "reason"
    reason: Prose = key(..., "Why the spec, and not the kernel, is right.")
    when: Formula | None = key(None, "A formula that holds for the calls concerned.")
    rule: Formula | None = key(None, "A part of the text or message of the missing check.")
    error: String | None = key(None, "A part of the kernel's error when it refuses a valid call.")


class Reference(Model):
    what, bare = "`reference`", "kernel"
    kernel: Word | None = key(None, "A module:function that takes numpy arrays and the attributes.")
    wrong: ListOf[Deviation] = key((), "Where the kernel's result is known to be wrong.")
    lenient: ListOf[Deviation] = key((), "Where the kernel accepts what the spec refuses.")


class Header(Model):
    """The keys that say which version a document inherits from."""

    what = "a spec"
    op: TupleOf[OpName] = key((), "The op's name, or a list of names that share the rule.")
    since: Opset = key(1, "The first opset that this version holds for; 1 if left out.")
    extends: OpName | None = key(None, "An op earlier in this file to inherit from.")


class Spec(Body, Header):
    """One version of an op, or of a family of ops, with all that it inherits filled in."""

    doc: Doc = key("", "What the op does.")
    attrs: Annotated[dict[Text, Attr], mapping("attributes to their types")] = key(
        {}, "The attributes. A bare string is the type."
    )
    # An item is a dtype or a group, perhaps followed by `since <opset>`.
    dtypes: Annotated[dict[Text, TupleOf[Word]], mapping("type variables to dtypes")] = key(
        {}, "Type variables and the dtypes or groups that each admits: T: [float, int32]."
    )
    cases: ListOf[Case] = key((), "Alternatives. The first whose `when` holds applies.")
    ensure: Dispensable[ListOf[Formula]] = key(
        (), "What the rule promises. Tests check it; infer functions do not run it."
    )
    reference: Dispensable[Reference | None] = key(
        None, "A real kernel to test against, as module:function."
    )
    # The choices for an attribute, or for `<input>.shape`, `.rank`, `.dtype` or `.value`.
    sample: Dispensable[
        Annotated[dict[Text, TupleOf[Untyped]], mapping("names to lists of choices", names=False)]
    ] = key({}, "Hints for drawing valid inputs in tests. They never change what is valid.")
    # Last, since examples are read by the types that the fields above declare.
    examples: ListOf[Annotated[Example, Written(read_example)]] = key(
        (), "Literal calls with their results. Each is checked, and becomes a test."
    )


class Namespace(Model):
    """What `_namespace.yaml` shares among the ops of a folder."""

    what = "a namespace file"
    doc: Doc = key("", "What the namespace is for.")
    functions: Annotated[dict[Text, Formula], mapping("functions to formulas", names=False)] = key(
        {}, "Formulas with parameters: window_count(size, k): size - k + 1."
    )
    dtypes: Annotated[dict[Text, TupleOf[Word]], mapping("groups to dtypes")] = key(
        {}, "Named groups of dtypes."
    )
    reference: Dispensable[Reference | None] = key(
        None, "The kernel that the ops are tested against, unless they name their own."
    )
    explicit_errors: Flag = key(
        False, "Tests that a stated rule refuses each bad call, not a failing formula."
    )
    cpp_namespace: CppNamespace | None = key(None, "The C++ namespace; by default the folder name.")
    onnx_domain: String | None = key(None, "The ONNX domain whose nodes these specs describe.")
    onnx_opset: Opset | None = key(
        None, "The newest opset that these specs describe; a newer model gets a warning."
    )
