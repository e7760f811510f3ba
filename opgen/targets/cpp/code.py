"""The pieces of C++ that a function body is made of: expressions, blocks and their locals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from opgen.ir.types import SHAPE, Type
from opgen.targets.cpp.names import Scope
from opgen.targets.layout import (
    SPACE,
    WIDTH,
    Break,
    Doc,
    Group,
    Indented,
    bracketed,
    joined,
    with_commas,
)

_TYPE_NAMES = {"dtype": "Type", "tensor": "Input", "none": "Value", "nothing": "Value"}


class Level(IntEnum):
    """How tightly an expression holds together."""

    CHOICE = 0
    LOGIC = 1
    COMPARISON = 2
    SUM = 3
    PRODUCT = 4
    PREFIX = 5
    ATOM = 6


class Code(NamedTuple):
    doc: Doc
    level: Level = Level.ATOM
    # It has a type of C++'s own, whose operators are not those of formulas.
    native: bool = False

    def within(self, level: Level) -> Doc:
        return self.doc if self.level >= level else ["(", self.doc, ")"]

    def as_value(self, type_: Type) -> Code:
        return Code([f"{type_name(type_)}(", self.doc, ")"]) if self.native else self


def type_name(type_: Type) -> str:
    if type_.item:
        return "Ints" if type_ == SHAPE else f"Seq<{type_name(type_.item)}>"
    return _TYPE_NAMES.get(type_.kind) or type_.kind.capitalize()


def listed(opening: str, items: Iterable[Doc], closing: str) -> Doc:
    """Like `bracketed`, but C++ keeps the closing bracket on the last item's line."""
    if not (docs := list(items)):
        return [opening, closing]

    def parts() -> list[Doc]:
        return [Break(""), Group(joined(docs, ",", SPACE)), closing]

    return [opening, Group.later(parts, with_commas(docs) + closing, 4)]


def call(function: str, *args: Doc) -> Doc:
    return listed(f"{function}(", args, ")")


def braces(items: Iterable[Doc]) -> Doc:
    docs = list(items)
    return ["{", docs[0], "}"] if len(docs) == 1 else listed("{", docs, "}")


def packed(items: Iterable[Doc]) -> list[Doc]:
    """Items with commas between them, as many to a line as fit."""
    return joined([Group([SPACE if i else "", item]) for i, item in enumerate(items)], ",")


def filled(items: Sequence[Doc]) -> Doc:
    """The items of a table, between braces."""
    return bracketed("{", [packed(items)] if items else [], "}")


def body(statements: Iterable[Doc], *, short: bool = False) -> Doc:
    """Statements between braces. A `short` body stays on its line if it fits."""
    lines: list[Doc] = [part for statement in statements for part in (SPACE, statement)]
    if not lines:
        return "{}"
    group = Group(["{", Indented(lines, 2), SPACE, "}"])
    if not short:
        group.flat += " " * WIDTH
    return group


@dataclass
class Local:
    name: str
    type: Type
    read: bool = False
    reassigned: bool = False


@dataclass
class Block:
    """Statements in the making, with the names that they can see."""

    scope: Scope
    # Its own, by the formula's name, which for a parameter starts with a dot.
    locals: dict[str, Local] = field(default_factory=dict)
    statements: list[Doc] = field(default_factory=list)
    _heads: list[tuple[list[Doc], Local, bool]] = field(default_factory=list)
    outer: Block | None = None

    def inner(self) -> Block:
        return Block(self.scope.inner(), outer=self)

    def find(self, key: str) -> Local | None:
        block: Block | None = self
        while block and key not in block.locals:
            block = block.outer
        return block.locals[key] if block else None

    def new(self, key: str, type_: Type) -> Local:
        local = self.locals[key] = Local(self.scope.fresh(key.removeprefix(".")), type_)
        return local

    def declare(self, local: Local, value: Doc, *, is_check: bool = False) -> None:
        """If nothing reads the local, a value that `is_check` stays as a statement of its own."""
        head: list[Doc] = []
        self._heads.append((head, local, is_check))
        self.statements.append([head, value, ";"])

    def finish(self) -> list[Doc]:
        """The statements, now that it is clear which locals are read and which change."""
        for head, local, is_check in self._heads:
            if local.read or not is_check:
                head.append("" if local.read else "[[maybe_unused]] ")
                head.append("" if local.reassigned else "const ")
                head.append(f"{type_name(local.type)} {local.name} = ")
        return self.statements
