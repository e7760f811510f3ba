"""Resolves lists of dtypes and groups, each perhaps admitted from some opset on."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Protocol

from opgen.diagnostics import Span, Text, did_you_mean, mistake
from opgen.runtime.dtypes import BITS, GROUPS

Members = dict[str, int]

_ITEM = re.compile(r"\s*(\w+)(?:\s+since\s+([0-9]{1,6}))?\s*")
_OTHER_SPELLINGS = {"double": "float64", "half": "float16", "long": "int64", "str": "string"}


class Groups(Protocol):
    """What the names in a list of dtypes mean, which depends on where the list is written."""

    def group(self, name: str, span: Span) -> Sequence[Text] | None: ...
    def group_names(self, span: Span) -> list[str]: ...
    def foreign_opset(self, span: Span) -> int | None: ...


def dtype_hint(word: str, groups: Sequence[str] = ()) -> str | None:
    written, short = word, re.fullmatch(r"(fp?|i|u|bf)([0-9]+)", word)
    if short:
        word = {"f": "float", "i": "int", "u": "uint", "b": "bfloat"}[word[0]] + short[2]
    return did_you_mean(_OTHER_SPELLINGS.get(word, word), [*BITS, *groups], written)


def resolve(
    items: Sequence[Text], groups: Groups, trail: tuple[Sequence[Text], ...] = ()
) -> Members:
    """Each dtype that `items` admit, with the first opset that does, in the standard order."""
    members: Members = {}
    for item in items:
        if item in BITS:
            members[item] = 0
            continue
        found = _ITEM.fullmatch(item)
        if not found:
            raise mistake(item.span, f"`{item}` is not a dtype or a group")
        name, since = found[1], int(found[2] or 0)
        if opset := since and groups.foreign_opset(item.span):
            if since > opset:
                continue
            since = 0
        group = None if name in BITS else groups.group(name, item.span)
        is_open = any(group is other for other in trail)
        if name in BITS:
            named = {name: 0}
        elif group is not None and not is_open:
            named = resolve(group, groups, (*trail, group))
        elif name in GROUPS:
            named = dict.fromkeys(GROUPS[name], 0)
        elif is_open:
            raise mistake(item.span, f"the group `{name}` holds itself")
        else:
            raise mistake(
                item.span,
                f"`{name}` is not a dtype, a group or a type variable",
                dtype_hint(name, [*GROUPS, *groups.group_names(item.span)])
                or "declare a type variable under `dtypes`",
            )
        if not (members or since):
            members = named
            continue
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
