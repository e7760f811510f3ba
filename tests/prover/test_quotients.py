"""Two spellings of one division are found equivalent, and no two others are."""

import itertools

import pytest

from tests.prover.fixtures import diff_of, mostly_slow

# isort: split
from opgen.prover import terms
from opgen.prover.atoms import floor_div
from opgen.prover.quotients import merged
from opgen.prover.rewriting import evaluate

SPEC = """
attrs: {b: {type: int, min: 1}, c: {type: int, min: 1}}
inputs: {x: "(N, a)"}
outputs: {y: "(%s,)"}
"""
SPELLINGS = [
    (
        "a - ceil_div(a, 48 * b) * 48 * (b - 1)",
        "a - (a + 48 * b - 1) // (48 * b) * 48 * (b - 1)",
    ),
    ("ceil_div(a, b) * N", "((a - 1) // b + 1) * N"),
    ("ceil_div(a, b) * c", "(a // b + (1 if a % b else 0)) * c"),
    ("ceil_div(a, b * c) * N", "(a + b * c - 1) // (b * c) * N"),
    ("ceil_div(a, b + c) * N", "(a + b + c - 1) // (b + c) * N"),
    ("ceil_div(ceil_div(a, b), c)", "((a + b - 1) // b + c - 1) // c"),
    ("ceil_div(a, N) * c", "(a + N - 1) // N * c"),
]


@pytest.mark.parametrize("pair", mostly_slow(SPELLINGS, 1), ids=str)
def test_two_spellings_are_equivalent(pair):
    assert diff_of(*(SPEC % it for it in pair)).verdict == "equivalent"


def test_they_differ_where_the_divisor_may_be_negative():
    spec = "attrs: {a: int, b: int}\ninputs: {x: ()}\noutputs: {y: {type: int, value: '%s'}}"
    found = diff_of(spec % "ceil_div(a, b)", spec % "(a + b - 1) // b")
    assert found.verdict == "different" and "b: -" in found.differences[0].examples[0]


def test_merging_keeps_the_value_of_a_formula():
    store = terms.Store()
    a, n, result = (store.variable("int") for _ in range(3))
    for b, sign, times, rest in itertools.product((n, 2 * n + 1), (1, -1), (0, n), range(-2, 2)):
        both = 100 * floor_div(a, b) + floor_div(sign * a + times * b + rest, b)
        formula = (b > 0) & terms.equal(both, result)
        fewer = merged(formula)
        quotients = sum(it.op == "div" for it in terms.reachable([fewer]))
        assert quotients == 1 or abs(rest + (sign < 0)) > 1
        for x, y in itertools.product(range(-4, 5), range(-1, 4)):
            model = {a: x, n: y}
            model[result] = evaluate([both], model)[0]
            assert evaluate([fewer], model) == evaluate([formula], model)
