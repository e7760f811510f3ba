"""`opgen.infer_model`: the shape of every tensor of an ONNX model."""

from __future__ import annotations

import functools
import gc
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from opgen.catalog.definition import Definition
from opgen.catalog.library import Folder, Shelf, read_library
from opgen.catalog.shipped import ShippedOps
from opgen.onnx import protos
from opgen.onnx.anonymous_dims import AnonymousDims
from opgen.onnx.declared import add_inputs
from opgen.onnx.expansion import check_expansion
from opgen.onnx.file import path_of, read_model
from opgen.onnx.forks import settled
from opgen.onnx.gaps import Gaps
from opgen.onnx.inputs import Premises, read_premises
from opgen.onnx.log import Log
from opgen.onnx.nearest import with_nearest_sizes
from opgen.onnx.protos import Malformed
from opgen.onnx.scope import Frame, Place, Scope
from opgen.onnx.shapes import ModelShapes, UnknownSize, is_known
from opgen.onnx.unknowns import name_as_before, name_sizes
from opgen.onnx.values import NonTensor, common, rebuilt
from opgen.onnx.walk import Find, Walk
from opgen.query.catalog import Catalog
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError
from opgen.runtime.symbolic import implied_bounds
from opgen.runtime.tensor_type import Tensor, tensor
from opgen.runtime.unknown import UNKNOWN

Specs = Folder | Sequence[Folder] | Catalog | None
# Publishes some of a finished walk's private names, given the main graph's tensors.
Namer = Callable[[AnonymousDims, dict[str, Tensor]], dict[str, UnknownSize] | None]


def infer_model(
    model: Any,
    dims: Mapping[Any, Any] | None = None,
    specs: Specs = None,
    *,
    inputs: Mapping[str, Any] | None = None,
    name_unknowns: bool = False,
) -> ModelShapes:
    """The shapes and dtypes of a model's tensors, as numbers or formulas of its named dims.

    Args:
        model: A path, a ModelProto, its bytes, an `onnx_ir.Model` or torch's `ONNXProgram`. It is
            not changed.
        dims: Numbers, other names or sympy expressions for some of the inputs' named dims.
        specs: A spec folder, several, or loaded ones, whose ops are added by their `onnx_domain`.
        inputs: Shapes that replace the declared ones of some inputs, as in `{"x": ("N", 3)}`.
        name_unknowns: Whether each size that only a run tells gets a name, such as `u0`.

    Returns:
        A mapping from each tensor's name to a Tensor, with the `conditions` on the named dims.

    Raises:
        ShapeError: If a node refuses its inputs, or the file is not an ONNX model.
    """
    proto = read_model(model)
    premises = read_premises(proto, dims, inputs, path_of(model))
    return infer_from(proto, premises, specs, name_unknowns)


def infer_from(model: Any, premises: Premises, specs: Specs, name_unknowns: bool) -> ModelShapes:
    own = _own_shelves(specs)
    for message in _newer_opsets(model, own):
        warnings.warn(message, stacklevel=3)
    find, gaps = functools.partial(_find, own), Gaps()
    taken = premises.names | premises.meanings.keys()
    namer = functools.partial(name_sizes, taken=taken) if name_unknowns else None
    try:
        try:
            return _infer_with_bounds(model, premises, find, gaps, namer)
        except ShapeError:
            if not gaps.trusted:
                raise
        gaps.trusted.clear()
        shapes = _infer_with_bounds(model, premises._replace(trusting=False), find, gaps, namer)
        gaps.misled = True
        return shapes
    except ShapeError as error:
        again = functools.partial(_infer_with_bounds, model, find=find, gaps=Gaps(), namer=None)
        raise with_nearest_sizes(error, model.graph, premises, again) from None
    finally:
        if gaps.missing:
            warnings.warn(str(gaps), stacklevel=3)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A walk keeps nearly all that it makes, so searching that for cycles would be wasted time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def _infer_with_bounds(
    model: Any, premises: Premises, find: Find, gaps: Gaps, namer: Namer | None
) -> ModelShapes:
    shapes, formulas = _infer(model, premises, find, gaps, namer, [])
    bounds = implied_bounds(formulas, shapes.ledger_state.records())
    if bounds := [b for b in bounds if not symbolic.names(b[0]) & shapes.unknowns.keys()]:
        shapes, _ = _infer(model, premises, find, gaps, namer, bounds)
    return shapes


class _AdmittingZero(symbolic.Ledger):
    """Runtimes run some empty tensors that a rule refuses, so this assumes no `n >= 1`."""

    def record(self, condition: symbolic.Cond, origin: str) -> bool:
        if len(condition.parts) > 1:
            return all(self.record(part, origin) for part in condition.parts)
        if condition.kind in (symbolic.GE, symbolic.NE):
            return self.facts.decide(condition) is not False
        return super().record(condition, origin)


def infer_for_saving(model: Any, shapes: ModelShapes, specs: Specs) -> tuple[ModelShapes, Log]:
    """The shapes where each name may be 0 too, and those within the graphs and functions."""
    assert shapes.premises is not None
    names = shapes.premises.names
    premises = shapes.premises.substituted({name: symbolic.symbol(name, 0) for name in names})
    log = Log()
    find = functools.partial(_find, _own_shelves(specs))
    namer = functools.partial(name_as_before, unknowns=shapes.unknowns)
    return _infer(model, premises, find, Gaps(), namer, [], log)[0], log


