"""Keeps compiled ops between processes, so that a query need not import the compiler.

A key is a hash of all that went into its value, so no entry is ever stale. An entry that is
missing, damaged or cannot be written costs only the time to compute it again.
"""

from __future__ import annotations

import functools
import marshal
import os
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from opgen.fingerprint import cache_folder, digest, fingerprint

_Value = TypeVar("_Value")

# Each state of opgen has a folder of its own, and several may be installed at once.
_MOST_FOLDERS = 8
_MOST_ENTRIES = 8192


def cached(key: str, compute: Callable[[], _Value]) -> _Value:
    """What `compute` gave for this key, here or in an earlier process. `marshal` must take it."""
    root = cache_folder()
    if root is None:
        return compute()
    path = os.path.join(root, "ops", fingerprint(), key)
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        checksum, _, data = file.read().partition(b"\n")
        if _is_ours(file.fileno()) and checksum == digest(key, data).encode():
            value: _Value = marshal.loads(data)
            return value
    value = compute()
    with suppress(OSError):
        data = marshal.dumps(value)  # type: ignore[arg-type]
        _write(path, digest(key, data).encode() + b"\n" + data)
    return value


def _is_ours(descriptor: int) -> bool:
    """An entry holds code, so one that another user wrote is not run."""
    return not hasattr(os, "geteuid") or os.fstat(descriptor).st_uid in (os.geteuid(), 0)


def _write(path: str, data: bytes) -> None:
    folder = os.path.dirname(path)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    _prune(folder)
    partial = f"{path}.{os.urandom(6).hex()}"
    try:
        with open(partial, "xb") as file:
            file.write(data)
        os.replace(partial, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(partial)


@functools.cache
def _prune(folder: str) -> None:
    import shutil

    with suppress(OSError):
        os.utime(folder)
        for old in _oldest(os.path.dirname(folder), _MOST_FOLDERS):
            shutil.rmtree(old, ignore_errors=True)
        for old in _oldest(folder, _MOST_ENTRIES):
            os.unlink(old)


def _oldest(folder: str, keep: int) -> list[str]:
    paths = [os.path.join(folder, name) for name in os.listdir(folder)]
    return sorted(paths, key=os.path.getmtime)[:-keep] if len(paths) > keep else []
