"""sympy expressions go in and come out with their meaning intact."""

import itertools
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import sympy

from opgen import runtime
from opgen.runtime.errors import ShapeError
from opgen.runtime.symbolic import from_user, latex, minimum, select, substitute, symbol, to_user
from tests.runtime.symbolic import formulas

C, H, W = map(symbol, "CHW")


@pytest.mark.parametrize(
    ("formula", "lowest"),
    [
        (lambda a, b, c: 2 * (a % 5) % 6, 1),
        (lambda a, b, c: b * (2 * a + 2) // 6, 1),
        (
            lambda a, b, c: formulas.maximum(
                formulas.maximum(0, formulas.minimum(1, b)),
                formulas.minimum(a, formulas.maximum(3, c)),
            ),
            0,
        ),
    ],
    ids=["Mod", "floor", "Max"],
)
def test_the_expressions_that_sympy_gets_wrong(formula, lowest):
    result = formula(*(symbol(name, lowest) for name in "abc"))
    for point in itertools.product(range(lowest, 6), repeat=3):
        bindings = dict(zip("abc", point, strict=True))
        assert substitute(result, bindings) == formula(*point)
        assert to_user(result).subs(bindings) == formula(*point)


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (C // 4, "C//4"),
        ((H + 31) // 32, "(H + 31)//32"),
        (2 * (H // 2), "2*(H//2)"),
        (W - 3 * (H // 2), "W - 3*(H//2)"),
        (W + -H % 4, "W + (-H) % 4"),
        ((H // 2) ** 2, "(H//2)**2"),
        (C // (H * W), "C//(H*W)"),
        (minimum(H, 4), "min(H, 4)"),
    ],
    ids=repr,
)
def test_str(formula, text):
    assert str(to_user(formula)) == text


def test_latex():
    assert sympy.latex(to_user((H + 31) // 32)) == r"\left\lfloor\frac{H + 31}{32}\right\rfloor"
    assert latex(2 * (H // 2)) == r"2 \left\lfloor\frac{H}{2}\right\rfloor"
    assert not set(latex(symbol("<b>$&\\x") + 1)) & set("<>$&")


def test_subs_finds_a_name_however_it_is_spelled():
    size = to_user((H + 31) // 32 * W)
    twin = sympy.Symbol("H", integer=True, positive=True)
    for key in ("H", sympy.Symbol("H"), twin):
        assert size.subs(key, 224).subs({"W": 2}) == 14
    assert to_user(2 * H) == 2 * twin and twin == to_user(H) and twin in size.free_symbols
    assert from_user(twin) is H
    assert pickle.loads(pickle.dumps(size)).subs({"H": 224, "W": 1}) == 7


def test_lambdify():
    size = to_user(select(H > W, minimum(H // 2, 9), H % W))
    function = sympy.lambdify([to_user(H), to_user(W)], size, "math")
    assert [function(30, 2), function(9, 2), function(3, 5)] == [9, 4, 3]


@pytest.mark.parametrize("name", ["N", "S", "E", "I", "lambda", "batch size", "<b>", "1/0", "a,b"])
def test_any_text_is_just_a_name(name):
    size = to_user(from_user(name) // 2)
    assert [s.name for s in size.free_symbols] == [name]
    assert size.subs(name, 9) == 4
    assert from_user(size) is symbol(name) // 2


def test_a_users_symbol_keeps_its_assumptions_and_comes_back():
    n = sympy.Symbol("n", integer=True, nonnegative=True)
    assert repr(from_user(n) > 0) == "n >= 1"
    assert to_user(from_user(2 * n + 2) // 2) == n + 1
    assert to_user(from_user(n)) is n
    assert (from_user(sympy.Symbol("n")) > 0) is True
    with pytest.raises(ShapeError, match="n cannot be 3: it is an even integer"):
        substitute(from_user(sympy.Symbol("n", even=True)), {"n": 3})


def test_sympys_own_functions_are_read():
    h, w = sympy.symbols("h w")
    for expression, text in [
        (sympy.ceiling(h / 32), "(h + 31)//32"),
        (sympy.floor(h / w), "h//w"),
        (sympy.floor(h / 2 + sympy.Rational(1, 3)), "h//2"),
        (sympy.Mod(h, 4), "h % 4"),
        (sympy.Max(h, w, 3), "max(h, w, 3)"),
        (sympy.Piecewise((h, h < 4), (4, True)), "min(h, 4)"),
        (sympy.Integer(3), "3"),
    ]:
        assert repr(from_user(expression)) == text


@pytest.mark.parametrize(
    "value",
    [
        sympy.Symbol("h") / 2,
        sympy.sqrt(sympy.Symbol("h")),
        sympy.Symbol("h") * 1.5,
        sympy.Symbol("h") > 2,
        sympy.Symbol("h", integer=False),
        sympy.oo,
        sympy.true,
        2.0,
        True,
    ],
    ids=str,
)
def test_what_is_no_integer_is_refused(value):
    with pytest.raises(ShapeError):
        from_user(value)


def run_beside_a_copy(tmp_path, script, *flags):
    shutil.copytree(Path(runtime.__file__).parent, tmp_path / "copied")
    output = subprocess.check_output([sys.executable, *flags, "-c", script], cwd=tmp_path)
    return output.decode().strip()


def test_expressions_pass_between_copies_of_the_runtime(tmp_path):
    script = (
        "import copied.symbolic as a, opgen.runtime.symbolic as b;"
        "print(b.from_user(a.to_user(a.minimum(a.symbol('H') // 2, 5))) "
        "is b.minimum(b.symbol('H') // 2, 5))"
    )
    assert run_beside_a_copy(tmp_path, script) == "True"


def test_without_sympy_a_formula_stays_as_it_is(tmp_path):
    script = "import copied.symbolic as s; x = s.symbol('H') // 2; print(s.to_user(x) is x, x)"
    assert run_beside_a_copy(tmp_path, script, "-S") == "True H//2"


def test_subs_by_name_works_after_the_user_built_an_equal_expression():
    expected = 7 * sympy.Symbol("depth", integer=True, positive=True) + 1
    size = to_user(7 * symbol("depth") + 1)
    assert size == expected and size.subs("depth", 2) == 15
