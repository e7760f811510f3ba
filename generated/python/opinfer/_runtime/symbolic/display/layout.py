# Copied here by opgen, as support for the generated code. Do not edit.
"""Turns a normal form back into the expression that a person would write, and prints it.

The expression is a tree of plain tuples, `(operator, operand, ...)`, with ints and NAME atoms as
its leaves. Text and sympy expressions are both made from it.
"""

from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeAlias

from ..algebra import integers
from ..facts import NO_FACTS
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.names import quoted, quoted_alone
from ..terms.nodes import Atom, Cond, Dim, Int, Real, Symbolic, TooLarge

Tree: TypeAlias = int | Atom | tuple[Any, ...]
Term: TypeAlias = tuple[int, list[Tree]]

_RELATIONS = {n.EQ: "==", n.NE: "!=", n.LE: "<=", n.GE: ">="}
_MIRRORED = {"==": "==", "!=": "!=", "<=": ">=", ">=": "<="}
_IF, _OR, _AND, _COMPARE, _SUM, _DIVIDE, _PRODUCT, _POWER, _ATOM = range(9)


def layout(x: Any) -> Tree:
    if isinstance(x, Cond):
        if x.kind >= n.AND:
            return ("and" if x.kind == n.AND else "or", *map(layout, x.args))
        return _comparison(x)
    if isinstance(x, Real):
        if poly.is_constant(x.bottom, 1):
            return ("float", layout(x.top))
        quotient = ("/", layout(x.top), layout(x.bottom))
        return ("f32", quotient) if x.rounded == 24 else quotient
    return x if isinstance(x, int) else _sum(_terms(x))


def _sum(terms: list[Term]) -> Tree:
    # What is added comes before what is taken away. A constant is last, unless it alone is added.
    terms = sorted(terms, key=lambda term: (not term[1], term[0] < 0))
    if terms and terms[0][0] < 0 < terms[-1][0]:
        terms = [terms[-1], *terms[:-1]]
    products: list[Tree] = [
        factor
        if not parts
        else parts[0]
        if (factor, len(parts)) == (1, 1)
        else ("*", factor, *parts)
        for factor, parts in terms
    ]
    return ("+", *products) if len(products) > 1 else products[0] if products else 0


@lru_cache(n.MEMO_SIZE)
def _terms(a: Int) -> list[Term]:
    if isinstance(a, Dim) and (len(a.terms) > 1 or a.const or a.terms[0][1] < 0):
        with suppress(TooLarge):
            folded = _with_remainder(a) or _factored(a) or _with_longer_top(a) or _at_zero(a)
            if folded:
                rest, term = folded
                others = _terms(rest)
                constant = [other for other in others if not other[1]]
                return [*(other for other in others if other[1]), term, *constant]
    return [(factor, [_atom(part) for part in monomial]) for monomial, factor in poly.terms_of(a)]


def _count(a: Int) -> int:
    return 0 if isinstance(a, int) else len(a.terms)


def _with_remainder(a: Dim) -> tuple[Int, Term] | None:
    """Finds `top % k` in `top - k*(top//k)`."""
    options = []
    for part in poly.atoms_of(a):
        if part.kind not in (n.DIV, n.QUOTIENT):
            continue
        top, k = part.args
        cofactor = poly.split(a, part)[0]
        if isinstance(k, Dim):
            times, left = poly.long_divide(cofactor, k)
        else:
            times = poly.cancel(cofactor, (), k)
            left = poly.add(cofactor, times, -k)
        if not poly.is_constant(left, 0) or len(list(poly.terms_of(times))) != 1:
            continue
        modulo = poly.subtract(top, poly.multiply(k, poly.of_atom(part)))
        # `k - 1 - top % k` is `(k - 1 - top) % k`, as in the padding `(-H) % 8`.
        last = poly.add(k, -1)
        for sign, dividend, value in (
            (-1, top, modulo),
            (1, poly.subtract(last, top), poly.subtract(last, modulo)),
        ):
            rest = poly.add(a, poly.multiply(times, value), -sign)
            if _count(rest) < _count(a) - 1 or poly.is_constant(rest, 0):
                ((factor, parts),) = _terms(poly.multiply(times, sign))
                cost = 0 if poly.is_constant(rest, 0) else n.size_of(rest)
                options.append((cost, rest, factor, parts, dividend, k))
    if not options:
        return None
    _, rest, factor, parts, dividend, k = min(options, key=lambda option: option[0])
    return rest, (factor, [*parts, ("%", layout(_renested(dividend, k)), layout(k))])


