"""Keeps compiled ops between processes, so that a query need not import the compiler."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from typing import TypeVar

from opgen import cache
from opgen.fingerprint import code_digest, code_stamp, digest, environment_digest

_Value = TypeVar("_Value")

# Nothing in these folders of opgen affects an entry, and looking at them would take time.
_UNRELATED = frozenset(
    (
        *("adapters", "check", "cli", "importers", "lsp", "onnx", "prover", "query", "testing"),
        *("runtime/cpp", "targets/cpp", "targets/mindspore", "targets/openvino", "targets/tests"),
    )
)

# The entries of the shipped specs, which building the package makes ahead of time.
PREBUILT = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "_compiled")
is_prebuilding = False
_OF_THE_WHEEL = "the digest of the wheel's code"


def cached(key: str, compute: Callable[[], _Value]) -> _Value:
    """`key` covers the specs; the state of opgen is added to it here.

    An entry that holds code must also have Python's version in its key.
    """
    return _cached(digest(key, _code()), compute)


def local_key(key: str) -> str:
    """For the user's cache, whose entries also depend on the installed libraries."""
    return digest(digest(key, _code()), environment_digest())


def seal() -> None:
    """Says that the prebuilt entries go into a wheel, whose code comes and goes with them."""
    cache.store(_OF_THE_WHEEL, code_digest(_UNRELATED), PREBUILT)


def _cached(key: str, compute: Callable[[], _Value]) -> _Value:
    value: _Value = cache.load(key, PREBUILT)
    if value is not None:
        return value
    if not is_prebuilding:
        return cache.cached(digest(key, environment_digest()), compute)
    value = compute()
    cache.store(key, value, PREBUILT)
    return value


@functools.cache
def _code() -> str:
    # Reading all the code would take longer than most queries do.
    sealed: str | None = cache.load(_OF_THE_WHEEL, PREBUILT)
    return sealed or _cached(code_stamp(_UNRELATED), functools.partial(code_digest, _UNRELATED))
