"""The types that a model declares: of its inputs, and of the outputs of ops that have no spec."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from opgen.onnx import protos
from opgen.onnx.inputs import is_placeholder, stated_size
from opgen.onnx.protos import Malformed
from opgen.onnx.scope import Frame, Scope
from opgen.onnx.values import Map, OptionalValue, Run, TensorSequence
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError
from opgen.runtime.limits import MAX_RANK
from opgen.runtime.tensor_type import Tensor
from opgen.runtime.unknown import UNKNOWN
from opgen.spec.dims import read_dim

if TYPE_CHECKING:
    from opgen.onnx.walk import Walk


def read_type(
    walk: Walk, kind: Any, size_of: Callable[[Any], Any], dims: Any = None, is_item: bool = False
) -> Tensor:
    """The value of a TypeProto. `dims`, if given, replace those of the tensors in it."""
    which = kind.WhichOneof("value")
    if which == "sequence_type":
        item = read_type(walk, kind.sequence_type.elem_type, size_of, dims, is_item=True)
        return walk.keep(TensorSequence([Run(walk.anonymous.name(), item)], item.dtype))
    if which == "optional_type":
        content = read_type(walk, kind.optional_type.elem_type, size_of, dims, is_item)
        return walk.keep(OptionalValue(content, None))
    if which == "map_type":
        return walk.keep(Map(protos.DTYPES.get(kind.map_type.value_type.tensor_type.elem_type)))
    stated = kind.sparse_tensor_type if which == "sparse_tensor_type" else kind.tensor_type
    if dims is None:
        dims = tuple(map(size_of, stated.shape.dim)) if stated.HasField("shape") else UNKNOWN
        if type(dims) is tuple and len(dims) > MAX_RANK:
            raise Malformed(f"has more than {MAX_RANK} dims")
    return (walk.make_item if is_item else walk.make)(dims, protos.DTYPES.get(stated.elem_type))


def add_inputs(walk: Walk, graph: Any, scope: Scope) -> tuple[str, ...]:
    """The names of the inputs that are no constants."""
    bindings, shapes = walk.premises.bindings, walk.premises.shapes

    def size_of(dim: Any) -> Any:
        size = stated_size(dim)
        return bindings.get(protos.text(dim.dim_param), UNKNOWN) if size is None else size

    for name, dim in bindings.items():
        if not symbolic.assume_dim(dim):
            raise ShapeError(f"the dim {name!r} cannot be {dim}")
    for name, dims in shapes.items():
        if type(dims) is tuple and not all(map(symbolic.assume_dim, dims)):
            raise ShapeError(f"the input {name!r} cannot have the shape {dims}")
    walk.add_initializers(graph, scope)
    names = []
    for value in graph.input:
        name = value.name
        if not name or (name in scope and not walk.overridable):
            continue
        walk.ledger.origin = f"the input {name!r}"
        try:
            scope.set_input(name, read_type(walk, value.type, size_of, shapes.get(name)))
        except Malformed as error:
            raise Malformed(f"the input {name!r} {error}") from None
        names.append(name)
    return tuple(names)


class Trust:
    """Gives the outputs of a node with no spec the types that its graph declares."""

    def __init__(self, walk: Walk, taken: dict[str, str]) -> None:
        self._walk, self._premises = walk, walk.premises
        # Each tensor of which something was taken, with its node.
        self._taken = taken
        # By the id of a graph or a function, which is held so that no other gets that id.
        self._kinds: dict[int, tuple[Any, dict[str, Any]]] = {}
        # The dims of the main graph with names that no input has.
        self._own_names: dict[str, Any] = {}

    def outputs(self, node: Any, inputs: Sequence[Any], frame: Frame, place: str) -> list[Tensor]:
        walk = self._walk
        kinds = self._declared(frame.scope.body) if self._premises.trusting else {}
        pairs = zip(node.input, inputs, strict=True)
        is_stale = self._premises.resized or any(
            self._differs(kinds[name], x) for name, x in pairs if name in kinds and x is not None
        )

        def size_of(dim: Any) -> Any:
            size = stated_size(dim)
            if size is None:
                return self._meaning(protos.text(dim.dim_param), frame)
            return UNKNOWN if is_stale else size

        walk.ledger.origin = place
        outputs = []
        for name in node.output:
            y = walk.opaque
            if name in kinds:
                with suppress(Malformed):
                    y = read_type(walk, kinds[name], size_of)
            if y is not walk.opaque:
                self._taken.setdefault(name, place)
            outputs.append(y)
        return outputs

    def _declared(self, body: Any) -> dict[str, Any]:
        if id(body) not in self._kinds:
            # A function's inputs and outputs are bare names.
            ends = [value for value in (*body.input, *body.output) if hasattr(value, "type")]
            values = [*ends, *getattr(body, "value_info", ())]
            values.sort(key=lambda value: value.type.tensor_type.HasField("shape"))
            self._kinds[id(body)] = body, {v.name: v.type for v in values if v.HasField("type")}
        return self._kinds[id(body)][1]

    def _differs(self, kind: Any, x: Tensor) -> bool:
        """Whether a declared number is not what was inferred, as after an input was resized."""
        shape = kind.tensor_type.shape.dim
        if type(x.dims) is not tuple or not shape:
            return False
        return len(shape) != len(x.dims) or any(
            stated_size(dim) is not None
            and (size == stated_size(dim)) is not True
            and not self._walk.anonymous.occur_in(size)
            for dim, size in zip(shape, x.dims, strict=True)
        )

    def _meaning(self, text: str, frame: Frame) -> Any:
        meanings = self._premises.meanings
        # A body declares what its exporter saw in the first turn, and a function has its own names.
        if is_placeholder(text) or frame.callers or frame.repeats:
            return UNKNOWN
        if text in meanings:
            return meanings[text]
        with suppress(ShapeError, ZeroDivisionError):
            formula = read_dim(text, 0)
            values = {name: meanings.get(name, UNKNOWN) for name in symbolic.names(formula)}
            if values and all(value is not UNKNOWN for value in values.values()):
                size = symbolic.substitute(formula, values)
                return size if symbolic.assume_dim(size) else UNKNOWN
        if frame.depth:
            return UNKNOWN
        if text not in self._own_names:
            self._own_names[text] = self._walk.anonymous.name()
        return self._own_names[text]