def _renested(dividend: Int, k: Int) -> Int:
    """Undoes the reduction of a remainder inside another, so that it reads `N % 5 % 3`."""
    for part in poly.atoms_of(dividend):
        if part.kind == n.DIV and isinstance(k, int):
            top, m = part.args
            factors = dict(poly.terms_of(dividend))
            lead, scale = top.terms[0]
            change = -m * (factors.get(lead, 0) // scale) - factors.get((part,), 0)
            if lead in factors and change % k == 0:
                return poly.add(dividend, poly.of_atom(part), change)
    return dividend


def _factored(a: Dim) -> tuple[Int, Term] | None:
    """`64*(H - 2)*(W - 2)` and `B*(past + seq)`, not their expansions."""
    product = poly.as_product(a) if len(a.terms) > 1 else None
    if product is None:
        return None
    scale, left, right, const = product
    parts: list[Tree] = []
    for side in sorted((left, right), key=lambda side: (side.size, side.key)):
        terms = _terms(side)
        parts += terms[0][1] if len(terms) == 1 else [_sum(terms)]
        scale *= terms[0][0] if len(terms) == 1 else 1
    return const, (scale, sorted(parts, key=lambda part: not isinstance(part, Atom)))


def _with_longer_top(a: Dim) -> tuple[Int, Term] | None:
    """Puts back what was taken out of a division: `H + H//2` is `3*H//2`."""
    divisions = [part for part in poly.atoms_of(a) if part.kind == n.DIV]
    if len(divisions) != 1:
        return None
    factor, rest = poly.split(a, divisions[0])
    if not isinstance(factor, int):
        return None
    top, k = divisions[0].args
    is_turned = factor < 0 and any(c < 0 for _, c in top.terms)
    if is_turned:
        # The normal form of `(H - C)//2` is `-((C - H + 1)//2)`, as C sorts first.
        factor, top = -factor, poly.subtract(k - 1, top)
    own = dict(poly.terms_of(top))
    moved = poly.from_terms(
        (monomial, c // factor)
        for monomial, c in poly.terms_of(rest)
        if monomial in own and c % factor == 0 and (c * factor * own[monomial] > 0 or not monomial)
    )
    if poly.is_constant(moved, 0) and not is_turned:
        return None
    return poly.add(rest, moved, -factor), (factor, [("//", layout(poly.add(top, moved, k)), k)])


def _at_zero(a: Dim) -> tuple[Int, Term] | None:
    """`max(H//2, 1) - 1` is `max(H//2 - 1, 0)`: a clamp at zero reads best as one."""
    part = poly.as_atom(poly.add(a, -a.const))
    if part is None or part.kind != n.MAX or not poly.is_constant(part.args[-1], -a.const):
        return None
    return 0, (1, [("max", *(layout(poly.add(arg, a.const)) for arg in part.args))])


def _atom(part: Atom) -> Tree:
    kind, args = part.kind, part.args
    if kind == n.NAME:
        return part
    if kind == n.MAX and len(args) == 2 and poly.is_constant(poly.add(*args), 0):
        return ("abs", layout(args[1]))
    operands = [layout(arg) for arg in args]
    if kind == n.SINGLE:
        return ("f32", operands[0]) if args[1] == 1 else ("floor32", *operands)
    return ({n.MIN: "min", n.MAX: "max", n.SELECT: "if"}.get(kind, "//"), *operands)


def _comparison(condition: Cond) -> Tree:
    core, value = condition.args
    relation = _RELATIONS[condition.kind]
    low, high = NO_FACTS.span(core)
    if (relation, value) in (("<=", low), (">=", high)):
        relation = "=="
    elif core.depth and (relation, value) in ((">=", low + 1), ("<=", high - 1)):
        relation, value = "!=", low if relation == ">=" else high
    congruence = _congruence(core, value) if relation in ("==", "!=") else None
    if congruence is not None:
        return (relation, *congruence)
    terms = _terms(core)
    with suppress(TooLarge):
        whole = _terms(integers.settle(poly.add(core, -value)))
        if len(whole) == 1 and (len(core.terms) > 1 or len(core.terms[0][0]) > 1):
            terms, value = whole, 0
    value -= sum(factor for factor, parts in terms if not parts)
    left = [term for term in terms if term[0] > 0 and term[1]]
    right = [(-factor, parts) for factor, parts in terms if factor < 0 and parts]
    if not left:
        return (_MIRRORED[relation], _sum(right), -value)
    if right and (relation, value) in ((">=", 1), ("<=", -1)):
        relation, value = relation[0], 0
    return (relation, _sum(left), _sum(right + [(value, [])] * (value != 0)))


def _congruence(core: Dim, value: int) -> tuple[Tree, int] | None:
    """`core == value` as `x % k == r`, where x has no constant."""
    for part in poly.atoms_of(core):
        if part.kind == n.DIV:
            top, k = part.args
            bare = poly.add(top, -top.const)
            for sign in (1, -1):
                if poly.add(bare, poly.of_atom(part), -k) is poly.multiply(core, sign):
                    return ("%", layout(bare), k), sign * value % k
    return None


def show(x: object) -> str:
    """A formula as a Python expression, with no more brackets than a reader needs."""
    tree = layout(x)
    return quoted_alone(tree.args[0]) if isinstance(tree, Atom) else _text(tree)[0]


def _at(level: int, tree: Tree) -> str:
    text, binding = _text(tree)
    return text if binding >= level else f"({text})"


def _text(tree: Tree) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    if isinstance(tree, int):
        return str(tree), _ATOM if tree >= 0 else _SUM
    if isinstance(tree, Atom):
        return quoted(tree.args[0]), _ATOM
    operator, *args = tree
    if operator == "+":
        text = _at(_SUM, args[0])
        for term in args[1:]:
            factor = term if isinstance(term, int) else _factor(term)
            part = _at(_SUM, term)
            text += f" - {part[1:]}" if factor < 0 else f" + {part}"
        return text, _SUM
    if operator == "*":
        return _product(args[0], args[1:])
    if operator in ("//", "/", "%"):
        spaced = " % " if operator == "%" else operator
        return f"{_at(_PRODUCT, args[0])}{spaced}{_at(_POWER, args[1])}", _DIVIDE
    if operator == "if":
        return f"{_at(_OR, args[1])} if {_at(_OR, args[0])} else {_at(_IF, args[2])}", _IF
    if operator in ("and", "or"):
        level = _AND if operator == "and" else _OR
        return f" {operator} ".join(_at(_COMPARE, arg) for arg in args), level
    if operator == "floor32":
        return f"floor(f32({_at(_IF, ('/', *args))}))", _ATOM
    if operator[0].isalpha():
        return f"{operator}({', '.join(_at(_IF, arg) for arg in args)})", _ATOM
    return f"{_at(_SUM, args[0])} {operator} {_at(_SUM, args[1])}", _COMPARE


def _factor(tree: Tree) -> int:
    return tree[1] if isinstance(tree, tuple) and tree[0] == "*" else 1


def _product(factor: int, parts: list[Tree]) -> tuple[str, int]:
    texts = [str(abs(factor))] if abs(factor) != 1 else []
    for text, run in groupby(_at(_ATOM, part) for part in parts):
        count = len(list(run))
        texts.append(text if count == 1 else f"{text}**{count}")
    if factor < 0:
        return "-" + "*".join(texts), _SUM
    return "*".join(texts), _PRODUCT if len(texts) > 1 else _POWER


Symbolic.__repr__ = show  # type: ignore[method-assign]
