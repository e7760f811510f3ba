"""Python's own arithmetic, generated Python, generated C++ and symbolic results all agree.

OPGEN_FUZZ_SEED draws other formulas.
"""

import os
import random

import pytest

from opgen.diagnostics import SpecError
from opgen.runtime import ShapeError
from tests.targets.cpp.both_targets import needs_compiler, ops_of
from tests.targets.cpp.compiled import compile_rules
from tests.targets.cpp.formula_bench import (
    OFFSET,
    SETTINGS,
    bench,
    forget,
    named,
    random_call,
    spec_text,
)
from tests.targets.cpp.plain_python import evaluator
from tests.targets.cpp.random_formulas import random_formula

SEED = int(os.environ.get("OPGEN_FUZZ_SEED", "0"))


def _draw(count, kinds, carelessness=0.0):
    rng = random.Random(f"{SEED} {kinds}")
    return [
        random_formula(rng, rng.choice(kinds), rng.choice([2, 3, 3, 4]), carelessness)
        for _ in range(count)
    ]


def _compiles(formula):
    try:
        ops_of(spec_text("Probe", [formula]), settings=SETTINGS)
    except SpecError:
        return False
    return True


@pytest.fixture(scope="module")
def drawn():
    integers = _draw(192, ["int"])
    others = _draw(96, ["float", "bool", "ints"])
    careless = [*filter(_compiles, _draw(160, ["int", "float", "bool", "ints"], 0.15))]
    assert len(careless) > 40
    ops, formulas = bench(integers + others + careless, set(integers))
    typed = len(integers) + len(others)
    return {
        "ops": ops,
        "all": formulas,
        "typed": formulas[:typed],
        "int": formulas[: len(integers)],
    }


def _calls(count, wild=0.15):
    rng = random.Random(SEED)
    return [random_call(rng, wild if i % 2 else 0) for i in range(count)]


def _shown(formula, call):
    """The formula's value as generated Python writes it; None if it fails."""
    with pytest.raises(ShapeError) as caught:
        formula.run(call, show=True)
    message = str(caught.value).partition("\n")[0].removeprefix(f"{formula.op}: ")
    return message[2:] if message.startswith("= ") else None


def test_generated_python_equals_pythons_own_arithmetic(drawn):
    calls, valid = _calls(40), 0
    for formula in drawn["typed"]:
        evaluate = evaluator(formula.text)
        for call in calls:
            expected = evaluate(call)
            valid += expected is not None
            assert _shown(formula, call) == (None if expected is None else str(expected)), (
                f"{formula.text} on {call}"
            )
    assert valid > len(calls) * len(drawn["typed"]) / 2


@needs_compiler
@pytest.mark.slow
def test_cpp_equals_generated_python(drawn):
    rng, known = random.Random(SEED), _calls(24)
    calls = [*known, *(forget(rng, call) for call in known)]
    with compile_rules(drawn["ops"]) as rules:
        for formula in drawn["all"]:
            for call in calls:
                formula.assert_same_in_cpp(rules, call)
        for formula in drawn["int"]:
            for call in calls[::4]:
                formula.assert_same_in_cpp(rules, call, show=False)


def _valid_calls(formula, calls):
    evaluate = evaluator(formula.text)
    for call in calls:
        value = evaluate(call)
        if value is not None and abs(value) < OFFSET:
            yield call, value + OFFSET


def test_what_is_reported_with_unknowns_holds_for_the_filling(drawn):
    rng, calls, exact = random.Random(SEED), _calls(40), 0
    for formula in drawn["int"]:
        for call, expected in _valid_calls(formula, calls):
            vague = forget(rng, call)
            (dim,) = formula.run(vague, show=False).shape
            assert dim in (None, expected), f"{formula.text} on {vague}, of {call}"
            exact += dim is not None
    assert exact > 1000


def test_a_symbolic_result_gives_the_value_after_substitution(drawn):
    rng, calls, formulas = random.Random(SEED), _calls(16, wild=0.05), 0
    for formula in drawn["int"]:
        for call, expected in _valid_calls(formula, calls):
            symbolic, bindings = named(rng, call)
            place = f"{formula.text} on {symbolic} with {bindings}"
            try:
                y = formula.run(symbolic, show=False)
                (dim,) = y.subs(bindings).shape
            except ShapeError as error:
                pytest.fail(f"{place}: {error}")
            assert dim in (None, expected), f"{place}: {y}"
            formulas += dim is not None and not isinstance(y.shape[0], int)
    assert formulas > 400
