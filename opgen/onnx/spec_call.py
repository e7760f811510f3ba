"""Calls a spec's infer function for a node: its attributes, and its lists as sequences."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from opgen.catalog.definition import Body
from opgen.onnx import protos
from opgen.onnx.protos import Malformed
from opgen.onnx.scope import Frame, Place
from opgen.onnx.values import Map, NonTensor, OptionalValue, Run, TensorSequence
from opgen.runtime import symbolic
from opgen.runtime.call import explain
from opgen.runtime.errors import FAILURES, ShapeError, abridged
from opgen.runtime.inputs import read_inputs
from opgen.runtime.results import Undecided, flat
from opgen.runtime.signature import Attribute
from opgen.runtime.tensor_type import Tensor
from opgen.runtime.unknown import UNKNOWN, Partial

if TYPE_CHECKING:
    from opgen.onnx.walk import Walk

# A spec calls an attribute of one of these names `opset_` or `output_count_`.
_RESERVED = ("opset", "output_count")


class SpecCall:
    def __init__(self, walk: Walk, body: Body, opset: int | None) -> None:
        self._walk, self._function = walk, body.function
        self.signature = signature = body.signature
        # The last opset at which a set of dtypes grew, which the body would search for.
        admitted = [it for it in signature.opsets if opset is not None and it <= opset]
        self._opset = admitted[-1] if signature.takes_opset and admitted else None
        self._takes_tensor = any(attr.kind == "tensor" for attr in signature.attrs)
        inputs = list(enumerate(signature.fixed_inputs))
        self.value_dependent = [at for at, x in inputs if x.value_dependent]
        self._lists = [at for at, x in inputs if x.is_list]
        # The inputs that a node may give as attributes.
        self._numbers = {x.name: x for _, x in inputs if x.kind != "tensor"}

    def infer(self, node: Any, inputs: list[Any], frame: Frame) -> Sequence[Tensor]:
        """The node's outputs. An earlier node's serve if its attributes and inputs were equal."""
        walk = self._walk
        for at in self.value_dependent:
            if at < len(inputs) and inputs[at] is not None and inputs[at].elements is None:
                proto = frame.scope.unread_initializer(node.input[at])
                if proto is not None:
                    inputs[at] = walk.make(*walk.read(proto))
        count = self._counts(node) if self.signature.most_outputs != 1 else len(node.output)
        key = (self, count, frame.spelling(node, self._takes_tensor), *map(id, inputs))
        outputs = walk.answers.get(key) or walk.plain_answers.get(key)
        if outputs is None:
            lost, walk.lost = walk.lost, False
            outputs = self._outputs(node, inputs, frame)
            if not walk.lost:  # the unknown dims of another node are other dims
                is_plain = frame.depth and all(map(_is_plain, inputs))
                (walk.plain_answers if is_plain else walk.answers)[key] = outputs
            walk.lost |= lost
        return outputs

    def _counts(self, node: Any) -> tuple[int, int]:
        """The number of outputs without the last ones that have no names, and with them."""
        signature = self.signature
        count = slots = len(node.output)
        if count > 1 and signature.most_outputs is not None:
            while count > max(signature.least_outputs, 1) and not node.output[count - 1]:
                count -= 1
        return count, slots

    def _outputs(self, node: Any, inputs: list[Any], frame: Frame) -> Sequence[Tensor]:
        walk = self._walk
        try:
            raw = self.raw(node, inputs, frame)
        except Undecided:
            return [walk.make(UNKNOWN, None)] * len(node.output)
        if self.signature.gives_tensors:
            return walk.outputs(node, inputs, frame, raw)
        made = iter(walk.outputs(node, inputs, frame, flat(raw)))

        def value(y: Any) -> Tensor | None:
            if type(y) is tuple:
                return walk.keep(TensorSequence([Run(1, next(made)) for _ in y], None))
            if y is UNKNOWN:
                return walk.keep(TensorSequence([Run(walk.anonymous.name(), walk.opaque)], None))
            return y and next(made)

        values = [value(y) for y in raw]
        if all(y is not None for y, name in zip(values, node.output, strict=False) if name):
            return [y or walk.opaque for y in values]
        # The node has no place for the outputs that are not made.
        present = [y for y in values if y is not None]
        if len(present) < len(node.output):
            place, count = Place(frame, node), len(node.output)
            raise ShapeError(f"{place}: it has {count} outputs, but the op gives {len(present)}")
        return present

    def raw(self, node: Any, inputs: list[Any], frame: Frame) -> tuple[Any, ...]:
        """What the rule's body returns."""
        count, slots = self._counts(node)
        attrs = self._attributes(frame.given(node)) if node.attribute else {}
        if self._opset is not None:
            attrs["opset"] = self._opset
        if self._walk.has_non_tensors or self._lists:
            inputs = [self._argument(at, x) for at, x in enumerate(inputs)]
        if count < slots <= (self.signature.most_outputs or 0):
            # An op may need outputs that nobody reads, and these have no names.
            with suppress(ShapeError):
                return self._call(inputs, dict(attrs), count, Place(frame, node))
            count = slots
        return self._call(inputs, attrs, count, Place(frame, node))

    def _argument(self, at: int, x: Tensor | None) -> Any:
        if type(x) is OptionalValue:
            if x.present is None:
                raise Undecided
            x = x.content if x.present else None
        if x is None:
            return None
        if at not in self._lists:
            # A map is taken as a tensor of its values.
            dtype = x.value_dtype if type(x) is Map else None
            return Tensor(None, dtype) if isinstance(x, NonTensor) else x
        if type(x) is TensorSequence:
            return UNKNOWN if x.items is None else x.items
        if x.dtype:
            raise Malformed(f"the input {self.signature.inputs[at].name} must be a sequence")
        return UNKNOWN

    def _attributes(self, given: dict[str, tuple[Any, Any]]) -> dict[str, Any]:
        attrs = {}
        for name, (proto, _) in given.items():
            attr = self.signature.keywords.get(f"{name}_" if name in _RESERVED else name)
            if attr is not None:
                if (value := self._attribute(name, attr, proto)) is not None:
                    attrs[attr.keyword] = value
            elif x := self._numbers.get(name):
                attrs[x.keyword] = protos.read_attribute(name, proto, x.kind)
            # A tool's own note, or a graph, which no spec can state.
            elif not protos.text(name).startswith("_") and proto.type != protos.GRAPH:
                known = ", ".join(attr.name for attr in self.signature.attrs) or "none"
                raise Malformed(f"the op has no attribute {name!r}; it has {known}")
        return attrs

    def _attribute(self, name: str, attr: Attribute, proto: Any) -> Any:
        """None if it counts as not given."""
        kind, stored, walk = attr.kind, proto.type, self._walk
        if kind == "tensor":
            if stored == protos.TENSOR and proto.t.data_location:
                return walk.make(*walk.read(proto.t, is_needed=False))
            return walk.make(*protos.read_attribute(name, proto, kind))
        if attr.codes and stored == protos.INT:
            kind = "int"
        elif attr.spreads and stored in (protos.INT, protos.FLOAT):
            kind = kind[:-1]
        value = protos.read_attribute(name, proto, kind)
        # Exporters write an empty string for a choice that was not made.
        is_blank = value == "" and attr.choices and "" not in attr.choices and not attr.required
        return None if is_blank else value

    def _call(
        self, inputs: list[Any], attrs: dict[str, Any], count: int, place: Place
    ) -> tuple[Any, ...]:
        signature, walk = self.signature, self._walk
        while len(inputs) > len(signature.fixed_inputs) and inputs[-1] is None:
            inputs = inputs[:-1]
        try:
            if self._numbers:
                inputs = read_inputs(signature, tuple(inputs), attrs)
            else:
                inputs = signature.padded(inputs)
            signature.check_keywords(attrs)
        except ShapeError as error:
            raise Malformed(str(error)) from None
        if signature.most_outputs is not None and count > signature.most_outputs:
            raise Malformed(f"the op has at most {signature.most_outputs} outputs, not {count}")
        if signature.counts_outputs:
            attrs["output_count"] = max(count, signature.least_outputs)
        walk.ledger.origin = str(place)
        try:
            # Runtimes let empty tensors through that a rule refuses, so a saved shape must not
            # rest on the conditions of another node.
            if walk.log:
                with symbolic.guard(UNKNOWN):
                    outputs = self._function(*inputs, **attrs)
            else:
                outputs = self._function(*inputs, **attrs)
        except Undecided:
            raise
        except FAILURES as error:
            named = zip(place.node.input, inputs, strict=False)
            shown = abridged(", ".join(f"{name!r} = {x}" for name, x in named if x is not None))
            shown = shown and f"\n  with {shown if len(shown) <= 600 else shown[:600] + '...'}"
            raise ShapeError(f"{place}: {explain(error)}{shown}") from None
        if len(outputs) < count:
            raise ShapeError(f"{place}: it has {count} outputs, but the op gives {len(outputs)}")
        return outputs


def _is_plain(x: Tensor | None) -> bool:
    """Whether it holds only numbers, of which no fact can tell more."""
    if type(x) is not Tensor or type(x.dims) is not tuple or x.value_range:
        return x is None
    return not any(isinstance(number, Partial) for number in (*x.dims, *(x.elements or ())))
