# Copied here by opgen, as support for the generated code. Do not edit.
"""What an infer function returns if its outputs are not just one tensor after another."""

from __future__ import annotations

import functools
from typing import Any

from . import symbolic
from .deciding import decided
from .errors import ShapeError
from .sequences import each
from .signature import Output, Signature
from .tensor_type import Tensor, tensor
from .unknown import UNKNOWN, Unknown


class Results(tuple[Any, ...]):
    """The outputs that were made, in order: tensors, lists of tensors and plain values."""

    #: Each of them by name, where a plain value is a tensor of rank 0 or 1 that holds it.
    named: dict[str, Any]
    ledger_state: symbolic.Conditions | None

    @property
    def tensors(self) -> tuple[Tensor, ...]:
        """The tensors of `named` in a row, as C++ gives them."""
        return flat(self)

    @property
    def conditions(self) -> tuple[Any, ...]:
        """What the named dims must satisfy for the call to be valid."""
        return () if self.ledger_state is None else symbolic.public_conditions(self.ledger_state)


def results(signature: Signature, made: Any, conditions: Any = None) -> Any:
    """What a caller gets, where the rule's body has returned `made`."""
    if type(made) is not tuple:
        return made
    named, shown = named_outputs(signature, made), list[Any]()
    for output in signature.outputs:
        if output.name in named:
            value = named[output.name]
            shown += value if output.variadic else [_plain(output, value)]
    result = Results(shown)
    result.named, result.ledger_state = named, conditions
    return result


def _plain(output: Output, y: Any) -> Any:
    if output.kind == "tensor":
        return y
    if not output.kind.endswith("s"):
        return y.value[0] if y.value else None
    return y.value or ((None,) * y.dims[0] if type(y.dims[0]) is int else None)


def named_outputs(signature: Signature, result: tuple[Any, ...]) -> dict[str, Any]:
    """Each output that was made: a tensor, a list of them, or `...` for one of unknown length."""
    if isinstance(result, Results):
        return result.named
    named: dict[str, Any] = {}
    for at, output in enumerate(signature.outputs):
        y = result[at:] if output.variadic else result[at] if at < len(result) else None
        if y is not None:
            named[output.name] = list(y) if type(y) is tuple else ... if y is UNKNOWN else y
    return named


def flat(items: Any) -> tuple[Tensor, ...]:
    """The tensors in a call's outputs or inputs, with those of each list in its place."""
    found: list[Tensor] = []
    for item in items.named.values() if isinstance(items, Results) else items:
        if isinstance(item, Tensor):
            found.append(item)
        elif type(item) in (tuple, list):
            found += filter(None, item)
    return tuple(found)


def tensor_list(name: str, shapes: Any, dtypes: Any, values: Any = UNKNOWN) -> Any:
    if type(shapes) is Unknown:
        return UNKNOWN
    return each(functools.partial(tensor, name), shapes, dtypes, values)


def tensors(name: str, shapes: Any, dtypes: Any, values: Any = UNKNOWN) -> tuple[Tensor, ...]:
    """The tensors of a variadic output."""
    if type(shapes) is Unknown:
        raise ShapeError(f"the number of tensors in {name} is not known yet; pass output_count")
    return tensor_list(name, shapes, dtypes, values)  # type: ignore[no-any-return]


class Undecided(ShapeError):
    """A call that may be valid, but of which too little is known to tell its outputs apart."""


def is_made(name: str, test: Any) -> bool:
    if type(test) is not bool and type(test := decided(test)) is not bool:
        raise Undecided(f"whether the output {name} is made is not known yet")
    return test
