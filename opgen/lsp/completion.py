"""What may be written at a cursor."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from opgen.compiler.records import Record
from opgen.diagnostics import Source, Span, SpecError
from opgen.ir import builtins
from opgen.lsp import meanings
from opgen.lsp.cursor import Cursor, cursor_at
from opgen.lsp.workspace import Analysis, Workspace
from opgen.runtime.dtypes import BITS, GROUPS
from opgen.spec.declared import declared_ops
from opgen.spec.index import Space
from opgen.spec.keys import Slot
from opgen.spec.model import Example
from opgen.spec.words import Formula, Message, Name, Parent


class Item(NamedTuple):
    label: str
    # As the protocol names it.
    kind: str
    detail: str = ""
    # Markdown.
    doc: str = ""
    # What is written after it.
    suffix: str = ""


def complete(workspace: Workspace, analysis: Analysis, offset: int) -> tuple[Span, list[Item]]:
    """The word to replace, and what may replace it, the nearest first."""
    cursor = cursor_at(analysis.text, offset)
    span = Span(Source(analysis.unit.shown, analysis.text), cursor.start, cursor.end)
    items: dict[str, Item] = {}
    if not cursor.in_comment:
        for item in _Completion(workspace, analysis, cursor, span).items():
            items.setdefault(item.label, item._replace(label=str(item.label)))
    return span, list(items.values())


class _Completion:
    def __init__(
        self, workspace: Workspace, analysis: Analysis, cursor: Cursor, span: Span
    ) -> None:
        self.workspace, self.analysis, self.cursor, self.span = workspace, analysis, cursor, span
        self.spaces = analysis.unit.space.root.spaces_in_reach()
        self.homes = analysis.homes.in_reach(span)

    def items(self) -> Iterator[Item]:
        cursor = self.cursor
        slot = meanings.slot_of(self.analysis, cursor)
        if cursor.at_key and cursor.owner is None:
            if model := slot.single().model:
                colon = "" if cursor.is_key else ": "
                for key, field in model.key_fields().items():
                    yield Item(key, "Property", model.what, field.description or "", colon)
            elif slot.is_mapping:
                yield from self.chosen_keys(slot)
            elif slot.owner is Example and slot.key in ("inputs", "outputs"):
                if cursor.closers.startswith("}"):
                    yield from (
                        Item(it, "Property", suffix=": ") for it in ("shape", "dtype", "value")
                    )
            if cursor.is_key or slot.is_mapping:
                return
        yield from self.values(slot.scalar())

    def chosen_keys(self, slot: Slot) -> Iterator[Item]:
        """Of a mapping whose keys name what is declared elsewhere."""
        if slot.owner is Example or self.cursor.path[0] == "cases":
            for record in self.records() if slot.key in ("inputs", "attrs", "outputs") else ():
                for name, it in getattr(record.spec, slot.key).items():
                    yield Item(name, "Variable", "", it.doc, "" if self.cursor.is_key else ": ")

    def values(self, slot: Slot) -> Iterator[Item]:
        owner = self.cursor.owner
        is_formula = slot.holds(Formula) or slot.holds(Message) or slot.key == "default"
        if owner is not None:
            spaces = [space for space in self.spaces if space.name == owner]
            if spaces and (is_formula or slot.holds(Parent)):
                yield from self.functions(owner) if is_formula else ()
                yield from (item for space in spaces for item in _ops(space))
            elif is_formula and not owner.isdigit():
                yield from (Item(it, "Field", "", doc) for it, doc in meanings.FIELDS.items())
        elif slot.holds(Parent):
            with suppress(SpecError):
                for op in declared_ops(self.span.source):
                    if op.span.start < self.cursor.document.start:
                        yield Item(op, "Class", "an op of this file")
            yield from self.namespaces()
        elif slot.key == "uses":
            yield from self.namespaces()
        elif is_formula:
            yield from self.names()
            yield from self.functions()
            for name, row in builtins.BY_NAME.items():
                yield Item(name, "Function", row.usage, row.doc)
            yield from self.dtypes()
            yield from self.namespaces()
        elif slot.key in ("dtype", "dtypes") or self.cursor.path[-1:] == ("dtype",):
            yield from self.dtypes()
        elif slot.holds(Name):
            yield from self.names()
        else:
            yield from (Item(word, "EnumMember") for word in slot.choices)

    def records(self) -> list[Record]:
        """Of the cursor's document. If it cannot be read, of the nearest text that can."""
        analysis, cursor, text = self.analysis, self.cursor, self.analysis.text
        records = analysis.records_in(cursor.document)
        if analysis.is_namespace or any(record.declared for record in records):
            return records
        start, end = text.rfind("\n", 0, cursor.start) + 1, (text + "\n").find("\n", cursor.end)
        for mended in (
            f"{text[: cursor.start]}_{cursor.closers}{text[end:]}",
            text[:start] + text[end:],
        ):
            trial = self.workspace.trial(analysis.unit.shown, mended)
            found = trial.records_in(cursor_at(mended, start).document) if trial else []
            if any(record.declared for record in found):
                return found
        return records or analysis.earlier[::-1]

    def names(self) -> Iterator[Item]:
        if around := meanings.function_around(self.analysis, self.cursor):
            yield from (Item(name, "Variable", "a parameter") for name in around.params)
        for record in self.records():
            spec = record.spec
            here = [case for case in spec.cases if case.span.start <= self.cursor.start]
            # Another case's names are out of reach, unless every case binds them.
            own = here[-1:] if self.cursor.path[0] == "cases" else []
            hidden = {name for case in spec.cases if case not in own for name in case.let}
            hidden -= {name for case in own for name in case.let}
            hidden = {name for name in hidden if not all(name in it.let for it in spec.cases)}
            loops = [
                it
                for it in record.used
                if it.binding.what == "a loop variable" and it.span.line == self.span.line
            ]
            for it in (*loops, *record.declared):
                # In a pattern, the half-typed word has itself become a dim.
                if it.name not in record.made_up | hidden and it.span != self.span:
                    doc = meanings.named(record, it).text
                    yield Item(it.name, "Variable", meanings.kind_of(it), doc)
            # Those whose own formulas have a mistake, as the one being typed may be.
            for name in (*spec.inputs, *spec.attrs, *spec.let):
                yield Item(name, "Variable")

    def functions(self, namespace: str | None = None) -> Iterator[Item]:
        for home in self.homes:
            for name, it in home.functions.items() if namespace in (None, home.space.name) else ():
                doc = meanings.function(name, it.params, it.body.text, it.head).text
                yield Item(name, "Function", f"{name}({', '.join(it.params)})", doc)

    def dtypes(self) -> Iterator[Item]:
        for record in self.records():
            for name, items in record.spec.dtypes.items():
                yield Item(name, "TypeParameter", ", ".join(items))
        for home in self.homes:
            yield from (Item(name, "Enum", ", ".join(it)) for name, it in home.groups.items())
        yield from (Item(name, "Enum", ", ".join(it)) for name, it in GROUPS.items())
        yield from (Item(name, "EnumMember", "a dtype") for name in BITS)

    def namespaces(self) -> Iterator[Item]:
        return (Item(space.name, "Module", "a namespace") for space in self.spaces)


def _ops(space: Space) -> Iterator[Item]:
    for file in map(space.open, space.folder.specs):
        with suppress(SpecError):
            yield from (Item(op, "Class", file.relative) for op in file.declared)
