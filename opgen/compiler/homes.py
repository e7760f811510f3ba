"""The functions and dtype groups in a text's reach: those of the namespace it stands in."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from opgen.compiler.definitions import Definition, read_definitions
from opgen.diagnostics import Diagnostic, Span, SpecError, Text, mistake
from opgen.spec.index import Space
from opgen.spec.model import Namespace

T = TypeVar("T")


class Home(NamedTuple):
    space: Space
    settings: Namespace
    functions: Mapping[str, Definition]
    groups: Mapping[str, Sequence[Text]]


class Homes:
    """As one file sees them. The mistakes of each namespace that it reads go to `mistakes`."""

    def __init__(self, space: Space, settings: Namespace) -> None:
        self.mistakes: list[Diagnostic] = []
        self._homes: dict[Space, Home] = {}
        self._used: dict[Space, list[Home]] = {}
        self.own = self._read(space, settings)
        self.used_by(self.own)
        self.settings = settings

    def _read(self, space: Space, settings: Namespace | SpecError) -> Home:
        if isinstance(settings, SpecError):
            self.mistakes += settings.diagnostics
            settings = Namespace()
        functions, mistakes = read_definitions(settings)
        self.mistakes += mistakes
        groups = {str(name): items for name, items in settings.dtypes.items()}
        self._homes[space] = Home(space, settings, functions, groups)
        return self._homes[space]

    def _of(self, space: Space) -> Home:
        return self._homes.get(space) or self._read(space, space.settings)

    def at(self, span: Span) -> Home:
        file = self.own.space.root.file_of(span)
        return self._of(file.space) if file else self.own

    def used_by(self, home: Home) -> list[Home]:
        if home.space not in self._used:
            used = self._used[home.space] = []
            for name in dict.fromkeys(home.settings.uses):
                try:
                    used.append(self._of(home.space.root.used(name, home.space)))
                except SpecError as error:
                    self.mistakes += error.diagnostics
        return self._used[home.space]

    def in_reach(self, span: Span) -> list[Home]:
        home = self.at(span)
        return [home, *self.used_by(home)]

    def function(self, name: str, span: Span) -> Definition | None:
        namespace, dot, short = name.rpartition(".")
        if not dot:
            return self._find(name, span, lambda home: home.functions)
        homes = (home for home in self.in_reach(span) if home.space.name == namespace)
        return next((home.functions[short] for home in homes if short in home.functions), None)

    def group(self, name: str, span: Span) -> Sequence[Text] | None:
        return self._find(name, span, lambda home: home.groups)

    def _find(self, name: str, span: Span, table: Callable[[Home], Mapping[str, T]]) -> T | None:
        own, *used = self.in_reach(span)
        found = [own] if name in table(own) else [home for home in used if name in table(home)]
        if len(found) > 1:
            first, second = (home.space.name for home in found[:2])
            help = "define it in this namespace"
            if table(own) is own.functions:
                help = f"write `{first}.{name}(...)` or `{second}.{name}(...)`"
            raise mistake(span, f"both `{first}` and `{second}` define `{name}`", help)
        return table(found[0])[name] if found else None
