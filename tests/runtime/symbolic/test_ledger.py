"""Conditions are recorded, guarded, carried along and reported."""

# ruff: noqa: SIM300

import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from opgen.runtime.errors import ShapeError
from opgen.runtime.symbolic import (
    NO_CONDITIONS,
    Cond,
    Ledger,
    assume_dim,
    broadcast_dims,
    current,
    guard,
    maximum,
    minimum,
    public_conditions,
    require,
    select,
    shortened,
    substitute,
    substitute_conditions,
    symbol,
)
from opgen.runtime.unknown import UNKNOWN
from tests.runtime.symbolic.formulas import THOROUGH

C, H, M, N = map(symbol, "CHMN")
Z = symbol("Z", low=0)
INT64_MAX = 2**63 - 1


def texts(ledger):
    return [repr(condition) for condition in public_conditions(ledger.conditions)]


def recorded(*conditions):
    with Ledger("") as ledger:
        for index, condition in enumerate(conditions):
            ledger.origin = f"op{index}"
            assert require(condition)
    return ledger


def test_without_a_ledger_nothing_is_recorded():
    assert current() is None
    assert require(H > 4)
    assert isinstance(H > 4, Cond)


def test_facts_decide_later_comparisons():
    with Ledger("op"):
        require((H >= 8) & (N == M))
        assert (H // 2 > 3) is True
        assert (N + 1 > M) is True
        assert minimum(H, 4) == 4
        assert not require(H < 5) and (H < 5) is False


def test_a_divisor_that_may_be_zero_becomes_a_condition():
    with Ledger("op") as ledger:
        assert H * Z // Z is H
    assert texts(ledger) == ["Z >= 1"]
    with Ledger("op"), pytest.raises(ZeroDivisionError):
        require(Z == 0)
        H // Z


def test_a_guard_turns_conditions_into_implications_and_keeps_its_facts():
    with Ledger("op") as ledger:
        with guard(N > 3):
            assert minimum(N, 2) == 2
            require(H > 5)
            assert public_conditions(ledger.conditions) == ()
        assert repr(minimum(N, 2)) == "min(N, 2)"
        assert isinstance(H > 5, Cond)
    assert texts(ledger) == ["H >= 6 or N <= 3"]


def test_conditions_of_a_failed_or_unknown_branch_are_dropped():
    with Ledger("op") as ledger:
        with guard(UNKNOWN):
            require(H > 5)
            broadcast_dims(M, N)
        with pytest.raises(ShapeError), guard(N > 3):
            require(H > 5)
            raise ShapeError
        assert texts(ledger) == []
        broadcast_dims(M, N)
    assert len(texts(ledger)) == 1


def test_a_dim_is_known_to_fit_int64_without_saying_so():
    with Ledger("op") as ledger:
        for size in (M + N, 2 * H, H - 3):
            assert assume_dim(size)
            assert minimum(size, INT64_MAX) is size
        assert not assume_dim(1 - H)
    assert texts(ledger) == ["H >= 3"]


def test_a_bound_just_short_of_int64_stays_out_of_formulas_but_is_checked():
    with Ledger("Slice") as ledger:
        assert maximum(N - INT64_MAX, -1) == -1
        assert minimum(2 * H + C, INT64_MAX) is 2 * H + C
        assert isinstance(select(H > 4, INT64_MAX, N) + C >= INT64_MAX, Cond)
    assert texts(ledger) == []
    with pytest.raises(ShapeError, match="Slice needs N"):
        substitute_conditions(ledger.conditions, {"N": INT64_MAX})


def test_broadcasting_again_adds_nothing():
    with Ledger("op") as ledger:
        size = N
        for _ in range(32):
            size = broadcast_dims(broadcast_dims(M, size), N)
    assert repr(size) == "max(M, N)"
    assert texts(ledger) == ["M == 1 or M == N or N == 1"]


def test_broadcasting_with_a_number():
    with Ledger("op") as ledger:
        assert broadcast_dims(N, 4) == 4
        with pytest.raises(ShapeError):
            broadcast_dims(H + 4, 3)
    assert texts(ledger) == ["N == 1 or N == 4"]


def test_dims_are_shortened_by_conditions():
    with Ledger("op"):
        dims = (N * 4 * (C // 4), minimum(H, 512), 3)
        assert shortened(dims) is dims
        require((C % 4 == 0) & (H <= 512))
        assert repr(shortened(dims)) == "(C*N, H, 3)"


def test_implied_conditions_are_dropped():
    ledger = recorded(H % 2 == 0, H >= 3, H >= 9, H % 16 == 0, H % 16 == 0, C % 3 == 0)
    assert texts(ledger) == ["H % 16 == 0", "C % 3 == 0"]
    assert [condition.origin for condition in public_conditions(ledger.conditions)] == [
        "op3",
        "op5",
    ]


def test_skip_connections_read_as_divisibility():
    ledger = recorded(H // 16 >= 1, *(2 * (H // (2 * k)) == H // k for k in (8, 4, 2, 1)))
    (condition,) = public_conditions(ledger.conditions)
    assert repr(condition) == "H % 16 == 0"
    assert condition.origins == ("op1", "op2", "op3", "op4")


def test_a_public_condition():
    (condition,) = public_conditions(recorded(C % N == 0).conditions)
    assert condition.subs(C=8, N=4) is True
    assert condition.subs({"C": 8, "N": 3}) is False
    assert repr(condition.subs("N", 4)) == "C % 4 == 0"
    assert condition.expr.subs({"C": 8, "N": 4})
    assert condition._repr_latex_() == r"$C \bmod N = 0$"


def test_a_binding_that_fails_names_the_condition_its_origin_and_the_values():
    conditions = recorded(H > 2, C % N == 0).conditions
    assert (
        repr(public_conditions(substitute_conditions(conditions, {"N": 4, "H": 3})))
        == "(C % 4 == 0,)"
    )
    with pytest.raises(ShapeError, match="op1 needs C % N == 0, which fails for C = 6, N = 4"):
        substitute_conditions(conditions, {"C": 6, "N": 4})
    with pytest.raises(ShapeError, match="C cannot be 0: it is an integer from 1"):
        substitute_conditions(conditions, {"C": 0})


def test_a_long_chain_with_joins_shares_its_history():
    history = [NO_CONDITIONS, NO_CONDITIONS]
    length = 3000 if THOROUGH else 1200  # more than Python's limit on recursion
    for k in range(length):
        with Ledger(f"op{k}", history[-2:]) as ledger:
            require(H != 2 * k + 3)
        history.append(ledger.conditions)
    last = history[-1]
    assert len(last.link.records) == 1 and len(last.facts.others) < 100
    assert len(public_conditions(pickle.loads(pickle.dumps(last)))) == length
    with pytest.raises(ShapeError, match="op0 needs H != 3"):
        substitute_conditions(last, {"H": 3})


def test_each_thread_has_its_own_ledger():
    barrier = Barrier(4)

    def work(k):
        with Ledger("op") as ledger:
            barrier.wait()
            require(H % k == 0)
            barrier.wait()
        return texts(ledger)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(2, 6))) == [[f"H % {k} == 0"] for k in range(2, 6)]


def test_a_formula_in_a_names_place_must_keep_to_its_range():
    conditions = substitute_conditions(
        recorded(C % 4 == 0).conditions, {"C": 2 * Z, "N": M - 1}, (N,)
    )
    assert repr(public_conditions(conditions)) == "(Z % 2 == 0, Z >= 1, M >= 2)"


def sliced(size, start, end):
    start, end = (minimum(maximum(i + size * (i < 0), 0), size) for i in (start, end))
    return shortened((maximum(end - start, 0),))[0]


def test_slices_of_slices_stay_one_clamp():
    assert repr(sliced(N, 2, -2)) == "max(N - 4, 0)"
    rng = random.Random(0)
    for _ in range(20 if THOROUGH else 4):
        size, ends = (H + 1) // 2, []
        for _ in range(10):
            ends.append((rng.choice([0, 1, 2]), rng.choice([-1, -3, 60, 90, INT64_MAX])))
            size = sliced(size, *ends[-1])
        assert repr(size).count("H") == 1
        for h in range(1, 300, 7):
            items = range((h + 1) // 2)
            for start, end in ends:
                items = items[start:end]
            assert substitute(size, {"H": h}) == len(items)


def test_a_name_with_one_value_is_put_into_the_other_conditions():
    assert texts(recorded(M * N % 9 == 0, N == 9)) == ["N == 9"]
