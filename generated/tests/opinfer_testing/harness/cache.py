# Copied here by opgen, as support for the generated tests. Do not edit.
"""The one cache on disk: for compiled ops, builds, searches and C++. Standard library only.

A key must name all that went into its value, so that no entry is ever stale. An entry that is
missing, damaged or cannot be written costs only the time to compute it again.
"""

from __future__ import annotations

import hashlib
import marshal
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

_Value = TypeVar("_Value")

MOST_BYTES = 500 * 10**6
_SECONDS_BETWEEN_TRIMS = 3600


def cache_folder() -> str | None:
    """It may not exist, or be writable."""
    if chosen := os.environ.get("OPGEN_CACHE_DIR"):
        return chosen
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(base, "opgen") if os.path.isabs(base) else None


def cached(key: str, compute: Callable[[], _Value]) -> _Value:
    """What `compute` gave for this key, in any process. It is not None, and `marshal` takes it."""
    value: _Value = load(key)
    if value is None:
        value = compute()
        store(key, value)
    return value


def load(key: str, installed: str | None = None) -> Any:
    """None if there is no sound entry. `installed` is a folder of opgen's own to read instead."""
    with suppress(OSError), open(_path(key, installed), "rb", buffering=0) as file:
        checksum, _, data = file.read().partition(b"\n")
        # An entry may hold code, so one that another user wrote is not used.
        owner = os.fstat(file.fileno()).st_uid
        is_trusted = installed or sys.platform == "win32" or owner in (os.geteuid(), 0)
        if is_trusted and checksum == _hash(key, data).encode():
            if not installed:
                with suppress(OSError):
                    os.utime(file.name)
            return marshal.loads(data)
    return None


def store(key: str, value: Any, installed: str | None = None) -> None:
    data = marshal.dumps(value)
    with suppress(OSError):
        path = _path(key, installed)
        folder, partial = os.path.dirname(path), f"{path}.{os.urandom(6).hex()}"
        os.makedirs(folder, mode=0o700, exist_ok=True)
        with open(partial, "xb") as file:
            file.write(_hash(key, data).encode() + b"\n" + data)
        os.replace(partial, path)
        if not installed:
            _trim(folder)


@contextmanager
def locked(key: str) -> Iterator[None]:
    """Makes processes that want the same slow entry wait for the first, where locks work."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                path = _path(key)
                os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
                fcntl.flock(stack.enter_context(open(f"{path}.lock", "ab")), fcntl.LOCK_EX)
        yield


def _path(key: str, installed: str | None = None) -> str:
    if installed:
        return os.path.join(installed, _hash(key))
    if folder := cache_folder():
        return os.path.join(folder, "entries", _hash(key))
    raise FileNotFoundError("there is no folder for the cache")


def _hash(key: str, data: bytes = b"") -> str:
    return hashlib.sha256(key.encode() + b"\0" + data).hexdigest()[:32]


def _trim(folder: str) -> None:
    """Removes what was used longest ago, until the rest fits."""
    stamp = f"{folder}.trimmed"
    if (
        os.path.exists(stamp)
        and 0 <= time.time() - os.path.getmtime(stamp) < _SECONDS_BETWEEN_TRIMS
    ):
        return
    with open(stamp, "ab"):
        os.utime(stamp)
    total = 0
    for entry in sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime):
        total += max(entry.stat().st_size, 4096)  # even an empty file takes room
        if total > MOST_BYTES:
            os.unlink(entry)
