# Copied here by opgen, as support for the generated code. Do not edit.
"""The edge of an infer function: it reads the inputs, records conditions and names the op."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple, ParamSpec, TypeVar

from . import symbolic
from .attributes import NeedsLedger
from .errors import FAILURES, ShapeError, abridged
from .inputs import GAP, read_inputs
from .named_call import interrupt, run_with_names
from .results import flat, results
from .signature import Signature
from .symbolic import NO_CONDITIONS, Dim
from .tensor_type import Tensor, scalars_of, to_public
from .unknown import UNKNOWN, Unknown

P = ParamSpec("P")
R = TypeVar("R")
# Takes the inputs and the keywords of a call.
Run = Callable[[tuple[Any, ...], dict[str, Any]], Any]

# What sends a call on to a slower way, which can explain it.
HANDED_ON = (NeedsLedger, TypeError, *FAILURES)


class Exported(NamedTuple):
    """What a back end sees of an op once its shapes are known."""

    #: The attributes. One that is not known yet is None.
    attrs: dict[str, Any]
    #: The names of the inputs that were folded into the attributes.
    drop: tuple[str, ...]


def exported(attrs: dict[str, Any], drop: Any) -> Exported:
    kept = {name: to_public(value) for name, value in attrs.items() if value is not None}
    return Exported(kept, () if type(drop) is Unknown else tuple(n for n in drop if type(n) is str))


def rule_of(
    op: str, signature: Signature, shortcut: Callable[..., Any] | None = None
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Makes a generated body the op's function. The bare body stays at `__wrapped__`.

    With a `shortcut`, that is the function, and it hands on the calls that it cannot finish.
    """

    def decorate(body: Callable[..., Any]) -> Callable[..., Any]:
        takes_lists = any(x.is_list for x in signature.inputs)

        def run(inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
            # Tensors without names skip the ledger, and those with bare names skip its preparation.
            # Anything else takes the long way, and so does a failure.
            rows: list[Any] = []
            for x in inputs:
                if type(x) is not Tensor or takes_lists:
                    break
                if x.ledger_state is not None:
                    if x.ledger_state is not NO_CONDITIONS or x.value_range:
                        break
                    rows += x.dims, x.elements or ()
            else:
                try:
                    if not rows:
                        made = body(*inputs, **attrs)
                        return made if signature.gives_tensors else results(signature, made)
                    if symbolic.one_range_each(rows):
                        with symbolic.Ledger(op, (), interrupt) as ledger:
                            made = body(*inputs, **attrs)
                        return _with_conditions(signature, made, ledger.conditions)
                except HANDED_ON:
                    pass
            return _call_with_ledger(op, signature, body, inputs, attrs)

        def call(*inputs: Any, **attrs: Any) -> Any:
            return run(inputs, attrs)

        function = functools.update_wrapper(shortcut or call, body)
        vars(function).update(op_name=op, signature=signature)
        hand_on_to(run, function, signature)
        return function

    return decorate


def hand_on_to(run: Run, shortcut: Any, signature: Signature) -> None:
    """Gives a shortcut its `hand_on`, which runs the call as the caller wrote it."""
    fixed = len(signature.fixed_inputs)
    left_out = [*(shortcut.__kwdefaults__ or {}).items()]

    def hand_on(inputs: tuple[Any, ...], others: dict[str, Any], /, **attrs: Any) -> Any:
        for keyword, default in left_out:
            if attrs[keyword] is default:
                del attrs[keyword]
        while inputs and inputs[-1] is None and len(inputs) <= fixed:
            inputs = inputs[:-1]
        return run(inputs, attrs | others if others else attrs)

    shortcut.hand_on = hand_on


def _call_with_ledger(
    op: str,
    signature: Signature,
    body: Callable[..., Any],
    given: tuple[Any, ...],
    attrs: dict[str, Any],
) -> Any:
    try:
        inputs = read_inputs(signature, given, attrs)
        signature.check_keywords(attrs)
    except ShapeError as error:
        raise ShapeError(f"{op}: {explain(error)}") from None
    try:
        result, ledger = run_with_names(op, body, inputs, attrs)
    except FAILURES as error:
        raise ShapeError(f"{op}: {explain(error)}{_describe(signature, inputs, attrs)}") from None
    return _with_conditions(signature, result, ledger.conditions)


def _with_conditions(signature: Signature, result: Any, conditions: symbolic.Conditions) -> Any:
    if type(result) is not tuple:
        return result
    outputs = result if signature.gives_tensors else flat(result)
    for y in outputs:
        if conditions is not NO_CONDITIONS or not (y.is_static or _is_plain(y)):
            for output in outputs:
                output.ledger_state = conditions
            break
    return result if signature.gives_tensors else results(signature, result, conditions)


def _is_plain(x: Tensor) -> bool:
    for dim in x.dims if type(x.dims) is tuple else ():
        if type(dim) is Dim:
            return False
    return not any(isinstance(number, symbolic.Symbolic) for number in scalars_of(x))


def explain(error: Exception) -> str:
    """Why a body failed, in the spec's terms."""
    if isinstance(error, ShapeError):
        return abridged(str(error))
    if isinstance(error, ZeroDivisionError):
        return "a formula divides by zero"
    if isinstance(error, IndexError):
        return "a formula reads past the end of a sequence"
    return "a formula has no finite result"


def _describe(signature: Signature, inputs: list[Any], attrs: dict[str, Any]) -> str:
    names = [x.keyword for x in signature.fixed_inputs]
    parts = [f"{name}={_shown(x)}" for name, x in zip(names, inputs, strict=False) if x is not None]
    parts += map(repr, inputs[len(names) :])
    parts += [f"{name}={value!r}" for name, value in attrs.items()]
    text = abridged(", ".join(parts))
    return f"\n  called with {text if len(text) <= 400 else text[:400] + '...'}" if text else ""


def _shown(x: Any) -> str:
    if type(x) is tuple:
        return f"[{', '.join(map(_shown, x))}]"
    return "None" if x is GAP else "..." if x is UNKNOWN else repr(x)
