"""What the compiler learns of a spec's names, for editors. It is kept despite any mistakes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from opgen.compiler import syntax
from opgen.diagnostics import Span

if TYPE_CHECKING:
    from opgen.compiler.scope import Binding
    from opgen.compiler.solving import Solution
    from opgen.spec.model import Spec

_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "//": 2, "%": 2, "**": 4}
_SIGN, _ATOM = 3, 5


class Mention(NamedTuple):
    span: Span
    name: str
    binding: Binding


class Origin(NamedTuple):
    """How a pattern gives a dim its value, in the spec's own language."""

    formula: str
    checks: tuple[str, ...] = ()
    # The input has a layout, so the positions are those of the pattern and not of the tensor.
    has_layout: bool = False


@dataclass
class Record:
    """Of one version of an op."""

    # The document, with its own `since` and examples.
    spec: Spec
    declared: list[Mention] = field(default_factory=list)
    used: list[Mention] = field(default_factory=list)
    # By the place that binds the name.
    origins: dict[Span, Origin] = field(default_factory=dict)
    # The names that the compiler made up, which a spec cannot write.
    made_up: set[str] = field(default_factory=set)


def place_in(tensor: str, dims: Sequence[syntax.Node], packs: Sequence[int], index: int) -> str:
    """A formula for one dim or pack of a pattern: `x.shape[1]`, `x.shape[2:]`."""

    def edge(at: int) -> str:
        before = [f"len({dims[i].text})" for i in packs if i < at]
        if before and len(before) == len(packs):
            return str(at - len(dims)) if at < len(dims) else ""
        count = at - len(before)
        return " + ".join(before + [str(count)] * (count > 0 or not before))

    if index not in packs:
        return f"{tensor}.shape[{edge(index)}]"
    if len(dims) == 1:
        return f"{tensor}.shape"
    return f"{tensor}.shape[{edge(index) if index else ''}:{edge(index + 1)}]"


def solved(
    solution: Solution, places: Mapping[str, str], may_be_zero: bool, may_be_negative: bool
) -> tuple[str, tuple[str, ...]]:
    """The solution and its checks. `places` has a formula for each dim as it was passed."""
    value, checks = _written(solution.amount, places, 0), []
    if solution.factor:
        amount = _written(solution.amount, places, _PRECEDENCE["//"])
        factor = _written(solution.factor, places, _SIGN)
        checks += [f"{factor} != 0"] * may_be_zero + [f"{amount} % {factor} == 0"]
        value = f"{amount} // {factor}"
    checks += [f"{value} >= 0"] * may_be_negative
    if solution.squared:
        return f"isqrt({value})", (*checks, f"{solution.name.name}**2 == {value}")
    return value, tuple(checks)


def _written(node: syntax.Node, places: Mapping[str, str], least: int) -> str:
    """In parentheses, if it binds less tightly than `least`."""
    text, own = node.text, _ATOM
    if isinstance(node, syntax.Name):
        text = places.get(node.name, node.name)
    elif isinstance(node, syntax.Prefix) and node.op == "-":
        text, own = f"-{_written(node.operand, places, _SIGN)}", _SIGN
    elif isinstance(node, syntax.Infix) and node.op in _PRECEDENCE:
        own, is_power = _PRECEDENCE[node.op], node.op == "**"
        sides = _written(node.left, places, own + is_power), _written(node.right, places, own + 1)
        text = ("**" if is_power else f" {node.op} ").join(sides)
    elif isinstance(node, syntax.Prefix | syntax.Infix | syntax.Conditional):
        own = 0
    return f"({text})" if own < least else text
