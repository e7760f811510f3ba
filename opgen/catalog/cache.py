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
from importlib.util import MAGIC_NUMBER
from typing import TypeVar

from opgen.atomic import write_atomically
from opgen.fingerprint import cache_folder, code_digest, digest, environment_digest

_Value = TypeVar("_Value")

# Each state of opgen has a folder of its own, and several may be installed at once.
_MOST_FOLDERS = 8
_MOST_ENTRIES = 8192

# Nothing in these folders of opgen has a say in an entry, and hashing them would take time.
_UNRELATED = frozenset(("check", "cli", "onnx", "query", "runtime/cpp", "testing")) | {
    f"targets/{target}" for target in ("cpp", "mindspore", "tests")
}

# The entries of the shipped specs, which building the package makes ahead of time.
PREBUILT = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "_compiled")


def cached(key: str, compute: Callable[[], _Value]) -> _Value:
    """What `compute` gave for this key, here or in an earlier process. `marshal` must take it."""
    data = _read(os.path.join(PREBUILT, prebuilt_name()), key, trusted=True)
    folder = None if data else user_folder()
    if folder:
        data = _read(folder, key, trusted=False)
    if data:
        value: _Value = marshal.loads(data)
        return value
    value = compute()
    if folder:
        with suppress(OSError):
            data = marshal.dumps(value)  # type: ignore[arg-type]
            _write(os.path.join(folder, key), digest(key, data).encode() + b"\n" + data)
    return value


def prebuilt_name() -> str:
    """Changes with opgen's compiler and runtime, and with Python's bytecode."""
    return digest(code_digest(_UNRELATED), MAGIC_NUMBER)


def user_folder() -> str | None:
    root = cache_folder()
    name = digest(prebuilt_name(), environment_digest())
    return None if root is None else os.path.join(root, "ops", name)


def _read(folder: str, key: str, trusted: bool) -> bytes | None:
    with suppress(OSError), open(os.path.join(folder, key), "rb", buffering=0) as file:
        checksum, _, data = file.read().partition(b"\n")
        if checksum == digest(key, data).encode() and (trusted or _is_ours(file.fileno())):
            return data
    return None


def _is_ours(descriptor: int) -> bool:
    """An entry holds code, so one that another user wrote is not run."""
    return not hasattr(os, "geteuid") or os.fstat(descriptor).st_uid in (os.geteuid(), 0)


def _write(path: str, data: bytes) -> None:
    folder = os.path.dirname(path)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    _prune(folder)
    write_atomically(path, data)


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
