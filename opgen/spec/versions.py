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


def _formulas(spec: Spec) -> Iterator[Text]:
    pending: list[object] = [spec]
    for part in pending:
        if isinstance(part, Text):
            yield part
        elif isinstance(part, tuple):
            pending += part
        elif isinstance(part, dict):
            pending += part.values()
        # pydantic makes `isinstance` slow.
        elif Model in type(part).__mro__:
            pending += vars(part).values()
