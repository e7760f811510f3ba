"""Tells one state of opgen from another, so that no cache outlives the code that filled it."""

from __future__ import annotations

import functools
import hashlib
import importlib.util
import marshal
import os
import sys
from collections.abc import Iterator

# The libraries that can change what a spec compiles to.
_LIBRARIES = ("jinja2", "pydantic", "sympy", "yaml")
_NOT_CODE = ("__pycache__", "_specs", "_compiled")
_PACKAGE = os.path.dirname(os.path.abspath(__file__))


def digest(*parts: bytes | str) -> str:
    """A hash of the parts that also tells where one ends and the next begins."""
    hashed = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()[:32]


def fingerprint() -> str:
    """Changes with any of opgen's code and templates, with its libraries and with Python."""
    return digest(code_digest(), environment_digest())


@functools.cache
def code_digest(skipped: frozenset[str] = frozenset()) -> str:
    """Of opgen's files but those in some folders, such as `targets/cpp`. Equal on every machine."""
    parts: list[bytes | str] = []
    for relative, entry in _files(_PACKAGE, "", skipped):
        with open(entry, "rb", buffering=0) as file:
            parts += [relative, file.read()]
    return digest(*parts)


def code_stamp(skipped: frozenset[str]) -> str:
    """Changes whenever `code_digest` does. It reads no file, and holds on this machine only."""
    found = [(relative, entry.stat()) for relative, entry in _files(_PACKAGE, "", skipped)]
    stamps = [(relative, it.st_size, it.st_mtime_ns, it.st_ctime_ns) for relative, it in found]
    return digest(_PACKAGE, marshal.dumps(stamps, 2))


@functools.cache
def environment_digest() -> str:
    parts = [sys.version]
    for name in _LIBRARIES:
        found = importlib.util.find_spec(name)
        if found and found.origin and os.path.isfile(found.origin):
            # Reading the version would import the library; an upgrade rewrites this file.
            status = os.stat(found.origin)
            parts.append(f"{name} {status.st_size} {status.st_mtime_ns}")
    return digest(*parts)


def _files(
    folder: str, prefix: str, skipped: frozenset[str]
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    for name, entry in sorted([(entry.name, entry) for entry in os.scandir(folder)]):
        relative = prefix + name
        if name[0] == "." or name in _NOT_CODE or relative in skipped:
            continue
        if entry.is_file():
            yield relative, entry
        elif entry.is_dir():
            yield from _files(entry.path, f"{relative}/", skipped)
