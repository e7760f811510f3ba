# Copied here by opgen, as support for the generated tests. Do not edit.
"""One call of an op, as strategies give it and as failures print it."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Sequence
from typing import Any

from .candidates import with_passed_values
from .draft import Draft, arguments
from .model import Op
from .runtime import GAP, ShapeError, Tensor, flat, named_outputs, read_inputs

_LONGEST_VALUE = 64


class Call:
    """`op.infer(*call.inputs, **call.attrs)` is the call.

    An omitted input is None, several are a list, and a number is a Tensor that `is_number`.
    """

    def __init__(
        self, op: Op, inputs: list[Any], attrs: dict[str, Any], draft: Draft | None = None
    ) -> None:
        self.op = op
        self.inputs = inputs
        self.attrs = attrs
        self.draft = draft or {}
        # For a call that is refused, how many outputs it would have, or a valid call near it has.
        self.usual_outputs: int | None = None

    @classmethod
    def of(cls, op: Op, draft: Draft) -> Call:
        inputs, attrs = arguments(op, with_passed_values(op, draft))
        inputs = [[None if t is GAP else t for t in x] if type(x) is tuple else x for x in inputs]
        return cls(op, inputs, attrs, draft)

    def to(self, op: Op, draft: Draft | None = None) -> Call:
        """A copy, which may be for another op of the family or have other arguments."""
        other = Call.of(op, draft or self.draft)
        other.usual_outputs = self.usual_outputs
        return other

    def infer(self) -> tuple[Tensor, ...]:
        """The tensors of all outputs in a row."""
        return flat(self.op.infer(*self.inputs, **self.attrs))

    def outputs(self) -> dict[str, Any]:
        """Each output that is made, by name."""
        return named_outputs(self.op.signature, self.op.infer(*self.inputs, **self.attrs))

    def named(self, tensors: Sequence[Tensor]) -> dict[str, Any]:
        """Tensors in a row under the names of the outputs, in the form that examples have."""
        outputs, rest = self.op.signature.outputs, list(tensors)
        own = {} if self.refusal() else self.outputs()
        made = [y for y in outputs if y.name in own] if len(flat(own.values())) == len(rest) else []
        named: dict[str, Any] = {}
        for at, y in enumerate(made or outputs):
            count = len(own[y.name]) if made and y.is_list else len(rest) - len(outputs[at + 1 :])
            if y.is_list or y.variadic:
                named[y.name], rest = rest[:count], rest[count:]
            elif rest:
                first = rest.pop(0)
                is_one = y.kind != "tensor" and not y.kind.endswith("s") and first.value
                value = first.value[0] if is_one and first.value else first.value
                named[y.name] = first if y.kind == "tensor" else value
        return named

    def bare_inputs(self) -> list[Any]:
        """As the rule's body takes them."""
        return read_inputs(self.op.signature, tuple(self.inputs), {})

    def refusal(self) -> str | None:
        """Why the rule refuses the call; None if it does not."""
        try:
            self.infer()
        except ShapeError as error:
            return str(error).partition("\n")[0].removeprefix(f"{self.op.name}: ")
        return None

    def named_attrs(self) -> dict[str, Any]:
        """The keywords, by the spec's names."""
        names = {attr.keyword: attr.name for attr in self.op.attrs}
        return {names.get(keyword, keyword): value for keyword, value in self.attrs.items()}

    def as_example(self, **more: Any) -> str:
        """A line for the spec's `examples`, with `more` keys such as `outputs` or `error`."""
        attrs = self.named_attrs()
        attrs.pop("opset", None)
        count = attrs.pop("output_count", None)
        parts = {"inputs": by_name(self.op.inputs, self.inputs), "attrs": attrs}
        stated = {key: part for key, part in parts.items() if part}
        return _yaml(stated | ({} if count is None else {"output_count": count}) | more)

    def __repr__(self) -> str:
        opset = f" at opset {self.attrs['opset']}" if "opset" in self.attrs else ""
        return f"<{self.op.name}{opset} {self.as_example()}>"


def by_name(declared: Any, tensors: Any) -> dict[str, Any]:
    """Inputs under their names, with a list for a variadic one."""
    named = {
        thing.name: list(tensors[i:]) if thing.variadic else tensors[i]
        for i, thing in enumerate(declared)
        if i < len(tensors)
    }
    return {name: value for name, value in named.items() if value is not None}


def _yaml(value: Any) -> str:
    if isinstance(value, Tensor) and value.is_number and value.value:
        return _yaml(value.value[0])
    if isinstance(value, Tensor):
        parts = {"shape": value.shape, "dtype": value.dtype, "value": value.value}
        if value.value is not None and len(value.value) > _LONGEST_VALUE:
            del parts["value"]
        stated = {key: part for key, part in parts.items() if key == "shape" or part is not None}
        return _yaml(value.shape if len(stated) == 1 and value.shape is not None else stated)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_yaml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_yaml, value))}]"
    if isinstance(value, float) and not math.isfinite(value):
        return {"inf": ".inf", "-inf": "-.inf", "nan": ".nan"}[repr(value)]
    if value is None or isinstance(value, int | float):
        return json.dumps(value)
    text = str(value)
    is_word = re.fullmatch(
        r"(?!(?:null|true|false|none)$)[a-z_]\w*", text, re.IGNORECASE | re.ASCII
    )
    return text if is_word else json.dumps(text, ensure_ascii=False)
