"""Simplification, conditions, printing and sympy agree with plain arithmetic on random formulas."""

import math
import random

import pytest

from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError
from opgen.runtime.symbolic import Cond, Dim, Ledger, Symbolic, substitute, symbol
from opgen.runtime.unknown import Unknown
from tests.runtime.symbolic import formulas
from tests.runtime.symbolic.formulas import SEEDS, brute

LOWEST = {"a": 1, "b": 1, "z": 0}
SYMBOLS = {name: symbol(name, low) for name, low in LOWEST.items()}


def points(rng, count=12):
    for _ in range(count):
        yield {name: low + rng.randrange(rng.choice([2, 6, 40])) for name, low in LOWEST.items()}


def some_names(rng):
    return rng.sample(sorted(LOWEST), rng.randint(1, 3))


def symbolic_cases(rng, count):
    """Formulas with their symbolic results. Nearly all must have one."""
    found = 0
    for _ in range(count):
        make = rng.choice([formulas.integer, formulas.integer, formulas.truth])
        formula = make(rng, some_names(rng), rng.randint(1, 4))
        result = brute(formula, SYMBOLS)
        if result is not None and not isinstance(result, Unknown):
            found += 1
            yield formula, result
    assert found > 0.8 * count


def satisfies(conditions, point):
    try:
        symbolic.substitute_conditions(conditions, point)
    except ShapeError:
        return False
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_simplifying_keeps_the_value(seed):
    rng = random.Random(seed)
    for formula, result in symbolic_cases(rng, 400):
        for point in points(rng):
            expected = brute(formula, point)
            if expected is not None:
                assert substitute(result, point) == expected, (result, point)
                if isinstance(result, Dim):
                    assert result.low <= expected <= result.high


@pytest.mark.parametrize("seed", SEEDS)
def test_float_formulas_agree_with_doubles_up_to_the_stated_size(seed):
    rng = random.Random(seed)
    checked = 0
    for _ in range(200):
        size = formulas.real(rng, lambda: formulas.integer(rng, "ab", 0))
        formula = formulas.applied(rng.choice([math.floor, math.ceil, math.trunc, round]), size)
        result = brute(formula, SYMBOLS)
        for _ in range(20 * isinstance(result, Dim)):
            point = {name: 2 ** rng.randint(4, 28) - rng.randrange(15) for name in "ab"}
            assert substitute(result, point) == formula(point), (result, point)
            checked += 1
    assert checked > 1000


@pytest.mark.parametrize("seed", SEEDS)
def test_binding_names_one_at_a_time_keeps_the_value(seed):
    rng = random.Random(seed)
    for formula, result in symbolic_cases(rng, 100):
        for point in points(rng, 3):
            expected = brute(formula, point)
            if expected is not None:
                value = result
                for name in rng.sample(sorted(point), 3):
                    value = substitute(value, {name: point[name]})
                assert isinstance(value, Unknown) or value == expected, (result, point)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_printed_text_is_python_with_the_same_value(seed):
    rng = random.Random(seed)
    functions = {"floor": math.floor, "ceil": math.ceil, "f32": formulas.f32}
    for formula, result in symbolic_cases(rng, 300):
        code = compile(repr(result), "formula", "eval")
        for point in points(rng, 5):
            expected = brute(formula, point)
            if expected is not None:
                assert eval(code, {**functions, **point}) == expected, (result, point)


@pytest.mark.parametrize("seed", SEEDS)
def test_sympy_keeps_the_value(seed):
    rng = random.Random(seed)
    functions = {"floor": math.floor, "ceil": math.ceil, "f32": formulas.f32}
    for formula, result in symbolic_cases(rng, 60):
        if not isinstance(result, Symbolic):
            continue
        expression = symbolic.to_user(result)
        back = symbolic.from_user(expression) if isinstance(result, Dim) else result
        for point in points(rng, 3):
            expected = brute(formula, point)
            if expected is not None:
                assert expression.subs(point) == expected, (expression, point)
                assert substitute(back, point) == expected, (expression, point)
                if isinstance(result, Dim):
                    assert eval(str(expression), {**functions, **point}) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_conditions_admit_exactly_the_valid_points_and_results_hold_there(seed):
    rng = random.Random(seed)
    checked = 0
    for _ in range(80):
        names = some_names(rng)
        steps = [
            (
                formulas.truth(rng, names, 1, floats=False) if rng.random() < 0.3 else None,
                formulas.truth(rng, names, rng.randint(0, 2), floats=False),
            )
            for _ in range(rng.randint(1, 3))
        ]
        formula = formulas.integer(rng, names, 3, floats=False)

        def run(values, steps=steps, formula=formula):
            for when, needed in steps:
                test = True if when is None else when(values)
                if test is False:
                    continue
                try:
                    with symbolic.guard(test):
                        if not symbolic.require(needed(values)):
                            raise ZeroDivisionError
                except ZeroDivisionError:
                    if test is True or not symbolic.require(~test):
                        raise
            return formula(values)

        with Ledger("test") as ledger:
            (result,) = symbolic.shortened((brute(run, SYMBOLS),))
        public = symbolic.public_conditions(ledger.conditions)
        assert all(isinstance(condition.formula, Cond) for condition in public)
        for point in points(rng, 20):
            expected = brute(run, point)
            if result is None:
                assert expected is None, (public, point)
                continue
            assert satisfies(ledger.conditions, point) == (expected is not None), (public, point)
            assert all(c.subs(point) for c in public) == (expected is not None), (public, point)
            if expected is not None and not isinstance(result, Unknown):
                assert substitute(result, point) == expected, (result, public, point)
                checked += 1
    assert checked > 200


@pytest.mark.parametrize("seed", SEEDS)
def test_broadcasting_matches_numpy_rules(seed):
    rng = random.Random(seed)
    for _ in range(40):
        sizes = [formulas.applied(abs, formulas.integer(rng, "abz", 1, False)) for _ in range(3)]
        order = [rng.choice(sizes) for _ in range(5)]
        with Ledger("test") as ledger:
            try:
                result = 1
                for size in order:
                    result = symbolic.broadcast_dims(result, size(SYMBOLS))
            except (ShapeError, ZeroDivisionError):
                result = None
        for point in (
            {"a": a, "b": b, "z": z} for a in (1, 2, 3) for b in (1, 2) for z in range(4)
        ):
            wide = {brute(size, point) for size in order} - {1}
            valid = None not in wide and len(wide) <= 1
            assert (result is not None and satisfies(ledger.conditions, point)) == valid
            if valid:
                assert substitute(result, point) == max(wide, default=1), (result, point)
