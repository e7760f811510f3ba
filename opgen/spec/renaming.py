"""Gives other names to what a version inherits, in its keys and in every formula."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from opgen.diagnostics import Text, did_you_mean, mistake
from opgen.spec.nodes import Entries, Items, Node, Scalar

# A string, or a name that is no field, function, namespace or keyword argument.
_TOKEN = r""""[^"]*"|'[^']*'|(?<![\w.])([A-Za-z_]\w*)\b(?!\(|=[^=]|\.\w+\s*\()"""
_DECLARING = ("inputs", "attrs", "outputs", "let", "dtypes")
_NOT_FORMULAS = ("doc", "reason", "error", "type", "choices", "kernel", "optional", "variadic")


def renamed(body: Entries, names: Mapping[Text, Text]) -> Entries:
    renaming = _Renaming(names)
    result = renaming.model(body)
    targets: set[str] = set()
    for old, new in names.items():
        if old not in renaming.words:
            message = f"there is no `{old}` to rename in what this op inherits"
            help = did_you_mean(old, renaming.words) or "write `old_name: new_name`"
            raise mistake(old.span, message, help)
        if new in targets or (new in renaming.words and new not in names):
            help = f"choose another name, or rename `{new}` too"
            raise mistake(new.span, f"the inherited rule already has a `{new}`", help)
        targets.add(new)
    return result


class _Renaming:
    def __init__(self, names: Mapping[Text, Text]) -> None:
        self.names: dict[str, Text] = {str(old): new for old, new in names.items()}
        self.words: set[str] = set()

    def model(self, node: Entries, holder: str = "") -> Entries:
        entries: dict[Text, Node] = {}
        kind = getattr(node.get("type"), "text", None)
        for key, value in node.entries.items():
            if isinstance(value, Entries) and key in (*_DECLARING, "sample"):
                value = self.mapping(value, key, has_own_keys=holder == "export")
            elif key not in _NOT_FORMULAS and not (key == "default" and kind in ("str", "strs")):
                value = self.value(value, key)
            entries[key] = value
        return Entries(entries, node.span)

    def mapping(self, node: Entries, key: str, has_own_keys: bool) -> Entries:
        entries: dict[Text, Node] = {}
        for name, value in node.entries.items():
            is_type = key == "attrs" and isinstance(value, Scalar) and not has_own_keys
            value = value if key == "sample" or is_type else self.value(value, key)
            entries[name if has_own_keys else self.formula(name)] = value
        return Entries(entries, node.span)

    def value(self, node: Node, key: str) -> Node:
        if isinstance(node, Entries):
            return self.model(node, key)
        if isinstance(node, Items):
            return Items([self.value(item, key) for item in node.items], node.span)
        return node._replace(text=self.formula(node.text, key == "message"))

    def _names_in(self, text: Text, is_message: bool) -> Iterator[re.Match[str]]:
        for found in re.finditer(r"(\b\w+)" if is_message else _TOKEN, text):
            before = text[: found.start()] if is_message else "{"
            in_formula = before.count("{") > before.count("}") and not before.endswith(".")
            # In prose, only a word such as `auto_pad` is sure to be a name.
            if found[1] and (in_formula or "_" in found[1]):
                yield found

    def formula(self, text: Text, is_message: bool = False) -> Text:
        pieces: list[str] = []
        offsets: list[int] = []
        at = 0
        for found in self._names_in(text, is_message):
            self.words.add(found[1])
            if new := self.names.get(found[1]):
                start, end = found.span()
                pieces += [text[at:start], new]
                own = [text.offsets[start]] * (len(new) - 1) + [text.offsets[end - 1]]
                offsets += [*text.offsets[at:start], *own]
                at = end
        if not pieces:
            return text
        return Text("".join([*pieces, text[at:]]), text.span, [*offsets, *text.offsets[at:]])
