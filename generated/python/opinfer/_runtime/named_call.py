# Copied here by opgen, as support for the generated code. Do not edit.
"""Runs a rule on arguments that may hold names, with one range for each name."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from . import symbolic
from .attributes import NeedsLedger
from .errors import FAILURES
from .symbolic import nodes
from .symbolic.conditions import Quiet, from_records
from .symbolic.polynomial import of_atom
from .symbolic.unification import one_per_name
from .tensor_type import Tensor, leaves_of, substituted


def run_with_names(
    op: str, body: Callable[..., Any], inputs: list[Any], attrs: dict[str, Any]
) -> tuple[Any, symbolic.Ledger]:
    """The rule's result, and the ledger with its conditions."""
    named: set[nodes.Atom] = set()
    tensor_attrs: list[Tensor] = []

    def run(has_looked: bool) -> tuple[Any, symbolic.Ledger]:
        found = named | leaves_of([*inputs, *tensor_attrs])
        same = symbolic.unifier(found)

        def unified(value: Any) -> Any:
            if not same or value is None:
                return value
            replace = substituted if isinstance(value, Tensor) else symbolic.substitute
            return replace(value, same)

        tensors = [unified(x) for x in (*inputs, *tensor_attrs)]
        states = [x.ledger_state for x in tensors if x is not None and x.ledger_state is not None]
        if named:
            states.append(_ranges(op, named, found))
        with symbolic.Ledger(op, states, unified if has_looked else _interrupt) as ledger:
            return body(*tensors[: len(inputs)], **attrs), ledger

    # Most calls have no name in an attribute, and need not pay for a look at them.
    with suppress(NeedsLedger):
        return run(has_looked=False)
    named, tensor_attrs = _look_at_attributes(op, body, inputs, attrs)
    return run(has_looked=True)


def _interrupt(attribute: Any) -> Any:
    raise NeedsLedger


def _look_at_attributes(
    op: str, body: Callable[..., Any], inputs: list[Any], attrs: dict[str, Any]
) -> tuple[set[nodes.Atom], list[Tensor]]:
    """The names in the integer attributes, and the tensor attributes that hold names.

    A name is read as any integer. The rule is run on inputs of which nothing is known, so what it
    still requires of the name is what the spec says of the attribute. Each name is returned both
    as it was read and with that least value.
    """
    named: set[nodes.Atom] = set()
    tensors: list[Tensor] = []

    def note(attribute: Any) -> Any:
        if isinstance(attribute, Tensor):
            tensors.append(attribute)
        else:
            named.update(symbolic.leaves(attribute))
        return attribute

    # The real call reports a failure. What was required before it holds all the same.
    with symbolic.Ledger(op, adopt=note) as ledger, suppress(*FAILURES):
        body(*(None if x is None else Tensor(None) for x in inputs), **attrs)
    for leaf in list(named):
        least = ledger.facts.rough(of_atom(leaf))[0]
        if leaf.low < 0 <= least and leaf.high == nodes.INT64_MAX:
            named.add(nodes.atom(nodes.NAME, leaf.args, min(least, 1), leaf.high))
    return named, tensors


def _ranges(op: str, named: set[nodes.Atom], found: set[nodes.Atom]) -> symbolic.Conditions:
    """Keeps each attribute's name and range with a result whose shape does not depend on it."""
    merged = one_per_name(found)
    leaves = [merged[name] for name in sorted({leaf.args[0] for leaf in named})]
    return from_records((nodes.cond(nodes.GE, (of_atom(x), x.low)), Quiet(op)) for x in leaves)
