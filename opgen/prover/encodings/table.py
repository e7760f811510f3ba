"""Which function encodes each built-in, and which built-ins have none."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from opgen.ir import builtins
from opgen.ir.builtins import Builtin
from opgen.prover.machine import Machine
from opgen.prover.values import Value

_Function = TypeVar("_Function", bound=Callable[..., Value])

# Each takes the machine, and then the arguments.
ENCODINGS: dict[Builtin, Callable[..., Value]] = {}

NOT_ENCODED = {
    builtins.VALUE_RANGE: "it tells only of tensors whose elements are not known",
    builtins.LEARN: "a core rule does not have it",
    builtins.WITH_LENGTH: "a core rule does not have it",
}


def encodes(*rows: Builtin) -> Callable[[_Function], _Function]:
    """Registers a function that takes any values, unions among them."""

    def register(function: _Function) -> _Function:
        ENCODINGS.update(dict.fromkeys(rows, function))
        return function

    return register


def plain(function: Callable[..., Value]) -> Callable[..., Value]:
    """Lets a function take unions and unknowns as arguments. It sees them only as items."""

    def lifted(m: Machine, *args: Value) -> Value:
        return m.each(partial(function, m), *args)

    return lifted
