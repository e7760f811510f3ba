"""The opsets at which one document's rule changes, by a parameter's `since` or an `opset` test."""

from __future__ import annotations

import re
from collections.abc import Iterator

from opgen.diagnostics import Text
from opgen.spec.limits import MAX_OPSET
from opgen.spec.model import Model, Spec


def later_opsets(spec: Spec, until: int | None) -> list[int]:
    """Those after its own `since` and before `until`, where the next document takes over."""
    opsets = {attr.since or 0 for attr in spec.attrs.values()}
    opsets |= {x.since or 0 for x in spec.inputs.values()}
    for text in _formulas(spec):
        if "opset" in text and text.span.source.path not in spec.foreign_files:
            opsets.update(map(int, re.findall(r"\bopset\s*(?:>=|<)\s*([0-9]{1,9})\b", text)))
    return sorted(opset for opset in opsets if spec.since < opset < (until or MAX_OPSET))


def _formulas(part: object) -> Iterator[Text]:
    if isinstance(part, Text):
        yield part
    elif isinstance(part, Model | dict | tuple):
        values = vars(part) if isinstance(part, Model) else part
        for value in values.values() if isinstance(values, dict) else values:
            yield from _formulas(value)
