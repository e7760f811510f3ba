# Copied here by opgen, as support for the generated code. Do not edit.
"""What one version of an op takes and gives. The compiler makes it, and all else reads it."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .dtypes import BITS
from .errors import ShapeError


class Input(NamedTuple):
    """A variadic input comes last."""

    name: str
    # A key of `Signature.dtypes`, or None for any dtype.
    dtypes: str | None = None
    optional: bool = False
    variadic: bool = False
    # Any number of tensors, passed as one list.
    is_list: bool = False
    # Its list may hold None.
    optional_items: bool = False
    # The op changes it in place.
    written: bool = False
    # "int", "ints", "float" or "floats" if the framework takes numbers in place of a tensor.
    kind: str = "tensor"
    # Some formula of the infer function reads its value.
    value_read: bool = False
    # Its value reaches the shape of an output, so a framework must fetch it.
    value_dependent: bool = False
    # How Python spells the name, if that differs.
    spelling: str | None = None
    doc: str = ""

    @property
    def keyword(self) -> str:
        return self.spelling or self.name


class Attribute(NamedTuple):
    """A target checks an attribute's kind and choices. Its bounds and its length are steps."""

    name: str
    kind: str
    # None if it has no default, or if a step gives the default.
    default: Any = None
    # The caller may leave it out, and it then has no value.
    optional: bool = False
    # The element that the steps repeat when a list is left out.
    repeated: Any = None
    # For a list, the choices of each element. A dtype's choices are a step.
    choices: Sequence[Any] | None = None
    # The integer that a framework passes for each choice.
    codes: Mapping[str, int] | None = None
    # A call may give one number for the whole list.
    spreads: bool = False
    spelling: str | None = None
    doc: str = ""
    # The list's `len` or `repeat`, if that is a plain number.
    length: int | None = None

    @property
    def keyword(self) -> str:
        return self.spelling or self.name

    @property
    def required(self) -> bool:
        return self.default is None and not self.optional

    @property
    def is_list(self) -> bool:
        return self.kind.endswith("s")


class Output(NamedTuple):
    """Optional outputs, or one variadic output, come last."""

    name: str
    optional: bool = False
    variadic: bool = False
    # Any number of tensors, given as one list.
    is_list: bool = False
    # It is made only if its `when` holds.
    conditional: bool = False
    # The input that it is, after the op has written to it.
    alias: str | None = None
    # "int", "ints", "float", "floats", "number" or "bool" if it is no tensor.
    kind: str = "tensor"
    doc: str = ""


OUTPUT_COUNT = Attribute("output_count", "int", optional=True, doc="How many outputs to make.")


class Signature:
    """Each set of `dtypes` maps an opset to the names that it adds, separated by spaces."""

    def __init__(
        self,
        since: int = 1,
        inputs: Sequence[Input] = (),
        attrs: Sequence[Attribute] = (),
        outputs: Sequence[Output] = (),
        dtypes: Mapping[str, Mapping[int, str]] | None = None,
        order: Sequence[str] = (),
    ) -> None:
        self.since, self.inputs, self.attrs, self.outputs = since, inputs, attrs, outputs
        self.dtypes = dtypes or {}
        usual = [x.name for x in inputs] + [attr.name for attr in attrs]
        # The names of the inputs and attributes, as the framework orders them.
        self.order = tuple(order or usual)
        # `since`, and each later opset at which a set of dtypes grows.
        self.opsets = tuple(sorted({since}.union(*self.dtypes.values())))
        self.takes_opset = len(self.opsets) > 1
        self.fixed_inputs = [x for x in inputs if not x.variadic]
        self.least_outputs = sum(not y.optional for y in outputs)
        # None if an output is variadic.
        self.most_outputs = None if any(y.variadic for y in outputs) else len(outputs)
        # Its result is one tensor after another, and at least one.
        self.gives_tensors = bool(outputs) and not any(
            y.is_list or y.conditional or y.kind != "tensor" for y in outputs
        )
        self.counts_outputs = self.least_outputs != self.most_outputs

    @functools.cached_property
    def keywords(self) -> dict[str, Attribute]:
        """All that a call passes by keyword, by the spec's names."""
        keywords = [*self.attrs, *[OUTPUT_COUNT] * self.counts_outputs]
        if self.takes_opset:
            doc = f"Decides which dtypes are admitted; {self.since} or later."
            keywords.append(Attribute("opset", "int", self.opsets[-1], doc=doc))
        return {attr.name: attr for attr in keywords}

    @property
    def parameters(self) -> list[Input | Attribute]:
        return [*self.inputs, *self.keywords.values()]

    def members(self, key: str) -> dict[str, int]:
        """The dtypes of a set in the standard order, each with the first opset that admits it."""
        found = {name: at for at, names in self.dtypes[key].items() for name in names.split()}
        return {name: found[name] for name in BITS if name in found}

    def allowed(self, key: str) -> frozenset[str]:
        return frozenset(" ".join(self.dtypes[key].values()).split())

    def allowed_by_opset(self, key: str) -> dict[int, frozenset[str]]:
        added, so_far, found = self.dtypes[key], frozenset[str](), {}
        for opset in self.opsets:
            if opset in added:
                so_far = so_far.union(added[opset].split())
            found[opset] = so_far
        return found

    def padded(self, inputs: list[Any]) -> list[Any]:
        """One item for each input, None if it is left out, and then those of a variadic one."""
        fixed = self.fixed_inputs
        if len(inputs) > len(fixed) == len(self.inputs):
            names = ", ".join(x.name for x in fixed)
            raise ShapeError(f"takes the inputs ({names}), but was given {len(inputs)}")
        inputs = inputs + [None] * (len(fixed) - len(inputs))
        for at, tensor in enumerate(inputs):
            if tensor is None and at >= len(fixed):
                raise ShapeError("a tensor of a variadic input cannot be omitted")
            if tensor is None and not fixed[at].optional:
                raise ShapeError(f"the input {fixed[at].name} is required")
        return inputs

    @functools.cached_property
    def _python_keywords(self) -> tuple[dict[str, None], list[str]]:
        attrs = self.keywords.values()
        return dict.fromkeys(a.keyword for a in attrs), [a.keyword for a in attrs if a.required]

    def check_keywords(self, given: Mapping[str, Any]) -> None:
        known, required = self._python_keywords
        for name in given:
            if name not in known:
                raise ShapeError(
                    f"{name} is an input, so pass it by position"
                    if any(x.keyword == name for x in self.fixed_inputs)
                    else f"has no attribute {name!r}; it has {', '.join(known) or 'none'}"
                )
        for name in required:
            if name not in given:
                raise ShapeError(f"the attribute {name} is required")
