"""`opgen.load`: the ops of a spec folder, by name."""

from __future__ import annotations

import functools
import operator
import os
from collections.abc import Iterable, Iterator

from opgen.catalog.definition import Definition
from opgen.catalog.library import Folder, read_library
from opgen.query.operator import Operator, UnknownOp
from opgen.runtime.symbolic import is_symint


def load(folder: Folder | None = None, *more: Folder, shipped: bool = False) -> Catalog:
    """The ops of one or more spec folders, or by default the shipped ones. No build is needed.

    Args:
        folder: A spec folder.
        more: Further ones. Their specs may name each other's ops.
        shipped: Adds the shipped ops, but for those that a folder has under the same name.

    Raises:
        SpecError: With every mistake in the folder's specs.
    """
    return Catalog(folder, *more, *[None] * shipped)


class Catalog:
    """Ops by name: `ops.onnx.Conv`, `ops["onnx.Conv"]` or `ops.get("onnx.Conv", version=11)`.

    Iteration gives the full names, sorted.
    """

    def __init__(self, *folders: Folder | None) -> None:
        self._shelves = read_library(folders)
        self._folders = [None if it is None else os.path.abspath(it) for it in folders]

    def __getstate__(self) -> dict[str, object]:
        # A user's specs travel as they were read, since the folder may be gone or have changed.
        kept = ("_folders", "_shelves") if any(self._folders) else ("_folders",)
        return {name: vars(self)[name] for name in kept}

    @functools.cached_property
    def _operators(self) -> dict[tuple[str, int | None], Operator]:
        """An op's first call costs more than the later ones."""
        return {}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        if not any(self._folders):
            self.reload()

    def reload(self) -> None:
        """Reads the specs again. Ops that were taken from here earlier follow the edits.

        If a spec has a mistake, this raises SpecError and the ops stay as they were.
        """
        self._shelves = read_library(self._folders)
        self._operators.clear()
        Operator.forget_functions()

    def get(self, name: str, version: int | None = None) -> Operator:
        """An op as it is at the opset `version`, by default the newest."""
        self._definition(name)
        if is_symint(version):
            raise TypeError(f"a version is an integer, not the symbolic {version}")
        opset = None if version is None else operator.index(version)
        if (name, opset) not in self._operators:
            find = functools.partial(self._definition, name)
            self._operators[name, opset] = Operator(name, find, opset)
        return self._operators[name, opset]

    def __getitem__(self, name: str) -> Operator:
        return self.get(name)

    def __getattr__(self, name: str) -> Namespace:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._shelves:
            ops = [full for full in self if full.partition(".")[2] == name]
            raise UnknownOp(f"there is no namespace {name!r}{_hint(name, self._shelves, ops)}")
        return Namespace(self, name)

    def __iter__(self) -> Iterator[str]:
        for namespace, shelf in self._shelves.items():
            yield from (f"{namespace}.{name}" for name in sorted(shelf.definitions))

    def __len__(self) -> int:
        return sum(len(shelf.definitions) for shelf in self._shelves.values())

    def __contains__(self, name: object) -> bool:
        return self._find(name) is not None

    def __dir__(self) -> list[str]:
        return [*self._shelves, "get", "reload"]

    def _ipython_key_completions_(self) -> list[str]:
        return list(self)

    def __repr__(self) -> str:
        counts = (f"{name} ({len(shelf.definitions)})" for name, shelf in self._shelves.items())
        return f"<ops of {', '.join(counts)}>"

    def _find(self, name: object) -> Definition | None:
        namespace, _, short = str(name).partition(".")
        shelf = self._shelves.get(namespace)
        return shelf.definitions.get(short) if shelf else None

    def _definition(self, name: str) -> Definition:
        found = self._find(name)
        if found is None:
            short = str(name).rpartition(".")[2].lower()
            elsewhere = [full for full in self if full.partition(".")[2].lower() == short]
            raise UnknownOp(f"there is no op {name!r}{_hint(str(name), self, elsewhere)}")
        return found


class Namespace:
    """The ops of one namespace, as attributes. Iteration gives their names."""

    def __init__(self, catalog: Catalog, name: str) -> None:
        self._catalog, self._name = catalog, name

    def __getattr__(self, name: str) -> Operator:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __getitem__(self, name: str) -> Operator:
        return self._catalog[f"{self._name}.{name}"]

    def __iter__(self) -> Iterator[str]:
        shelf = self._catalog._shelves.get(self._name)
        return iter(sorted(shelf.definitions) if shelf else ())

    def __dir__(self) -> list[str]:
        return list(self)

    def __repr__(self) -> str:
        return f"<ops of {self._name}: {', '.join(self)}>"


def _hint(word: str, known: Iterable[str], sure: list[str]) -> str:
    from difflib import get_close_matches

    close = sure or get_close_matches(word, list(known), 1, 0.7)
    return f"; did you mean {' or '.join(close)}?" if close else ""
