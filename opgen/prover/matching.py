"""Which parameter of one op stands for which of another."""

from __future__ import annotations

from collections.abc import Mapping

from opgen.diagnostics import did_you_mean
from opgen.prover.calls import Parameter, Row, is_several, parameters_of
from opgen.prover.terms import Unencodable
from opgen.runtime.signature import Attribute, Input, Signature

_ALIKE = ({"int", "bool"}, {"str", "layout"})


class WrongMatch(ValueError):
    """The caller has paired arguments that cannot be paired."""


def matched(first: Signature, second: Signature, match: Mapping[str, str]) -> list[Row]:
    """First what `match` pairs, then an attribute and its namesake, then inputs by position."""
    left, right = ({it.name: it for it in parameters_of(own)} for own in (first, second))
    for names, known, side in ((match, left, "first"), (match.values(), right, "second")):
        for name in names:
            if name not in known:
                hint = did_you_mean(name, known) or f"it has {', '.join(known) or 'none'}"
                raise WrongMatch(f"the {side} op has no input or attribute `{name}`; {hint}")
    if len({*match.values()}) < len(match):
        raise WrongMatch("two arguments of the first op are matched with one of the second")
    pairs = dict(match)
    for name, own in left.items():
        if name in right and name not in pairs and name not in pairs.values():
            if Attribute in (type(own), type(right[name])):
                pairs[name] = name
    spare = [x.name for x in second.inputs if x.name not in pairs.values()]
    pairs |= dict(zip([x.name for x in first.inputs if x.name not in pairs], spare, strict=False))
    rows: list[Row] = [(own, right.get(pairs.get(name, ""))) for name, own in left.items()]
    for a, b in rows:
        if a and b and not (_fits(a, b, second) or _fits(b, a, first)):
            raise Unencodable(f"`{a.name}` is {_kind(a)}, but `{b.name}` is {_kind(b)}")
    return rows + [(None, own) for name, own in right.items() if name not in pairs.values()]


def _fits(a: Parameter, b: Parameter, signature_of_b: Signature) -> bool:
    if isinstance(a, Input):
        return isinstance(b, Input) and is_several(a) == is_several(b)
    if isinstance(b, Attribute):
        return a.kind == b.kind or {a.kind, b.kind} in _ALIKE
    takes_int64 = b.dtypes is None or "int64" in signature_of_b.allowed(b.dtypes)
    return a.kind in ("int", "ints") and takes_int64 and not is_several(b)


def _kind(it: Parameter) -> str:
    if isinstance(it, Attribute):
        return f"an attribute of type {it.kind}"
    return "several tensors" if is_several(it) else "one tensor"
