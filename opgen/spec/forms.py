"""The forms that a part of a spec can take. A form reads its part, inherits it and describes it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from opgen.diagnostics import Diagnostic, Span, SpecError, Text, closest, did_you_mean, mistake
from opgen.spec.descriptions import DESCRIPTIONS
from opgen.spec.limits import MAX_NAME_LENGTH
from opgen.spec.literals import as_items, expected
from opgen.spec.nodes import Entries, Items, Node, Scalar, is_null, quoted, written
from opgen.spec.reading import Misspelt, Reading
from opgen.spec.scalars import one_line, verbatim

Schema = dict[str, Any]

NAME_PATTERN = "[A-Za-z_][A-Za-z0-9_]*"
_NAME = re.compile(NAME_PATTERN)
# No formula depends on what these keys hold.
_DISPENSABLE = {"doc", "message", "min", "max", "len", "ensure", "reference", "sample", "drop"}
_SCALAR: Schema = {"type": ["string", "number", "boolean"]}


class Form:
    def read(self, node: Node, reading: Reading) -> Any:
        raise NotImplementedError

    def schema(self) -> Schema:
        raise NotImplementedError

    def inherit(self, old: Node, new: Node, reading: Reading) -> Node:
        """What a later version means when it states `new` over `old`."""
        return new


@dataclass
class Leaf(Form):
    convert: Callable[[Node], Any]
    shape: Schema

    def read(self, node: Node, reading: Reading) -> Any:
        try:
            return self.convert(node)
        except Misspelt as error:
            reading.note(*error.diagnostics)
            reading.altered = True
            return error.meant

    def schema(self) -> Schema:
        return self.shape


def word(node: Node) -> Text:
    if not isinstance(node, Scalar) or not node.text.strip():
        raise expected("a name", node)
    return one_line(node.text)


def checked_name(text: Text) -> Text:
    if len(text) > MAX_NAME_LENGTH:
        raise mistake(text.span, f"this name is longer than the limit of {MAX_NAME_LENGTH} letters")
    if not _NAME.fullmatch(text) or not text.strip("_"):
        better = re.sub(r"[^A-Za-z0-9_]+", "_", text).strip("_")
        help = "a name has ASCII letters, digits and `_`, and does not start with a digit"
        if text.isascii() and _NAME.fullmatch(better):
            help += f"; did you mean `{better}`?"
        raise mistake(text.span, f"{quoted(text)} cannot be a name", help)
    return text


def formula(node: Node) -> Text:
    """A formula's text. A YAML list is the sequence of its items."""
    if isinstance(node, Items):
        return _sequence(node)
    if isinstance(node, Entries) or is_null(node) or not node.text.strip():
        help = None
        if isinstance(node, Entries) and "\n" not in written(node).strip():
            help = "if it is one formula, put it in quotes"
        elif isinstance(node, Scalar) and node.text:
            help = "in a pattern, `_` matches any dim; in an export, `None` omits an attribute"
        raise expected("a formula", node, help)
    if node.plain and node.text in ("true", "false"):
        return Text(node.text.capitalize(), node.span)
    return one_line(node.text)


def _sequence(node: Items) -> Text:
    text, offsets = ["("], [node.span.start]
    for item in map(formula, node.items):
        text += [item, ", "]
        offsets += [*item.offsets, item.span.end, item.span.end]
    if node.items:
        cut = 1 if len(node.items) == 1 else 2
        text[-1] = text[-1][:-cut]
        del offsets[-cut:]
    return Text("".join(text) + ")", node.span, [*offsets, node.span.end - 1])


@dataclass
class Prose(Form):
    """Text for people, in which YAML's own uses of `{` and ` #` are likely accidents."""

    is_message: bool = False

    def read(self, node: Node, reading: Reading) -> Any:
        span = node.span
        if isinstance(node, Entries) and self.is_message and re.match(r"\{[^:]*$", written(node)):
            return verbatim(span.source, span.start, span.end)
        if not isinstance(node, Scalar):
            raise expected("text", node, "put text that holds `: ` or starts with `{` in quotes")
        if node.plain and (rest := _COMMENT.match(span.source.text, span.end)):
            certain = self.is_message and not rest[1].isspace()
            if certain or self.is_message or not rest[1].isspace():
                reading.note(_cut_short(node, rest.end(), certain))
        return one_line(node.text) if self.is_message else str(node.text).strip()

    def schema(self) -> Schema:
        return _SCALAR


