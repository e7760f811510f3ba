"""What `opgen.infer_model` returns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from opgen.onnx.values import NonTensor, bound, names_in, sizes_in
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError
from opgen.runtime.tensor_type import Tensor, show, to_public

if TYPE_CHECKING:
    from opgen.onnx.inputs import Premises
    from opgen.onnx.memory import Peak
    from opgen.onnx.memory_views import Largest

# The names that a node reads, in its graphs too, and those that it makes. Either may hold "".
Use = tuple[Sequence[str], Sequence[str]]


@dataclass(frozen=True, repr=False)
class UnknownSize:
    """A size that only a run tells. `origin` is the node or the input that it comes from."""

    origin: str
    # The bounds in the form that infer functions work on.
    limits: tuple[Any, Any]
    # A tensor and the axis at which it has this size.
    site: tuple[str, int]

    @property
    def min(self) -> Any:
        return to_public(self.limits[0])

    @property
    def max(self) -> Any:
        """None if there is no upper bound."""
        return to_public(self.limits[1])

    @property
    def bounds(self) -> tuple[Any, Any]:
        return self.min, self.max

    def __repr__(self) -> str:
        low, high = self.limits
        span = f"at least {show(low)}" if high is None else f"{show(low)} to {show(high)}"
        return f"{span}, from {self.origin}"


@dataclass(eq=False, repr=False)
class ModelShapes(Mapping[str, Tensor]):
    """The tensors of a model's main graph, by name. Those of `inner` can be looked up too.

    Attributes:
        inputs: The names of the graph's inputs.
        outputs: The names of its outputs.
        lost_at: The first node that made an unknown dim or rank; None if no node did.
        unknowns: With `name_unknowns`, each name that was given to a size.
        trusted: The tensors whose declared shapes were taken on trust, each with its node.
        inner: The tensors in branches and loop bodies, with what holds in every pass.
    """

    _tensors: dict[str, Tensor]
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    ledger_state: symbolic.Conditions
    lost_at: str | None
    unknowns: dict[str, UnknownSize] = field(default_factory=dict)
    trusted: dict[str, str] = field(default_factory=dict)
    inner: dict[str, Tensor] = field(default_factory=dict)
    # The rest is not for users. `uses` has the main graph's nodes in the order of running.
    uses: Sequence[Use] = ()
    initializers: frozenset[str] = frozenset()
    # What the walk started from. None after `subs`.
    premises: Premises | None = None

    def __getitem__(self, name: str) -> Tensor:
        found = self._tensors.get(name)
        return self.inner[name] if found is None else found

    def __iter__(self) -> Iterator[str]:
        return iter(self._tensors)

    def __len__(self) -> int:
        return len(self._tensors)

    @property
    def conditions(self) -> tuple[Any, ...]:
        """What the named dims must satisfy. The `origin` of each is the node that needs it."""
        return symbolic.public_conditions(self.ledger_state)

    @cached_property
    def peak(self) -> Peak:
        """The peak in the form that `solve` works on. It is not for users."""
        from opgen.onnx.memory import Peak

        return Peak(self)

    @property
    def peak_bytes(self) -> Any:
        """The most bytes alive at once in node order, initializers aside.

        An integer or a sympy expression. None if it depends on data or on an unknown size.
        """
        return self.peak.for_user if self.peak.is_exact else None

    @property
    def max_peak_bytes(self) -> Any:
        """The same with each dim that depends on data at its upper bound. None if one has none."""
        return self.peak.for_user

    def largest(self, count: int = 10) -> Largest:
        """A table of the tensors that take the most bytes, initializers aside."""
        from opgen.onnx.memory_views import largest

        return largest(self, count)

    def plot_memory(
        self, *, up_to: int | None = None, budget: float | None = None, ax: Any = None
    ) -> Any:
        """Plots the bytes in use along the nodes or, if one name is left, the peak against it.

        Args:
            up_to: The name's last size.
            budget: Bytes at which a line is drawn.
            ax: The matplotlib Axes to draw on, by default new ones. They are returned.
        """
        from opgen.onnx.memory_views import plot_memory

        return plot_memory(self, up_to, budget, ax)

    def subs(self, bindings: Mapping[Any, Any] | None = None, /, **named: Any) -> ModelShapes:
        """These shapes with names replaced. Raises ShapeError if that breaks a condition."""
        distinct = {id(x): x for x in self._tensors.values()}
        known = names_in(distinct.values())
        values = symbolic.read_subs({**(bindings or {}), **named}, known, one_must_match=True)
        state = symbolic.substitute_conditions(self.ledger_state, values)
        replaced = {key: bound(x, values) for key, x in distinct.items()}
        return replace(
            self,
            _tensors={name: replaced[id(x)] for name, x in self._tensors.items()},
            ledger_state=state,
            unknowns={
                name: replace(size, limits=_bound_limits(size, values))
                for name, size in self.unknowns.items()
                if name not in values
            },
            inner={name: _bound_if_reached(x, values) for name, x in self.inner.items()},
            premises=None,
        )

    def _ipython_key_completions_(self) -> list[str]:
        return [*self, *self.inner]

    def __repr__(self) -> str:
        from opgen.onnx.report import as_text

        return as_text(self, everything=False)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        from opgen.onnx.report import as_html

        return as_html(self)


def _bound_limits(size: UnknownSize, values: Mapping[str, Any]) -> tuple[Any, Any]:
    low, high = size.limits
    return symbolic.substitute(low, values), symbolic.substitute(high, values)


def _bound_if_reached(x: Tensor, values: Mapping[str, Any]) -> Tensor:
    """The formulas of a branch may have no value at sizes at which it is not taken."""
    try:
        return bound(x, values)
    except ShapeError:
        return Tensor(None, x.dtype)


def is_known(x: Tensor) -> bool:
    sizes = sizes_in(x) if isinstance(x, NonTensor) else x.dims
    return isinstance(sizes, tuple | list) and all(isinstance(n, int | symbolic.Dim) for n in sizes)
