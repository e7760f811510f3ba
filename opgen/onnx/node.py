"""A node that the walk infers by a rule of its own, since a spec cannot speak of what it holds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from opgen.onnx import protos
from opgen.onnx.protos import Malformed
from opgen.onnx.scope import Frame
from opgen.runtime.errors import ShapeError
from opgen.runtime.tensor_type import Tensor, known_count
from opgen.runtime.unknown import UNKNOWN

if TYPE_CHECKING:
    from opgen.onnx.walk import Walk

# Nested loops multiply their passes. After this many, an inner loop gets one that assumes nothing.
_PATIENCE = 1000


class Node(NamedTuple):
    walk: Walk
    place: str
    attrs: dict[str, tuple[Any, Frame | None]]
    frame: Frame
    proto: Any

    @property
    def hurried(self) -> bool:
        return self.frame.depth > 0 and (self.walk.passes > _PATIENCE or self.walk.over_budget)

    def attribute(self, name: str, kind: str) -> Any:
        return (
            protos.read_attribute(name, self.attrs[name][0], kind) if name in self.attrs else None
        )

    def graph(self, name: str) -> Any:
        if name not in self.attrs or self.attrs[name][0].type != protos.GRAPH:
            raise Malformed(f"the attribute {name} must be a graph")
        return self.attrs[name][0].g

    def run(self, name: str, inputs: Sequence[Tensor]) -> list[Tensor]:
        graph = self.graph(name)
        home = self.attrs[name][1] or self.frame
        frame = home._replace(
            path=f"{self.place} > {name} > ",
            depth=self.frame.depth + 1,
            repeats=self.frame.repeats or name == "body",
        )
        self.walk.passes += name == "body"
        try:
            return self.walk.run_graph(graph, inputs, frame)
        except ShapeError as error:
            if self.walk.log:
                self.walk.log.of(graph).error = self.walk.anonymous.hidden(str(error))
            raise
        finally:
            self.walk.ledger.origin = self.place

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Puts this node's name to the conditions and errors of the block."""
        self.walk.ledger.origin = self.place
        try:
            yield
        except ShapeError as error:
            raise ShapeError(f"{self.place}: {error}") from None

    def scalar(self, x: Tensor | None, what: str, *dtypes: str) -> Any:
        if x is None:
            raise Malformed(f"{what} is required")
        if x.dtype not in (None, *dtypes) or known_count(x.dims) not in (None, 1):
            raise ShapeError(f"{self.place}: {what} must be one {' or '.join(dtypes)}, not {x}")
        return UNKNOWN if x.elements is None or x.dtype is None else x.elements[0]


Rule = Callable[[Node, list[Any]], Sequence[Tensor]]
