"""The identifiers of one generated module. The spec's names come first, and the rest give way."""

from __future__ import annotations

import builtins
import functools
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from opgen.naming import python_name
from opgen.targets.layout import WIDTH

if TYPE_CHECKING:
    from opgen.runtime.signature import Signature


def natural_order(name: str) -> list[tuple[str, int]]:
    """`v5` before `v11`, as linters sort names."""
    parts = re.findall(r"[0-9]+|.", name.lower())
    return [("0", int(part)) if part.isdigit() else (part, 0) for part in parts]


@functools.lru_cache(1024)
def import_order(name: str) -> tuple[int, list[tuple[str, int]]]:
    return 0 if name.isupper() else 1 if name[0].isupper() else 2, natural_order(name)


def import_statement(module: str, names: Sequence[str]) -> str:
    """Import statements in isort's order and form."""
    plain = sorted((name for name in names if " as " not in name), key=import_order)
    line = f"from {module} import {', '.join(plain)}"
    if len(line) > WIDTH:
        line = f"from {module} import (\n" + "".join(f"    {name},\n" for name in plain) + ")"
    by_first = {name: f"from {module} import {name}" for name in names if " as " in name}
    by_first |= dict.fromkeys(plain[:1], line)
    order = sorted(by_first, key=lambda first: import_order(first.partition(" ")[0]))
    return "\n".join(by_first[first] for first in order)


class Names:
    def __init__(self, signatures: Iterable[Signature], spec_names: Iterable[str]) -> None:
        parameters = [p for signature in signatures for p in signature.parameters]
        aliases = {p.spelling for p in parameters if p.spelling}
        names = sorted({*spec_names, *(p.name for p in parameters)})
        self._taken = {*names, *aliases}
        self._locals = {n: n for n in names if python_name(n) == n and n not in aliases}
        self._parameters: dict[str, str] = {}
        self._imports: dict[str, str] = {}
        self._at_top: set[str] = set()
        self.annotates_lists = False

    def enter(self, signature: Signature) -> None:
        """From here on, `local` knows the parameters of this version."""
        self._parameters = {p.name: p.keyword for p in signature.parameters}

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
        if name in self._parameters:
            return self._parameters[name]
        if name not in self._locals:
            self._locals[name] = self.fresh(python_name(name))
        return self._locals[name]

    def use(self, name: str) -> str:
        """How the module refers to one of Python's built-ins, or to a name in the runtime."""
        if name not in self._imports:
            self._imports[name] = self.fresh(name)
        return self._imports[name]

    def use_at_top(self, name: str) -> str:
        """`use`, outside all functions, where no name of the spec can hide it."""
        self._at_top.add(name)
        return name

    def imports(self, from_builtins: bool) -> list[str]:
        """What an import statement must list."""
        pairs = {*self._imports.items(), *((name, name) for name in self._at_top)}
        chosen = [
            (import_order(name), alias, name)
            for name, alias in pairs
            if (name in vars(builtins)) == from_builtins and (alias != name or not from_builtins)
        ]
        return [
            name if alias == name else f"{name} as {alias}" for _, alias, name in sorted(chosen)
        ]
