"""The spec folders of an editor's open files, with their unsaved text in place of what is stored.

A folder is indexed once. A keystroke reads only its file and those that the file depends on.
"""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from opgen.build.selection import spec_folder_above
from opgen.build.units import Unit, reported
from opgen.compiler.homes import Homes
from opgen.compiler.records import Record
from opgen.diagnostics import Diagnostic, SpecError, in_order
from opgen.ir.rule import Op
from opgen.settings.project import find_project
from opgen.spec.folder import (
    DEFAULT_NAMESPACE,
    SETTINGS_STEM,
    SUFFIXES,
    NamespaceFolder,
    SpecFile,
    find_namespaces,
    shipped_folder,
)
from opgen.spec.index import Root
from opgen.spec.model import Namespace


@dataclass
class Analysis:
    """What the compiler makes of one open file."""

    unit: Unit
    text: str
    diagnostics: list[Diagnostic] = field(default_factory=list)
    ops: list[Op] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    # From the last text that could be read, if this one cannot. Their spans are out of date.
    earlier: list[Record] = field(default_factory=list)

    @property
    def is_namespace(self) -> bool:
        return Path(self.unit.relative).stem == SETTINGS_STEM

    @property
    def homes(self) -> Homes:
        settings = self.unit.space.settings
        return Homes(self.unit.space, Namespace() if isinstance(settings, SpecError) else settings)

    def records_in(self, document: range) -> list[Record]:
        """The newest version first."""
        placed = ((it, it.spec.document) for it in reversed(self.records))
        return [it for it, own in placed if own and own.span.start in document]


@dataclass
class _Place:
    root: Root
    namespace: str
    file: SpecFile
    # Of the settings and of the folder's layout.
    problems: list[Diagnostic]
    # Only its text tells whether it is a spec.
    is_loose: bool


class Workspace:
    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self._unsaved: dict[str, bytes] = {}
        self._roots: dict[tuple[Path, bool], tuple[Root, list[Diagnostic]]] = {}
        self._places: dict[str, _Place | None] = {}
        self._analyses: dict[str, Analysis] = {}
        self._epoch = 0

    def update(self, texts: Mapping[str, str], epoch: int = 0) -> None:
        """`texts` are all the open files. A new `epoch` says that files have changed on disk."""
        changed = [p for p in {*texts, *self.texts} if texts.get(p) != self.texts.get(p)]
        is_new = any(p not in self.texts and not os.path.exists(p) for p in texts)
        is_gone = any(p not in texts and not os.path.exists(p) for p in self.texts)
        if epoch != self._epoch or is_new or is_gone:
            self._roots, self._places, self._epoch = {}, {}, epoch
        self.texts = dict(texts)
        for path in changed:
            if path in texts:
                self._unsaved[path] = texts[path].encode(errors="replace")
            else:
                del self._unsaved[path]
                self._analyses.pop(path, None)
            for root, _ in self._roots.values():
                root.read_again(path)

    def analysis(self, path: str) -> Analysis | None:
        """None for YAML that is no spec."""
        if path not in self._places:
            self._places[path] = self._find(Path(path))
        place, text = self._places[path], self.texts[path]
        if place is None:
            return None
        space = place.root.spaces[place.namespace]
        file = space.open(place.file)
        if place.is_loose and file is not space.file:
            if not re.search(r"""^["']?op["']? *:""", text, re.MULTILINE):
                return None
        # Not every editor tells when another program changes a file.
        for other in file.dependencies():
            place.root.read_again(other.shown)
        unit, last = Unit(place.file, space), self._analyses.get(path)
        if last and last.unit.space is space and last.unit.content_key == unit.content_key:
            return last
        found = self._analyses[path] = Analysis(unit, text)
        problems = list(place.problems)
        with reported(problems, path):
            unit.content_key  # noqa: B018 (it is kept from its first use, and the files will change)
            if not found.is_namespace:
                found.ops = unit.compile(problems, found.records)
            elif isinstance(space.settings, SpecError):
                raise space.settings
            else:
                problems += found.homes.mistakes
        found.diagnostics = in_order(problems)
        found.earlier = found.records or (last.earlier if last else [])
        return found

    def trial(self, path: str, text: str) -> Analysis | None:
        """The analysis that another text would have."""
        texts, last = self.texts, self._analyses[path]
        self.update(texts | {path: text}, self._epoch)
        try:
            return self.analysis(path)
        finally:
            self.update(texts, self._epoch)
            self._analyses[path] = last

    def _find(self, path: Path) -> _Place | None:
        if path.suffix.lower() not in SUFFIXES:
            return None
        problems: list[Diagnostic] = []
        known = None
        with (
            reported(problems, str(path)),
            contextlib.chdir(next(it for it in path.parents if it.is_dir())),
        ):
            project = find_project()
            known = project.specs.absolute() if project.file else None
        above = spec_folder_above(path, True, known)
        folder = above or path.parent
        relative = path.relative_to(folder).as_posix()
        if any(part.startswith(".") for part in relative.split("/")):
            return None
        if (key := (folder, above is None)) not in self._roots:
            faults: list[Diagnostic] = []
            namespaces = (
                find_namespaces(folder, faults, above is not None) if folder.exists() else []
            )
            is_shipped = os.path.realpath(folder) == str(shipped_folder())
            namespaces = self._with_new_files(namespaces, folder, above is not None)
            self._roots[key] = Root(namespaces, is_shipped, self._unsaved), faults
        root, faults = self._roots[key]
        problems += [it for it in faults if path.is_relative_to(it.span.source.path)]
        file = SpecFile(path, relative)
        return _Place(root, _namespace_of(file), file, problems, above is None)

    def _with_new_files(
        self, namespaces: list[NamespaceFolder], folder: Path, nested: bool
    ) -> list[NamespaceFolder]:
        """Also those that have never been saved."""
        by_name = {namespace.name: namespace for namespace in namespaces}
        for path in map(Path, self.texts):
            is_inside = path.is_relative_to(folder) if nested else path.parent == folder
            if is_inside and path.suffix.lower() in SUFFIXES:
                file = SpecFile(path, path.relative_to(folder).as_posix())
                name = _namespace_of(file)
                found = by_name.get(name, NamespaceFolder(name, (), None, ()))
                if path.stem == SETTINGS_STEM:
                    by_name[name] = found._replace(settings=found.settings or file)
                elif file not in found.specs:
                    by_name[name] = found._replace(specs=(*found.specs, file))
        return list(by_name.values())


def _namespace_of(file: SpecFile) -> str:
    head, slash, _ = file.relative.partition("/")
    return head if slash else DEFAULT_NAMESPACE