_COMMENT = re.compile(r" #(.).*")


def _cut_short(node: Scalar, end: int, certain: bool) -> Diagnostic:
    source, start = node.span.source, node.span.end
    whole = (node.text + source.text[start:end]).rstrip().replace("'", "''")
    return Diagnostic(
        Span(source, start + 1, end),
        "YAML reads ` #` as the start of a comment, so the text ends before it",
        f"to keep it, write `'{whole}'`; for a comment, put two spaces before the `#`",
        "error" if certain else "warning",
    )


FORMULA = Leaf(formula, {"type": ["string", "number", "boolean", "array"]})
WORD = Leaf(word, {"type": "string"})
NAME = Leaf(
    lambda node: checked_name(word(node)), {"type": "string", "pattern": f"^{NAME_PATTERN}$"}
)


def deferred(shape: Schema) -> Form:
    """A part that stays a node, since its type depends on another part."""
    return Leaf(lambda node: node, shape)


def _is_ellipsis(node: Node) -> bool:
    return isinstance(node, Scalar) and node.text == "..."


@dataclass
class ListOf(Form):
    """A list, or its only item."""

    item: Form
    # Whether `(a, b)` is a list too, rather than one formula.
    parentheses: bool = False

    def read(self, node: Node, reading: Reading) -> tuple[Any, ...]:
        items = as_items(node) if self.parentheses or isinstance(node, Items) else None
        values = []
        for item in [node] if items is None else items:
            try:
                if _is_ellipsis(item):
                    help = "`...` stands for the items of the same list in the version before"
                    raise mistake(item.span, "there is no list to inherit here", help)
                values.append(self.item.read(item, reading))
            except SpecError as error:
                reading.lose(error)
        return tuple(values)

    def inherit(self, old: Node, new: Node, reading: Reading) -> Node:
        if not isinstance(new, Items):
            return new
        before = old.items if isinstance(old, Items) else [old]
        for at, item in enumerate(new.items):
            if _is_ellipsis(item):  # only the first, or a short file could mean a vast list
                return Items([*new.items[:at], *before, *new.items[at + 1 :]], new.span)
        return new

    def schema(self) -> Schema:
        item = self.item.schema()
        return {"anyOf": [{"type": "array", "items": {"anyOf": [item, {"const": "..."}]}}, item]}


@dataclass
class MapOf(Form):
    """Names that the spec chooses, each with a value."""

    value: Form
    what: str
    named: bool = True
    # Whether a name with nothing after it is an entry with no keys.
    may_be_empty: bool = False

    def read(self, node: Node, reading: Reading) -> dict[Text, Any]:
        if not isinstance(node, Entries):
            raise expected(f"a mapping of {self.what}", node, _mapping_help(node))
        values = {}
        for key, value in node.entries.items():
            try:
                if self.may_be_empty and is_null(value):
                    value = Entries({}, key.span)
                elif isinstance(value, Scalar) and not value.text and value.plain:
                    raise mistake(key.span, f"{quoted(key)} has no value", _colon_help(key))
                values[checked_name(key) if self.named else key] = self.value.read(value, reading)
            except SpecError as error:
                reading.lose(error)
        return values

    def inherit(self, old: Node, new: Node, reading: Reading) -> Node:
        if not (isinstance(old, Entries) and isinstance(new, Entries)):
            return new
        entries = dict(old.entries)
        for key, value in new.entries.items():
            blank = self.may_be_empty and is_null(value) and not written(value)
            if not is_null(value) or (blank and key not in entries):
                before = entries.get(key)
                entries[key] = (
                    value if before is None else self.value.inherit(before, value, reading)
                )
            elif blank:
                help = f"write `{key}: {{}}` to keep it, or `{key}: null` to remove it"
                reading.lose(mistake(key.span, f"{quoted(key)} has no value", help))
            elif entries.pop(key, None) is None:
                message = f"there is no {quoted(key)} to remove from the version before"
                reading.note(Diagnostic(key.span, message, did_you_mean(key, entries)))
        if entries.keys() <= new.entries.keys():
            entries = {key: entries[key] for key in new.entries if key in entries}
        return Entries(entries, new.span)

    def schema(self) -> Schema:
        value = {"anyOf": [self.value.schema(), {"type": "null"}]}
        return {"type": "object", "additionalProperties": value}


