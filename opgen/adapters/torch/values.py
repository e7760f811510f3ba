"""Sizes for the dims that come from the elements of an input, such as the `k` of a top-k.

The rule runs once more, with a name for each element. That shows which of these dims are equal, and
what the rule requires of them.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import torch

from ..rule import Made, Rule
from .naming import NamedCall
from .replay import NeedsData, Replay

if TYPE_CHECKING:
    from opgen.runtime.signature import Output

# An output, an index in its list, and an axis.
Place = tuple[str, int, int]


def sizes_from_values(
    rule: Rule, arguments: dict[str, Any], outputs: Sequence[Output], made: Made
) -> dict[Place, Any]:
    """A size for some of the places where `made` has an unknown dim."""
    unknown = {place for place, dim in _dims(outputs, made) if rule.is_unknown(dim)}
    if not unknown or not any(x.value_dependent for x in rule.signature.inputs):
        return {}
    symbolic, call = rule.symbolic, NamedCall(rule, arguments, names_values=True)
    try:
        with symbolic.naming_roundings() as roundings:
            named = call.run({})
    except rule.runtime.ShapeError:
        return {}
    dims = {at: n for at, n in _dims(outputs, named) if at in unknown and not rule.is_unknown(n)}
    new_size = torch.library.get_ctx().new_dynamic_size
    for name in map(symbolic.name_of, dims.values()):
        if name is not None and name not in call.sizes and name not in roundings:
            call.sizes[name] = new_size()
    replay, state, sizes = Replay(symbolic, call.sizes, roundings), named.ledger_state, {}
    for condition in symbolic.public_conditions(state) if state and dims else ():
        if symbolic.names(condition.formula) & call.elements:
            with contextlib.suppress(NeedsData):
                torch._check(replay(condition.formula))
    for text, dim in {str(dim): dim for dim in dims.values()}.items():
        try:
            sizes[text] = replay(dim)
        except NeedsData:
            low, high = state.facts.span(dim)
            sizes[text] = new_size(min=max(low, 0), max=high if low < high < 2**31 else None)
    return {place: sizes[str(dim)] for place, dim in dims.items()}


def _dims(outputs: Sequence[Output], made: Made) -> Iterator[tuple[Place, Any]]:
    for y in outputs:
        for at, x in enumerate(made.tensors(y) if y.kind == "tensor" else ()):
            for axis, dim in enumerate(x.dims if isinstance(x.dims, tuple) else ()):
                yield (y.name, at, axis), dim
