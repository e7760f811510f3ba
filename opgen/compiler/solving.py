"""Solves the formulas in patterns for their new names, with sympy.

sympy sees only numbered symbols: each part of a formula that holds no new name is opaque to it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from heapq import heappop, heappush
from typing import Any

from opgen.compiler import syntax
from opgen.compiler.syntax import Node
from opgen.diagnostics import SpecError, did_you_mean, mistake

_MAX_DEGREE = 8
_MAX_NAMES = 8


@dataclass(frozen=True)
class Equation:
    """A dim's formula, and the name that holds the dim as it was passed."""

    formula: Node
    dim: str


@dataclass(frozen=True)
class Solution:
    """`factor * name == amount`, or `factor * name**2 == amount`. No factor is a factor of 1."""

    name: syntax.Name
    factor: Node | None
    amount: Node
    squared: bool
    equation: Equation
    # Nothing is left of the equation to check.
    uses_it_up: bool


def solve(equations: Sequence[Equation], new: set[str], known: Iterable[str]) -> list[Solution]:
    """A solution for each new name, in an order in which they can be worked out."""
    new = set(new)
    names = [syntax.free_names(equation.formula).keys() & new for equation in equations]
    places: dict[str, list[int]] = {}
    for place, own in enumerate(names):
        for name in own:
            places.setdefault(name, []).append(place)
    solutions: list[Solution] = []
    # The equations that can be solved alone, the best first.
    single: list[tuple[bool, bool, int, Solution]] = []
    changed: Iterable[int] = range(len(equations))
    while places:
        for place in changed:
            equation = equations[place]
            if len(names[place]) == 1:
                if alone := _Algebra(new, equation.formula).solve_alone(equation):
                    # A constant factor can never be 0, so such an equation always tells.
                    varies = bool(alone.factor and syntax.free_names(alone.factor))
                    heappush(single, (alone.squared, varies, place, alone))
        while single and single[0][-1].name.name not in new:
            heappop(single)
        if single:
            found = [heappop(single)[-1]]
        else:
            pending = [equation for equation, own in zip(equations, names, strict=True) if own]
            if not (found := _Algebra(new, pending[0].formula).solve_together(pending)):
                raise _unsolvable(pending[0].formula, new, known)
        solutions += found
        solved = {solution.name.name for solution in found}
        new -= solved
        changed = {place for name in solved for place in places.pop(name)}
        for place in changed:
            names[place] -= solved
    return solutions


def _unsolvable(formula: Node, new: set[str], known: Iterable[str]) -> SpecError:
    uses = [use for name, use in syntax.free_names(formula).items() if name in new]
    for use in uses:
        if len(use.name) > 2 and (hint := did_you_mean(use.name, known)):
            return mistake(use.span, f"`{use.name}` is not defined, and cannot be solved for", hint)
    names = " and ".join(f"`{use.name}`" for use in uses)
    help = "give the dim a name of its own, and state the relation in `let` or `require`"
    if "/" in formula.text.replace("//", ""):
        help = f"`/` gives a float, and `//` has many solutions: {help}"
    return mistake(formula.span, f"`{formula.text}` has no single solution for {names}", help)


