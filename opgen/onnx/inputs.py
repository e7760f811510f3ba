"""What a walk starts from: the inputs, as the model declares and the caller restates them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from opgen.onnx import protos
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError, abridged
from opgen.runtime.limits import INT64_MAX
from opgen.runtime.tensor_type import as_tensor, tensor
from opgen.runtime.unknown import UNKNOWN

# Some converters write these for every dynamic dim, equal or not.
_PLACEHOLDER = re.compile(r"\s*(?:[?*]*|-\d+|<?(?:none|null|unk|unknown|undefined)>?)\s*", re.I)


class Premises(NamedTuple):
    # What each name in the declared shapes of the inputs stands for.
    bindings: dict[str, Any]
    # The dims of the inputs that the caller restated.
    shapes: dict[str, Any]
    # The same as `bindings` for all else that the model declares. UNKNOWN if that is not clear.
    meanings: dict[str, Any]
    # A fixed dim of an input was replaced, so the numbers that the model declares are out of date.
    resized: bool
    # The model's file, beside which its external data lies.
    path: str | None
    # Whether declared shapes are taken after an op with no spec.
    trusting: bool = True

    @property
    def sizes(self) -> list[Any]:
        ranked = (dims for dims in self.shapes.values() if type(dims) is tuple)
        return [*self.bindings.values(), *(dim for dims in ranked for dim in dims)]

    @property
    def names(self) -> set[str]:
        return {name for size in self.sizes for name in symbolic.names(size)}

    def substituted(self, values: Mapping[str, Any]) -> Premises:
        def each(sizes: dict[str, Any]) -> dict[str, Any]:
            return {name: _each_dim(size, put) for name, size in sizes.items()}

        def put(dim: Any) -> Any:
            return symbolic.substitute(dim, values)

        return self._replace(
            bindings=each(self.bindings), shapes=each(self.shapes), meanings=each(self.meanings)
        )


def _each_dim(sizes: Any, change: Callable[[Any], Any]) -> Any:
    return tuple(map(change, sizes)) if type(sizes) is tuple else change(sizes)


def is_placeholder(text: str) -> bool:
    return _PLACEHOLDER.fullmatch(text) is not None


def declared_dims(kind: Any) -> Iterator[Any]:
    """The declared dims of a tensor, or of those that a sequence, an optional or a map holds."""
    which = kind.WhichOneof("value")
    if which in ("tensor_type", "sparse_tensor_type"):
        yield from getattr(kind, which).shape.dim
    elif which in ("sequence_type", "optional_type"):
        yield from declared_dims(getattr(kind, which).elem_type)
    elif which == "map_type":
        yield from declared_dims(kind.map_type.value_type)


def stated_size(dim: Any) -> int | None:
    size: int = dim.dim_value
    return size if size > 0 or (size == 0 and dim.HasField("dim_value")) else None


def read_premises(model: Any, dims: Any, inputs: Any, path: str | None) -> Premises:
    shapes = _read_shapes(model, inputs)
    kept = (value.type for value in model.graph.input if value.name not in shapes)
    texts = {protos.text(dim.dim_param): None for kind in kept for dim in declared_dims(kind)}
    bindings = {text: symbolic.symbol(text) for text in texts if not is_placeholder(text)}
    premises = Premises(bindings, shapes, {}, False, path)
    if not isinstance(dims, Mapping | None):
        raise ShapeError(f"dims maps names to values, as in {{'batch': 1}}; it is not {dims!r}")
    given, names = symbolic.read_bindings(dims or {}), premises.names
    for name, value in given.items():
        if not name or not (name in texts or name in names):
            known = ", ".join(map(repr, [*bindings, *sorted(names - {*bindings})])) or "none"
            raise ShapeError(f"no input has a dim named {name!r}; the named dims are: {known}")
        if type(value) is int and not 0 <= value <= INT64_MAX:
            raise ShapeError(f"the dim {name!r} cannot be {value}")
    # Unlike `substitute`, this lets a name be 0.
    from_zero = {name: symbolic.symbol(name, 0) for name in given}
    if shapes and given:
        shapes = {
            name: _each_dim(dims, _rebinder(from_zero, given)) for name, dims in shapes.items()
        }
    bindings |= {name: value for name, value in given.items() if name in texts}
    premises = premises._replace(shapes=shapes)
    if same := symbolic.unifier(symbolic.all_leaves(tuple(premises.sizes))):
        premises = premises.substituted(same)
    return _with_meanings(premises, model.graph)


def _rebinder(from_zero: dict[str, Any], given: dict[str, Any]) -> Callable[[Any], Any]:
    def rebind(dim: Any) -> Any:
        try:
            return symbolic.substitute(symbolic.substitute(dim, from_zero), given)
        except ZeroDivisionError:
            raise ShapeError(f"the dim {dim} divides by zero") from None

    return rebind


def _read_shapes(model: Any, inputs: Any) -> dict[str, Any]:
    if inputs is None:
        return {}
    if not isinstance(inputs, Mapping):
        example = "{'x': ('N', 3, 'H', 'W')}"
        raise ShapeError(f"inputs maps names to shapes, as in {example}; it is not {inputs!r}")
    graph = model.graph
    constants = {x.name for x in graph.initializer} if model.ir_version < 4 else ()
    kinds = {value.name: value.type for value in graph.input if value.name not in constants}
    shapes = {}
    for name, shape in inputs.items():
        if name not in kinds:
            known = abridged(", ".join(map(repr, list(kinds)[:32]))) or "none"
            raise ShapeError(f"the model has no input {name!r}; its inputs are: {known}")
        try:
            shapes[name] = (tensor("", UNKNOWN, None) if shape is None else as_tensor(shape)).dims
        except ShapeError as error:
            raise ShapeError(f"the shape of the input {name!r}: {error}") from None
    return shapes


def _with_meanings(premises: Premises, graph: Any) -> Premises:
    meanings, resized = dict(premises.bindings), False
    for value in graph.input if premises.shapes else ():
        if value.name not in premises.shapes:
            continue
        old, new = list(declared_dims(value.type)), premises.shapes[value.name]
        if type(new) is not tuple or len(new) != len(old):
            resized, new = resized or bool(old), (UNKNOWN,) * len(old)
        for dim, size in zip(old, new, strict=True):
            if (number := stated_size(dim)) is not None:
                resized |= (size == number) is not True
            elif not is_placeholder(text := protos.text(dim.dim_param)):
                agrees = (meanings.setdefault(text, size) == size) is True
                meanings[text] = size if agrees else UNKNOWN
    return premises._replace(meanings=meanings, resized=resized)
