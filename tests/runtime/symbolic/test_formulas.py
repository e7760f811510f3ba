"""Formulas come out as a person would write them, and stay small."""

# ruff: noqa: SIM300

import copy
import gc
import math
import os
import pickle
import subprocess
import sys

import pytest

from opgen.runtime.symbolic import (
    Dim,
    maximum,
    minimum,
    names,
    round_f32,
    select,
    substitute,
    symbol,
)
from opgen.runtime.symbolic.terms import nodes
from opgen.runtime.unknown import UNKNOWN
from tests.runtime.symbolic.formulas import f32

B, C, H, M, N, T, W = map(symbol, "BCHMNTW")
Z = symbol("Z", low=0)


def halved(size, times):
    for _ in range(times):
        size = (size + 2 - 3) // 2 + 1
    return size


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (halved(H, 5), "(H + 31)//32"),
        (-(-H // 4), "(H + 3)//4"),
        ((H - 3) // 2 + 1, "(H - 1)//2"),
        (3 * H // 2, "3*H//2"),
        (W - 2 * (H // 2), "W - 2*(H//2)"),
        (-H % 8, "(-H) % 8"),
        (H + -H % 8, "8*((H + 7)//8)"),
        (H // 2 + (H + 1) // 2 - H, "0"),
        (24 * B * T // (8 * B * T), "3"),
        ((H * B + H * C) // (B + C), "H"),
        ((H * B + H * C) % (B + C), "0"),
        (6 * H * (B + C) // (4 * B + 4 * C), "3*H//2"),
        (C // (B * B), "C//B**2"),
        (H % B, "H % B"),
        (minimum(4 * (H // 16), 2) + maximum(4 * (H // 16) - 2, 0), "4*(H//16)"),
        ((H + 3) // 32 * ((W + 3) // 32) != 0, "H >= 29 and W >= 29"),
        ((H - C) // 2 + 1, "(H - C)//2 + 1"),
        (minimum(N, 6) - minimum(N, 2), "max(min(N, 6) - 2, 0)"),
        ((H - C + 2 * T) // B >= 1, "B + C <= H + 2*T"),
        (H + H % 2, "2*((H + 1)//2)"),
        (H - 3 * H // 4, "(H + 3)//4"),
        (H * W - H // 2 * W == (H + 1) // 2 * W, "True"),
        (math.floor(round_f32(math.floor(round_f32(H * 1.5)))), "f32(3*H)//2"),
        (2 * (N % 5) % 6, "2*((N % 5) % 3)"),
        (B * (M + N), "B*(M + N)"),
        (64 * (H - 2) * (W // 2 - 1) + 1, "64*(H - 2)*(W//2 - 1) + 1"),
        (B * (H - 2) * (W - 2), "B*(H - 2)*(W - 2)"),
        ((H + 1) * (W + 1) == 1000, "(H + 1)*(W + 1) == 1000"),
        (minimum(N, 4), "min(N, 4)"),
        (minimum(N, 2**63 - 1), "N"),
        (N - maximum(N - 3, 0), "min(N, 3)"),
        (maximum(maximum(N - 2, 0) - 2, 0), "max(N - 4, 0)"),
        (maximum(N - 2, 0) // 2, "max(N//2 - 1, 0)"),
        (N - (N + 1) // 2, "N//2"),
        (abs(N - M), "abs(M - N)"),
        (select(Z == 0, 0, Z), "Z"),
        (select(N == 1, 1, N), "N"),
        (select(N < M, N, M), "min(M, N)"),
        (select(N > 3, H, W), "W if N <= 3 else H"),
        (C % 4 == 0, "C % 4 == 0"),
        ((C + 1) % 4 != 0, "C % 4 != 3"),
        (224 % H == 0, "224 % H == 0"),
        (B * C % (B * 4) == 0, "C % 4 == 0"),
        (halved(H, 5) == 7, "H >= 193 and H <= 224"),
        (minimum(N, 512) == N, "N <= 512"),
        (N < M, "M > N"),
        ((N > 2) & (N < 4), "N == 3"),
        ((N > 2) | (N < 4), "True"),
        (((N > 2) + 1) == 2, "N >= 3"),
        ((N > 2) == False, "N <= 2"),  # noqa: E712
        (H % B < B, "True"),
        (B * T >= T, "True"),
        (minimum(N, 6) - minimum(N, 2) >= 0, "True"),
        (2 * H == 7, "False"),
        (math.floor(H * 0.75), "3*H//4"),
        (math.ceil(H / 3), "(H + 2)//3"),
        (math.ceil(H / B), "(H - 1)//B + 1"),
        (H / 4 >= 1.5, "H >= 6"),
        (H * 2.0 < math.inf, "True"),
        (math.floor(round_f32(round_f32(H) * 2.0)), "2*f32(H)"),
        (math.floor(round_f32(minimum(H, 100))), "min(H, 100)"),
    ],
    ids=repr,
)
def test_reads_as(formula, text):
    assert repr(formula) == text


@pytest.mark.parametrize(
    "formula",
    [H * 0.7, H / 3 * 3, H / 3 + 1, H * f32(0.7) * f32(0.3), H + 0.1, H * math.inf, H / 3 < 0.7],
)
def test_floats_that_round_are_unknown(formula):
    assert formula is UNKNOWN


@pytest.mark.parametrize("size", [5, 2**24 - 1, 2**24 + 1, 2**24 + 3, 2**31 + 129, 2**40 + 2**16])
def test_float32_rounding_is_exact_for_large_sizes(size):
    for formula in (
        lambda x: math.floor(f32(f32(x) * 2.0)),
        lambda x: math.ceil(f32(f32(x) / 7)),
        lambda x: math.floor(f32(f32(x) * 0.75)),
    ):
        assert substitute(formula(H), {"H": size}) == formula(size)


def test_unknown_absorbs():
    assert all(x is UNKNOWN for x in (H + UNKNOWN, UNKNOWN * H, H < UNKNOWN, (H > 2) & UNKNOWN))


def test_a_formula_has_no_truth_value():
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(H > 2)


@pytest.mark.parametrize("divide", [lambda: H // 0, lambda: H % 0, lambda: H / 0.0])
def test_dividing_by_zero_raises(divide):
    with pytest.raises(ZeroDivisionError):
        divide()


def test_a_select_evaluates_only_the_chosen_branch():
    assert substitute(select(Z == 0, 7, H // Z), {"Z": 0, "H": 3}) == 7
    with pytest.raises(ZeroDivisionError):
        substitute(H // Z, {"Z": 0})


def test_equal_formulas_are_one_object_even_after_pickling():
    formula = maximum(halved(H, 2), W % 3)
    assert maximum(W % 3, (H + 3) // 4) is formula
    assert pickle.loads(pickle.dumps(formula)) is formula is copy.deepcopy(formula)
    assert names(formula) == {"H", "W"}


def test_a_deep_chain_that_simplifies_keeps_its_formula():
    size = H
    for _ in range(3000):
        size = (size + 3) // 2 * 2 - 2
    assert repr(size) == "2*((H + 1)//2)"


@pytest.mark.parametrize(
    "step",
    [
        lambda x: x * x + W,
        lambda x: select(x % 3 == 0, x // 3, x + W),
        lambda x: (x + 1) // B * 2 + W,
        lambda x: maximum(minimum(x + W, T), N) * 2,
    ],
)
def test_a_deep_chain_that_grows_becomes_unknown(step):
    size = H
    for _ in range(3000):
        size = step(size) if isinstance(size, Dim) else size
    assert size is UNKNOWN


def test_formulas_that_are_no_longer_used_are_freed():
    def live_after(start):
        for k in range(start, start + 3 * nodes.MEMO_SIZE):
            H + k
        gc.collect()
        return len(nodes._table)

    first = live_after(0)
    assert live_after(10**6) <= first + 10


def test_printing_does_not_depend_on_the_run_or_on_the_order_of_use():
    script = (
        "import sys; from opgen.runtime.symbolic import *; s = {n: symbol(n) for n in sys.argv[1]};"
        "a, b, c = s['a'], s['b'], s['c'];"
        "print(maximum(c, maximum(a, b)) + c * a, (c == 1) | (a == b) | (b > 4), 'sympy' in sys.modules)"  # noqa: E501
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script, order], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        .decode()
        .strip()
        for order, seed in (("abc", "1"), ("cba", "2"))
    }
    assert outputs == {"a*c + max(a, b, c) a == b or b >= 5 or c == 1 False"}
