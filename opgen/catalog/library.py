"""The ops of one spec folder, as its files stood when they were first read."""

from __future__ import annotations

import functools
import os
from pathlib import Path
from typing import TYPE_CHECKING

from opgen import cache
from opgen.build.units import Shared, Unit, has_errors, name_clashes
from opgen.catalog.cache import cached, local_key
from opgen.catalog.definition import Definition
from opgen.diagnostics import Diagnostic, SpecError, in_order
from opgen.fingerprint import digest
from opgen.spec.folder import NamespaceFolder, find_namespaces, shipped_folder
from opgen.spec.source import file_mistake

if TYPE_CHECKING:
    from opgen.ir.rule import Op


class Shelf:
    """The ops of one namespace. Nothing is read before it is asked for."""

    def __init__(self, folder: NamespaceFolder) -> None:
        self._folder = folder
        self._compiled: dict[Unit, list[Op]] = {}

    def __getstate__(self) -> dict[str, object]:
        return {
            "_folder": self._folder,
            "_compiled": {},
            "_shared": self._shared,
            "units": self.units,
        }

    @functools.cached_property
    def _shared(self) -> Shared:
        return Shared(self._folder)

    @functools.cached_property
    def units(self) -> list[Unit]:
        return [Unit(file, self._shared) for file in self._folder.specs]

    @property
    def onnx_domain(self) -> str | None:
        return self._onnx_settings[0]

    @property
    def onnx_opset(self) -> int | None:
        return self._onnx_settings[1]

    @functools.cached_property
    def _onnx_settings(self) -> tuple[str | None, int | None]:
        def read() -> tuple[str | None, int | None]:
            settings = self._shared.settings
            if isinstance(settings, SpecError):
                raise settings
            domain = settings.onnx_domain
            return None if domain is None else str(domain), settings.onnx_opset

        return cached(digest("domain", self._shared.content_key), read)

    @functools.cached_property
    def definitions(self) -> dict[str, Definition]:
        units = self.units
        declared = cached(
            digest("names", *(unit.content_key for unit in units)),
            lambda: [[str(name) for name in unit.declared] for unit in units],
        )
        return {
            name: Definition(
                unit.namespace,
                name,
                str(file.path),
                unit.content_key,
                functools.partial(self._op, unit, name),
            )
            for file, unit, names in zip(self._folder.specs, units, declared, strict=True)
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


def raise_errors(problems: list[Diagnostic]) -> None:
    if errors := [problem for problem in problems if problem.severity == "error"]:
        raise SpecError(*in_order(errors))


def read_library(folder: str | os.PathLike[str] | None) -> dict[str, Shelf]:
    """The shelves by namespace. A user's folder is checked in full; the shipped one is not."""
    if folder is None:
        return {found.name: Shelf(found) for found in find_namespaces(shipped_folder())}
    if os.path.isfile(folder):
        help = f"load the folder that holds it, `{Path(folder).parent}`"
        raise file_mistake(os.fspath(folder), "this is a file, not a spec folder", help)
    problems: list[Diagnostic] = []
    shelves = {found.name: Shelf(found) for found in find_namespaces(folder, problems)}
    if not shelves and not problems:
        help = "`opgen new MyOp` starts one"
        raise file_mistake(os.fspath(folder), "this folder holds no specs", help)
    names = _checked_names([unit for shelf in shelves.values() for unit in shelf.units], problems)
    problems += name_clashes((unit, name) for unit, own in names.items() for name in own)
    raise_errors(problems)
    return shelves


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
