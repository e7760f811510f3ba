"""Tells one state of opgen from another, so that no cache outlives the code that filled it."""

from __future__ import annotations

import functools
import hashlib
import importlib.util
import os
import sys
from collections.abc import Iterator

# The libraries that can change what a spec compiles to.
_LIBRARIES = ("jinja2", "pydantic", "sympy", "yaml")
_NOT_CODE = ("__pycache__", "_specs", "_compiled")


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
    for relative, path in _files(os.path.dirname(os.path.abspath(__file__)), "", skipped):
        with open(path, "rb", buffering=0) as file:
            parts += [relative, file.read()]
    return digest(*parts)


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


def _files(folder: str, prefix: str, skipped: frozenset[str]) -> Iterator[tuple[str, str]]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        relative = prefix + entry.name
        if entry.name.startswith(".") or entry.name in _NOT_CODE or relative in skipped:
            continue
        if entry.is_dir():
            yield from _files(entry.path, f"{relative}/", skipped)
        elif entry.is_file():
            yield relative, entry.path
