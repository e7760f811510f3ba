"""`opgen.infer_model`: the shape of every tensor of an ONNX model."""

from __future__ import annotations

import functools
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from opgen.catalog.definition import Definition
from opgen.catalog.library import Folder, Shelf, read_library
from opgen.onnx import protos
from opgen.onnx.anonymous_dims import AnonymousDims
from opgen.onnx.expansion import check_expansion
from opgen.onnx.file import read_model
from opgen.onnx.log import Log
from opgen.onnx.protos import Malformed
from opgen.onnx.scope import Frame, Scope
from opgen.onnx.shapes import ModelShapes, is_known
from opgen.onnx.walk import Find, Place, Walk
from opgen.query.catalog import Catalog
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError
from opgen.runtime.limits import INT64_MAX, MAX_RANK
from opgen.runtime.tensor_type import Tensor, tensor
from opgen.runtime.unknown import UNKNOWN

Specs = Folder | Sequence[Folder] | Catalog | None

# Some converters write these for every dynamic dim, equal or not.
_PLACEHOLDER = re.compile(r"\s*(?:[?*]*|-\d+|<?(?:none|null|unk|unknown|undefined)>?)\s*", re.I)


def infer_model(
    model: Any,
    dims: Mapping[Any, Any] | None = None,
    specs: Specs = None,
) -> ModelShapes:
    """The shapes and dtypes of a model's tensors, as numbers or formulas of its named dims.

    Args:
        model: A path, a ModelProto or its bytes. It is not changed.
        dims: Numbers, other names or sympy expressions for some of the inputs' named dims.
        specs: A spec folder, several, or loaded ones, whose ops are added by their `onnx_domain`.

    Returns:
        A mapping from each tensor's name to a Tensor, with the `conditions` on the named dims.

    Raises:
        ShapeError: If a node refuses its inputs, or the file is not an ONNX model.
    """
    model = read_model(model)
    bindings = _read_dims(dims, model.graph)
    own = _own_shelves(specs)
    for message in _newer_opsets(model, own):
        warnings.warn(message, stacklevel=2)
    find = functools.partial(_find, own)
    missing: dict[str, str] = {}
    try:
        shapes, formulas = _infer(model, bindings, find, missing, [])
        if bounds := symbolic.implied_bounds(formulas, shapes.ledger_state.records()):
            shapes, _ = _infer(model, bindings, find, missing, bounds)
    finally:
        for op, reason in missing.items():
            warnings.warn(f"{op} {reason}, so its outputs are unknown", stacklevel=2)
    return shapes


class _AdmittingZero(symbolic.Ledger):
    """Runtimes run some empty tensors that a rule refuses, so this assumes no `n >= 1`."""

    def record(self, condition: symbolic.Cond, origin: str) -> bool:
        if len(condition.parts) > 1:
            return all(self.record(part, origin) for part in condition.parts)
        if condition.kind in (symbolic.GE, symbolic.NE):
            return self.facts.decide(condition) is not False
        return super().record(condition, origin)


def infer_for_saving(model: Any, bindings: dict[str, Any], specs: Specs) -> tuple[ModelShapes, Log]:
    """The shapes where each name may be 0 too, and those within the graphs and functions."""
    names = {name for dim in bindings.values() for name in symbolic.names(dim)}
    from_zero = {name: symbolic.symbol(name, 0) for name in names}
    bindings = {name: symbolic.substitute(dim, from_zero) for name, dim in bindings.items()}
    log = Log()
    find = functools.partial(_find, _own_shelves(specs))
    return _infer(model, bindings, find, {}, [], log)[0], log


def _infer(
    model: Any,
    bindings: dict[str, Any],
    find: Find,
    missing: dict[str, str],
    known: list[symbolic.Record],
    log: Log | None = None,
) -> tuple[ModelShapes, list[Any]]:
    """The shapes, and each formula among their dims."""
    graph = model.graph
    names = [name for dim in bindings.values() for name in symbolic.names(dim)]
    frame = Frame(Scope(None), protos.read_opsets(model.opset_import), {}, {})
    with (_AdmittingZero if log else symbolic.Ledger)(
        "the inputs", [symbolic.from_records(known)]
    ) as ledger:
        anonymous = AnonymousDims(ledger, names)
        if log:
            log.anonymous = anonymous
        walk = Walk(model, find, anonymous, missing, log)
        try:
            check_expansion(graph.node, walk.functions)
            inputs = _add_inputs(walk, graph, frame.scope, bindings)
            walk.run(graph.node, frame)
            outputs = tuple(value.name for value in graph.output if frame.scope[value.name])
        except Malformed as error:
            raise ShapeError(f"{error.place or 'the graph'}: {error}") from None
        except ShapeError as error:
            raise ShapeError(anonymous.hidden(str(error))) from None
    state = anonymous.finish()
    distinct = {id(x): x for x in frame.scope.values() if x is not None}
    public = {
        key: _published(x, anonymous, state if names else None) for key, x in distinct.items()
    }
    tensors = {name: public[id(x)] for name, x in frame.scope.items() if x is not None}
    lost = (n for n in walk.losses if any(y and not is_known(tensors[y]) for y in n.output))
    lost_at = next((str(Place(frame, node)) for node in lost), None)
    ranked = (x.dims for x in public.values() if type(x.dims) is tuple)
    formulas = dict.fromkeys(d for dims in ranked for d in dims if type(d) is symbolic.Dim)
    return ModelShapes(tensors, inputs, outputs, state, lost_at), list(formulas)


