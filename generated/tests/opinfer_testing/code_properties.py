# Copied here by opgen, as support for the generated tests. Do not edit.
"""What must hold of generated code, whatever its spec says."""

from __future__ import annotations

import functools
import inspect
import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

from .breaking import rule_broken
from .call import Call
from .exploring import explored
from .harness import CppRules, HarnessError, find_compiler
from .kernel import unavailable
from .model import Op
from .report import Report, failure
from .runtime import FAILURES, INT64_MAX, INT_RANGES, UNKNOWN, ShapeError, Tensor, Unknown, flat
from .tracing import tracer_of

CPP_FOLDER = Path(__file__).resolve().parents[2] / "cpp"

# The ops whose C++ this run will test. No other rule is compiled.
tested_ops: set[str] = set()

_OPEN_COUNT = " is not known yet"


def _rewritten(call: Call, rewrite: Callable[[str, Any], Any]) -> Call:
    """The call with each rank, dim, dtype, value, element and open number put through `rewrite`."""

    def tensor(x: Any) -> Any:
        if isinstance(x, list):
            return ... if rewrite("length", x) is None else list(map(tensor, x))
        if x is None or x.is_number:
            return x
        shape = rewrite("rank", x.shape)
        shape = shape and [rewrite("dim", dim) for dim in shape]
        value = rewrite("value", x.value)
        what = "integer" if x.dtype in ("int32", "int64") else "element"
        value = value and [rewrite(what, item) for item in value[:16]] + list(value[16:])
        return Tensor(shape, rewrite("dtype", x.dtype), value)

    attrs = dict(call.attrs)
    for attr in call.op.attrs:
        key = attr.keyword
        if key in attrs and attr.choices is None and attr.kind in ("int", "ints"):
            old = attrs[key]
            new = [rewrite("attr", item) for item in (old if attr.kind == "ints" else [old])]
            # None alone would omit the attribute.
            attrs[key] = tuple(new) if attr.kind == "ints" else old if new[0] is None else new[0]
        elif attr.kind == "number" and type(attrs.get(key)) is int:
            new = [rewrite("attr", attrs[key])]
            attrs[key] = UNKNOWN if new[0] is None else new[0]
    return Call(call.op, list(map(tensor, call.inputs)), attrs)


def _abbreviated(call: Call) -> Call:
    """With a code for each word that has one, and one number for each list that allows it."""
    attrs = dict(call.attrs)
    for attr in call.op.attrs:
        value = attrs.get(attr.keyword, ())
        if attr.codes and value in attr.codes:
            attrs[attr.keyword] = attr.codes[value]
        elif attr.name in call.op.sized and value and len(set(map(repr, value))) == 1:
            attrs[attr.keyword] = value[0]
    return Call(call.op, call.inputs, attrs)


def _is_hit(digit: int, odds: float) -> bool:
    return odds > 0 and digit >= min(9, 10 * (1 - odds))


def _hidden(call: Call, mask: Sequence[int]) -> Iterator[Call]:
    digits = itertools.cycle(mask)
    for share in (0.1, 0.3, 0.6, 1.0):
        kinds = {"dim", "value"} if share == 1 else None

        def hide(kind: str, part: Any, share: float = share, kinds: Any = kinds) -> Any:
            odds = share / 2 if kind in ("length", "rank", "value", "attr") and not kinds else share
            return None if (not kinds or kind in kinds) and _is_hit(next(digits), odds) else part

        yield _rewritten(call, hide)


def _contradiction(partial: dict[str, Any], full: dict[str, Any]) -> bool:
    pairs = [(flat([y]), flat([full.get(name)])) for name, y in partial.items() if y is not ...]
    return partial.keys() != full.keys() or not all(
        len(ours) == len(theirs) and all(map(_admits, ours, theirs)) for ours, theirs in pairs
    )


def _admits(partial: Tensor, full: Tensor) -> bool:
    """Whether all that `partial` claims is true of `full`, as far as that is known itself."""
    if None not in (partial.dtype, full.dtype) and partial.dtype != full.dtype:
        return False
    if type(partial.dims) is tuple and type(full.dims) is tuple:
        if len(partial.dims) != len(full.dims):
            return False
        for (low, high), (least, most) in zip(partial.bounds or (), full.bounds or (), strict=True):
            if (most is not None and low > most) or (high is not None and high < least):
                return False
    if partial.elements is None or full.elements is None:
        return True
    return len(partial.elements) == len(full.elements) and all(
        type(a) is Unknown
        or type(b) is Unknown
        or a == b
        or (a != a and b != b)
        # Without its dtype, a float is not rounded as it would be.
        or (partial.dtype is None and (type(b) is not int or not _holds(full.dtype, a)))
        for a, b in zip(partial.elements, full.elements, strict=True)
    )


def _holds(dtype: str | None, number: Any) -> bool:
    low, high = INT_RANGES.get(dtype or "", (0, -1))
    return type(number) is int and low <= number <= high


