"""Changes a spec's text by one small step, in every way that the mutation run draws from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from opgen.compiler import parser, syntax
from opgen.compiler.usage import Usage
from opgen.diagnostics import Text
from opgen.spec.model import Model, Requirement, Spec

_COMPARISON = re.compile(r"(?<![<>=!])(<=|>=|==|<|>)(?![<>=])")
_TIGHTER = {"<=": "<", ">=": ">"}
_LOOSER = {"<": "<=", ">": ">=", "==": ">="}
_COUNTERPARTS = {"floor": "ceil", "ceil": "floor", "min": "max", "max": "min", "int": "ceil"}


class Mutant(NamedTuple):
    kind: str
    formula: Text
    # The characters of the formula from `start` up to `end` become `new`.
    start: int
    end: int
    new: str

    def text(self) -> str:
        return self.formula[: self.start] + self.new + self.formula[self.end :]

    def __str__(self) -> str:
        return (
            f"{self.kind}: `{' '.join(self.formula.split())}` -> `{' '.join(self.text().split())}`"
        )


def mutants_of(spec: Spec, used_lets: Collection[str]) -> list[Mutant]:
    """Of all that decides an output's shape or a call's validity."""
    found: list[Mutant] = []
    uses = Usage(spec).words() + Counter(map(str, spec.attrs))
    bounds = [(attr.min, attr.max) for attr in spec.attrs.values()]
    for attr in spec.attrs.values():
        found += _whole(attr.len, "off by one", "({}) + 1")
    for body in (spec, *spec.cases):
        for x in body.inputs.values():
            bounds += [(x.values.min, x.values.max)] if x.values else []
            found += _pattern(x.shape, uses) if x.shape else []
        for name, formula in body.let.items():
            found += arithmetic(formula) if name in used_lets else []
        for requirement in body.require:
            found += _check(requirement.check)
        for y in body.outputs.values():
            for formula in filter(None, (y.shape, y.shapes)):
                found += [*arithmetic(formula), *_dims(formula)]
    for low, high in bounds:
        found += [*_whole(low, "tightened check", "({}) + 1"), *_whole(low, "dropped check", "")]
        found += [*_whole(high, "tightened check", "({}) - 1"), *_whole(high, "dropped check", "")]
    return found


def _whole(formula: Text | None, kind: str, form: str) -> list[Mutant]:
    return [Mutant(kind, formula, 0, len(formula), form.format(formula))] if formula else []


def _nodes(formula: Text) -> Iterator[tuple[syntax.Node, int, int]]:
    """Each part of a formula, with where its text starts and ends."""
    offsets = list(formula.offsets)
    pending = [parser.parse(formula)]
    while pending:
        node = pending.pop()
        pending += syntax.children(node)
        if node.span.start in offsets:
            start = offsets.index(node.span.start)
            yield node, start, start + len(node.text)


def _items(formula: Text) -> list[tuple[syntax.Node, int, int]]:
    """The items of a shape that is written out."""
    (root, _, _), *rest = _nodes(formula)
    items = list(syntax.children(root)) if isinstance(root, syntax.Tuple) else []
    return sorted((e for e in rest if any(e[0] is item for item in items)), key=lambda e: e[1])


def _swaps(formula: Text, matters: Callable[[str], bool] = bool) -> Iterator[Mutant]:
    items = _items(formula)
    for (a, start, middle), (b, second, end) in pairwise(items):
        if a.text != b.text and (matters(a.text) or matters(b.text)):
            yield Mutant(
                "swapped dims", formula, start, end, b.text + formula[middle:second] + a.text
            )


def _dims(formula: Text) -> Iterator[Mutant]:
    yield from _swaps(formula)
    for node, start, end in _items(formula):
        if not node.text.startswith("*") and not node.text.isdigit():
            yield Mutant("off by one", formula, start, end, f"({node.text}) + 1")


def _pattern(formula: Text, uses: Counter[str]) -> Iterator[Mutant]:
    def matters(dim: str) -> bool:
        """A name that stands nowhere else is a wildcard, and moving it changes nothing."""
        name = dim.lstrip("*")
        return name != "_" and (not name.isidentifier() or uses[name] > 1)

    yield from _swaps(formula, matters)
    yield from _constants(formula)
    for node, start, end in _items(formula):
        if matters(node.text) and not node.text.startswith("*"):
            yield Mutant("dropped check", formula, start, end, "_")


def _constants(formula: Text) -> Iterator[Mutant]:
    for node, start, end in _nodes(formula):
        if node.text.isdigit():
            yield Mutant("off by one", formula, start, end, str(int(node.text) + 1))


def arithmetic(formula: Text) -> Iterator[Mutant]:
    yield from _constants(formula)
    for node, start, end in _nodes(formula):
        parts = [child.text for child in syntax.children(node)]
        match node:
            case syntax.Invoke(function=name) if name in _COUNTERPARTS:
                kind = "min for max" if name in ("min", "max") else "floor for ceiling"
                yield Mutant(kind, formula, start, start + len(name), _COUNTERPARTS[name])
            case syntax.Invoke(function="ceil_div"):
                yield Mutant(
                    "floor for ceiling", formula, start, end, "(({}) // ({}))".format(*parts)
                )
            case syntax.Infix(op="//"):
                yield Mutant(
                    "floor for ceiling", formula, start, end, "ceil_div({}, {})".format(*parts)
                )
            case syntax.Infix(op="+" | "-" | "*") if not any(map(str.isdigit, parts)):
                yield Mutant("off by one", formula, start, end, f"({node.text} + 1)")


def _check(formula: Text) -> Iterator[Mutant]:
    yield from _whole(formula, "dropped check", "")
    yield from _constants(formula)
    for sign in _COMPARISON.finditer(formula):
        for kind, other in (("tightened check", _TIGHTER), ("loosened check", _LOOSER)):
            if sign[0] in other:
                yield Mutant(kind, formula, sign.start(), sign.end(), other[sign[0]])


def applied(part: Any, mutant: Mutant) -> Any:
    """A spec or a part of one, with the change made wherever the formula stands."""
    if isinstance(part, Text):
        is_it = part.span == mutant.formula.span and part == mutant.formula
        return part if not is_it else Text(mutant.text(), part.span) if mutant.text() else None
    if isinstance(part, dict):
        return {key: applied(value, mutant) for key, value in part.items()}
    if isinstance(part, tuple):
        items = (applied(item, mutant) for item in part)
        return tuple(i for i in items if not (isinstance(i, Requirement) and i.check is None))
    if isinstance(part, Model):
        return part.model_copy(update={key: applied(value, mutant) for key, value in part})
    return part
