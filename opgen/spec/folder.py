"""Finds the spec files of a folder and their namespaces, without reading any."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from opgen.diagnostics import Diagnostic, SpecError
from opgen.spec.limits import MAX_NAME_LENGTH
from opgen.spec.source import file_mistake

DEFAULT_NAMESPACE = "custom"
SUFFIXES = (".yaml", ".yml")
SETTINGS_STEM = "_namespace"

_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]"
_NAMESPACE = re.compile(rf"[A-Za-z][A-Za-z0-9_]{{0,{MAX_NAME_LENGTH - 1}}}")


class SpecFile(NamedTuple):
    # As the user would write it: the spec folder as given, then `relative`.
    path: Path
    # Relative to the spec folder and with `/`: the same on every machine.
    relative: str


class NamespaceFolder(NamedTuple):
    name: str
    specs: tuple[SpecFile, ...]
    # Its `_namespace.yaml`.
    settings: SpecFile | None
    # The Python files beside its specs, which may hold reference kernels.
    kernels: tuple[SpecFile, ...]


def shipped_folder() -> Path:
    """The catalogue. An editable install has a stale copy, so the checkout's comes first."""
    package = Path(__file__).resolve().parent.parent
    checkout = package.parent
    if (checkout / "pyproject.toml").is_file() and (checkout / "specs").is_dir():
        return checkout / "specs"
    return package / "_specs"


def is_cpp_namespace(name: str) -> bool:
    return re.fullmatch(r"[A-Za-z]\w*(::[A-Za-z]\w*)*", name, re.ASCII) is not None


def is_namespace_name(name: str) -> bool:
    return _NAMESPACE.fullmatch(name) is not None


def find_namespaces(
    folder: str | os.PathLike[str], problems: list[Diagnostic] | None = None, nested: bool = True
) -> list[NamespaceFolder]:
    """The namespaces that hold specs, and their files, all sorted.

    Faults raise `SpecError`, unless there is a list of `problems` to add them to. Without
    `nested`, only the files directly in the folder count.
    """
    root = Path(folder)
    found: list[Diagnostic] = []
    by_name: dict[str, list[SpecFile]] = {}
    for relative in _walk(root, "", frozenset(), found, nested):
        # Generated files name their spec in a comment.
        if not relative.isprintable() and re.search(_UNPRINTABLE, relative):
            message = "this file's name holds a line break or another unprintable character"
            found += file_mistake(
                ascii(str(root / relative))[1:-1], message, "rename it"
            ).diagnostics
            continue
        head, slash, _ = relative.partition("/")
        by_name.setdefault(head if slash else DEFAULT_NAMESPACE, []).append(
            SpecFile(root / relative, relative)
        )
    namespaces = []
    for name, files in sorted(by_name.items()):
        try:
            namespace = _namespace(root, name, files)
        except SpecError as error:
            found += error.diagnostics
        else:
            if namespace.specs:
                namespaces.append(namespace)
    if problems is not None:
        problems += found
    elif found:
        raise SpecError(*found)
    return namespaces


def _namespace(root: Path, name: str, files: list[SpecFile]) -> NamespaceFolder:
    kernels = [file for file in files if file.relative.endswith(".py")]
    documents = [file for file in files if not file.relative.endswith(".py")]
    settings = [file for file in documents if file.path.stem == SETTINGS_STEM]
    specs = [file for file in documents if file.path.stem != SETTINGS_STEM]
    if specs and not is_namespace_name(name):
        better = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")
        raise file_mistake(
            str(root / name),
            f"the folder `{name}` cannot name a namespace",
            f"rename it to `{better}`"
            if is_namespace_name(better)
            else "use ASCII letters, digits and `_`, starting with a letter",
        )
    if len(settings) > 1:
        raise file_mistake(
            str(settings[1].path),
            f"the namespace `{name}` already has its settings in {settings[0].path}",
            "merge the two files",
        )
    return NamespaceFolder(name, tuple(specs), settings[0] if settings else None, tuple(kernels))


def _walk(
    root: Path, prefix: str, above: frozenset[str], problems: list[Diagnostic], nested: bool
) -> Iterator[str]:
    folder = root / prefix
    real = os.path.realpath(folder)
    if real in above:  # a link back to a folder that we are in
        return
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        message = f"cannot read this folder: {error.strerror}"
        problems += file_mistake(str(folder), message).diagnostics
        return
    for entry in entries:
        if entry.name.startswith(".") or entry.name == "__pycache__":
            continue
        if os.path.isdir(entry):
            if nested:
                yield from _walk(root, f"{prefix}{entry.name}/", above | {real}, problems, nested)
        elif entry.name.lower().endswith(SUFFIXES) or entry.name.endswith(".py"):
            yield prefix + entry.name
