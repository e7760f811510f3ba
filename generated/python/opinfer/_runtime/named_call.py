# Copied here by opgen, as support for the generated code. Do not edit.
"""Runs a rule on arguments that may hold names, with one range for each name."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from . import symbolic
from .attributes import NeedsLedger
from .deciding import deciding
from .errors import FAILURES
from .results import flat
from .tensor_type import Tensor, leaves_of, substituted
from .unknown import UNKNOWN


def run_with_names(
    op: str, body: Callable[..., Any], inputs: list[Any], attrs: dict[str, Any]
) -> tuple[Any, symbolic.Ledger]:
    """The rule's result, and the ledger with its conditions."""
    # Most calls have one range for each name, and no name in an attribute.
    if not symbolic.unifier(leaves_of(given := flat(inputs))):
        try:
            with symbolic.Ledger(op, _conditions(given), interrupt) as ledger:
                return body(*inputs, **attrs), ledger
        except NeedsLedger:
            pass
    named, tensor_attrs = _look_at_attributes(op, body, inputs, attrs)
    found = named | leaves_of([*given, *tensor_attrs])
    same = symbolic.unifier(found)

    def unified(value: Any) -> Any:
        if not same or value is None or value is UNKNOWN:
            return value
        if type(value) is tuple:
            return tuple(map(unified, value))
        replace = substituted if isinstance(value, Tensor) else symbolic.substitute
        return replace(value, same)

    tensors = [unified(x) for x in (*inputs, *tensor_attrs)]
    inherited = [*_conditions(flat(tensors)), symbolic.range_conditions(op, named, found)]
    with symbolic.Ledger(op, inherited, unified) as ledger:
        return body(*tensors[: len(inputs)], **attrs), ledger


def _conditions(tensors: tuple[Tensor, ...]) -> list[symbolic.Conditions]:
    return [x.ledger_state for x in tensors if x.ledger_state is not None]


def _hidden(x: Any) -> Any:
    if isinstance(x, Tensor):
        return x if x.is_number and x.ledger_state is None else Tensor(None)
    return None if x is None else UNKNOWN


def interrupt(attribute: Any) -> Any:
    raise NeedsLedger


def _look_at_attributes(
    op: str, body: Callable[..., Any], inputs: list[Any], attrs: dict[str, Any]
) -> tuple[set[symbolic.Atom], list[Tensor]]:
    """The names in the integer attributes, and the tensor attributes that hold names.

    A name is read as any integer. The rule is run on inputs of which nothing is known, so what it
    still requires of the name is what the spec says of the attribute. Each name is returned both
    as it was read and with that least value.
    """
    named: set[symbolic.Atom] = set()
    tensors: list[Tensor] = []

    def note(attribute: Any) -> Any:
        if isinstance(attribute, Tensor):
            tensors.append(attribute)
        else:
            named.update(symbolic.leaves(attribute))
        return attribute

    # The real call reports a failure. What was required before it holds all the same.
    with symbolic.Ledger(op, adopt=note) as ledger, deciding(None), suppress(*FAILURES):
        body(*map(_hidden, inputs), **attrs)
    return named | set(map(ledger.narrowed, named)), tensors
