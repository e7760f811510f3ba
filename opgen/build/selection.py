"""Which specs a command is about: the spec folder, and the part of it that the user named."""

from __future__ import annotations

import fnmatch
import functools
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from opgen.diagnostics import did_you_mean
from opgen.errors import UsageError
from opgen.naming import snake_case
from opgen.spec.folder import SETTINGS_STEM, SUFFIXES


@dataclass(frozen=True)
class Selection:
    folder: Path
    # A file or folder inside it, with `/`; empty for all of it.
    part: str = ""
    # Names, globs and namespaces, with `!` before those to leave out; empty for every op.
    patterns: tuple[str, ...] = ()
    # A lone file outside any spec folder, whose neighbours may be anything.
    loose: bool = False
    # Further ops, each as its spec file, its namespace and its name.
    added: frozenset[tuple[str, str, str]] = frozenset()
    # The settings file, if the patterns are from there.
    origin: str = ""

    @property
    def is_narrowed(self) -> bool:
        return bool(self.part or self.patterns)

    def has_file(self, relative: str) -> bool:
        is_named = not self.part or f"{relative}/".startswith(f"{self.part}/")
        return is_named or any(added[0] == relative for added in self.added)

    def has_op(self, namespace: str, op: str) -> bool:
        is_named = not self.patterns or self._is_named(namespace, op)
        return is_named or any(added[1:] == (namespace, op) for added in self.added)

    def check_patterns(self, ops: Iterable[tuple[str, str]]) -> None:
        """Refuses a pattern that matches none of these namespaces and names."""
        known = list(ops)
        spellings = {name for op in known for name in _spellings(*op)}
        for written in self.patterns:
            pattern = written.removeprefix("!")
            if pattern != written and _is_glob(pattern):
                continue  # `!*Draft` is right even while there is no draft
            if pattern.lower() not in spellings and not fnmatch.filter(spellings, pattern.lower()):
                names = {name for space, op in known for name in (space, op, f"{space}.{op}")}
                help = did_you_mean(pattern, names)
                where = f" under `only` in {self.origin}" if self.origin else ""
                raise UsageError(f"no op matches `{pattern}`{where}{f'; {help}' if help else ''}")

    @functools.cached_property
    def _is_named(self) -> Callable[[str, str], bool]:
        wanted = _matcher([p for p in self.patterns if not p.startswith("!")] or ["*"])
        excluded = _matcher([p[1:] for p in self.patterns if p.startswith("!")])
        return functools.cache(
            lambda *op: wanted(_spellings(*op)) and not excluded(_spellings(*op))
        )


def select(path: str, patterns: Sequence[str] = (), known: Path | None = None) -> Selection:
    """`path` is a spec folder, a namespace's folder in one, or one spec file.

    `known` is a spec folder whatever its name, as the settings say so.
    """
    given = Path(path)
    if not os.path.exists(given):
        raise UsageError(f"there is no file or folder `{path}`; `opgen new MyOp` starts a spec")
    is_file = not given.is_dir()
    if is_file and given.suffix.lower() not in SUFFIXES:
        raise UsageError(f"`{path}` is not a spec: its name must end in .yaml or .yml")
    absolute = Path(os.path.abspath(given))
    above = spec_folder_above(absolute, is_file, known)
    folder = above or (absolute.parent if is_file else absolute)
    if is_file and absolute.stem == SETTINGS_STEM:
        absolute = absolute.parent
    part = "" if absolute == folder else absolute.relative_to(folder).as_posix()
    shown = folder if given.is_absolute() else Path(os.path.relpath(folder))
    return Selection(shown, part, tuple(patterns), loose=is_file and above is None)


def spec_folder_above(path: Path, is_file: bool, known: Path | None) -> Path | None:
    """Unless it is `known`, only its name tells a spec folder: `specs`, `my_specs` and the like."""
    if known and path.is_relative_to(os.path.abspath(known)):
        return Path(os.path.abspath(known))
    if is_file:
        return next((p for p in path.parents[:3] if p.name.endswith("specs")), None)
    if path.name.endswith("specs") or not path.parent.name.endswith("specs"):
        return None
    # A folder such as tests/specs/pool may well be a spec folder itself, so this needs a sign.
    here = Path.cwd()
    is_default = path.parent == here / "specs" or here.is_relative_to(path.parent)
    files = [file for file in path.glob("*") if file.suffix in SUFFIXES]
    return path.parent if any(is_default or file.stem == SETTINGS_STEM for file in files) else None


def _is_glob(pattern: str) -> bool:
    return not set(pattern).isdisjoint("*?[")


def _matcher(patterns: Sequence[str]) -> Callable[[Sequence[str]], bool]:
    """Plain names are looked up, as the settings may list hundreds."""
    names = {pattern.lower() for pattern in patterns}
    globs = [name for name in names if _is_glob(name)]
    return lambda spellings: (
        not names.isdisjoint(spellings) or any(fnmatch.filter(spellings, glob) for glob in globs)
    )


@functools.cache
def _spellings(namespace: str, op: str) -> tuple[str, ...]:
    names = (op.lower(), snake_case(op))
    return (namespace.lower(), *names, *(f"{namespace.lower()}.{name}" for name in names))
