"""Whole rules drawn at random, with cases, patterns and equalities that teach.

C++ must equal Python on them, and what is said of a call with unknown or named parts must hold for
the call that it was made from. OPGEN_FUZZ_SEED draws other rules.
"""

import json
import os
import random

import pytest

from opgen.diagnostics import SpecError
from opgen.runtime import ShapeError
from tests.targets.cpp.both_targets import needs_compiler, ops_of, python_functions
from tests.targets.cpp.compiled import compile_rules
from tests.targets.cpp.formula_bench import SETTINGS, SIGNATURE, forget, named, random_call
from tests.targets.cpp.random_formulas import random_formula

SEED = int(os.environ.get("OPGEN_FUZZ_SEED", "0"))

_PATTERNS = ["(P, *_)", "(*_, P)", "(A, *more)", "(*more, 2 * P)", "(P + 1,)", "(P, Q)", "(_, B)"]
_EQUALITIES = ["A == {}", "B == {}", "len(rest) == {} % 3", "w.rank == {} % 3", "k == {}"]
_CHECKS = ["x.shape == (A, {}, *rest)", "len(ks) == {} % 4", "len(v.value) == {} % 3"]


def _random_spec(rng, name):
    def formula(kind, depth=1):
        return random_formula(rng, kind, depth)

    def requirements():
        options = [
            rng.choice(_EQUALITIES + _CHECKS).format(formula("int", rng.randint(0, 1))),
            f"{formula('bool')} or {formula('bool')}",
        ]
        return rng.sample(options, rng.choice([0, 0, 1]))

    def case(is_last):
        found = {} if is_last and rng.random() < 0.8 else {"when": formula("bool", 2)}
        found["let"] = {"size": formula("int", 2), "dims": formula("ints")}
        found["require"] = requirements()
        if rng.random() < 0.3:
            found["inputs"] = {"w": {"shape": rng.choice(_PATTERNS)}}
        if rng.random() < 0.3:
            found["outputs"] = {"z": {"shape": f"(size, {formula('int')})", "dtype": "to"}}
        return found

    count = rng.randint(2, 3)
    value = f"({formula('int')} + i for i in range(numel(small)))"
    return {
        "op": name,
        **SIGNATURE,
        "require": requirements(),
        "cases": [case(i == count - 1) for i in range(count)],
        "outputs": {
            "y": "(abs(size), A, B, *(abs(d) for d in dims))",
            "z": {"shape": "(k % 1000, *rest)", "dtype": "w.dtype"},
            "small": {"shape": "(size % 3,)", "dtype": "int64", "value": value},
        },
    }


@pytest.fixture(scope="module")
def ops():
    rng, found = random.Random(SEED), []
    for i in range(64):
        try:
            found += ops_of(json.dumps(_random_spec(rng, f"Drawn{i}")), settings=SETTINGS)
        except SpecError:
            continue
    assert len(found) > 48
    return [(op, python_functions(op)[1]) for op in found]


@pytest.fixture(scope="module")
def calls():
    rng = random.Random(SEED)
    drawn = [random_call(rng, 0.05 * (i % 2)) for i in range(60)]
    return [(inputs, {**attrs, "show": False}) for inputs, attrs in drawn]


def _accepted(ops, calls):
    for op, function in ops:
        for inputs, attrs in calls:
            try:
                outputs = function(*inputs, **attrs)
            except ShapeError:
                continue
            yield op, function, (inputs, attrs), outputs


def _fits(reported, actual):
    if isinstance(reported, tuple) and actual is not None:
        return len(reported) == len(actual) and all(map(_fits, reported, actual))
    return reported is None or reported == actual


def _assert_fits(op, call, bindings, function, expected):
    place = f"{op.span.source.text}\non {call} with {bindings}"
    try:
        outputs = [y.subs(bindings) for y in function(*call[0], **call[1])]
    except ShapeError as error:
        raise AssertionError(f"{place}\nis refused: {error}") from None
    for y, exact in zip(outputs, expected, strict=True):
        # With every part known a value may still be unknown, where its formula fails.
        parts = (y.shape, y.dtype, exact.value and y.value), (exact.shape, exact.dtype, exact.value)
        assert _fits(*parts), f"{place}\ngives {y}, not {exact}"


def test_unknown_and_named_parts_are_sound(ops, calls):
    rng, count = random.Random(SEED), 0
    for op, function, call, expected in _accepted(ops, calls):
        for _ in range(3):
            _assert_fits(op, forget(rng, call), {}, function, expected)
        _assert_fits(op, *named(rng, call), function, expected)
        count += 1
    assert count > 500


@needs_compiler
@pytest.mark.slow
def test_cpp_equals_python(ops, calls):
    rng = random.Random(SEED)
    every = [*calls[:20], *(forget(rng, call, 0.4) for call in calls)]
    with compile_rules(op for op, _ in ops) as rules:
        for op, function in ops:
            for call in every:
                if difference := rules.difference(op.full_name, function, *call):
                    raise AssertionError(f"{op.span.source.text}\n{difference}")
