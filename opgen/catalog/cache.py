"""Keeps compiled ops between processes, so that a query need not import the compiler."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TypeVar

from opgen import cache
from opgen.fingerprint import code_digest, digest, environment_digest

_Value = TypeVar("_Value")

# Nothing in these folders of opgen affects an entry, and hashing them would take time.
_UNRELATED = frozenset(("check", "cli", "onnx", "query", "runtime/cpp", "testing")) | {
    f"targets/{target}" for target in ("cpp", "mindspore", "tests")
}

# The entries of the shipped specs, which building the package makes ahead of time.
PREBUILT = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "_compiled")
is_prebuilding = False


def cached(key: str, compute: Callable[[], _Value]) -> _Value:
    """`key` covers the specs; the state of opgen is added to it here.

    An entry that holds code must also have Python's version in its key.
    """
    value: _Value = cache.load(_portable(key), PREBUILT)
    if value is not None:
        return value
    if not is_prebuilding:
        return cache.cached(local_key(key), compute)
    value = compute()
    cache.store(_portable(key), value, PREBUILT)
    return value


def local_key(key: str) -> str:
    """For the user's cache, whose entries also depend on the installed libraries."""
    return digest(_portable(key), environment_digest())


def _portable(key: str) -> str:
    return digest(key, code_digest(_UNRELATED))