def _read_dims(given: Mapping[Any, Any] | None, graph: Any) -> dict[str, Any]:
    """What each name in the inputs' shapes stands for."""
    shapes = (_tensor_type(value).shape for value in graph.input)
    names = {protos.text(dim.dim_param): None for shape in shapes for dim in shape.dim}
    bindings = {name: symbolic.symbol(name) for name in names if not _PLACEHOLDER.fullmatch(name)}
    if not isinstance(given, Mapping | None):
        raise ShapeError(f"dims maps names to values, as in {{'batch': 1}}; it is not {given!r}")
    for name, value in symbolic.read_bindings(given or {}).items():
        if not name or name not in names:
            known = ", ".join(map(repr, bindings)) or "none"
            raise ShapeError(f"no input has a dim named {name!r}; the named dims are: {known}")
        if type(value) is int and not 0 <= value <= INT64_MAX:
            raise ShapeError(f"the dim {name!r} cannot be {value}")
        bindings[name] = value
    return symbolic.unified(bindings)


def _tensor_type(value: Any) -> Any:
    kind = value.type
    return kind.sparse_tensor_type if kind.HasField("sparse_tensor_type") else kind.tensor_type


def _add_inputs(walk: Walk, graph: Any, scope: Scope, bindings: dict[str, Any]) -> tuple[str, ...]:
    for name, dim in bindings.items():
        if not symbolic.assume_dim(dim):
            raise ShapeError(f"the dim {name!r} cannot be {dim}")
    walk.add_initializers(graph, scope)
    names = []
    for value in graph.input:
        name = value.name
        if not name or (name in scope and not walk.overridable):
            continue
        kind = _tensor_type(value)
        dims: Any = UNKNOWN
        if kind.HasField("shape"):
            dims = tuple([_input_dim(dim, bindings) for dim in kind.shape.dim])
            if len(dims) > MAX_RANK:
                raise Malformed(f"the input {name!r} has more than {MAX_RANK} dims")
        scope.set_input(name, walk.make(dims, protos.DTYPES.get(kind.elem_type)))
        names.append(name)
    return tuple(names)


def _input_dim(dim: Any, bindings: dict[str, Any]) -> Any:
    size = dim.dim_value
    if size > 0 or (size == 0 and dim.HasField("dim_value")):
        return size
    return bindings.get(protos.text(dim.dim_param), UNKNOWN)


def _published(x: Tensor, anonymous: AnonymousDims, state: symbolic.Conditions | None) -> Tensor:
    """The tensor without the private names, and with the model's conditions."""
    y = tensor("", UNKNOWN, x.dtype)
    y.dims, y.elements, y.ledger_state = x.dims, x.elements, state
    if len(anonymous) and type(x.dims) is tuple:
        y.dims = tuple([d if type(d) is int else anonymous.public_dim(d) for d in x.dims])
        if x.elements:
            elements = tuple(map(anonymous.public, x.elements))
            y.elements = elements if any(e is not UNKNOWN for e in elements) else None
    return y


def _own_shelves(specs: Specs) -> list[tuple[str, Shelf]]:
    """The user's namespaces with their domains. One that states none stands for its own name."""
    if specs is None:
        return []
    shelves = specs._shelves if isinstance(specs, Catalog) else read_library(specs)
    return [
        (name if shelf.onnx_domain is None else protos.domain_name(shelf.onnx_domain), shelf)
        for name, joined in shelves.items()
        for shelf in joined.parts
    ]


@functools.cache
def _shipped() -> dict[str, Shelf]:
    return read_library(None)


def _newer_opsets(model: Any, own: list[tuple[str, Shelf]]) -> Iterator[str]:
    """A warning for each domain that the model imports at an opset that its specs do not know."""
    imported: dict[str, int] = {}
    for holder in (model, *model.functions):
        for domain, opset in protos.read_opsets(holder.opset_import).items():
            imported[domain] = max(opset, imported.get(domain, opset))
    shelves = [*own, *((shelf.onnx_domain, shelf) for shelf in _shipped().values())]
    for domain, opset in imported.items():
        stated = (s.onnx_opset for its, s in shelves if its == domain and s.onnx_opset)
        if opset > (newest := min(stated, default=opset)):
            yield (
                f"the model uses opset {opset} of {domain or 'ai.onnx'}, but the specs go up to "
                f"opset {newest}, so the shapes of an op that has changed since may be wrong"
            )


def _find(own: list[tuple[str, Shelf]], domain: str, op: str) -> Definition | None:
    for its_domain, shelf in own:
        if its_domain == domain and op in shelf.definitions:
            return shelf.definitions[op]
    for shelf in _shipped().values():
        if shelf.onnx_domain == domain and op in shelf.definitions:
            return shelf.definitions[op]
    return None
