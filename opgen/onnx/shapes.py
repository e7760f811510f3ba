"""What `opgen.infer_model` returns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from opgen.runtime import symbolic
from opgen.runtime.tensor_type import Tensor, leaves_of, substituted


class ModelShapes(Mapping[str, Tensor]):
    """The tensors of a model's main graph, by name.

    Attributes:
        inputs: The names of the graph's inputs.
        outputs: The names of its outputs.
        lost_at: The first node that made an unknown dim or rank; None if no node did.
    """

    def __init__(
        self,
        tensors: dict[str, Tensor],
        inputs: tuple[str, ...],
        outputs: tuple[str, ...],
        ledger_state: symbolic.Conditions,
        lost_at: str | None,
    ) -> None:
        self._tensors = tensors
        self.inputs, self.outputs, self.lost_at = inputs, outputs, lost_at
        self.ledger_state = ledger_state

    def __getitem__(self, name: str) -> Tensor:
        return self._tensors[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tensors)

    def __len__(self) -> int:
        return len(self._tensors)

    @property
    def conditions(self) -> tuple[Any, ...]:
        """What the named dims must satisfy. The `origin` of each is the node that needs it."""
        return symbolic.public_conditions(self.ledger_state)

    def subs(self, bindings: Mapping[Any, Any] | None = None, /, **named: Any) -> ModelShapes:
        """These shapes with names replaced. Raises ShapeError if that breaks a condition."""
        distinct = {id(x): x for x in self._tensors.values()}
        known = leaves_of(distinct.values())
        values = symbolic.read_subs({**(bindings or {}), **named}, known, one_must_match=True)
        state = symbolic.substitute_conditions(self.ledger_state, values)
        replaced = {key: substituted(x, values) for key, x in distinct.items()}
        tensors = {name: replaced[id(x)] for name, x in self._tensors.items()}
        return ModelShapes(tensors, self.inputs, self.outputs, state, self.lost_at)

    def _ipython_key_completions_(self) -> list[str]:
        return list(self)

    def __repr__(self) -> str:
        from opgen.onnx.report import as_text

        return as_text(self, everything=False)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        from opgen.onnx.report import as_html

        return as_html(self)


def is_known(x: Tensor) -> bool:
    return type(x.dims) is tuple and all(isinstance(dim, int | symbolic.Dim) for dim in x.dims)
