"""The tests that two results are not the same."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from opgen.prover import terms
from opgen.prover.encoder import Made
from opgen.prover.encodings.numbers import equal
from opgen.prover.machine import Machine, Stopped
from opgen.prover.terms import Formula, not_
from opgen.prover.values import FAR, Tensor, Value
from opgen.runtime.unknown import Unknown


def differ(m: Machine, first: Value, second: Value) -> Formula:
    """An unknown differs from what is known, unless it is so only for the bounds of the proof."""

    def of(a: Value, b: Value) -> Formula:
        if a is b or a is FAR or b is FAR:
            return False
        if Unknown in (type(a), type(b)):
            return True
        if type(a) is tuple and type(b) is tuple:
            return len(a) != len(b) or terms.any_of(differ(m, *it) for it in zip(a, b, strict=True))
        return not_(equal(m, a, b))

    try:
        return first is not second and m.each(of, first, second, absorb=False)
    except Stopped:  # No call has these forms together.
        return False


def _tensors(m: Machine, made: Made | None, part: str) -> Value:
    """A part of each of its tensors, of which there are none if it is not made."""

    def of(x: Tensor) -> Value:
        return x.elements(m, "number") if part == "elements" else getattr(x, part)

    def listed(value: Value) -> Value:
        if type(value) is Unknown:
            return value
        return (
            () if value is None else tuple(map(of, value)) if type(value) is tuple else (of(value),)
        )

    return m.each(listed, made.value, absorb=False) if made else ()


def outputs_differ(
    m: Machine, first: list[Made], second: list[Made], values: bool = False
) -> Iterator[tuple[str, Formula]]:
    """Outputs are paired by position. The elements of an output that is no tensor always count."""
    for part in ("elements",) if values else ("shape", "dtype", "elements"):
        pairs = list(zip_longest(first, second))
        if part == "elements" and not values:
            pairs = [pair for pair in pairs if any(it and it.is_plain for it in pair)]
        tests = (differ(m, _tensors(m, a, part), _tensors(m, b, part)) for a, b in pairs)
        yield {"elements": "values"}.get(part, f"{part}s"), terms.any_of(tests)
