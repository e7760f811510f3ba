"""The ops of spec folders, as their files stood when they were first read."""

from __future__ import annotations

import functools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from opgen import cache
from opgen.build.units import Unit, has_errors, name_clashes
from opgen.catalog.cache import cached, local_key
from opgen.catalog.definition import Definition
from opgen.diagnostics import Diagnostic, SpecError, in_order
from opgen.fingerprint import digest
from opgen.spec.folder import find_namespaces
from opgen.spec.index import Root, Space, shipped_root
from opgen.spec.source import file_mistake

if TYPE_CHECKING:
    from opgen.ir.rule import Op

Folder = str | os.PathLike[str]


class Shelf:
    """The ops of one namespace. Nothing is read before it is asked for."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._compiled: dict[Unit, list[Op]] = {}

    def __getstate__(self) -> dict[str, object]:
        return {"_space": self._space, "_compiled": {}, "units": self.units}

    @property
    def parts(self) -> list[Shelf]:
        """One shelf for each folder that has this namespace."""
        return [self]

    @functools.cached_property
    def units(self) -> list[Unit]:
        return [Unit(file, self._space) for file in self._space.folder.specs]

    @property
    def onnx_domain(self) -> str | None:
        return self._onnx_settings[0]

    @property
    def onnx_opset(self) -> int | None:
        return self._onnx_settings[1]

    def claims(self, op: str) -> bool:
        """Whether the op answers to its name alone, where another namespace has that name too."""
        stated = getattr(self._space.settings, "short_names", None)
        return stated is None or ((op in stated or "*" in stated) and f"!{op}" not in stated)

    @functools.cached_property
    def _onnx_settings(self) -> tuple[str | None, int | None]:
        def read() -> tuple[str | None, int | None]:
            settings = self._space.settings
            if isinstance(settings, SpecError):
                raise settings
            domain = settings.onnx_domain
            return None if domain is None else str(domain), settings.onnx_opset

        return cached(digest("domain", self._space.content_key), read)

    @functools.cached_property
    def definitions(self) -> dict[str, Definition]:
        units = self.units
        declared = cached(
            digest("names", *(unit.file_key for unit in units)),
            lambda: [[str(name) for name in unit.declared] for unit in units],
        )
        return {
            name: Definition(
                unit.namespace,
                name,
                unit.shown,
                functools.partial(getattr, unit, "content_key"),
                functools.partial(self._op, unit, name),
            )
            for unit, names in zip(units, declared, strict=True)
            for name in names
        }

    def _op(self, unit: Unit, name: str) -> Op:
        return next(op for op in self._compile(unit) if op.name == name)

    def _compile(self, unit: Unit) -> list[Op]:
        if unit not in self._compiled:
            problems: list[Diagnostic] = []
            ops = unit.compile(problems)
            raise_errors(problems)
            self._compiled[unit] = ops
        return self._compiled[unit]


class _Joined(Shelf):
    """A namespace that several folders have. An earlier folder's op hides a later one's."""

    def __init__(self, parts: list[Shelf]) -> None:
        super().__init__(parts[0]._space)
        self._parts = parts

    def __getstate__(self) -> dict[str, object]:
        return {"_space": self._space, "_parts": self._parts}

    @property
    def parts(self) -> list[Shelf]:
        return self._parts

    @functools.cached_property
    def units(self) -> list[Unit]:
        return [unit for part in reversed(self._parts) for unit in part.units]

    @functools.cached_property
    def definitions(self) -> dict[str, Definition]:
        return {name: it for part in reversed(self._parts) for name, it in part.definitions.items()}


def raise_errors(problems: list[Diagnostic]) -> None:
    if errors := [problem for problem in problems if problem.severity == "error"]:
        raise SpecError(*in_order(errors))


def read_library(folders: Folder | Sequence[Folder | None] | None) -> dict[str, Shelf]:
    """The shelves by namespace. None stands for the shipped specs, which come last.

    A user's folder is checked in full; the shipped one is not.
    """
    listed = [folders] if folders is None or isinstance(folders, str | os.PathLike) else folders
    problems: list[Diagnostic] = []
    distinct = {os.path.realpath(folder): folder for folder in listed if folder is not None}
    roots = [_root(folder, problems) for folder in distinct.values()]
    for root in roots:
        root.beside = [other for other in roots if other is not root]
    shelves = [Shelf(space) for root in roots for space in root.spaces.values()]
    names = _checked_names([unit for shelf in shelves for unit in shelf.units], problems)
    problems += name_clashes((unit, name) for unit, own in names.items() for name in own)
    raise_errors(problems)
    if None in listed:
        shelves += map(Shelf, shipped_root().spaces.values())
    by_name: dict[str, list[Shelf]] = {}
    for shelf in shelves:
        by_name.setdefault(shelf._space.name, []).append(shelf)
    return {name: _Joined(it) if it[1:] else it[0] for name, it in sorted(by_name.items())}


def _root(folder: Folder, problems: list[Diagnostic]) -> Root:
    if os.path.isfile(folder):
        help = f"load the folder that holds it, `{Path(folder).parent}`"
        raise file_mistake(os.fspath(folder), "this is a file, not a spec folder", help)
    count = len(problems)
    root = Root(find_namespaces(folder, problems))
    if not root.spaces and len(problems) == count:
        help = "`opgen new MyOp` starts one"
        raise file_mistake(os.fspath(folder), "this folder holds no specs", help)
    return root


def _checked_names(units: list[Unit], problems: list[Diagnostic]) -> dict[Unit, list[str]]:
    """The ops of each file. A file is known to compile within the limits before it is used."""
    keys = {unit: local_key(f"checked {unit.content_key}") for unit in units}
    names = {unit: cache.load(key) for unit, key in keys.items()}
    if unchecked := [unit for unit in units if names[unit] is None]:
        from opgen.build.resource_limits import run_limited

        for unit, (own, found) in run_limited(unchecked, _compiled_names).items():
            names[unit] = own
            problems += found
            if not has_errors(found):
                cache.store(keys[unit], own)
    return names


def _compiled_names(unit: Unit) -> list[str | Diagnostic]:
    problems: list[Diagnostic] = []
    names = [str(op.name) for op in unit.compile(problems)]
    return [*names, *problems]
