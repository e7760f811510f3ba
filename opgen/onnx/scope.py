"""What a node can see: the tensors, attributes and opsets of its graph or function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from opgen.onnx.protos import GRAPH, Malformed, spelling
from opgen.runtime.tensor_type import Tensor


class Undefined(Malformed):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name!r} is not an input, an initializer or the output of an earlier node"
        )
        self.name = name


class Scope(dict[str, Tensor | None]):
    """Tensors by name. The empty name, and a function's input that was left out, are None."""

    def __init__(self, outer: Scope | None, body: Any) -> None:
        super().__init__({"": None})
        # The graph or the function whose tensors these are.
        self.outer, self.body = outer, body
        # The initializers whose elements were not read.
        self.unread: dict[str, Any] = {}
        self.frame: Frame | None = None
        # Of a function: for each input, the caller's scope and its name there.
        self.passed: dict[str, tuple[Scope, str]] = {}
        # What `Provenance` has found out about the data of some tensors.
        self.numbers: dict[str, int] = {}

    def __missing__(self, name: str) -> Tensor | None:
        if self.outer is None:
            raise Undefined(name)
        return self.outer[name]

    def set_input(self, name: str, tensor: Tensor) -> None:
        if name:
            self[name] = tensor
            self.unread.pop(name, None)

    def unread_initializer(self, name: str) -> Any:
        if name in self or self.outer is None:
            return self.unread.get(name)
        return self.outer.unread_initializer(name)


class Frame(NamedTuple):
    scope: Scope
    opsets: dict[str, int]
    # How each kind of node is inferred at these opsets.
    steps: dict[tuple[str, str], Any]
    # The attributes of the enclosing function, each with the frame that it was written in.
    attrs: dict[str, tuple[Any, Frame | None]]
    # What messages say before a node's name.
    path: str = ""
    depth: int = 0
    callers: tuple[object, ...] = ()
    sorted: bool = False
    # Within the body of a loop.
    repeats: bool = False

    def resolve(self, proto: Any) -> tuple[Any, Frame]:
        """The attribute that this one stands for, or None, and the frame that its names are of."""
        if not proto.ref_attr_name:
            return proto, self
        found, frame = self.attrs.get(proto.ref_attr_name, (None, None))
        return found, frame or self

    def given(self, node: Any) -> dict[str, tuple[Any, Frame | None]]:
        given: dict[str, tuple[Any, Frame | None]] = {}
        for proto in node.attribute[:]:
            pair = self.resolve(proto)
            if pair[0] is not None:
                given[proto.name] = pair
        return given

    def spelling(self, node: Any, may_hold_weights: bool = True) -> object:
        """A key that is equal only for nodes with equal attributes."""
        written = node.attribute
        if not written:
            return None
        if self.callers:
            return tuple([(name, spelling(p)) for name, (p, _) in self.given(node).items()])
        if len(written) == 1:
            return spelling(written[0]) if may_hold_weights else written[0].SerializeToString()
        if may_hold_weights:
            return tuple(map(spelling, written[:]))
        return tuple([proto.SerializeToString() for proto in written[:]])


def in_order(nodes: Sequence[Any], wanted: str) -> list[Any] | None:
    """The nodes, each after those that it reads. None if none makes `wanted`, or on a cycle."""
    from graphlib import CycleError, TopologicalSorter

    makers = {name: at for at, node in enumerate(nodes) for name in node.output if name}
    if wanted not in makers:
        return None
    needs = {at: [makers[n] for n in reads(node) if n in makers] for at, node in enumerate(nodes)}
    try:
        return [nodes[at] for at in TopologicalSorter(needs).static_order()]
    except CycleError:
        return None


def reads(node: Any) -> Iterator[str]:
    """Its inputs, and what its graphs take from outside."""
    yield from node.input
    for graph in (proto.g for proto in node.attribute if proto.type == GRAPH):
        own = {value.name for value in (*graph.input, *graph.initializer)}
        own.update(name for inner in graph.node for name in inner.output)
        used = [name for inner in graph.node for name in reads(inner)]
        yield from (name for name in (*used, *(y.name for y in graph.output)) if name not in own)


class Place(NamedTuple):
    """A node, for messages. Its text is made only if it is needed."""

    frame: Frame
    node: Any

    def __str__(self) -> str:
        node = self.node
        if node.name:
            return f"{self.frame.path}node {node.name!r} ({node.op_type})"
        made = next((f" that makes {name!r}" for name in node.output if name), "")
        return f"{self.frame.path}the {node.op_type} node{made}"
