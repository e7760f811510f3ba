"""What must hold of generated code, whatever its spec says."""

from __future__ import annotations

import functools
import inspect
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from .call import Call, failure
from .harness import CppRules, HarnessError, find_compiler
from .kernel import unavailable
from .runtime import INT64_MAX, INT_RANGES, ShapeError, Tensor, Unknown
from .shrinking import shrinks

CPP_FOLDER = Path(__file__).resolve().parents[2] / "cpp"

_OPEN_COUNT = "pass output_count"


def _rewritten(call: Call, rewrite: Callable[[str, Any], Any]) -> Call:
    """The call with each rank, dim, dtype, value, element and open number put through `rewrite`."""

    def tensor(x: Tensor) -> Tensor:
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
    return Call(call.op, [x and tensor(x) for x in call.inputs], attrs)


def _hidden(call: Call) -> Iterator[Call]:
    rng = random.Random(repr(call))
    for share in (0.1, 0.3, 0.6, 1.0):
        kinds = {"dim", "value"} if share == 1 else None

        def hide(kind: str, part: Any, share: float = share, kinds: Any = kinds) -> Any:
            odds = share / 2 if kind in ("rank", "value", "attr") and not kinds else share
            return None if (not kinds or kind in kinds) and rng.random() < odds else part

        yield _rewritten(call, hide)


def _contradiction(partial: tuple[Tensor, ...], full: tuple[Tensor, ...]) -> bool:
    return len(partial) != len(full) or not all(map(_admits, partial, full))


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
    full = call.infer()
    try:
        answer = tuple(map(finish, partial.infer()))
    except ShapeError as error:
        if _OPEN_COUNT in str(error):
            return
        reason = str(error).partition("\n")[0]
        raise failure(
            call, f"the call is valid, but {partial}{after} is refused: {reason}"
        ) from None
    except Exception as error:
        raise failure(call, f"{partial}{after} raises {error!r}") from error
    if _contradiction(answer, full):
        raise failure(call, f"the call gives {full}, but {partial}{after} gives {answer}")


@shrinks
def assert_hiding_is_sound(call: Call) -> None:
    # A call in which all is known takes a shortcut, which the general body must agree with.
    general = inspect.unwrap(call.op.infer)(*call.inputs, **call.attrs)
    if repr(general) != repr(call.infer()):
        raise failure(call, f"the call gives {call.infer()}, but the general rule {general}")
    for partial in _hidden(call):
        _compare(call, partial, lambda y: y)


@shrinks
def assert_symbolic_equals_concrete(call: Call) -> None:
    rng = random.Random(repr(call))
    share, bindings = rng.choice((0.3, 0.6, 1.0)), dict[str, int]()

    def name(kind: str, part: Any) -> Any:
        odds = {"dim": share, "integer": share / 2, "attr": share / 4}.get(kind, 0)
        if rng.random() >= odds or part is None or part < 1 or len(bindings) >= 8:
            return part
        # Equal numbers share a name only sometimes.
        chosen = f"{rng.choice('aab')}{part}"
        bindings[chosen] = part
        return chosen

    named = _rewritten(call, name)
    _compare(call, named, lambda y: y.subs(bindings), f" at {bindings}")


@shrinks
def assert_result_or_shape_error(call: Call) -> None:
    for each in (call, *_hidden(call)):
        try:
            outputs = each.infer()
        except ShapeError:
            continue
        except Exception as error:
            raise failure(each, f"the call raises {error!r}, not a ShapeError") from error
        for y in outputs:
            if not all(
                d is None or (type(d) is int and 0 <= d <= INT64_MAX) for d in y.shape or ()
            ):
                raise failure(each, f"the call gives {y}, which is no valid tensor")


@functools.cache
def _cpp_rules() -> Any:
    """The compiled rules, why there are none, or the error in compiling them."""
    if find_compiler() is None:
        return "there is no C++ compiler"
    try:
        return CppRules.from_folder(CPP_FOLDER)
    except HarnessError as error:
        return error


@shrinks
def assert_cpp_equals_python(call: Call) -> None:
    op = call.op
    if not (CPP_FOLDER / "harness").is_dir():
        pytest.skip("the cpp target was not built")
    rules = _cpp_rules()
    if isinstance(rules, str):
        unavailable(rules)
    if isinstance(rules, Exception):
        pytest.fail(str(rules), pytrace=False)
    for each in (call, *_hidden(call)):
        if difference := rules.difference(
            op.name, op.infer, each.inputs, each.attrs, op.signature.since
        ):
            raise failure(each, f"C++ differs from Python: {difference}")
