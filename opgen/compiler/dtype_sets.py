"""Resolves lists of dtypes and groups, each perhaps admitted from some opset on."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from opgen.diagnostics import Text, did_you_mean, mistake
from opgen.runtime.dtypes import BITS, GROUPS

Members = dict[str, int]

_OTHER_SPELLINGS = {"double": "float64", "half": "float16", "long": "int64", "str": "string"}


def dtype_hint(word: str, groups: Sequence[str] = ()) -> str | None:
    short = re.fullmatch(r"(fp?|i|u|bf)([0-9]+)", word)
    if short:
        word = {"f": "float", "i": "int", "u": "uint", "b": "bfloat"}[word[0]] + short[2]
    return did_you_mean(_OTHER_SPELLINGS.get(word, word), [*BITS, *groups])


def resolve(
    items: Sequence[Text], groups: Mapping[Text, Sequence[Text]], trail: tuple[str, ...] = ()
) -> Members:
    """Each dtype that `items` admit, with the first opset that does, in the standard order."""
    members: Members = {}
    for item in items:
        found = re.fullmatch(r"\s*(\w+)(?:\s+since\s+([0-9]{1,6}))?\s*", item)
        if not found:
            raise mistake(item.span, f"`{item}` is not a dtype or a group")
        name, since = found[1], int(found[2] or 0)
        if name in BITS:
            named = {name: 0}
        elif name in groups and name not in trail:
            named = resolve(groups[name], groups, (*trail, name))  # type: ignore[index]
        elif name in GROUPS:
            named = dict.fromkeys(GROUPS[name], 0)
        elif name in trail:
            raise mistake(item.span, f"the group `{name}` holds itself")
        else:
            raise mistake(
                item.span,
                f"`{name}` is not a dtype, a group or a type variable",
                dtype_hint(name, [*GROUPS, *groups]) or "declare a type variable under `dtypes`",
            )
        for dtype, first in named.items():
            first = max(first, since)
            members[dtype] = min(members.get(dtype, first), first)
    return {dtype: members[dtype] for dtype in BITS if dtype in members}


def within(members: Members, since: int, until: int | None) -> Members:
    """The members as a version that holds from `since` up to `until` sees them."""
    return {
        dtype: max(first, since)
        for dtype, first in members.items()
        if until is None or first < until
    }
