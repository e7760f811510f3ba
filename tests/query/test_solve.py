"""What `solve` answers, and how it says it."""

import itertools
import math

import pytest
import sympy

import opgen
from opgen.query.solve import solve
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError
from opgen.runtime.symbolic import Ledger, symbol
from opgen.runtime.symbolic.display.integer_set import IntegerSet
from opgen.runtime.tensor_type import Tensor, tensor
from opgen.runtime.unknown import Unknown

B, C, H, T, W = map(symbol, "BCHTW")


def valid_if(*conditions, dims=()):
    with Ledger("") as ledger:
        for index, condition in enumerate(conditions):
            ledger.origin = f"op{index}"
            assert symbolic.require(condition)
        result = tensor("y", dims, None)
    result.ledger_state = ledger.conditions
    return result


@pytest.mark.parametrize(
    ("conditions", "text"),
    [
        ([(H + 31) // 32 == 7], "193..224"),
        ([H % 16 == 0], "16, 32, 48, ..."),
        ([H % 16 == 0, H <= 224], "16, 32, 48, ..., 224"),
        ([H % 2**30 == 5], "5, 1073741829, 2147483653, ..."),
        ([H % 4 >= 2], "2, 3, 6, 7, ... (repeating every 4)"),
        ([H % 32 != 31], "1..30, 32..62, 64..94, 96..126, ... (repeating every 32)"),
        ([H != 5], "1..4, 6, 7, 8, ..."),
        ([224 % H == 0], "1, 2, 4, 7, 8, 14, 16, 28, 32, 56, 112, 224"),
        ([H // 1000 + H // 999 == 50], "25000..25973"),
        ([math.floor(H * 0.699999988079071) == 7], "11"),
        ([H * H == 10**12], "1000000"),
        ([symbolic.minimum(H, 6) - symbolic.minimum(H, 2) == 4], "6, 7, 8, ..."),
        ([2 * H == 3 * W], "3, 6, 9, ..."),
        ([H + W == 100_000], "1..99999"),
        ([H % B == 0, W % B == 0, H // B == 7], "7, 14, 21, ..."),
        ([H * W >= 1000], "1, 2, 3, ..."),
        ([sum(-(-H // k) * -(-W // k) for k in (8, 16, 32)) == 21, H > 8, W > 8], "25..32"),
        ([H >= 161, W >= 161, (H - 161) // 32 * ((W - 161) // 32) == 1], "193..224"),
        ([H >= 3, W >= 3, (H - 2) * (W - 2) <= 5000], "3..5002"),
        ([H == W + T], "2, 3, 4, ..."),
        ([H % W == 0, W >= 2], "2, 3, 4, ..."),
        ([H // 2 == 3 * (W // 3), H < 14], "1, 6, 7, 12, 13"),
        ([((H + 31) // 32) * ((W + 31) // 32) == 49], "1..32, 193..224, 1537..1568"),
        ([H * W == 50176], "1, 2, 4, 7, 8, 14, 16, 28, 32, 49, 56, 64, ..., 50176 (33 values)"),
    ],
    ids=repr,
)
def test_the_values_of_a_name(conditions, text):
    assert str(solve(valid_if(*conditions))["H"]) == text


def test_a_set_behaves_like_one():
    finite, endless = IntegerSet([range(193, 225)]), solve(valid_if(C % 4 == 0))["C"]
    assert finite == set(range(193, 225)) == finite == range(193, 225)
    assert finite != {193} and finite != endless and len(finite) == 32
    assert repr(endless) == "{4, 8, 12, ...}"
    assert 400 in endless and not any(x in endless for x in (0, 6, "4", 2**70))
    assert list(itertools.islice(endless, 3)) == [4, 8, 12]
    with pytest.raises(OverflowError, match="endless"):
        list(endless)


def test_one_solution():
    solution = solve(valid_if(C % 4 == 0, dims=(2 * H, C // 4)), (8, 3))
    assert solution and solution.status == "one"
    assert solution == {"H": {4}, "C": {12}}
    assert solution[sympy.Symbol("C")] == {12}
    assert list(solution.bindings()) == [{"H": 4, "C": 12}]


def test_no_solution_shows_only_the_conditions_that_clash():
    solution = solve(valid_if(W > 3, H >= 4, H % 16 == 0, dims=(H // 2, W)), (10, 5))
    assert not solution and solution.status == "none" and solution["W"] == set()
    assert repr(solution).splitlines() == [
        "no solution",
        "  H % 16 == 0  (from op2)",
        "  H//2 == 10  (from the target for dim 0 of the tensor)",
    ]


@pytest.mark.parametrize(
    ("target", "text"), [((7, 3), "is 2*H, never 7"), ((8, 4), "is 3, never 4"), ((8,), "shape")]
)
def test_a_target_that_no_name_can_mend(target, text):
    (mismatch,) = solve(valid_if(dims=(2 * H, 3)), target).clash
    assert text in repr(mismatch) and mismatch.origin == "the target"


def test_coupled_names_keep_their_relations():
    solution = solve(valid_if(C % (B * B) == 0, dims=(C // (B * B), H * B)))
    assert solution.status == "many" and repr(solution.relations) == "(C % B**2 == 0,)"
    solution = solve(valid_if(C % (B * B) == 0, dims=(C // (B * B), H * B)), (3, 4))
    assert {(s["B"], s["C"], s["H"]) for s in solution.bindings()} == {
        (1, 3, 4),
        (2, 12, 2),
        (4, 48, 1),
    }


def test_a_target_may_hold_names():
    solution = solve(valid_if(H % 2 == 0, W % 3 == 0, dims=(H, W)), ("side", "side"))
    assert str(solution["side"]) == "6, 12, 18, ..."


def test_many_names_that_broadcast():
    sizes = [symbol(f"n{i}") for i in range(10)]
    with Ledger("Sum") as ledger:
        size = 1
        for other in sizes:
            size = symbolic.broadcast_dims(size, other)
    result = Tensor((size,))
    result.ledger_state = ledger.conditions
    assert all(values == {1, 5} for values in solve(result, (5,)).values())


def test_what_cannot_be_solved_does_not_pass_for_a_set():
    solution = solve(valid_if(H * H == 2 * W * W))
    assert solution.status == "undecided" and 3 not in solution["H"]
    for use in (lambda: bool(solution), lambda: list(solution["H"])):
        with pytest.raises(ShapeError, match="undecided"):
            use()


def test_float32_sizes_are_solved_as_far_as_they_are_exact():
    values = solve(valid_if(2 * math.floor(symbolic.round_f32(H // 2)) == H))["H"]
    assert "exact up to 16777216" in repr(values)
    assert values.up_to(7) == {2, 4, 6} and 2**25 in values and 2**25 + 2 not in values


def test_an_unknown_dim_in_the_target_leaves_the_answer_open():
    result = valid_if(dims=(Unknown(0, H), 2 * W))
    assert solve(result, (None, 4))["W"] == {2}
    solution = solve(result, (3, 4))
    assert solution.status == "undecided" and "dim 0 of the tensor is unknown" in repr(solution)
    assert solution["W"] != {2} and solution["W"].within == {2} and 2 not in solution["H"]
    assert solve(result, (3, 5)).status == "none"
    assert solve(Tensor(None), (3,)).status == "undecided"


def test_symbols_keep_their_assumptions():
    n = sympy.Symbol("n", integer=True, nonnegative=True)
    assert solve(Tensor((n + 1,)), (1,))["n"] == {0}
    assert str(solve(Tensor((sympy.Symbol("k", odd=True),)))["k"]) == "1, 3, 5, ..."
    assert solve(Tensor((n, "n")), (2, 3)).status == "none"


def test_several_tensors():
    pair = (valid_if(H % 2 == 0, dims=(H,)), valid_if(H % 3 == 0, dims=(H // 12,)))
    assert solve(pair, {1: (1,)})["H"] == {12, 18}
    with pytest.raises(ShapeError, match="2 outputs, so the target must say which"):
        solve(pair, (1,))
    with pytest.raises(ShapeError, match="did you mean 'logits'"):
        solve({"logits": pair[0]}, {"logit": (1,)})
    with pytest.raises(ShapeError, match="solve takes a Tensor"):
        solve((1, 2))


def test_html_is_escaped():
    page = solve(valid_if(symbol("<b>") < symbol("batch size")))._repr_html_()
    assert "<b>" not in page and "&lt;b&gt;" in page and "batch size" in page


def test_a_model_that_lost_a_dim_says_so():
    onnx = pytest.importorskip("onnx")
    model = onnx.parser.parse_model("""
        <ir_version: 10, opset_import: ["" : 22]>
        g (float[N] x) => (int64[] y) { y = NonZero (x) }
    """)
    assert "checks on them wait for run time" in repr(opgen.solve(opgen.infer_model(model)))
