"""The order of steps, cases, and what stays known when something is not."""

import pytest

from opgen import ShapeError, Tensor
from tests.compiler.compiling import compiled, function, marked, mistakes, shape_function

ANY = Tensor(None)


def test_steps_run_by_their_needs_and_a_requirement_guards_them():
    shape = shape_function("""
        outputs: {y: (b)}
        let: {b: a + 1, a: 12 // gap, gap: N - M}
        require:
          - a > 1
          - {check: gap > 0, message: "{N} must exceed {M}"}
        inputs: {x: "(N, M)"}
    """)
    assert shape((5, 2)) == (5,)
    with pytest.raises(ShapeError, match="2 must exceed 2"):
        shape((2, 2))
    with pytest.raises(ShapeError, match="requires a > 1, but a = 1"):
        shape((12, 2))


@pytest.mark.parametrize(
    ("requirement", "inputs", "expected"),
    [
        ("N == 2 * M", [(None, 1), (3,)], (6, 1)),
        ("N + 1 == M", [(None, 1), (3,)], (2, 1)),
        ("len(rest) == M", [ANY, (2,)], (None, None, None)),
        ("x.rank == 2", [ANY, (2,)], (None, None)),
        ("x.shape == (M, 4)", [ANY, (2,)], (2, 4)),
        ("N == M and M == 5", [(None,), (None,)], (5,)),
        ("N == M or M == 5", [(None,), (3,)], (None,)),
    ],
)
def test_a_required_equality_teaches(requirement, inputs, expected):
    shape = shape_function(
        f"inputs: {{x: '(N, *rest)', w: (M)}}\nrequire: ['{requirement}']\noutputs: {{y: x.shape}}"
    )
    assert shape(*inputs) == expected


@pytest.mark.parametrize(
    ("text", "inputs", "expected"),
    [
        ("inputs: {x: {}, w: {}}\nrequire: [x.shape == w.shape]", [(None, 3), (2, None)], (2, 3)),
        ("inputs: {x: {}}\nrequire: [x.rank == 2]", [ANY], (None, None)),
        ("inputs: {x: (A), w: (B), v: (C)}\nrequire: [A == B, B == C]", [ANY, ANY, (2,)], (2,)),
        (
            "inputs: {x: (*p), w: (*q), v: (K)}\nrequire: [len(p) == len(q), len(q) == K]",
            [ANY, ANY, (1,)],
            (None,),
        ),
        ("inputs: {x: (D), w: '(G, G * D)'}", [ANY, (2, 6)], (3,)),
        ("inputs: {x: (D), w: '(G, G * D)'}", [ANY, (0, 0)], (None,)),
        ("inputs: {x: (P), w: '(S, P + S)'}", [ANY, (2, 6)], (4,)),
    ],
)
def test_lessons_reach_inputs_with_no_pattern_and_pass_along_chains(text, inputs, expected):
    assert shape_function(f"{text}\noutputs: {{y: x.shape}}")(*inputs) == expected


def test_every_mistake_is_reported_once():
    found = mistakes("""
        inputs: {x: "(N, C ^ 2)", w: (M)}
        let: {a: M + missing, b: a * 2, c: d, d: c}
        require: [M +]
        outputs: {y: "(N, b, M / 2)", z: (M / 2)}
    """)
    assert [marked(mistake) for mistake in found] == ["^", "missing", "c", "", "M / 2"]


@pytest.mark.parametrize(
    "text",
    [
        "attrs: {x: int}\ninputs: {x: (N)}",
        "inputs: {x: (N)}\nlet: {x: 1}",
        "inputs: {x: (N)}\nlet: {N: 1}",
        "inputs: {x: '(N, w)', w: {}}",
        "dtypes: {N: [float]}\ninputs: {x: {shape: (N), dtype: N}}",
        "inputs: {x: (N)}\ncases: [{let: {N: 1}}]",
        "inputs: {x: (N)}\nlet: {a: N}\ncases: [{let: {a: 1}}]",
    ],
)
def test_a_name_with_two_meanings_is_a_mistake(text):
    assert "is already" in mistakes(f"{text}\noutputs: {{y: (1)}}")[0].message


CASES = """
inputs: {x: "(N, M)"}
cases:
  - when: N > 4
    require: [M % 2 == 0]
    let: {size: M // 2, tag: 7}
  - when: N > 2
    let: {size: M - 5, tag: 7}
outputs: {y: "(size, tag)"}
"""


def test_the_first_case_that_holds_applies():
    shape = shape_function(CASES)
    assert (shape((5, 8)), shape((3, 8))) == ((4, 7), (3, 7))
    with pytest.raises(ShapeError, match=r"none of its cases applies .*, with N = 1"):
        shape((1, 8))


def test_an_undecided_case_keeps_what_agrees_and_drops_what_must_fail():
    shape = shape_function(CASES)
    assert shape((None, 8)) == (None, 7)
    assert shape((None, 10)) == (5, 7)
    assert shape((None, 9)) == (4, 7)


