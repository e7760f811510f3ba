"""Conditions and errors that tell a person what to do."""

import random
import re

import pytest

import opgen
from opgen import ShapeError
from opgen.runtime.symbolic import symbol
from tests.query.test_solve import C, H, W, valid_if
from tests.query.test_solve_against_brute_force import holds, tensor_of
from tests.runtime.symbolic import formulas


@pytest.mark.parametrize(
    ("conditions", "shown"),
    [
        (
            [(H + 15) // 16 == 2 * ((H + 31) // 32), (H + 7) // 8 == 2 * ((H + 15) // 16)],
            "((H + 7) % 32 <= 7,)",
        ),
        ([(H // 3 + (H + 1) // 3 + (H + 2) // 3) * (W // 2) == H * (W // 2) + H % 3 // 3], "()"),
        ([H % 6 == 0, W * (H // 2) + C == 3 * W * (H // 6) + C], "(H % 6 == 0,)"),
        ([H % 2 == 0, W * (H // 2) >= 3 * C * (H // 6)], "(H % 2 == 0, 3*C*(H//6) <= W*(H//2))"),
    ],
)
def test_conditions_are_few_and_short(conditions, shown):
    assert repr(valid_if(*conditions).conditions) == shown


def test_the_halves_of_a_division_add_up():
    assert repr((H // 4 - (H + 4) // 8, H // 4 - H // 8)) == "(H//8, (H + 4)//8)"


def test_a_tensor_folds_long_conditions():
    short = valid_if(H % 2 == 0, dims=(H,))
    assert short._repr_html_() is None and r"\bmod 2" in short._repr_latex_()
    long = valid_if(sum(symbol(f"<b>{i}") for i in range(20)) <= H, dims=(H, 3))
    page = long._repr_html_()
    assert page.index("Tensor((H, 3))") < page.index("<details>") and "<b>" not in page
    assert "1 more in .conditions" in long._repr_latex_()


def test_an_error_names_the_nearest_sizes():
    y = valid_if(H % 32 == 0, W >= 14, C <= H, dims=(H, W, C))
    with pytest.raises(ShapeError, match=r"valid H are 704 and 736; the nearest valid W is 14$"):
        y.subs(H=720, W=3)
    with pytest.raises(ShapeError, match=r"valid H is 736$"):
        y.subs(H=720, C=710)


@pytest.mark.parametrize("seed", formulas.SEEDS)
def test_the_nearest_sizes_against_brute_force(seed):
    rng, advised = random.Random(seed), 0
    for _ in range(80):
        conditions = [formulas.truth(rng, "n", 2, False) for _ in range(2)]
        y, size = tensor_of("n", conditions), rng.randint(1, 30)
        valid = [n for n in range(1, 120) if holds(conditions, {"n": n})]
        if y is not None and valid and size not in valid:
            with pytest.raises(ShapeError, match="nearest valid n") as caught:
                y.subs(n=size)
            named = map(int, re.findall(r"\d+", str(caught.value).partition("nearest")[2]))
            expected = [n for n in valid if n < size][-1:] + [n for n in valid if n > size][:1]
            assert [n for n in named if n < 120] == expected
            advised += 1
    assert advised > 3


def test_values_given_as_a_list_are_explained():
    onnx = opgen.load().onnx
    for values in ([2, -1], (2, 12)):
        with pytest.raises(ShapeError, match=re.escape(f"Tensor((2,), 'int64', {list(values)})")):
            onnx.Reshape((4, 6), values)
    with pytest.raises(ShapeError) as caught:
        onnx.Add((2,), (3,))
    assert "values" not in str(caught.value)
