"""`solve(..., where=...)`: what it reads, and that it finds what trying every value finds."""

import itertools
import math
import random

import pytest
import sympy

import opgen
from opgen import ShapeError, Tensor, solve
from opgen.runtime import symbolic
from opgen.runtime.symbolic.display.integer_set import IntegerSet
from tests.query.test_solve import H, W, valid_if
from tests.runtime.symbolic.formulas import SEEDS

X = Tensor(("B", "H", 3), "float16")


@pytest.mark.parametrize(
    ("where", "text"),
    [
        ("H <= 7", "1..7"),
        ("3 < H < 7", "4..6"),
        (["H % 8 == 0", "not H > 30"], "8, 16, 24"),
        ("H in (1, 3, 9) or H == 4 * B + 16 < 21", "1, 3, 9, 20"),
        ("H in range(32, 10**9, 32) and H not in [64] and H < 129", "32, 96, 128"),
        ("nbytes <= 600", "1..100"),
        ("numel <= 1.5e2 and shape[0] == 2", "1..25"),
        ("prod(shape) / 2**10 <= 3", "1..1024"),
        ("max(H, B) <= 1 << 3", "1..8"),
        ("ceil_div(H, 4) == 2", "5..8"),
        ("(H if B == 1 else 2 * H) == 6", "3, 6"),
        ("12 // (H - 1) >= 4", "2..4"),
        ("H == 1 or 12 // (H - 1) >= 4", "1..4"),
        (X.nbytes <= 600, "1..100"),
        (X.nbytes / 2**10 < 0.6, "1..102"),
        (sympy.Eq(X.numel, 12), "1, 2, 4"),
        ([(sympy.Symbol("H") < 3) | sympy.Eq(sympy.Symbol("H"), 9), True], "1, 2, 9"),
        (sympy.Symbol("H", even=True) < 7, "2, 4, 6"),
        ("H < 1", "none"),
    ],
    ids=str,
)
def test_the_forms_of_a_condition(where, text):
    assert str(solve(X, where=where)["H"]) == text


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("h <= 7", "(?s)no dim has the name `h`.*did you mean `H`"),
        (sympy.Symbol("h") <= 7, "no dim has the name `h`; did you mean `H`"),
        ("H = 7", "(?s)where:1:3: .*write `==`"),
        ("H", "is not a test"),
        ("", "is missing"),
        ("shape <= 3", "is not a number"),
        ("shape[5] == 1", "past the end"),
        ("H // 0 == 1", "divides by zero"),
        ("H < 9**9**9", "too large"),
        ("(" * 500 + "H < 1" + ")" * 500, "nested more than"),
        ("y.nbytes < 3", "no tensor has the name"),
        ("open('made', 'w') == 1", "cannot be called"),
        ("H.__class__ == 1", "a tensor has"),
        ([3], "where takes"),
        ({"H": 3}, "where takes"),
        (X.nbytes, "where takes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes_are_named(where, message):
    with pytest.raises(ShapeError, match=message):
        solve(X, where=where)


def test_a_name_that_is_no_word_goes_in_quotes():
    tensors = {"a/b": Tensor(("batch size", 4), "int8")}
    assert solve(tensors, where=["'a/b'.nbytes < 20", "'batch size' > 2"])["batch size"] == {3, 4}


def test_pythons_equality_is_explained():
    assert "sympy.Eq" in repr(solve(X, where=[X.numel == 12]))


def test_an_unknown_size_leaves_the_answer_open():
    solution = solve(Tensor(("H", None), "int8"), where="nbytes <= 9")
    assert solution.status == "undecided" and "rests on an unknown size" in repr(solution)


@pytest.mark.parametrize(
    ("x", "numel", "nbytes"),
    [
        (Tensor((2, 3), "float32"), "6", "24"),
        (Tensor((), "bool"), "1", "1"),
        (Tensor((3,), "int4"), "3", "2"),
        (Tensor(("N", 3), "uint4"), "3*N", "(3*N + 1)//2"),
        (Tensor((None, 0)), "0", "0"),
        (Tensor((None, 2), "int8"), "None", "None"),
        (Tensor(None, "int8"), "None", "None"),
        (Tensor((2,), "string"), "2", "None"),
        (Tensor((2,)), "2", "None"),
    ],
    ids=repr,
)
def test_numel_and_nbytes(x, numel, nbytes):
    assert (str(x.numel), str(x.nbytes)) == (numel, nbytes)


def polynomial(rng, names):
    def factor():
        name, k = rng.choice(names), rng.randint(2, 4)
        forms = ["{0}", "{0}", "({0} + 1) // {1}", "({0} - {1})", "min({0}, {1})", "{0} % {1}"]
        return f"({rng.choice([*forms, '9 // {0}']).format(name, k)})"

    def term():
        return " * ".join(
            [str(rng.choice([1, 1, 2, 5, -1])), factor(), *[factor()] * rng.randint(0, 1)]
        )

    return " + ".join(term() for _ in range(rng.randint(1, 3)))


def budgets(rng):
    names = rng.choice(["ab", "abc"])
    where = [
        f"{polynomial(rng, names)} {rng.choice(['<=', '<=', '>='])} {rng.randint(5, 150)}"
        for _ in range(rng.randint(1, 2))
    ]
    return dict.fromkeys(names, 40 if len(names) == 2 else 18), where + rng.choice([[], ["a <= b"]])


def sums(rng):
    where = [f"{rng.randint(1, 9)} * a + b * {rng.choice('abc3')} <= {rng.randint(20, 200)}"]
    return {"a": 20, "b": 20, "c": 40}, [*where, "c == a + b", f"a >= {rng.randint(1, 3)}"]


def trees(rng):
    names, where = "abcde", []
    for at in range(1, 5):
        others = rng.sample(names[:at], 1 + (at > 1 and rng.random() < 0.3))
        right = " + ".join(f"{rng.choice([1, 1, 1, 2, -1])} * {name}" for name in others)
        where.append(f"{names[at]} {rng.choice(['==', '<=', '>='])} {right} + {rng.randint(-1, 2)}")
    extra = [[], [f"{rng.choice(names)} % 2 == 0"], ["a * b <= 6"], ["c + d + e == 7"]]
    return dict.fromkeys(names, 5), where[: rng.randint(3, 4)] + rng.choice(extra)


@pytest.mark.parametrize("draw", [budgets, sums, trees])
@pytest.mark.parametrize("seed", SEEDS)
def test_against_brute_force(seed, draw):
    rng = random.Random(seed)
    for _ in range(10):
        tops, where = draw(rng)
        holds = eval(f"lambda {', '.join(tops)}: {' and '.join(where)}")
        grid = itertools.product(*(range(1, top + 1) for top in tops.values()))
        expected = [point for point in grid if holds(*point)]
        bounds = [f"{name} <= {top}" for name, top in tops.items()]
        solution = solve(Tensor(tuple(tops)), where=bounds + where)
        assert solution.status == ["none", "one", "many"][min(len(expected), 2)], where
        for at, name in enumerate(tops):
            values, found = sorted({point[at] for point in expected}), solution[name]
            assert found == set(values), (where, name)
            assert [found.min, found.max] == (values[:1] + values[-1:] or [None, None])
            for size in range(0, tops[name] + 2, 3):
                below = max((x for x in values if x <= size), default=None)
                assert found.nearest(size) == (below, next((x for x in values if x >= size), None))
        first = [tuple(found.values()) for found in itertools.islice(solution.bindings(), 5)]
        assert first == expected[:5], where


def test_names_without_an_end_stay_so_along_a_chain():
    where = ["b == 2 * a + 1", "c == b + 3", "d >= c", "e + 2 <= d", "a % 3 == 0"]
    found = solve(Tensor(tuple("abcde")), where=where)
    assert [(values.min, values.max) for values in found.values()] == [
        (least, None) for least in (3, 7, 10, 10, 1)
    ]
    assert str(found["c"]) == "10, 16, 22, ..."


@pytest.mark.slow
def test_hundreds_of_tied_names_are_all_solved():
    y = opgen.load().onnx.Concat(*[(f"a{i}", f"b{i}") for i in range(150)], axis=0)
    found = solve(y, (152, None), where="b9 in (4, 8)")
    assert all(found[f"a{i}"] == {1, 2, 3} and found[f"b{i}"] == {4, 8} for i in range(150))
    assert len(solve(y, where=["b1 == 3", "b70 == 4"]).clash) == 4


def test_a_set_without_ends():
    everything = IntegerSet([range(-(2**63), 2**63)])
    assert (everything.min, everything.max, everything.nearest(-5)) == (None, None, (-5, -5))


def test_a_long_periodic_set_prints_short():
    values = solve(X, where=["-H % 32 < 8", "H <= 4096"])["H"]
    assert str(values) == "25..32, 57..64, 89..96, ..., 4096 (repeating every 32)"


def test_float32_hides_only_the_largest_sizes():
    rounded = [math.floor(symbolic.round_f32((size + 7) // 8)) for size in (H, W)]
    exact = (H + 7) // 8 * ((W + 7) // 8)
    y = valid_if(H % 4 == 0, math.prod(rounded) == exact, dims=(symbolic.symbol("N"), H))
    assert str(y.conditions[1]) == "no float32 rounding error (sure for H, W <= 134217728)"
    assert y.conditions[1].subs(H=2**27, W=2**27) is True
    assert y.conditions[1].subs(H=2**27 + 8, W=1) is False
    found = solve(y)
    assert found["N"].min == 1 and found["N"].max is None
    assert 640 in found["H"] and (found["H"].min, found["H"].nearest(721)) == (4, (720, 724))
    with pytest.raises(ShapeError, match="float32 rounds large sizes"):
        _ = found["H"].max
    assert solve(y, where="H * W <= 4001")["H"].max == 4000


@pytest.fixture(scope="module")
def conv():
    return opgen.load().onnx.Conv((1, 3, 224), (8, 3, "k"), strides=["s"], pads=["p", "p"])


def test_a_design_search_is_a_table(conv):
    found = solve(conv, (1, 8, 112), where=["k <= 7", sympy.Symbol("p") < sympy.Symbol("k")])
    grid = itertools.product(range(1, 8), range(7), range(1, 240))
    expected = [(k, p, s) for k, p, s in grid if p < k and (224 + 2 * p - k) // s + 1 == 112]
    assert [(x["k"], x["p"], x["s"]) for x in found.bindings()] == expected
    assert [tuple(map(int, line.split())) for line in repr(found).splitlines()[-7:]] == expected
    assert "<tr><td>3</td><td>1</td><td>2</td></tr>" in found._repr_html_()


@pytest.mark.slow
@pytest.mark.parametrize(("where", "advice"), [([], "bound p,"), (["k <= 7"], "bound p or s,")])
def test_an_endless_search_says_what_to_bound(conv, where, advice):
    found = solve(conv, (1, 8, 112), where=where)
    assert advice in repr(found) and "    7  3  2" in repr(found)
    listed = []
    with pytest.raises(ShapeError, match=advice):
        listed.extend(found.bindings())
    assert {"k": 7, "p": 3, "s": 2} in listed
    assert all(conv.subs(binding).shape == (1, 8, 112) for binding in listed)