def test_a_case_whose_dim_would_be_negative_is_dropped():
    shape = shape_function("""
        inputs: {x: "(N, M)"}
        cases: [{when: N > 2, outputs: {y: (M - 5)}}, {outputs: {y: (M)}}]
    """)
    assert shape((None, 3)) == (3,)


def test_a_symbolic_case_agrees_with_every_binding():
    infer = function(CASES)
    (y,) = infer(Tensor(("N", "M")))

    def outcome(get):
        try:
            return get().shape
        except ShapeError:
            return None

    for n in range(1, 8):
        for m in range(1, 12):
            concrete = outcome(lambda n=n, m=m: infer(Tensor((n, m)))[0])
            assert outcome(lambda n=n, m=m: y.subs(N=n, M=m)) == concrete


def test_what_one_undecided_case_learns_stays_in_it():
    shape = shape_function("""
        inputs: {x: "(N, M)"}
        cases: [{when: N > 2, require: [M == 3]}, {}]
        outputs: {y: (M)}
    """)
    assert (shape((None, None)), shape((3, None))) == ((None,), (3,))


def test_cases_bring_their_names_to_one_type():
    shape = shape_function("""
        attrs: {mode: {type: int, choices: [0, 1, 2]}}
        inputs: {x: (N)}
        cases:
          - {when: mode == 0, let: {out: (), scale: 2}}
          - {when: mode == 1, let: {out: (N), scale: 0.5}}
          - {let: {out: "(N, N)", scale: 1}}
        outputs: {y: "(*out, int(N * scale))"}
    """)
    assert [shape((6,), mode=mode) for mode in range(3)] == [(12,), (6, 3), (6, 6, 6)]


def test_a_shared_formula_may_stand_between_a_cases_names_and_its_outputs():
    shape = shape_function("""
        inputs: {x: (N)}
        let: {double: 2 * a}
        cases:
          - {when: N > 2, let: {a: N}, outputs: {y: (double)}}
          - {let: {a: 1}, outputs: {y: "(double, a)"}}
    """)
    assert (shape((3,)), shape((2,))) == ((6,), (2, 1))


def test_an_optional_pattern_waits_for_names_that_cases_bind():
    shape = shape_function("""
        attrs: {first: bool}
        inputs: {x: {}, lengths: {shape: (N), optional: true}}
        cases: [{when: first, inputs: {x: "(N, _)"}}, {inputs: {x: "(_, N)"}}]
        outputs: {y: (N)}
    """)
    assert (shape((2, 3), first=False), shape((None, 3), (2,), first=True)) == ((3,), (2,))


def test_a_name_that_only_some_cases_bind_is_not_visible():
    (mistake,) = mistakes(CASES.replace("{size: M - 5, tag: 7}", "{size: 1}"))
    assert "only if every case binds it" in mistake.help


def test_presence_is_proved_from_earlier_tests():
    shape = shape_function("""
        attrs:
          a: {type: int, optional: true}
          b: {type: int, optional: true}
          mode: {type: str, choices: [plain, scaled], default: plain}
          scale: {type: int, optional: true}
        inputs: {x: (N)}
        require: [given(a) != given(b), mode == "plain" or given(scale)]
        let: {has_a: given(a)}
        outputs: {y: '(a if has_a else b, scale if mode == "scaled" else 1)'}
    """)
    assert shape((1,), b=4, mode="scaled", scale=2) == (4, 2)


def test_a_test_on_a_dim_proves_nothing_about_presence():
    (mistake,) = mistakes("""
        attrs: {a: {type: int, optional: true}}
        inputs: {x: (N)}
        require: [N > 1 or given(a)]
        outputs: {y: (1 if N > 1 else a)}
    """)
    assert "may be absent" in mistake.message


def test_a_later_version_extends_an_inherited_list():
    shape = shape_function("""
        op: Op
        inputs: {x: (N)}
        require: [N > 1]
        outputs: {y: (N)}
        ---
        since: 2
        require: [..., N < 4]
    """)
    assert shape((2,)) == (2,)
    for size, rule in ((1, "N > 1"), (4, "N < 4")):
        with pytest.raises(ShapeError, match=rule):
            shape((size,))


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("inputs: {x: (N)}\nlet: {spare: N}", "spare", "never used"),
        ("inputs: {x: '(N, width)', w: (widht)}\nrequire: [width > 0]", "widht", "`width`"),
        ("inputs: {x: (N)}\ncases: [{}, {when: N > 1}]", "{when: N > 1}", "cannot be reached"),
        ("inputs: {x: (N)}\ncases: [{when: N > 1}, {when: N > 1}, {}]", "N > 1", "the same `when`"),
        (
            "attrs: {m: {type: str, choices: [same, valid]}}\n"
            "inputs: {x: (N)}\nrequire: [m != 'smae']",
            "'smae'",
            "`same`",
        ),
    ],
)
def test_a_likely_slip_is_a_warning(text, place, words):
    (warning,) = compiled(f"{text}\noutputs: {{y: (N)}}").rules[0].warnings
    assert marked(warning) == place
    assert words in warning.render()
