"""A spec file with all else that its ops depend on: the unit that a build compiles or skips."""

from __future__ import annotations

import contextlib
import functools
import os
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.diagnostics import Diagnostic, Source, Span, SpecError, Text
from opgen.errors import UsageError
from opgen.fingerprint import digest, fingerprint
from opgen.naming import module_name
from opgen.spec.folder import SpecFile, find_namespaces, shipped_folder
from opgen.spec.index import File, Root, Space
from opgen.spec.source import file_mistake

if TYPE_CHECKING:
    from opgen.build.selection import Selection
    from opgen.compiler.records import Record
    from opgen.ir.rule import Op
    from opgen.spec.model import Spec


class Unit:
    def __init__(self, file: SpecFile, space: Space) -> None:
        self._file = space.open(file)
        self.space = space
        self.namespace = space.name
        self.relative = file.relative
        self.shown = self._file.shown
        # Of this file alone.
        self.file_key = self._file.key

    @functools.cached_property
    def files(self) -> list[File]:
        """This file, its namespace's, and all that they call, extend or use."""
        return self._file.dependencies()

    @functools.cached_property
    def content_key(self) -> str:
        return digest(self.space.content_key, *(file.key for file in self.files))

    @functools.cached_property
    def key(self) -> str:
        """Changes whenever the generated files could."""
        return digest(fingerprint(), self.content_key)

    @functools.cached_property
    def declared(self) -> list[Text]:
        """The names of its ops; none if the file cannot be parsed."""
        from opgen.spec.declared import declared_ops

        try:
            return declared_ops(self._file.source())
        except SpecError:
            return []

    def source(self) -> Source:
        return self._file.source()

    def versions(self) -> Iterator[tuple[Spec, int, str]]:
        """Each document with each opset at which it starts a version, and each op that it does."""
        from opgen.spec.reader import read_specs
        from opgen.spec.versions import later_opsets

        specs = read_specs(self.source(), self.space)
        for spec in specs:
            for op in spec.op:
                later = [it.since for it in specs if op in it.op and it.since > spec.since]
                for since in (spec.since, *later_opsets(spec, min(later, default=None))):
                    yield spec, since, str(op)

    def place_of(self, op: str) -> Span:
        whole_file = Span(Source(self.shown, ""), 0, 0)
        return next((name.span for name in self.declared if name == op), whole_file)

    def compile(self, problems: list[Diagnostic], records: list[Record] | None = None) -> list[Op]:
        """Its ops, as far as its mistakes allow. Those and the warnings go to `problems`."""
        from opgen.compiler.ops import compile_ops
        from opgen.spec.reader import salvage_specs

        settings = self.space.settings
        with reported(problems, self.shown):
            specs, diagnostics = salvage_specs(self._file.source(), self.space)
            problems += diagnostics
            if isinstance(settings, SpecError):
                problems += settings.diagnostics
            elif specs:
                ops = compile_ops(
                    specs, self.namespace, settings, self.relative, self.space, records
                )
                ops = [replace(op, key=self.content_key) for op in ops]
                problems += [
                    warning for op in ops for rule in op.rules for warning in rule.warnings
                ]
                return ops
        return []


def import_compiler() -> None:
    """Before a fork, so that the workers of one process need not each import it."""
    import opgen.compiler.ops
    import opgen.spec.reader  # noqa: F401


def has_errors(problems: Iterable[Diagnostic]) -> bool:
    return any(problem.severity == "error" for problem in problems)


@contextlib.contextmanager
def reported(problems: list[Diagnostic], shown: str) -> Iterator[None]:
    """Turns a failure on one file into diagnostics, so that the other files still get theirs."""
    try:
        yield
    except SpecError as error:
        problems += error.diagnostics
    except Exception as error:
        if os.environ.get("OPGEN_TRACEBACK") or isinstance(error, MemoryError):
            raise
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
        problems += file_mistake(
            shown,
            f"opgen failed on this file: {type(error).__name__}: {error} ({place})",
            "this is a fault in opgen; set OPGEN_TRACEBACK=1 for the traceback to report",
        ).diagnostics


def find_units(selection: Selection, problems: list[Diagnostic]) -> list[Unit]:
    """The units of the selected files, before any choice by op name."""
    found: list[Diagnostic] = []
    units = []
    root = Root(find_namespaces(selection.folder, found, nested=not selection.loose))
    root.is_shipped = os.path.realpath(selection.folder) == str(shipped_folder())
    for space in root.spaces.values():
        units += [Unit(it, space) for it in space.folder.specs if selection.has_file(it.relative)]
    if not units or not selection.part:
        problems += found
    if not units and not found:
        where = selection.folder / selection.part
        raise UsageError(f"there are no specs in `{where}`; `opgen new MyOp` starts one")
    return units


def chosen_units(
    selection: Selection,
    names: Mapping[Unit, Sequence[str]],
    others: Iterable[tuple[str, str]] = (),
) -> list[Unit]:
    """The units with an op that `--only` asks for. A pattern may also match one of `others`."""
    # Of a file that cannot be parsed, only its own name hints at its op.
    guessed = {
        unit: ops or [Path(unit.relative).stem.title().replace("_", "")]
        for unit, ops in names.items()
    }
    known = [(unit.namespace, op) for unit, ops in guessed.items() for op in ops]
    try:
        selection.check_patterns([*known, *others])
    except UsageError:
        if all(names.values()):
            raise
        return [unit for unit, ops in names.items() if not ops]
    return [
        unit
        for unit, ops in guessed.items()
        if any(selection.has_op(unit.namespace, op) for op in ops)
    ]


def name_clashes(ops: Iterable[tuple[Unit, str]]) -> Iterator[Diagnostic]:
    """Ops that would share a file, on a file system that ignores case too."""
    first: dict[tuple[str, str], tuple[Unit, str]] = {}
    spellings: dict[str, str] = {}
    for unit, name in ops:
        namespace = spellings.setdefault(unit.namespace.lower(), unit.namespace)
        other, other_name = first.setdefault((namespace, module_name(name)), (unit, name))
        if namespace != unit.namespace:
            message = f"the namespaces `{namespace}` and `{unit.namespace}` differ only in case"
            yield Diagnostic(unit.place_of(name), message, "rename one of the folders")
        elif (other, other_name) != (unit, name):
            if name == other_name:
                message = f"the op `{namespace}.{name}` is defined in two files"
                help = "the versions of an op are documents of one file, separated by `---`"
            else:
                message = f"`{other_name}` and `{name}` would share the file name "
                message, help = f"{message}`{module_name(name)}`", "rename one of them"
            related = ((other.place_of(other_name), "the other is here"),)
            yield Diagnostic(unit.place_of(name), message, help, related=related)
