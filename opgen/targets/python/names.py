"""The identifiers of one generated module. The spec's names come first, and the rest give way."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterable

from opgen.naming import python_name


def natural_order(name: str) -> list[tuple[str, int]]:
    """`v5` before `v11`, as linters sort names."""
    parts = re.findall(r"[0-9]+|.", name.lower())
    return [("0", int(part)) if part.isdigit() else (part, 0) for part in parts]


def import_order(name: str) -> tuple[int, list[tuple[str, int]]]:
    return 0 if name.isupper() else 1 if name[0].isupper() else 2, natural_order(name)


class Names:
    def __init__(self, spec_names: Iterable[str]) -> None:
        names = list(dict.fromkeys(spec_names))
        self._taken = set(names)
        self._locals = {
            name: name if python_name(name) == name else self.fresh(python_name(name))
            for name in names
        }
        self._imports: dict[str, str] = {}

    def fresh(self, name: str) -> str:
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name

    def unused(self, name: str) -> str:
        """A name that no spec name or import has, for use inside one function."""
        while name in self._taken:
            name += "_"
        return name

    def local(self, name: str) -> str:
        if name not in self._locals:
            self._locals[name] = self.fresh(python_name(name))
        return self._locals[name]

    def use(self, name: str) -> str:
        """How the module refers to one of Python's built-ins, or to a name in the runtime."""
        if name not in self._imports:
            self._imports[name] = self.fresh(name)
        return self._imports[name]

    def imports(self, from_builtins: bool) -> list[str]:
        """What an import statement must list."""
        return [
            name if alias == name else f"{name} as {alias}"
            for name in sorted(self._imports, key=import_order)
            if hasattr(builtins, name) == from_builtins
            for alias in [self._imports[name]]
            if alias != name or not from_builtins
        ]
