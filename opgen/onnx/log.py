"""What a walk saw inside branches, loop bodies and functions, which it may pass through often."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from opgen.onnx.anonymous_dims import AnonymousDims
from opgen.onnx.scope import Scope
from opgen.runtime.logic import select
from opgen.runtime.unknown import UNKNOWN


@dataclass
class Visits:
    # Held so that no other message gets its id.
    body: Any
    scopes: list[Scope] = field(default_factory=list)
    # Why a pass failed, if one did.
    error: str = ""
    # Of a branch: whether its test ever may choose it.
    may_run: bool = False


class Log:
    # The walk's private names.
    anonymous: AnonymousDims

    def __init__(self) -> None:
        self._visits: dict[int, Visits] = {}

    def of(self, body: Any) -> Visits:
        return self._visits.setdefault(id(body), Visits(body))

    def common_type(self, body: Any, name: str) -> tuple[Any, str | None]:
        """After the walk: the dims and the dtype that a tensor has in every pass."""
        seen = {id(x): x for scope in self.of(body).scopes if (x := scope.get(name))}.values()
        if not seen:
            return UNKNOWN, None
        shapes = (
            tuple(map(self.anonymous.public, x.dims)) if type(x.dims) is tuple else UNKNOWN
            for x in seen
        )
        dtype, *others = {x.dtype for x in seen}
        return reduce(lambda a, b: select(UNKNOWN, a, b), shapes), None if others else dtype
