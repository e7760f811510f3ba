"""Bit operators and tables."""

import pytest

from opgen import Tensor
from tests.compiler.compiling import compiled, marked, mistakes, shape_function

ATTRS = "attrs: {k: {type: int, default: 0}, mode: {type: str, choices: [a, b], default: a}}"


def spec(formula):
    return f"{ATTRS}\ninputs:\n  x: (N)\noutputs:\n  y: ({formula},)"


@pytest.mark.parametrize(
    "formula",
    ["N >> k & 1", "N | 1 << k + 1", "N & 6 | k", "-N & 255", "N << 70 >> 68", "int(N & 1 == 1)"],
)
def test_bits_have_pythons_precedence_and_meaning(formula):
    shape = shape_function(spec(formula))
    for n, k in [(0, 0), (5, 1), (6, 2), (37, 3)]:
        assert shape((n,), k=k) == (eval(formula, {"N": n, "k": k}),)


def test_bits_of_names_and_unknowns():
    assert shape_function(spec("N >> 1 & 3"))(("n",)) == shape_function(spec("N // 2 % 4"))(("n",))
    assert shape_function(spec("N & k"))((None,)) == (0,)
    assert shape_function(spec("N & k"))((None,), k=1) == (None,)
    with pytest.raises(ValueError, match="cannot be shifted by -1"):
        shape_function(spec("N >> k"))((None,), k=-1)


def test_a_table_evaluates_only_the_value_that_it_gives():
    shape = shape_function(spec("lookup(k, (0, N), (2, N // k))"))
    assert (shape((6,)), shape((6,), k=2), shape((6,), k=None)) == ((6,), (3,), (None,))
    with pytest.raises(ValueError, match=r"no entry for 1, only for \(0, 2\)"):
        shape((6,), k=1)
    with pytest.raises(ValueError, match="no entry for 1"):
        shape_function(spec("lookup(k, (0, N))"))((6,), k=1)


def test_a_table_of_dtypes():
    shape = shape_function(spec("lookup(x.dtype, (int4, N // 2), ('int8', N), default=0)"))
    assert [shape(Tensor((6,), t)) for t in ("int4", "int8", "bool")] == [(3,), (6,), (0,)]


def test_a_function_may_have_a_built_ins_name():
    shared = "functions:\n  unique(n): n + 1\n  lookup(n): n * 2"
    assert shape_function(spec("lookup(unique(N))"), shared)((2,)) == (6,)


def test_a_table_that_misses_a_choice_gets_a_warning():
    (warning,) = compiled(spec("lookup(mode, ('a', N))")).rules[0].warnings
    assert "no entry for 'b'" in warning.message


@pytest.mark.parametrize(
    ("formula", "place", "words"),
    [
        ("N ^ 2", "^", "`**`"),
        ("int(N > 0 & k > 0)", "0 & k", "write `and`"),
        ("int((N > 0) | (k > 0))", "(N > 0) | (k > 0)", "write `or`"),
        ("N / 2 & 1", "N / 2", "`//`"),
        ("N << -1", "-1", "negative"),
        ("N << 5000", "N << 5000", "4096"),
        ("lookup(k, 0, 1)", "0", "a pair"),
        ("lookup(k, (0, 1), (0, 2))", "0", "twice"),
        ("lookup(k, (N, 1))", "N", "not a constant"),
        ("lookup(mode, (a, 1))", "a", "needs quotes"),
        ("lookup(mode, (1, 1))", "1", "alike"),
        ("lookup(mode, a=1)", "a=1", "write `lookup("),
    ],
)
def test_mistakes(formula, place, words):
    (found,) = mistakes(spec(formula))
    assert marked(found) == place
    assert words in f"{found.message} {found.help}"