def _mapping_help(node: Node) -> str | None:
    if isinstance(node, Items):
        return "write `name: value` lines, with no `-` before them"
    return _colon_help(node.text) if isinstance(node, Scalar) else None


def _colon_help(text: str) -> str | None:
    found = re.match(rf"({NAME_PATTERN})(?::| *=)\s*(\S.*)", text)
    return found and "write " + quoted(f"{found[1]}: {found[2]}")


@dataclass
class Record(Form):
    """Keys that the language fixes: the fields of a model."""

    model: type[BaseModel]
    what: str
    fields: Mapping[str, Form]
    # The key that a bare value stands for.
    bare: str | None = None
    # Settles the values that depend on each other, in place.
    finish: Callable[[dict[str, Any], Entries, Reading], None] | None = None

    def entries(self, node: Node, reading: Reading) -> Entries:
        """The node with its bare form spelled out, and its misspelt keys reported and mended."""
        if not isinstance(node, Entries):
            if self.bare is None:
                raise expected(f"the keys of {self.what}", node, _mapping_help(node))
            return Entries({Text(self.bare, node.span): node}, node.span)
        if node.entries.keys() <= self.fields.keys():
            return node
        entries = {}
        for key, value in node.entries.items():
            if key in self.fields:
                entries[key] = value
                continue
            unused = [name for name in self.fields if name not in node.entries]
            meant, help = closest(key, unused), did_you_mean(key, unused)
            reading.altered = True
            if meant and not is_null(value):
                entries[Text(meant, key.span)] = value
            elif is_null(value) and written(node).startswith("{"):
                help = _colon_help(key) or "inside `{}` a comma ends the value: put it in quotes"
            elif not isinstance(value, Scalar) and "inputs" in self.fields:
                reading.losses += 1  # it may define names that the rest uses
            help = help or "its keys are " + ", ".join(f"`{name}`" for name in self.fields)
            message = f"{self.what} has no key {quoted(key)}"
            reading.note(Diagnostic(key.span, message, help))
        return Entries(entries, node.span)

    def values(self, node: Entries, reading: Reading) -> dict[str, Any]:
        values = {}
        for key, value in node.entries.items():
            if not is_null(value):
                with reading.part(vital=key not in _DISPENSABLE):
                    values[str(key)] = self.fields[key].read(value, reading)
        return values

    def read(self, node: Node, reading: Reading) -> Any:
        entries = self.entries(node, reading)
        return self.made(self.values(entries, reading), entries, reading)

    def made(self, values: dict[str, Any], node: Entries, reading: Reading) -> Any:
        if "span" in self.model.model_fields:
            values["span"] = first_line(node)
        for name in self.required():
            if name not in values:
                if (stated := node.get(name)) and not is_null(stated):
                    raise SpecError  # its own mistake is already reported
                raise mistake(first_line(node), f"{self.what} needs the key `{name}`")
        if self.finish:
            self.finish(values, node, reading)
        return self.model(**values)

    def required(self) -> list[str]:
        fields = self.model.model_fields
        return [name for name in self.fields if name in fields and fields[name].is_required()]

    def inherit(self, old: Node, new: Node, reading: Reading) -> Node:
        if self.bare is None and not (isinstance(old, Entries) and isinstance(new, Entries)):
            return new
        entries = dict(self.entries(old, reading).entries)
        for key, value in self.entries(new, reading).entries.items():
            before = entries.pop(key, None)
            if before is not None and not is_null(before) and not is_null(value):
                value = self.fields[key].inherit(before, value, reading)
            entries[key] = value
        return Entries(entries, new.span)

    def schema(self) -> Schema:
        properties = {
            name: {
                "description": DESCRIPTIONS[self.model.__name__].get(name, ""),
                "anyOf": [form.schema(), {"type": "null"}],
            }
            for name, form in self.fields.items()
        }
        keys = {
            "type": "object",
            "properties": properties,
            # To an editor, `{shape: (N, C)}` has a second key, `C)`, with no value.
            "additionalProperties": {"type": "null"},
        }
        return {"anyOf": [keys, self.fields[self.bare].schema()]} if self.bare else keys


def first_line(node: Node) -> Span:
    source, start, end = node.span.source, node.span.start, node.span.end
    line_end = source.text.find("\n", start, end)
    return node.span if line_end < 0 else Span(source, start, line_end)
