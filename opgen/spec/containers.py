"""A spec's lists and mappings: how they are written, and how a later version changes them."""

from __future__ import annotations

from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from opgen.diagnostics import Diagnostic, Text, did_you_mean, mistake
from opgen.spec.literals import as_items
from opgen.spec.nodes import Entries, Items, Node, Scalar, expected, is_null, quoted, written
from opgen.spec.reading import Reading
from opgen.spec.validation import Model, Place, Written, colon_help, mapping_help
from opgen.spec.words import checked_name

T = TypeVar("T")


def _list(node: Node, place: Place, parentheses: bool = False) -> tuple[Any, ...]:
    items = as_items(node) if parentheses or isinstance(node, Items) else None
    values: list[Any] = []
    for item in [node] if items is None else items:
        with place.reading.part(item):
            if _is_ellipsis(item):
                help = "`...` stands for the items of the same list in the version before"
                raise mistake(item.span, "there is no list to inherit here", help)
            values += place.validate([item])
    return tuple(values)


# A list, or its only item.
ListOf = Annotated[tuple[T, ...], Written(_list)]
# The same, where `(a, b)` is a list too rather than one formula.
TupleOf = Annotated[tuple[T, ...], Written(lambda node, place: _list(node, place, True))]


def mapping(what: str, names: bool = True) -> Written:
    """For a dict whose keys the spec chooses. Without `names`, a key may be any text."""

    def read(node: Node, place: Place) -> dict[Text, Any]:
        if not isinstance(node, Entries):
            raise expected(f"a mapping of {what}", node, mapping_help(node))
        values = {}
        for name, value in node.entries.items():
            with place.reading.part(value):
                if is_null(value) and _may_be_empty(get_args(place.type)[1]):
                    value = Entries({}, name.span)
                elif isinstance(value, Scalar) and not value.text and value.plain:
                    raise mistake(name.span, f"{quoted(name)} has no value", colon_help(name))
                values.update(place.validate({name: value}))
                if names:
                    checked_name(name)
        return values

    return Written(read)


def inherited(kind: Any, old: Node | None, new: Node, reading: Reading) -> Node:
    """What a later version means when it states `new` over `old`, in a field of type `kind`."""
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = get_args(kind)[0]
    if old is None:
        return new
    if get_origin(kind) is tuple and isinstance(new, Items):
        before = old.items if isinstance(old, Items) else [old]
        for at, item in enumerate(new.items):
            if _is_ellipsis(item):  # only the first, or a short file could mean a vast list
                return Items([*new.items[:at], *before, *new.items[at + 1 :]], new.span)
    if get_origin(kind) is dict and isinstance(old, Entries) and isinstance(new, Entries):
        return _inherited_mapping(get_args(kind)[1], old, new, reading)
    if _is_model(kind) and (kind.bare or type(old) is type(new) is Entries):
        entries = kind.entries(old, reading).entries
        for name, value in kind.entries(new, reading).entries.items():
            was = entries.pop(name, None)
            if was and not is_null(was) and not is_null(value):
                value = inherited(kind.key_fields()[name].annotation, was, value, reading)
            entries[name] = value
        return Entries(entries, new.span)
    return new


def _inherited_mapping(kind: Any, old: Entries, new: Entries, reading: Reading) -> Entries:
    entries = dict(old.entries)
    for name, value in new.entries.items():
        blank = is_null(value) and not written(value) and _may_be_empty(kind)
        if not is_null(value) or (blank and name not in entries):
            entries[name] = inherited(kind, entries.get(name), value, reading)
        elif blank:
            help = f"write `{name}: {{}}` to keep it, or `{name}: null` to remove it"
            reading.lose(mistake(name.span, f"{quoted(name)} has no value", help))
        elif entries.pop(name, None) is None:
            message = f"there is no {quoted(name)} to remove from the version before"
            reading.note(Diagnostic(name.span, message, did_you_mean(name, entries)))
    if entries.keys() <= new.entries.keys():
        entries = {name: entries[name] for name in new.entries if name in entries}
    return Entries(entries, new.span)


def _is_ellipsis(node: Node) -> bool:
    return isinstance(node, Scalar) and node.text == "..."


def _is_model(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Model)


def _may_be_empty(kind: Any) -> bool:
    """Whether a name with nothing after it is an entry with no keys, as the input `x:` is."""
    return _is_model(kind) and not any(f.is_required() for f in kind.key_fields().values())
