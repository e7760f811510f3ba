"""Finds the shipped ops of an ONNX domain without listing their folder.

A table says which files each op was compiled from. Only those are read, to see that they are as
they were. Whatever the table cannot vouch for is looked up in the folder.
"""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from opgen.catalog.cache import cached
from opgen.catalog.definition import Definition
from opgen.catalog.library import Shelf, read_library
from opgen.fingerprint import digest
from opgen.spec.folder import shipped_folder

if TYPE_CHECKING:
    from opgen.ir.rule import Op

# An op's content key, and the files that it was compiled from, its own first.
_Row = tuple[str, tuple[str, ...]]


class _Domain(NamedTuple):
    namespace: str
    opset: int | None
    settings_file: str
    ops: dict[str, _Row]
    digests: dict[str, str]


class ShippedOps:
    def __init__(self) -> None:
        self._folder = os.fspath(shipped_folder())
        self._digests: dict[str, str | None] = {}
        self._found: dict[tuple[str, str], Definition | None] = {}

    def find(self, domain: str, op: str) -> Definition | None:
        if (domain, op) not in self._found:
            self._found[domain, op] = self._listed(domain, op) or self._looked_up(domain, op)
        return self._found[domain, op]

    def newest_opset(self, domain: str) -> int | None:
        """The last opset that the domain's specs know, if they say."""
        listed = self._table.get(domain)
        if listed is None or self._are_unchanged(listed, [listed.settings_file]):
            return listed and listed.opset
        return next((shelf.onnx_opset for shelf in self._shelves_of(domain)), None)

    def _listed(self, domain: str, op: str) -> Definition | None:
        listed = self._table.get(domain)
        if listed is None or op not in listed.ops:
            return None
        key, files = listed.ops[op]
        if not self._are_unchanged(listed, files):
            return None
        path, compile = os.path.join(self._folder, files[0]), self._compile
        return Definition(
            listed.namespace, op, path, lambda: key, lambda: compile(listed.namespace, op)
        )

    def _looked_up(self, domain: str, op: str) -> Definition | None:
        return next(filter(None, (it.definitions.get(op) for it in self._shelves_of(domain))), None)

    def _compile(self, namespace: str, op: str) -> Op:
        return self._shelves[namespace].definitions[op].op

    def _are_unchanged(self, listed: _Domain, files: Iterable[str]) -> bool:
        return all(self._digest(file) == listed.digests[file] for file in files)

    def _digest(self, file: str) -> str | None:
        if file not in self._digests:
            self._digests[file] = None
            with suppress(OSError), open(f"{self._folder}/{file}", "rb", buffering=0) as opened:
                self._digests[file] = digest(opened.read())
        return self._digests[file]

    @functools.cached_property
    def _shelves(self) -> dict[str, Shelf]:
        return read_library(None)

    def _shelves_of(self, domain: str) -> list[Shelf]:
        return [shelf for shelf in self._shelves.values() if shelf.onnx_domain == domain]

    @functools.cached_property
    def _table(self) -> dict[str, _Domain]:
        rows = cached("the shipped ops by domain", self._tabulate)
        return {domain: _Domain(*row) for domain, row in rows.items()}

    def _tabulate(self) -> dict[str, tuple]:  # type: ignore[type-arg]
        table = {}
        for name, shelf in reversed(self._shelves.items()):
            if shelf.onnx_domain is None:
                continue
            units = {unit.shown: unit for unit in shelf.units}
            ops, digests = {}, dict[str, str]()
            for op, definition in shelf.definitions.items():
                unit = units[definition.path]
                ops[op] = unit.content_key, tuple(file.relative for file in unit.files)
                digests |= {file.relative: digest(file.data) for file in unit.files}
            settings = shelf.units[0].space.folder.settings
            assert settings
            table[shelf.onnx_domain] = name, shelf.onnx_opset, settings.relative, ops, digests
        return table
