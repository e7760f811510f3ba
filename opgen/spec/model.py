"""What a spec may say. Formulas are still text here; `opgen.compiler` gives them their meaning."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from opgen.diagnostics import Span, Text

AttrType = Literal[
    "int", "float", "bool", "str", "ints", "floats", "strs", "dtype", "layout", "tensor"
]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, arbitrary_types_allowed=True)


class Attr(Model):
    type: AttrType
    # A Python value of the attribute's type; for a list with `len`, it may be one element.
    default: Any = None
    optional: bool = False
    min: Text | None = None
    max: Text | None = None
    len: Text | None = None
    # Python values of the element type. For `dtype`, Text items as in `Spec.dtypes`.
    choices: tuple[Any, ...] | None = None
    doc: str = ""


class Bounds(Model):
    min: Text | None = None
    max: Text | None = None


class Input(Model):
    shape: Text | None = None
    # One type variable, or dtypes and groups.
    dtype: tuple[Text, ...] = ()
    layout: Text | None = None
    values: Bounds | None = None
    optional: bool = False
    variadic: bool = False
    doc: str = ""


class Output(Model):
    shape: Text | None = None
    dtype: Text | None = None
    value: Text | None = None
    value_range: Text | None = None
    layout: Text | None = None
    shapes: Text | None = None
    dtypes: Text | None = None
    values: Text | None = None
    optional: bool = False
    variadic: bool = False
    doc: str = ""


class Requirement(Model):
    check: Text
    message: Text | None = None


class Export(Model):
    attrs: dict[Text, Text] = {}
    drop: tuple[Text, ...] = ()


class Body(Model):
    """What a spec and each of its cases may both state."""

    inputs: dict[Text, Input] = {}
    let: dict[Text, Text] = {}
    require: tuple[Requirement, ...] = ()
    outputs: dict[Text, Output] = {}
    export: Export | None = None


class Case(Body):
    span: Span
    when: Text | None = None
    doc: str = ""


class ExampleTensor(Model):
    # None is an unknown rank; a dim is a number, None or a name (an output's may be a formula).
    shape: tuple[int | str | None, ...] | None
    dtype: str | None = None
    value: tuple[Any, ...] | None = None


class Example(Model):
    span: Span
    # A variadic input or output has a tuple of tensors.
    inputs: dict[Text, ExampleTensor | tuple[ExampleTensor, ...]] = {}
    attrs: dict[Text, Any] = {}
    output_count: int | None = None
    outputs: dict[Text, ExampleTensor | tuple[ExampleTensor, ...]] = {}
    exported: dict[Text, Any] | None = None
    error: str | None = None


class Deviation(Model):
    """Where a kernel departs from the spec, and why."""

    reason: str
    when: Text | None = None
    rule: Text | None = None
    error: str | None = None


class Reference(Model):
    kernel: Text | None = None
    wrong: tuple[Deviation, ...] = ()
    lenient: tuple[Deviation, ...] = ()


class Spec(Body):
    """One version of an op, or of a family of ops, with all that it inherits filled in."""

    op: tuple[Text, ...]
    since: int = 1
    doc: str = ""
    attrs: dict[Text, Attr] = {}
    # An item is a dtype or a group, perhaps followed by `since <opset>`.
    dtypes: dict[Text, tuple[Text, ...]] = {}
    cases: tuple[Case, ...] = ()
    ensure: tuple[Text, ...] = ()
    examples: tuple[Example, ...] = ()
    reference: Reference | None = None
    # The choices for an attribute, or for `<input>.shape`, `.rank`, `.dtype` or `.value`.
    sample: dict[Text, tuple[Any, ...]] = {}


class Namespace(Model):
    """What `_namespace.yaml` shares among the ops of a folder."""

    doc: str = ""
    # From a head such as `window_count(size, k, step)` to its formula.
    functions: dict[Text, Text] = {}
    # Named groups of dtypes, written like `Spec.dtypes`.
    dtypes: dict[Text, tuple[Text, ...]] = {}
    reference: Reference | None = None
    explicit_errors: bool = False
    cpp_namespace: Text | None = None
    onnx_domain: str | None = None
    onnx_opset: int | None = None
