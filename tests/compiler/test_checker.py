"""Formulas mean what Python means by them, and mistakes are shown where they stand."""

import math

import pytest

from opgen import ShapeError, Tensor
from tests.compiler.compiling import function, marked, mistakes, shape_function

SPEC = """
attrs:
  k: {{type: int, default: 3}}
  f: {{type: float, default: 1.5}}
  s: {{type: ints, default: [4, -1, 7]}}
  mode: {{type: str, default: up}}
  flag: {{type: bool, default: true}}
  extra: {{type: int, optional: true}}
inputs:
  x: (N, *dims)
outputs:
  y: >-
    {}
"""
NAMES = {"k": 3, "f": 1.5, "s": (4, -1, 7), "mode": "up", "flag": True, "N": 2, "dims": (5, 6)}
PYTHON = {"floor": math.floor, "ceil": math.ceil, "prod": math.prod, "isqrt": math.isqrt}


def value(formula):
    """The integers of a formula, by way of an exported attribute."""
    spec = SPEC.format("(N,)") + f"export:\n  attrs:\n    v: >-\n      {formula}\n"
    return function(spec, verb="export")(Tensor((2, 5, 6))).attrs["v"]


@pytest.mark.parametrize(
    "formula",
    [
        "(-7 // k, -7 % k, 7 // -k, 7 % -k, -k**2, 2**k**2, k - N - 1, k - (N - 1))",
        "(7 / N, 7.5 // N, -7.5 % N, f**2, 2**-1)",
        "(round(2.5), round(3.5), round(-f), int(-f), floor(-f), ceil(-f), isqrt(17), abs(-k))",
        "(min(s), max(s), min(k, N), max(k, N, 9), max((), default=4), sum(s), prod(dims))",
        "(s[-1], s[N], *s[1:], *s[::-1], *s[:N], *s[-N:9], *dims[k:])",
        "(*range(k), *range(k, 0, -N), *reversed(s), *sorted(s))",
        "tuple(a * b for a, b in zip(s, range(k)))",
        "tuple(i * (a + b) for i, (a, b) in enumerate(zip(s, s), 1))",
        "tuple(a + b for a in s if a > 0 for b in dims if b > a)",
        "tuple(a - b for a, b in ((1, 2), (5, 3)))",
        "tuple(sum(row) for row in zip(s, s, s))",
        "tuple(N * k for N in dims)",
        "(1 < N < k, 1 < k < N, 7 in s, k not in s, mode in ('up', 'down'), dims == (5, 6))",
        "(flag and k > 9, not flag or N == 2, all(v > 0 for v in s), any(v > 0 for v in s))",
        "(sum(v > 0 for v in s), flag + 1, 1 if s else 0, 1 if k - 3 else 0)",
        "dims + (1,) * N + 2 * s[:1]",
        "(int(N == 0 or 6 // N == 3), s[9] if len(s) > 9 else 0)",
    ],
)
def test_a_formula_gives_what_python_gives(formula):
    assert value(formula.removeprefix("tuple")) == eval(formula, PYTHON | NAMES)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("(ceil_div(7, 2), ceil_div(-7, 2), trunc_div(-7, 2), trunc_div(7, -2))", (4, -3, -3, -3)),
        ("(clamp(9, 0, k), clamp(-9, 0, k))", (3, 0)),
        ("(floor(10 * 0.7), floor(10 * f32(0.7)))", (7, 6)),
        ("(cast(300, uint8), cast(-f, int32), itemsize(int4), bit_width(int4))", (44, -1, 1, 4)),
        ("(numel(x), numel(dims), axis_index(-1, k), *axis_index((0, -1), 4))", (60, 30, 2, 0, 3)),
        ("(*broadcast((3, 1), dims[1:]), broadcast(1, 0), same(k, 3))", (3, 6, 0, 3)),
        (
            "put(s, -1, 0) + put(s, (0, 2), 1) + put(s, (2, 0), dims)",
            (4, -1, 0, 1, -1, 1, 6, -1, 5),
        ),
        ("insert(dims, -1, 9) + insert(dims, (3, 0), 1)", (5, 6, 9, 1, 5, 6, 1)),
        ("remove(s, 1) + remove(s, (0, -1)) + fill(8, N)", (4, 7, -1, 8, 8)),
        ("(index(s, 7), int(distinct(s)), int(distinct((k, 3))))", (2, 1, 0)),
        ("indices((2, 1))", ((0, 0), (1, 0))),
        ("einsum('...ij,jk', (x.shape, (6, 9)))", (2, 5, 9)),
        ("(unknown(), unknown(min=k, max=3), int(given(extra)))", (None, 3, 0)),
        ("(at(x, (0, 0, 0)), len(x.value), float(k))", (None, 60, 3.0)),
        ("dims + (N) == (*dims, N) and (*dims) == dims", True),
    ],
)
def test_a_built_in_gives_what_the_manual_says(formula, expected):
    assert value(formula) == expected