def _compare(
    call: Call, partial: Call, finish: Callable[[Tensor], Tensor], after: str = ""
) -> None:
    full = call.outputs()
    try:
        answer = {
            name: y if y is ... else list(map(finish, y)) if type(y) is list else finish(y)
            for name, y in partial.outputs().items()
        }
    except ShapeError as error:
        if _OPEN_COUNT in str(error):
            return
        reason = str(error).partition("\n")[0]
        what = f"the call is valid, but {partial}{after} is refused: {reason}"
        raise failure(call, "refused", what) from None
    except Exception as error:
        raise failure(call, type(error), f"{partial}{after} raises {error!r}") from error
    if _contradiction(answer, full):
        gives, other = flat(full.values()), flat(answer.values())
        raise failure(call, "wrong", f"the call gives {gives}, but {partial}{after} gives {other}")


def assert_shortcut_equals_rule(op: Op) -> None:
    """On valid calls, and on those that break one check, which a shortcut might lack."""
    __tracebackhide__ = True
    report = Report()
    report.judge_all(_assert_same_as_full_rule, explored(op))
    report.close()


def _assert_same_as_full_rule(call: Call) -> None:
    """A call in which all is known takes the shortcut, and the full rule only if that refuses."""
    try:
        short = call.infer()
    except ShapeError:
        return
    try:
        full = flat(inspect.unwrap(call.op.infer)(*call.bare_inputs(), **call.attrs))
    except FAILURES:
        verdict = tracer_of(call.op).run(call.draft)
        what = f"the shortcut gives {short}, but the full rule refuses the call: {verdict.message}"
        line = verdict.check and verdict.check.line
        raise failure(call, rule_broken(verdict), what, line) from None
    if repr(short) != repr(full):
        raise failure(call, "result", f"the shortcut gives {short}, but the full rule gives {full}")


def _assert_tuples_equal_tensors(call: Call) -> None:
    """A shortcut reads a tuple of dims without making a Tensor of it."""
    is_bare = [type(x) is Tensor and x.elements is None for x in call.inputs]
    tuples, tensors = (
        Call(
            call.op,
            [form(x.shape) if bare else x for x, bare in zip(call.inputs, is_bare, strict=True)],
            call.attrs,
        )
        for form in (tuple, Tensor)
    )
    tensors.draft = call.draft
    gives, due = (each.refusal() or each.infer() for each in (tuples, tensors))
    if repr(gives) != repr(due):
        raise failure(tensors, "tuples", f"the call gives {due}, but with tuples {gives}")
    _assert_same_as_full_rule(tensors)


def assert_hiding_is_sound(call: Call, mask: Sequence[int]) -> None:
    for partial in _hidden(call, mask):
        _compare(call, partial, lambda y: y)
    if (short := _abbreviated(call)).attrs != call.attrs:
        gives = short.refusal() or short.infer()
        if repr(gives) != repr(call.infer()):
            raise failure(
                call, "short", f"the call gives {call.infer()}, but {short} gives {gives}"
            )


def assert_symbolic_equals_concrete(call: Call, mask: Sequence[int]) -> None:
    digits = itertools.cycle(mask)
    share, bindings = (1.0, 0.6, 0.3)[next(digits) % 3], dict[str, int]()

    def name(kind: str, part: Any) -> Any:
        odds = {"dim": share, "integer": share / 2, "attr": share / 4}.get(kind, 0)
        if not _is_hit(next(digits), odds) or part is None or part < 1 or len(bindings) >= 8:
            return part
        # Equal numbers share a name only sometimes.
        chosen = f"{'aab'[next(digits) % 3]}{part}"
        bindings[chosen] = part
        return chosen

    named = _rewritten(call, name)
    _compare(call, named, lambda y: y.subs(bindings), f" at {bindings}")


def assert_result_or_shape_error(call: Call, mask: Sequence[int]) -> None:
    for each in (call, *_hidden(call, mask)):
        try:
            outputs = each.infer()
        except ShapeError:
            continue
        except Exception as error:
            what = f"the call raises {error!r}, not a ShapeError"
            raise failure(each, type(error), what) from error
        for y in outputs:
            if not all(
                d is None or (type(d) is int and 0 <= d <= INT64_MAX) for d in y.shape or ()
            ):
                raise failure(each, "dims", f"the call gives {y}, which is no valid tensor")
    _assert_same_as_full_rule(call)
    _assert_tuples_equal_tensors(call)


@functools.cache
def _cpp_rules() -> Any:
    """The compiled rules, why there are none, or the error in compiling them."""
    if find_compiler() is None:
        return "there is no C++ compiler"
    try:
        return CppRules.from_folder(CPP_FOLDER, tested_ops or None)
    except HarnessError as error:
        return error


def assert_cpp_equals_python(call: Call, mask: Sequence[int]) -> None:
    op = call.op
    if not (CPP_FOLDER / "harness").is_dir():
        pytest.skip("the cpp target was not built")
    rules = _cpp_rules()
    if isinstance(rules, str):
        unavailable(rules)
    if isinstance(rules, Exception):
        pytest.fail(str(rules), pytrace=False)
    for each in (call, _abbreviated(call), *_hidden(call, mask)):
        if difference := rules.difference(
            op.name, op.infer, each.inputs, each.attrs, op.signature.since
        ):
            raise failure(each, each.refusal() is None, f"C++ differs from Python: {difference}")
