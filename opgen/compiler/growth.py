"""Refuses formulas that would grow without practical bound, in their size or in their numbers."""

from __future__ import annotations

from collections.abc import Mapping

from opgen.ir import builtins, make
from opgen.ir.formula import Apply, Binary, Call, Comprehension, Expr, Var
from opgen.runtime.limits import MAX_POWER_BITS

# The most terms in one version of an op, counting each call of a function in full.
MAX_TERMS = 100_000

# The most 64-bit factors that one integer may be a product of.
MAX_FACTORS = 1024


def terms(expr: Expr) -> int:
    """The size of a formula with its functions written out, or just past the limit if larger."""
    count, pending = 0, [expr]
    while pending and count <= MAX_TERMS:
        part = pending.pop()
        count += 1
        pending += part.children()
        if isinstance(part, Apply):
            pending.append(part.function.body)
    return count


def factors(expr: Expr, known: Mapping[str, int]) -> int:
    """How many inputs a formula multiplies together, given that of each local."""
    if isinstance(expr, Var):
        return known.get(expr.name, 1)
    if isinstance(expr, Comprehension):
        pairs = zip(expr.targets, expr.sources, strict=True)
        return factors(expr.element, {**known, **{t.name: factors(s, known) for t, s in pairs}})
    parts = [factors(child, known) for child in expr.children()]
    match expr:
        case Binary(op="*"):
            return sum(parts)
        case Call(builtin=builtins.POWER, args=(_, exponent)):
            return parts[0] * (make.int_value(exponent) or 0) or MAX_POWER_BITS // 64
        case Call(builtin=builtins.SHIFT_LEFT, args=(_, count)):
            return parts[0] + (make.int_value(count) or MAX_POWER_BITS) // 64
        case Apply(function=function):
            names = [param.name for param in function.params]
            return factors(function.body, dict(zip(names, parts, strict=True)))
    return max(parts, default=1)
