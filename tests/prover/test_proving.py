"""Each kind of fault is found at its smallest call, and nothing is proved that is not so."""

import pytest

from tests.prover.fixtures import mostly_slow, op_of, proof_of, proofs_of

# isort: split
from opgen import prover
from opgen.prover import proving, solver
from tests.project import own_cache

__all__ = ["own_cache"]

FAULTS = {
    "a negative dim": (
        """
attrs: {n: {type: int, min: 1}}
inputs: {x: (L)}
require: [L >= 100 * n]
outputs: {y: "(L - ceil_div(L, 48 * n) * 48 * (n - 1),)"}
""",
        "L - ceil_div(L, 48 * n) * 48 * (n - 1)",
        "{inputs: {x: [400]}, attrs: {n: 4}}",
    ),
    "an index": (
        'inputs: {x: (L)}\nrequire: [L <= 900]\noutputs: {y: "((1, 2, 3)[L // 300],)"}',
        "(1, 2, 3)[L // 300]",
        "{inputs: {x: [900]}}",
    ),
    "a divisor": (
        'inputs: {x: (L)}\noutputs: {y: "(L // abs(L - 70001),)"}',
        "L // abs(L - 70001)",
        "{inputs: {x: [70001]}}",
    ),
    "a float": (
        'attrs: {f: {type: float, min: 0}}\ninputs: {x: (L)}\noutputs: {y: "(ceil(L / f),)"}',
        "L / f",
        "{inputs: {x: [1]}, attrs: {f: 0.0}}",
    ),
    "an element": (
        "inputs: {k: {shape: (2), dtype: int8}}\noutputs: {y: '(k.value[1] + 127,)'}",
        "k.value[1] + 127",
        "{inputs: {k: {shape: [2], value: [1, -128]}}}",
    ),
    "a tensor too large for its elements to be read": (
        "inputs: {x: {shape: (L), dtype: int64, values: {min: 0}}}\noutputs: {y: (500 - L)}",
        "500 - L",
        "{inputs: {x: [501]}}",
    ),
    "a pattern above the usual rank": (
        "inputs: {x: '(_, _, _, _, _, W)'}\noutputs: {y: (W - 1)}",
        "W - 1",
        "{inputs: {x: [1, 1, 1, 1, 1, 0]}}",
    ),
    "a case above the usual rank": (
        """
inputs: {x: (*dims)}
cases:
  - {when: len(dims) == 7, let: {n: "3 - dims[6]"}}
  - {let: {n: 0}}
outputs: {y: (n)}
""",
        "n",
        "{inputs: {x: [1, 1, 1, 1, 1, 1, 4]}}",
    ),
    "a list": (
        "inputs: {xs: {list: true}}\noutputs: {y: '(2 - len(xs),)'}",
        "2 - len(xs)",
        "{inputs: {xs: [[], [], []]}}",
    ),
    "a promise": (
        "inputs: {x: (L)}\noutputs: {y: '(L // 9, 9)'}\nensure: [numel(y) + 7 >= L]",
        "numel(y) + 7 >= L",
        "{inputs: {x: [8]}}",
    ),
    "a promise of several outputs": (
        """
inputs: {x: (L)}
outputs: {ys: {shapes: "fill((L // 2,), 2)"}}
ensure: [sum(numel(y) for y in ys) == L]
""",
        "sum(numel(y) for y in ys) == L",
        "{inputs: {x: [1]}}",
    ),
    "a promise of elements": (
        """
inputs: {x: (L)}
outputs: {y: {list: true, shapes: "((1,),)", values: "((L,),)", dtype: int8}}
ensure: ["y[0].value[0] == L"]
""",
        "y[0].value[0] == L",
        "{inputs: {x: [128]}}",
    ),
    "an export": (
        "inputs: {x: (L)}\noutputs: {y: (L)}\nexport: {attrs: {step: 8 // L}}",
        "8 // L",
        "{inputs: {x: [0]}}",
    ),
    "a call of another op": (
        "inputs: {xs: {list: true}}\noutputs: {y: '(8 // onnx.Sum(*xs).rank,)'}",
        "8 // onnx.Sum(*xs).rank",
        "{inputs: {xs: [[]]}}",
    ),
}


def marked(diagnostic):
    span = diagnostic.span
    return span.source.text[span.start : span.end]


