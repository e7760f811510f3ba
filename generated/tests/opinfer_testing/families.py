# Copied here by opgen, as support for the generated tests. Do not edit.
"""Lets the ops of a family (`op: [A, B]`) share the work that depends only on their rule."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable
from typing import Any, TypeVar

from .model import Op

T = TypeVar("T")

# For each family, the op that stands for it, and the results of the work that has been done.
FAMILIES: dict[Any, tuple[Op, dict[Any, Any]]] = {}


def shared(work: Callable[[Op], T]) -> Callable[[Op], T]:
    """Does `work` once for a family, and as for its first op, whichever of them is tested."""
    alone = functools.lru_cache(maxsize=4)(work)

    @functools.wraps(work)
    def result(op: Op) -> T:
        if op.family is None:
            return alone(op)
        # An op's next version ends its range of opsets, which may so differ within a family.
        opsets = [tuple(attr.choices or ()) for attr in op.attrs if attr.name == "opset"]
        key = op.family, op.signature.since, *opsets
        if key not in FAMILIES:
            FAMILIES[key] = dataclasses.replace(op, name=op.family), {}
        first, results = FAMILIES[key]
        if work not in results:
            results[work] = work(first)
        return results[work]  # type: ignore[no-any-return]

    return result