class _Algebra:
    def __init__(self, new: set[str], place: Node) -> None:
        import sympy

        self.sympy = sympy
        self.new = new
        self.span = place.span
        self.symbols: dict[str, Any] = {}
        self.nodes: dict[Any, Node] = {}

    def symbol(self, node: Node) -> Any:
        if node.text not in self.symbols:
            self.symbols[node.text] = self.sympy.Symbol(f"s{len(self.symbols):03}")
            self.nodes[self.symbols[node.text]] = node
        return self.symbols[node.text]

    def read(self, node: Node, degree: int = 1) -> Any:
        """The formula as a polynomial in the new names, or None if it is not one."""
        node = syntax.bare(node)
        if isinstance(node, syntax.Literal) and type(node.value) is int:
            return self.sympy.Integer(node.value)
        if isinstance(node, syntax.Name) or not syntax.free_names(node).keys() & self.new:
            return self.symbol(node)
        if isinstance(node, syntax.Prefix) and node.op in ("+", "-"):
            operand = self.read(node.operand, degree)
            return operand if operand is None or node.op == "+" else -operand
        if isinstance(node, syntax.Infix) and node.op in ("+", "-", "*", "**"):
            right = self.read(node.right, degree)
            if node.op == "**":
                if right is None or not right.is_Integer or not 0 < right * degree <= _MAX_DEGREE:
                    return None
                degree *= int(right)
            left = self.read(node.left, degree)
            if left is None or right is None:
                return None
            if node.op in ("+", "-"):
                return left + right if node.op == "+" else left - right
            return left * right if node.op == "*" else left**right
        return None

    def residual(self, equation: Equation) -> Any:
        """The formula minus the dim, which is 0."""
        formula = self.read(equation.formula)
        if formula is None or len(formula.free_symbols) > _MAX_NAMES:
            return None
        return formula - self.symbol(syntax.Name(equation.formula.span, equation.dim, equation.dim))

    def unknowns(self, equation: Equation) -> list[syntax.Name]:
        return [
            use for name, use in syntax.free_names(equation.formula).items() if name in self.new
        ]

    def solve_alone(self, equation: Equation) -> Solution | None:
        names, residual = self.unknowns(equation), self.residual(equation)
        if len(names) != 1 or residual is None:
            return None
        coefficients = self.sympy.Poly(residual, self.symbol(names[0])).all_coeffs()
        if len(coefficients) < 2 or coefficients[1:-1] not in ([], [0]):
            return None
        factor, *middle, constant = coefficients
        return self.solution(names[0], factor, -constant, equation, bool(middle), True)

    def solve_together(self, equations: Sequence[Equation]) -> list[Solution]:
        """The names that the linear equations fix between them."""
        uses = {use.name: (use, e) for e in reversed(equations) for use in self.unknowns(e)}
        symbols = [self.symbol(uses[name][0]) for name in sorted(uses)]
        linear = [
            residual
            for residual in map(self.residual, equations)
            if residual is not None and self.sympy.Poly(residual, *symbols).total_degree() == 1
        ]
        if not linear or len(symbols) > _MAX_NAMES:
            return []
        matrix, _ = self.sympy.linear_eq_to_matrix([r.expand() for r in linear], symbols)
        # Equations that repeat others have no solution for arbitrary dims. They stay as checks.
        independent = [linear[row] for row in matrix.T.rref()[1]]
        (values,) = self.sympy.linsolve([r.expand() for r in independent], symbols)
        solutions = []
        for name, value in zip(sorted(uses), values, strict=True):
            if not value.free_symbols & set(symbols):
                amount, factor = self.sympy.fraction(self.sympy.together(value))
                use, equation = uses[name]
                solutions.append(self.solution(use, factor, amount, equation, False, False))
        return solutions

    def solution(
        self, name: syntax.Name, factor: Any, amount: Any, equation: Equation, *flags: bool
    ) -> Solution:
        if factor.is_Integer and factor < 0:
            factor, amount = -factor, -amount
        written = None if factor == 1 else self.write(factor)
        return Solution(name, written, self.write(amount), flags[0], equation, flags[1])

    def write(self, expr: Any) -> Node:
        """A polynomial with integer coefficients, as a formula."""
        if expr in self.nodes:
            return self.nodes[expr]
        if expr.is_Add:
            terms = sorted(expr.as_ordered_terms(), key=lambda t: t.could_extract_minus_sign())
            result = self.write(terms[0])
            for term in terms[1:]:
                minus = term.could_extract_minus_sign()
                result = self.infix(
                    "-" if minus else "+", result, self.write(-term if minus else term)
                )
            return result
        if expr.could_extract_minus_sign():
            operand = self.write(-expr)
            return syntax.Prefix(self.span, f"-{operand.text}", "-", operand)
        if expr.is_Integer:
            return syntax.Literal(self.span, str(expr), int(expr))
        parts = [self.write(arg) for arg in expr.args]
        return reduce(lambda a, b: self.infix("**" if expr.is_Pow else "*", a, b), parts)

    def infix(self, op: str, left: Node, right: Node) -> Node:
        texts = [
            f"({side.text})"
            if isinstance(side, syntax.Infix) and side.op in "+-" and op != "+"
            else side.text
            for side in (left, right)
        ]
        return syntax.Infix(self.span, f" {op} ".join(texts), op, left, right)