@pytest.mark.parametrize("name", mostly_slow(FAULTS, 3))
def test_a_fault_is_shown_at_its_formula_with_the_smallest_call(name):
    body, formula, example = FAULTS[name]
    proof = proof_of(body)
    found = [(marked(it.diagnostic), it.example) for it in proof.counterexamples]
    assert (proof.status, found) == ("refuted", [(formula, example)])


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        """
attrs: {b: {type: int, min: 1}}
inputs: {x: "(N, H * b, W * b)"}
outputs: {y: "(N * b**2, H, W)"}
ensure: [numel(y) == numel(x)]
""",
        "inputs: {x: (L)}\nlet: {unused: 1}\noutputs: {y: '(L - L // 3 * 3,)'}",
        "inputs: {x: (L)}\noutputs: {y: '(unknown(max=L),)'}\nensure: [numel(y) <= L]",
        "inputs: {x: (L)}\noutputs: {y: '(1 << bit_length(L - 1),)'}\nensure: [numel(y) >= L]",
    ],
)
def test_a_sound_rule_is_proved(body):
    proof = proof_of(body)
    assert proof and not proof.diagnostics


@pytest.mark.slow
def test_a_fault_that_comes_from_rounding_is_found():
    proof = proof_of("""
attrs: {size: {type: int, min: 1, max: 4096}}
inputs: {x: (H)}
require: [1 <= H <= 4096]
outputs: {y: "(int(H * (size / H)),)"}
ensure: ["y.shape[0] == size"]
""")
    assert [it.example for it in proof.counterexamples] == [
        "{inputs: {x: [11]}, attrs: {size: 15}}"
    ]


def test_a_proof_says_what_it_assumed():
    proof = proof_of("inputs: {x: (L)}\noutputs: {y: '(ceil(sum(range(L)) / 3),)'}")
    assert proof and proof.assumptions == (
        "`range(L)` has at most 8 items",
        "no float is infinite or NaN, or too large or too small for its type",
    )


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("attrs: {e: str}\ninputs: {x: {}}\noutputs: {y: 'einsum(e, (x.shape,))'}", "be encoded"),
        ("inputs: {x: (L)}\nrequire: [L * 2 == 7]\noutputs: {y: (L)}", "accepts no call"),
        ("inputs: {x: (L)}\noutputs: {y: '(unknown(max=L + 1) - 1,)'}", "cannot tell"),
        ("inputs: {x: (L)}\noutputs: {y: '(int(cast(L, float8_e5m2)) - 1,)'}", "unknown operand"),
    ],
)
def test_what_is_not_shown_is_never_proved(body, reason):
    proof = proof_of(body)
    assert proof.status == "undecided" and reason in proof.warnings[0].message


def test_a_solver_that_runs_out_of_work_proves_nothing(monkeypatch, own_cache):
    monkeypatch.setattr(solver, "_WORK", 1)
    assert proof_of("inputs: {x: (L)}\noutputs: {y: '(L - L // 3 * 3,)'}").status == "undecided"


def test_dead_cases_and_idle_checks_are_warnings():
    proof = proof_of("""
inputs: {x: "(C, *rest)"}
require: [C >= 2, C != 1, len(rest) <= 6]
cases:
  - {when: C % 4 == 0, let: {n: 4}}
  - {when: C % 12 == 0, let: {n: 12}}
  - {when: C % 4 != 0, let: {n: 1}}
outputs: {y: (n)}
""")
    assert proof and list(map(marked, proof.warnings)) == ["C != 1", "C % 12 == 0"]


def test_a_check_is_not_idle_if_another_version_or_a_nan_can_fire_it():
    body = """
attrs: {n: int, f: float}
inputs: {x: ()}
require: [n != 0, f == f]
outputs: {y: ()}
---
since: 2
attrs: {n: {min: 1}}
"""
    assert [proof.diagnostics for proof in proofs_of(body)] == [[], []]


def test_a_rule_is_proved_once_under_any_name_and_layout(monkeypatch, own_cache):
    proof_of("inputs: {x: (L)}\noutputs: {y: (L // 2)}")
    monkeypatch.setattr(proving, "encoded", None)
    assert proof_of("doc: Halves.\ninputs:\n  x: (L,)\noutputs:\n  y: (L // 2,)")
    with pytest.raises(TypeError):
        proof_of("inputs: {x: (L)}\noutputs: {y: (L // 2 - 1)}")


def test_an_editor_gets_each_finding_once():
    op = op_of("inputs: {x: (L)}\noutputs: {y: (L - 1)}\n---\nsince: 2\nattrs: {n: int}")
    assert list(map(marked, prover.diagnostics([op]))) == ["L - 1"]
