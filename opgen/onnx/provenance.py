"""Tells which sizes that depend on data are one and the same, by where their data comes from.

Tensors that are computed alike get one number. That is worked out only for the inputs of a node
that has made an unknown dim, so other models pay nothing.
"""

from __future__ import annotations

import math
from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from opgen.onnx import masks
from opgen.onnx.protos import Malformed
from opgen.onnx.scope import Frame, Scope
from opgen.runtime import symbolic
from opgen.runtime.errors import FAILURES
from opgen.runtime.limits import INT64_MAX, INT64_MIN
from opgen.runtime.tensor_type import Tensor, known_count, tensor
from opgen.runtime.unknown import UNKNOWN, Unknown

if TYPE_CHECKING:
    from opgen.onnx.spec_call import SpecCall
    from opgen.onnx.walk import Step, Walk

# How many nodes back the data is followed.
_DEPTH = 24
# A larger tensor is no shape and no list of sizes.
_MOST_ELEMENTS = 64


class Source(NamedTuple):
    """Where a tensor was made. `node` is None unless its outputs follow from its inputs."""

    scope: Scope
    name: str
    node: Any

    @property
    def tensor(self) -> Any:
        return self.scope[self.name]


class Provenance:
    def __init__(self, walk: Walk) -> None:
        self._walk = walk
        # The steps that give equal outputs for equal inputs, each with its spec, if it has one.
        self._pure: dict[Step, SpecCall | None] = {}
        # By the id of a graph or a function, which is held so that no other gets that id.
        self._makers: dict[int, tuple[Any, dict[str, Any]]] = {}
        self._numbers: dict[Any, int] = {}
        self._fresh = count()
        # The sizes that have been named. What a branch adds is forgotten after it.
        self.sizes: ChainMap[Any, Any] = ChainMap()
        # Names for elements of tensors. They stand only in the keys of `sizes`.
        self._elements: set[str] = set()

    def note(self, step: Step, domain: str, call: SpecCall | None) -> None:
        # Only of the standard's ops is it known that those without a seed are not random.
        if domain in ("", "ai.onnx.ml") and not (call and "seed" in call.signature.keywords):
            self._pure[step] = call

    @contextmanager
    def tentative(self) -> Iterator[None]:
        outer, self.sizes = self.sizes, self.sizes.new_child()
        try:
            yield
        finally:
            self.sizes = outer

    def source(self, scope: Scope, name: str) -> Source:
        while name in scope.passed or (name not in scope and scope.outer is not None):
            scope, name = scope.passed.get(name) or (scope.outer or scope, name)
        if id(body := scope.body) not in self._makers:
            self._makers[id(body)] = body, {y: it for it in body.node for y in it.output[:] if y}
        node = self._makers[id(body)][1].get(name)
        is_pure = node is not None and _step(scope.frame, node) in self._pure
        return Source(scope, name, node if is_pure else None)

    def number(self, scope: Scope, name: str, depth: int = _DEPTH) -> int:
        """Equal only for tensors that hold the same data."""
        scope, name, node = source = self.source(scope, name)
        if name not in scope.numbers:
            x = source.tensor
            if x is None or _is_known(x):
                key: Any = id(x)
            elif node is None or not depth:
                key = object()
            elif masks.is_copy(source):
                scope.numbers[name] = self.number(scope, node.input[0], depth - 1)
                return scope.numbers[name]
            else:
                key = self._key(node, scope, depth - 1), node.output[:].index(name)
            scope.numbers[name] = self._numbers.setdefault(key, next(self._fresh))
        return scope.numbers[name]

    def _key(self, node: Any, scope: Scope, depth: int) -> tuple[Any, ...]:
        frame = scope.frame
        assert frame is not None
        inputs = [self.number(scope, name, depth) for name in node.input[:]]
        return _step(frame, node), frame.spelling(node), len(node.output), *inputs

    def flag(self, scope: Scope, name: str) -> Any:
        """A condition on a private name that stands for a truth value in the data."""
        key = "flag", self.number(scope, name)
        if key not in self.sizes:
            self.sizes[key] = self._walk.anonymous.name(Unknown(0, 1))
        # It is stated without the facts, which may have decided it already.
        with symbolic.Ledger(""):
            return self.sizes[key] >= 1

    def named(self, node: Any, inputs: list[Any], frame: Frame, shapes: list[Any]) -> list[Any]:
        """The shapes of a node's outputs, with a name or a formula for each unknown dim."""
        is_pure = _step(frame, node) in self._pure
        key = self._key(node, frame.scope, _DEPTH) if is_pure else object()
        formulas = self._in_elements(node, inputs, frame) if is_pure else []
        own: dict[Unknown, Any] = {}

        def size(output: int, axis: int, dim: Any) -> Any:
            if type(dim) is not Unknown:
                return dim
            found = own.get(dim, self.sizes.get((key, output, axis)))
            if found is None and is_pure:
                found = masks.selected(self, node, inputs, frame, dim)
            if found is None:
                alike = formulas and type(formulas[output]) is tuple
                alike = alike and len(formulas[output]) == len(shapes[output])
                found = self._size(formulas[output][axis] if alike else UNKNOWN, dim)
            if dim is not UNKNOWN:
                own[dim] = found
            self.sizes[key, output, axis] = found
            return found

        return [
            tuple(size(at, axis, dim) for axis, dim in enumerate(dims))
            if type(dims) is tuple
            else dims
            for at, dims in enumerate(shapes)
        ]

    def name(self, unknown: Any) -> Any:
        return self._walk.anonymous.name(unknown)

    def _in_elements(self, node: Any, inputs: list[Any], frame: Frame) -> list[Any]:
        """The shapes as formulas of the unknown elements that they depend on, if there are any."""
        call = self._pure[_step(frame, node)]
        if call is None or not call.signature.gives_tensors:
            return []
        given = list(inputs)
        for at in call.value_dependent:
            if at < len(given) and _may_be_sizes(given[at]):
                given[at] = self._spelled(frame.scope, node.input[at], given[at], _DEPTH)
        if all(a is b for a, b in zip(given, inputs, strict=True)):
            return []
        return [y.dims for y in self._tried(call, node, given, frame)]

    def _tried(self, call: SpecCall, node: Any, inputs: list[Any], frame: Frame) -> Any:
        origin = self._walk.ledger.origin
        try:
            with symbolic.guard(UNKNOWN):
                return call.raw(node, inputs, frame)
        except (*FAILURES, Malformed):
            return ()
        finally:
            self._walk.ledger.origin = origin

    def _spelled(self, scope: Scope, name: str, x: Tensor, depth: int) -> Tensor:
        """A small tensor of integers, with a formula of names for each unknown element."""
        scope, name, node = self.source(scope, name)
        number, total = self.number(scope, name), math.prod(x.dims)
        if ("spelled", number, x.dims) in self.sizes:
            return self.sizes["spelled", number, x.dims]  # type: ignore[no-any-return]
        elements, frame = x.elements or (UNKNOWN,) * total, scope.frame
        call = self._pure[_step(frame, node)] if node is not None else None
        if frame and call and call.signature.gives_tensors and depth and len(node.output) == 1:
            inputs: list[Any] = [scope[n] for n in node.input]
            if all(y is None or _is_known(y) or _may_be_sizes(y) for y in inputs):
                pairs = zip(node.input, inputs, strict=True)
                inputs = [
                    self._spelled(scope, n, y, depth - 1) if _may_be_sizes(y) else y
                    for n, y in pairs
                ]
                for y in self._tried(call, node, inputs, frame)[:1]:
                    elements = y.elements if y.elements and len(y.elements) == total else elements
        y = tensor("", x.dims, x.dtype)
        y.is_static = False
        y.elements = tuple(self._element(number, at, e) for at, e in enumerate(elements))
        self.sizes["spelled", number, x.dims] = y
        return y

    def _element(self, number: int, at: int, formula: Any) -> Any:
        """The formula if it is plain enough to be solved, and else a name of its own."""
        low, high = INT64_MIN, INT64_MAX
        if type(formula) is symbolic.Dim:
            if not formula.depth or not symbolic.names(self._told(formula)) & self._elements:
                return formula
            low, high = max(formula.low, low), min(formula.high, high)
        elif type(formula) is not Unknown:
            return formula
        name = self._walk.anonymous.spare_name(f"{number}_{at}")
        self._elements.add(name)
        return symbolic.symbol(name, low, high)

    def _size(self, formula: Any, unknown: Unknown) -> Any:
        """The dim for a formula of elements. The first to be a dim itself tells an element."""
        if type(formula) is not symbolic.Dim:
            return self.name(unknown)
        found = self.sizes.get(formula)
        if found is None:
            rest = self._told(formula)
            names = sorted(symbolic.names(rest) & self._elements)
            found = self.sizes[formula] = self.name(unknown if names else rest)
            for name in names:
                self.sizes["in", name] = (*self.sizes.get(("in", name), ()), formula)[-8:]
            if (
                len(names) == 1
                and (value := symbolic.isolated(rest == found, names[0])) is not None
            ):
                self.sizes["is", names[0]] = value
                for earlier in self.sizes["in", names[0]][:-1]:
                    if not symbolic.names(told := self._told(earlier)) & self._elements:
                        symbolic.require(self.sizes[earlier] == told)
        return found

    def _told(self, formula: Any) -> Any:
        values = {
            n: self.sizes["is", n] for n in symbolic.names(formula) if ("is", n) in self.sizes
        }
        with suppress(*FAILURES):
            return symbolic.substitute(formula, values) if values else formula
        return UNKNOWN


def _step(frame: Frame | None, node: Any) -> Any:
    return frame and frame.steps.get((node.op_type, node.domain))


def _is_known(x: Tensor) -> bool:
    return x.elements is not None and Unknown not in map(type, x.elements)


def _may_be_sizes(x: Tensor | None) -> bool:
    if x is None or x.dtype not in ("int64", "int32") or _is_known(x):
        return False
    return 0 < (known_count(x.dims) or 0) <= _MOST_ELEMENTS
