"""Counts a model's nodes with its functions expanded, without expanding them.

Functions that call functions can stand for exponentially many nodes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from opgen.onnx import protos
from opgen.onnx.protos import Malformed

MAX_DEPTH = 100
MAX_NODES = 2_000_000

# A number of nodes, under `_NODES`. A function can be passed graphs as attributes, so its size also
# says how often it uses each attribute, under that one's name.
Size = Counter[str]
_NODES = ""


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise Malformed(f"functions and graphs are nested more than {MAX_DEPTH} deep")


def check_expansion(nodes: Iterable[Any], functions: dict[tuple[str, str, str], Any]) -> None:
    """`functions` are by domain, name and overload."""
    if functions and _Sizes(functions).of_nodes(nodes, 0)[_NODES] > MAX_NODES:
        raise Malformed(f"functions expand to more than the limit of {MAX_NODES:,} nodes")


class _Sizes:
    def __init__(self, functions: dict[tuple[str, str, str], Any]) -> None:
        self._functions = functions
        self._known: dict[tuple[str, str, str], tuple[Size, dict[str, Size]]] = {}

    def of_nodes(self, nodes: Iterable[Any], depth: int) -> Size:
        check_depth(depth)
        total = Size()
        for node in nodes:
            total[_NODES] += 1
            given = self._of_attributes(node.attribute, depth)
            key = (protos.domain_name(node.domain), node.op_type, node.overload)
            if key in self._functions:
                uses, defaults = self._of_function(key, depth)
                given = defaults | given | {_NODES: Size({_NODES: 1})}
            else:
                uses = Size(given.keys())
            for name, size in given.items():
                total.update({part: uses[name] * count for part, count in size.items()})
        return total

    def _of_attributes(self, attributes: Iterable[Any], depth: int) -> dict[str, Size]:
        sizes = {}
        for proto in attributes:
            if proto.ref_attr_name:
                sizes[proto.name] = Size({proto.ref_attr_name: 1})
            elif proto.type == protos.GRAPH:
                sizes[proto.name] = self.of_nodes(proto.g.node, depth + 1)
        return sizes

    def _of_function(self, key: tuple[str, str, str], depth: int) -> tuple[Size, dict[str, Size]]:
        """The size of its body, and of each default of an attribute."""
        if key not in self._known:
            # A function that calls itself is reported by the walk, which knows the place.
            self._known[key] = Size(), {}
            function = self._functions[key]
            body = self.of_nodes(function.node, depth + 1)
            self._known[key] = body, self._of_attributes(function.attribute_proto, depth + 1)
        return self._known[key]