def _infer(
    model: Any,
    premises: Premises,
    find: Find,
    gaps: Gaps,
    namer: Namer | None,
    known: list[symbolic.Record],
    log: Log | None = None,
) -> tuple[ModelShapes, list[Any]]:
    """The shapes, and each formula among their dims."""
    graph, names = model.graph, premises.names
    frame = Frame(Scope(None, graph), protos.read_opsets(model.opset_import), {}, {})
    with (_AdmittingZero if log else symbolic.Ledger)(
        "the inputs", [symbolic.from_records(known)]
    ) as ledger:
        anonymous = AnonymousDims(ledger, names)
        if log:
            log.anonymous = anonymous
        walk = Walk(model, premises, find, anonymous, gaps, log)
        try:
            check_expansion(graph.node, walk.functions)
            inputs = add_inputs(walk, graph, frame.scope)
            walk.run(graph.node, frame)
            outputs = tuple(value.name for value in graph.output if frame.scope[value.name])
        except Malformed as error:
            raise ShapeError(f"{error.place or 'the graph'}: {error}") from None
        except ShapeError as error:
            raise ShapeError(anonymous.hidden(str(error))) from None
        private = {name: x for name, x in frame.scope.items() if x is not None}
        if walk.has_forks:
            private = settled(ledger.conditions, private)
    anonymous.finish()
    unknowns = (namer(anonymous, private) if namer and len(anonymous) else None) or {}
    state = anonymous.conditions()
    is_symbolic = names or unknowns or (log and len(anonymous))
    publish = _publisher(anonymous, state if is_symbolic else None)
    distinct = dict(zip(map(id, private.values()), private.values(), strict=True))
    public = {key: publish(x) for key, x in distinct.items()}
    tensors = {name: public[id(x)] for name, x in private.items()}
    inner: dict[str, Tensor] = {}
    for scope in walk.inner_scopes:
        for name, x in scope.items():
            if x is not None and name not in tensors:
                if inner.setdefault(name, y := publish(x)) is not y:
                    inner[name] = common(inner[name], y)
    lost = (n for n in walk.losses if any(y and not is_known(tensors[y]) for y in n.output))
    lost_at = next((str(Place(frame, node)) for node in lost), None)
    ranked = [x.dims for x in public.values() if type(x.dims) is tuple]
    formulas = dict.fromkeys(d for dims in ranked for d in dims if type(d) is symbolic.Dim)
    shapes = ModelShapes(tensors, inputs, outputs, state, lost_at, unknowns, dict(gaps.trusted))
    shapes.inner, shapes.uses, shapes.premises = inner, walk.uses, premises
    stored = (*graph.initializer, *(sparse.values for sparse in graph.sparse_initializer))
    shapes.initializers = frozenset(proto.name for proto in stored)
    return shapes, list(formulas)


def _publisher(
    anonymous: AnonymousDims, state: symbolic.Conditions | None
) -> Callable[[Tensor], Tensor]:
    """Gives a value of the walk without the private names, and with the model's conditions."""
    done: dict[int, Tensor] = {}

    def on_tensor(x: Tensor) -> Tensor:
        y = tensor("", UNKNOWN, x.dtype)
        y.dims, y.elements, y.ledger_state = x.dims, x.elements, state
        if len(anonymous) and type(x.dims) is tuple:
            y.dims = tuple([d if type(d) is int else anonymous.public_dim(d) for d in x.dims])
            if x.elements:
                elements = tuple(map(anonymous.public, x.elements))
                y.elements = elements if any(e is not UNKNOWN for e in elements) else None
        return y

    def publish(x: Tensor) -> Tensor:
        if id(x) not in done:
            holds = isinstance(x, NonTensor)
            done[id(x)] = rebuilt(x, publish, anonymous.public) if holds else on_tensor(x)
        return done[id(x)]

    return publish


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
def _shipped() -> ShippedOps:
    return ShippedOps()


def _newer_opsets(model: Any, own: list[tuple[str, Shelf]]) -> Iterator[str]:
    """A warning for each domain that the model imports at an opset that its specs do not know."""
    imported: dict[str, int] = {}
    for holder in (model, *model.functions):
        for domain, opset in protos.read_opsets(holder.opset_import).items():
            imported[domain] = max(opset, imported.get(domain, opset))
    for domain, opset in imported.items():
        stated = [_shipped().newest_opset(domain), *(s.onnx_opset for d, s in own if d == domain)]
        if opset > (newest := min(filter(None, stated), default=opset)):
            yield (
                f"the model uses opset {opset} of {domain or 'ai.onnx'}, but the specs go up to "
                f"opset {newest}, so the shapes of an op that has changed since may be wrong"
            )


def _find(own: list[tuple[str, Shelf]], domain: str, op: str) -> Definition | None:
    for its_domain, shelf in own:
        if its_domain == domain and op in shelf.definitions:
            return shelf.definitions[op]
    return _shipped().find(domain, op)
