"""Runs each node's infer function in turn, under one ledger of conditions for the whole model."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from opgen.catalog.definition import Body, Definition
from opgen.onnx import control, forks, protos, sequences
from opgen.onnx.anonymous_dims import AnonymousDims
from opgen.onnx.declared import Trust
from opgen.onnx.expansion import check_depth
from opgen.onnx.external import read_external
from opgen.onnx.gaps import Gaps
from opgen.onnx.inputs import Premises
from opgen.onnx.log import Log
from opgen.onnx.node import Node, Rule
from opgen.onnx.protos import Malformed
from opgen.onnx.provenance import Provenance
from opgen.onnx.scope import Frame, Place, Scope, Undefined, in_order, reads
from opgen.onnx.shapes import Use
from opgen.onnx.spec_call import SpecCall
from opgen.onnx.values import NonTensor, sizes_in
from opgen.runtime.ranges import stored_range
from opgen.runtime.tensor_type import Tensor, tensor
from opgen.runtime.unknown import UNKNOWN, Unknown

# Float initializers above this size are weights, and are read only where a shape depends on them.
_MOST_FLOATS = 64
# Loops multiply the nodes of their bodies. After this many, no more turns are followed one by one.
_MOST_REPEATED_NODES = 100_000
# From a domain and an op type to the op.
Find = Callable[[str, str], Definition | None]
# From a node and its inputs to its outputs.
Step = Callable[[Any, list[Any], Frame], Sequence[Tensor]]


class Walk:
    """Equal tensors are one object here, so a layer that repeats is inferred once."""

    def __init__(
        self,
        model: Any,
        premises: Premises,
        find: Find,
        anonymous: AnonymousDims,
        gaps: Gaps,
        log: Log | None,
    ) -> None:
        """There is a `log` if the shapes are to be saved in the model."""
        self.log, self.premises = log, premises
        self.anonymous = anonymous
        self.ledger = anonymous.ledger
        # The nodes inferred within the outermost If, Loop or Scan; None outside of these.
        self._repeated_nodes: int | None = None
        # The passes through bodies of loops, within the present node of the main graph.
        self.passes = 0
        self._gaps, self._trust = gaps, Trust(self, gaps.trusted)
        self.uses: list[Use] = []
        # Of each pass through a branch or a loop's body.
        self.inner_scopes: list[Scope] = []
        # The nodes of the main graph that made an unknown dim or rank of their own.
        self.losses: list[Any] = []
        self._find = find
        self.functions = {
            (protos.domain_name(f.domain), f.name, f.overload): f for f in model.functions
        }
        self._function_names = {key[:2] for key in self.functions}
        self._tensors: dict[tuple[Any, ...], Tensor] = {}
        self.answers: dict[tuple[Any, ...], Sequence[Tensor]] = {}
        # Those that hold in every branch and pass.
        self.plain_answers: dict[tuple[Any, ...], Sequence[Tensor]] = {}
        # Defaults must be inputs too before IR version 4, so there they are taken as constants.
        self.overridable = model.ir_version >= 4
        self.opaque = self.make(UNKNOWN, None)
        self.provenance = Provenance(self)
        self.has_non_tensors = self.has_forks = False
        # How many tests are split on at this moment.
        self.splits = 0
        # Whether the present node has made an unknown dim or rank.
        self.lost = False
        self._calls: dict[tuple[Body, int | None], SpecCall] = {}
        # The kinds of node that may hold graphs.
        self._holders: set[tuple[str, str]] = set()
        self._function_kinds: set[tuple[str, str]] = set()

    @property
    def over_budget(self) -> bool:
        return (self._repeated_nodes or 0) > _MOST_REPEATED_NODES

    def make(self, dims: Any, dtype: Any, elements: Any = None, value_range: Any = None) -> Tensor:
        """The tensor with these parts. Each unknown dim gets a name."""
        if type(dims) is not tuple:
            dims, elements = UNKNOWN, None
            self.lost = True
        elif Unknown in map(type, dims):
            dims = tuple([self.anonymous.name(d) if type(d) is Unknown else d for d in dims])
            self.lost, elements = True, None
        key = (None, value_range.parts) if value_range else elements
        if elements and dtype != "int64":
            key = tuple(map(_exact, elements))
        found = self._tensors.get((dims, dtype, key))
        if found is None:
            found = self._tensors[dims, dtype, key] = tensor("", UNKNOWN, dtype)
            found.dims, found.elements = dims, elements
            found.value_range = value_range and stored_range(value_range.parts, dims, dtype)
        return found

    def make_item(self, dims: Any, dtype: Any) -> Tensor:
        """What the items of a run share. An unknown dim may differ among them, so has no name."""
        if type(dims) is not tuple or Unknown not in map(type, dims):
            return self.make(dims, dtype)
        dims = tuple([UNKNOWN if type(d) is Unknown else d for d in dims])
        found = self._tensors.setdefault((dims, dtype, None), tensor("", UNKNOWN, dtype))
        found.dims, self.lost = dims, True
        return found

    def keep(self, value: NonTensor | forks.Fork) -> Tensor:
        """The one object for values like this."""
        self.has_forks |= type(value) is forks.Fork
        self.has_non_tensors = True
        sizes = {id(n): n for n in sizes_in(value) if type(n) is not int}.values()
        self.lost |= any(type(n) is Unknown or self.anonymous.occur_in(n) for n in sizes)
        return self._tensors.setdefault((type(value), value.key()), value)

    def read(self, proto: Any, is_needed: bool = True) -> protos.Parts:
        """A stored tensor. What may be a weight is read only if a shape needs it."""
        if proto.data_location and self.premises.path:
            proto = read_external(proto, self.premises.path, is_needed)
        return protos.read_dense(proto) if is_needed else protos.read_dense(proto, _MOST_FLOATS)

    def add_initializers(self, graph: Any, scope: Scope) -> None:
        for proto in graph.initializer:
            dims, dtype, elements = self.read(proto, is_needed=False)
            name = proto.name
            scope[name] = self.make(dims, dtype, elements)
            if elements is None:
                scope.unread[name] = proto
        for proto in graph.sparse_initializer:
            scope[proto.values.name] = self.make(*protos.read_sparse(proto))

    def run(self, nodes: Sequence[Any], frame: Frame) -> None:
        """Adds the outputs of the nodes to the frame's scope."""
        scope, steps, is_main = frame.scope, frame.steps, not frame.depth
        get, scope.frame = scope.__getitem__, frame
        uses, holders = self.uses, self._holders
        done = 0
        try:
            for node in nodes[:]:
                kind = (node.op_type, node.domain)
                step = steps.get(kind) or steps.setdefault(kind, self._step(*kind, frame))
                if is_main:
                    self.lost = False
                read, made = node.input[:], node.output[:]
                if self.has_forks and kind not in self._function_kinds:
                    outputs = forks.split(self, step, node, [*map(get, read)], frame)
                else:
                    outputs = step(node, [*map(get, read)], frame)
                if len(made) == 1 and outputs and made[0]:
                    scope[made[0]] = outputs[0]
                else:
                    scope.update(pair for pair in zip(made, outputs, strict=False) if pair[0])
                if is_main:
                    uses.append(([*reads(node)] if kind in holders else read, made))
                    if self.lost:
                        self.losses.append(node)
                done += 1
            return
        except Undefined as error:
            error.place = error.place or str(Place(frame, node))
            # ONNX wants the nodes sorted, but runtimes take them in any order.
            rest = None if frame.sorted else in_order(nodes[done:], error.name)
            if rest is None:
                raise
        except Malformed as error:
            error.place = error.place or str(Place(frame, node))
            raise
        self.run(rest, frame._replace(sorted=True))

    def run_graph(self, graph: Any, inputs: Sequence[Tensor], outer: Frame) -> list[Tensor]:
        """The outputs of a branch or a loop's body. `outer` is where it takes other names from."""
        frame = outer._replace(scope=Scope(outer.scope, graph), sorted=False)
        if not frame.callers:
            self.inner_scopes.append(frame.scope)
        self.add_initializers(graph, frame.scope)
        names = [value.name for value in graph.input]
        if len(names) < len(inputs) or any(n not in frame.scope for n in names[len(inputs) :]):
            raise Malformed(f"the graph {graph.name!r} needs {len(inputs)} inputs")
        for name, given in zip(names, inputs, strict=False):
            frame.scope.set_input(name, given)
        return self._run_nested(graph, [value.name for value in graph.output], frame)

    @contextmanager
    def tentative(self) -> Iterator[None]:
        """For a block under a guard: what was inferred from its facts is not reused after it."""
        answers, self.answers = self.answers, {}
        try:
            with self.provenance.tentative():
                yield
        finally:
            self.answers = answers

    def _run_nested(self, body: Any, outputs: list[str], frame: Frame) -> list[Tensor]:
        if self._repeated_nodes is not None:
            self._repeated_nodes += len(body.node) + 1
        check_depth(frame.depth)
        if self.log:
            self.log.of(body).scopes.append(frame.scope)
        self.run(body.node, frame)
        return [frame.scope[name] or self.opaque for name in outputs]

    def _step(self, op: str, domain: str, frame: Frame) -> Step:
        self._holders.add(kind := (op, domain))
        domain = protos.domain_name(domain)
        if (domain, op) in self._function_names:
            self._function_kinds.add(kind)
            return functools.partial(self._call_function, domain)
        opset = frame.opsets.get(domain)
        if not domain and op in control.OPS and (opset or 0) >= control.OPS[op][0]:
            return functools.partial(self._control, control.OPS[op][1])
        name = f"{domain}.{op}" if domain else op
        definition = self._find(domain, op)
        body = definition.body_at(opset) if definition else None
        call = self._calls.setdefault((body, opset), SpecCall(self, body, opset)) if body else None
        by_spec = call.infer if call else None
        since, rule = sequences.OPS.get(name, (0, None))
        if rule and (opset or 0) >= since:
            self._holders.discard(kind)
            step = functools.partial(self._on_values, rule, by_spec)
            self.provenance.note(step, domain, call if name == "Identity" else None)
            return step
        if definition is None:
            return functools.partial(self._skip, name, "has no spec")
        if opset is None and len(definition.opsets) > 1:
            raise Malformed(f"the model imports no opset for the domain {domain!r}")
        if by_spec is None:
            reason = f"has a spec from opset {definition.opsets[0]} on, not at {opset}"
            return functools.partial(self._skip, name, reason)
        self._holders.discard(kind)
        self.provenance.note(by_spec, domain, call)
        return by_spec

    def _on_values(
        self, rule: sequences.Rule, by_spec: Step | None, node: Any, inputs: list[Any], frame: Frame
    ) -> Sequence[Tensor]:
        outputs = None
        if rule is not sequences.identity or self.has_non_tensors:
            held = Node(self, str(Place(frame, node)), frame.given(node), frame, node)
            self.ledger.origin = held.place
            outputs = rule(held, inputs)
        if outputs is None:
            outputs = by_spec(node, inputs, frame) if by_spec else [self.opaque]
        elif len(node.output) > 1:
            raise Malformed(f"the op has one output, not {len(node.output)}")
        return outputs

    def _skip(
        self, name: str, reason: str, node: Any, inputs: list[Any], frame: Frame
    ) -> list[Tensor]:
        self._gaps.missing.setdefault(name, reason)
        outputs = self._trust.outputs(node, inputs, frame, str(Place(frame, node)))
        self._gaps.undeclared |= any(y is self.opaque for y in outputs)
        self.lost = True
        return outputs

    def _control(self, rule: Rule, node: Any, inputs: list[Any], frame: Frame) -> Sequence[Tensor]:
        if not frame.depth:
            self.passes = 0
        is_outermost, self._repeated_nodes = self._repeated_nodes is None, self._repeated_nodes or 0
        lost, age = self.lost, len(self.anonymous)
        try:
            outputs = rule(
                Node(self, str(Place(frame, node)), frame.given(node), frame, node), inputs
            )
        finally:
            if is_outermost:
                self._repeated_nodes = None
        if len(outputs) < len(node.output):
            raise Malformed(
                f"it has {len(node.output)} outputs, but its graph gives {len(outputs)}"
            )
        self.lost = lost or any(
            type(size) is Unknown or self.anonymous.occur_in(size, age)
            for y in outputs
            for size in sizes_in(y)
        )
        return outputs

    def _call_function(
        self, domain: str, node: Any, inputs: list[Any], frame: Frame
    ) -> list[Tensor]:
        key = (domain, node.op_type, node.overload)
        function = self.functions.get(key)
        if function is None:
            reason = f"has no overload {node.overload!r}"
            return self._skip(f"{domain}.{node.op_type}", reason, node, inputs, frame)
        if key in frame.callers:
            raise Malformed("a function cannot call itself")
        if len(inputs) > len(function.input) or len(node.output) > len(function.output):
            raise Malformed("it has more inputs or outputs than its function")
        scope = Scope(None, function)
        scope.update(dict.fromkeys(function.input))
        scope.update(zip(function.input, inputs, strict=False))
        scope.passed = {
            a: (frame.scope, b) for a, b in zip(function.input, node.input, strict=False)
        }
        opsets = frame.opsets | protos.read_opsets(function.opset_import)
        defaults = {proto.name: (proto, None) for proto in function.attribute_proto}
        inner = Frame(
            scope,
            opsets,
            frame.steps if opsets == frame.opsets else {},
            defaults | frame.given(node),
            f"{Place(frame, node)} > ",
            frame.depth + 1,
            (*frame.callers, key),
            repeats=frame.repeats,
        )
        return self._run_nested(function, function.output[: len(node.output)], inner)

    def outputs(
        self, node: Any, inputs: list[Any], frame: Frame, raw: Sequence[Tensor]
    ) -> list[Tensor]:
        """The walk's tensors for those that a rule has given for a node."""
        for y in raw:
            if not y.is_static and type(y.dims) is tuple and Unknown in map(type, y.dims):
                break
        else:
            return [self.make(y.dims, y.dtype, y.elements, y.value_range) for y in raw]
        shapes = self.provenance.named(node, inputs, frame, [y.dims for y in raw])
        self.lost, pairs = True, zip(shapes, raw, strict=True)
        return [self.make(dims, y.dtype, y.elements, y.value_range) for dims, y in pairs]


def _exact(element: Any) -> Any:
    """A key that tells 0.0 from -0.0, and 1 from 1.0 and True."""
    return repr(element) if isinstance(element, int | float) else element