@pytest.mark.parametrize(
    "formula",
    ["(N // (k - 3),)", "(s[k],)", "(a for a, b in zip(s, dims))", "(N - k,)", "(N**62 * 2,)",
     "(int(f * 1e308 * 9),)", "(N ** (2 - k),)", "(max(dims[2:]),)", "range(10**9)"],
)  # fmt: skip
def test_a_formula_that_cannot_be_evaluated_is_a_shape_error(formula):
    with pytest.raises(ShapeError, match=r"^test\.Op: "):
        shape_function(SPEC.format(formula))((2, 5, 6))


@pytest.mark.parametrize(
    ("formula", "place", "words"),
    [
        ("(N / 2,)", "N / 2", "write `//`"),
        ("(N * f,)", "N * f", "round it"),
        ("(N, dimz[0])", "dimz", "did you mean `dims`?"),
        ("(N, dims)", "dims", "unpack"),
        ("(*N,)", "N", "must be a sequence"),
        ("(x,)", "x", "`x.shape`"),
        ("(x.ndim,)", "x.ndim", "`rank`"),
        ("(celi(f),)", "celi(f)", "did you mean `ceil`?"),
        ("(ceil_div(N),)", "ceil_div(N)", "missing `b`"),
        ("(extra,)", "extra", "given(extra)"),
        ("(extra if given(k) else 0,)", "k", "not one"),
        ("(N if mode == 3 else 0,)", "3", "must be alike"),
        ("(N if k and flag else 0,)", "k", "`k != 0`"),
        ("(N if flag else dims,)", "dims", "must be alike"),
        ("(N if x.dtype == 'fp32' else 0,)", "'fp32'", "did you mean `float32`?"),
        ("(9**9**9**9,)", "9**9**9", "bits"),
        ("(99999999999999999999,)", "99999999999999999999", "int64"),
        ("(None,)", "None", "unknown()"),
        ("(a for a, b in dims)", "a, b", "zip"),
        ("y.shape", "y", "depends on itself"),
    ],
)
def test_a_mistake_is_shown_at_its_place_with_its_fix(formula, place, words):
    (mistake,) = mistakes(SPEC.format(formula))
    assert marked(mistake) == place
    assert words in mistake.render()


FUNCTIONS = """
functions:
  twice(v): 2 * v
  count(size, k, step): (size - k) // step + 1
  size_or(t, fallback): numel(t) if given(t) else fallback
"""


def test_functions_take_any_types_that_fit_and_optional_things():
    shape = shape_function(
        """
        inputs: {x: "(N,)", w: {optional: true}}
        outputs:
          y: (count(twice(N), step=2, k=3), int(twice(1.25)), size_or(w, 7), size_or(x, 7))
        """,
        FUNCTIONS,
    )
    assert shape((5,)) == (4, 2, 7, 5)
    assert shape((5,), (2, 3)) == (4, 2, 6, 5)


def test_a_mistake_in_a_function_names_the_call():
    (mistake,) = mistakes("inputs: {x: (N)}\noutputs: {y: (twice('a'))}", FUNCTIONS)
    assert (mistake.span.source.path, marked(mistake)) == ("_namespace.yaml", "v")
    assert "op.yaml:2:15: note: in this call of `twice`" in mistake.render()


def test_functions_cannot_recurse():
    found = mistakes(
        "inputs: {x: (N)}\noutputs: {y: (N)}", "functions:\n  a(v): b(v)\n  b(v): 1 + a(v)"
    )
    assert "calls itself" in found[0].message


def test_functions_that_double_at_each_level_are_refused_quickly():
    levels = "".join(f"  f{i}(t, v): f{i + 1}(t, v + v + v + v + v + v)\n" for i in range(10))
    (mistake,) = mistakes(
        "inputs: {x: (N)}\noutputs:\n  y: (f0(x, N))", f"functions:\n{levels}  f10(t, v): v"
    )
    assert "expand to more than" in mistake.message


def test_numbers_that_square_at_each_step_are_refused():
    lets = "".join(f"  a{i + 1}: a{i} * a{i}\n" for i in range(60))
    (mistake,) = mistakes(f"inputs: {{x: (a0)}}\nlet:\n{lets}outputs: {{y: (a60)}}")
    assert "bits" in mistake.message


def test_a_sequence_that_doubles_at_each_step_meets_the_limit():
    lets = "".join(f"  a{i + 1}: a{i} + a{i}\n" for i in range(60))
    shape = shape_function(f"inputs: {{x: (N)}}\nlet:\n  a0: (N, N)\n{lets}outputs: {{y: a60}}")
    with pytest.raises(ShapeError, match="at most 65536 items"):
        shape((1,))
