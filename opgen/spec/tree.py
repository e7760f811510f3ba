"""YAML events to nodes: resolves aliases within limits, and rejoins formulas that YAML split."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import yaml

from opgen.diagnostics import Diagnostic, Source, Span, SpecError, Text, did_you_mean, mistake
from opgen.spec.limits import MAX_CHARACTERS, MAX_NESTING, MAX_NODES
from opgen.spec.loader import LOADER, hide_separators
from opgen.spec.nodes import Entries, Items, Node, Scalar, is_null, quoted
from opgen.spec.scalars import located, open_brackets, verbatim
from opgen.spec.source import check_characters

_CORE_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "seq", "map")}
# Text copied from a web page has these, and YAML would take them for part of a key.
_NO_BREAK_INDENT = re.compile(r"^ *\xa0[ \xa0]*(?:-|\w+:)\s", re.MULTILINE)
_STARTS = (yaml.MappingStartEvent, yaml.SequenceStartEvent)
_ENDS = (yaml.MappingEndEvent, yaml.SequenceEndEvent)


class _Anchor(NamedTuple):
    node: Node
    nodes: int
    characters: int
    height: int


def read_documents(source: Source, problems: list[Diagnostic]) -> list[Node]:
    """The documents that are not empty. Faults that reading can get past go to `problems`."""
    check_characters(source)
    if found := _NO_BREAK_INDENT.search(source.text):
        from opgen.spec.syntax import wrong_indent

        raise SpecError(wrong_indent(source, found.start()))
    composer = _Composer(source, source.text, {})
    try:
        return composer.documents()
    except yaml.MarkedYAMLError as error:
        from opgen.spec.syntax import repair  # slow to import, and only a faulty file needs it

        repaired = repair(source, error)
        if repaired.text is None:
            raise SpecError(*repaired.diagnostics) from None
        problems += repaired.diagnostics
        composer = _Composer(source, repaired.text, repaired.masked)
        return composer.documents()
    finally:
        problems += composer.problems


class _Composer:
    def __init__(self, source: Source, text: str, masked: dict[int, int]) -> None:
        self.source = source
        hidden, self.originals = hide_separators(text)
        self.parser: Any = LOADER(hidden)
        self.masked = masked
        self.problems: list[Diagnostic] = []
        self.anchors: dict[str, _Anchor | None] = {}
        self.nodes = 0
        self.characters = 0
        self.deepest = 0

    def documents(self) -> list[Node]:
        documents = []
        while event := self.parser.get_event():
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(0, flow=False)
                if not is_null(node):
                    documents.append(node)
        return documents

    def span(self, first: Any, last: Any = None) -> Span:
        return Span(self.source, first.start_mark.index, (last or first).end_mark.index)

    def node(self, depth: int, flow: bool, listed: bool = False) -> Node:
        event = self.parser.get_event()
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, depth, flow and listed)
        if event.tag is not None and event.tag not in _CORE_TAGS:
            raise mistake(
                self.span(event),
                "YAML reads a leading `!` as a tag, and a spec has no tags",
                "write `not` for a negation, or put the text in quotes",
            )
        if event.anchor is None:
            return self.content(event, depth, flow)
        self.anchors[event.anchor] = None
        nodes, characters, deepest, self.deepest = self.nodes, self.characters, self.deepest, depth
        node = self.content(event, depth, flow)
        self.anchors[event.anchor] = _Anchor(
            node, self.nodes - nodes, self.characters - characters, self.deepest - depth
        )
        self.deepest = max(self.deepest, deepest)
        return node

    def content(self, event: Any, depth: int, flow: bool) -> Node:
        if isinstance(event, yaml.ScalarEvent):
            self.grow(event, 1, len(event.value), depth)
            return self.scalar(event, flow)
        self.grow(event, 1, 0, depth)
        if isinstance(event, yaml.SequenceStartEvent):
            items = []
            while not isinstance(self.parser.peek_event(), yaml.SequenceEndEvent):
                items.append(self.node(depth + 1, bool(event.flow_style), listed=True))
            return Items(items, self.span(event, self.parser.get_event()))
        return self.mapping(event, depth)

    def grow(self, event: Any, nodes: int, characters: int, depth: int) -> None:
        self.nodes += nodes
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > MAX_NESTING:
            excess = f"is nested deeper than the limit of {MAX_NESTING} levels"
        elif self.nodes > MAX_NODES:
            excess = f"holds more than the limit of {MAX_NODES:,} values, counting its aliases"
        elif self.characters > MAX_CHARACTERS:
            excess = f"expands past the limit of {MAX_CHARACTERS:,} characters through its aliases"
        else:
            return
        raise mistake(self.span(event), f"this file {excess}")

    def alias(self, event: Any, depth: int, may_be_pack: bool) -> Node:
        span = self.span(event)
        if event.anchor not in self.anchors:
            if may_be_pack:  # as in `[N, *rest]`
                self.grow(event, 1, 0, depth)
                return Scalar(verbatim(self.source, span.start, span.end), plain=True)
            raise mistake(
                span,
                f"YAML reads `*{event.anchor}` as an alias, and no anchor has that name",
                did_you_mean(event.anchor, self.anchors)
                or f"for a pack of dims, write `(*{event.anchor},)`",
            )
        anchor = self.anchors[event.anchor]
        if anchor is None:
            raise mistake(span, f"the alias `*{event.anchor}` is inside its own anchor")
        self.grow(event, anchor.nodes, anchor.characters, depth + anchor.height)
        return anchor.node

    def scalar(self, event: Any, flow: bool) -> Scalar:
        start, end = event.start_mark.index, event.end_mark.index
        if start in self.masked:
            return Scalar(verbatim(self.source, start, end), plain=False)
        if "\0" in event.value:
            raise mistake(self.span(event), "text cannot hold a NUL, at which C++ would cut it off")
        value = event.value.translate(self.originals) if self.originals else event.value
        text = located(value, event.style, self.source, start, end)
        if flow and not event.style and "(" in text and open_brackets(text) > 0:
            text = self.rejoined(text)
        return Scalar(text, not event.style and event.tag != "tag:yaml.org,2002:str")

    def rejoined(self, first: Text) -> Text:
        """Inside `{}` or `[]`, YAML ends a scalar at each comma of `(N, C)`: take the pieces."""
        unclosed, end, depth = open_brackets(first), first.span.end, 0
        while unclosed > 0 or depth:
            event = self.parser.peek_event()
            if isinstance(event, _ENDS) and not depth:
                raise mistake(first.span, "this `(` is never closed")
            self.parser.get_event()
            depth += isinstance(event, _STARTS) - isinstance(event, _ENDS)
            self.grow(event, 1, 0, depth)
            if event.end_mark.index > event.start_mark.index:
                end = event.end_mark.index
                if isinstance(event, yaml.ScalarEvent) and not event.style:
                    unclosed += open_brackets(event.value)
        # In a mapping the last piece came as a key, so its empty value follows.
        span = self.span(event := self.parser.peek_event())
        if isinstance(event, yaml.ScalarEvent) and span.start == span.end:
            self.parser.get_event()
        return verbatim(self.source, first.span.start, end)

    def mapping(self, start: Any, depth: int) -> Node:
        flow = bool(start.flow_style)
        entries: dict[Text, Node] = {}
        keys: dict[str, Text] = {}
        shared: list[Node] = []
        while not isinstance(self.parser.peek_event(), yaml.MappingEndEvent):
            key = self.node(depth + 1, flow)
            if not isinstance(key, Scalar):
                raise mistake(
                    key.span,
                    "YAML reads this as a key, and a key must be a name",
                    "put text that starts with `{` or `[` in quotes",
                )
            if isinstance(self.parser.peek_event(), yaml.MappingEndEvent):
                raise mistake(key.span, f"{quoted(key.text)} needs a `:` and a value")
            value = self.node(depth + 1, flow)
            if key.text == "<<" and key.plain:
                shared += value.items if isinstance(value, Items) else [value]
            elif key.text in keys:
                first = ((keys[key.text].span, "it first appears here"),)
                message = f"the key {quoted(key.text)} appears twice"
                self.problems.append(Diagnostic(key.span, message, "keep one", related=first))
            else:
                keys[key.text] = key.text
                entries[key.text] = value
        span = self.span(start, self.parser.get_event())
        if len(entries) == 1 and not flow:
            ((name, value),) = entries.items()
            if open_brackets(name) > 0 and isinstance(value, Scalar):  # as in `- s[1: 3] == t`
                whole = verbatim(self.source, name.span.start, value.span.end)
                if value.plain and not open_brackets(whole):
                    return Scalar(whole, plain=True)
        return Entries(_with_shared(entries, shared), span)


def _with_shared(own: dict[Text, Node], shared: list[Node]) -> dict[Text, Node]:
    """Applies YAML's merge key, `<<`."""
    entries: dict[Text, Node] = {}
    for node in shared:
        if not isinstance(node, Entries):
            raise mistake(node.span, "`<<` merges a mapping, or a list of mappings")
        for key, value in node.entries.items():
            entries.setdefault(key, value)
    return entries | own if shared else own
