"""No change to a rule is called equivalent, and a rewording is."""

import pytest

from tests.prover.fixtures import diff_of, mostly_slow

# isort: split
from opgen.prover import rewriting

VECTOR = "inputs: {x: (L)}\n"
SAME = VECTOR + "outputs: {y: (L)}\n"
VALUED = "inputs: {x: {shape: (L), dtype: int64}}\n"

# A template, its two fillings, and the smallest call that tells them apart.
CHANGES = {
    "a large size": (
        VECTOR + "require: [L < 999999]\noutputs: {y: (%s)}",
        ("L // 5", "L * 13108 >> 16"),
        "{inputs: {x: [16384]}}",
    ),
    "a default": (
        "attrs: {n: {type: int, min: 0, default: %s}}\ninputs: {x: ()}\noutputs: {y: (n)}",
        ("1", "2"),
        "{inputs: {x: []}}",
    ),
    "a limit above the usual rank": (
        "inputs: {x: {}}\nrequire: [x.rank <= %s]\noutputs: {y: ()}",
        ("7", "6"),
        "{inputs: {x: [1, 1, 1, 1, 1, 1, 1]}}",
    ),
    "an admitted dtype": (
        "inputs: {x: {shape: (), dtype: [%s]}}\noutputs: {y: ()}",
        ("int8, int16", "int8"),
        "{inputs: {x: {shape: [], dtype: int16}}}",
    ),
    "an output's dtype": (
        VECTOR + "outputs: {y: {shape: (), dtype: %s}}",
        ("int8", "bool"),
        "{inputs: {x: [1]}}",
    ),
    "the order of inputs": (
        "inputs: {%s}\noutputs: {y: {shape: (A), dtype: int8}}",
        ("a: (A), b: (B)", "b: (B), a: (A)"),
        "{inputs: {a: [1], b: [2]}}",
    ),
    "the code of a choice": (
        "attrs: {m: {type: str, choices: {%s}}}\ninputs: {x: ()}\n"
        "outputs: {y: '(int(m == \"a\"),)'}",
        ("a: 0, b: 1", "a: 1, b: 0"),
        "{inputs: {x: []}, attrs: {m: 0}}",
    ),
    "one number for a list": (
        "attrs: {k: {type: ints, min: 0, repeat: %s}}\ninputs: {x: ()}\noutputs: {y: k}",
        ("2", "3"),
        "{inputs: {x: []}, attrs: {k: 1}}",
    ),
    "a number for a tensor": (
        "inputs: {x: ()}\noutputs: {y: '(%s,)'}",
        ("int(is_number(x))", "0"),
        "{inputs: {x: 1}}",
    ),
    "a bound of a dim that depends on data": (
        VECTOR + "outputs: {y: '(unknown(max=%s),)'}",
        ("L", "min(L, 99)"),
        "{inputs: {x: [100]}}",
    ),
    "a bound that the elements hide": (
        VALUED + "outputs: {y: '(same(unknown(max=%s), abs(x.value[0])),)'}",
        ("L", "L + 1"),
        "{inputs: {x: [1]}}",
    ),
    "an element": (
        VALUED + "outputs: {y: {shape: (L), value: '(%s for v in x.value)'}}",
        ("v", "min(v, 9)"),
        "{inputs: {x: {shape: [1], value: [10]}}}",
    ),
    "an output that is no tensor": (
        VECTOR + "outputs: {y: {type: int, value: %s}}",
        ("L", "L % 7"),
        "{inputs: {x: [7]}}",
    ),
    "whether an output is made": (
        VECTOR + "outputs: {y: {shape: (), when: L > %s}}",
        ("40", "41"),
        "{inputs: {x: [41]}}",
    ),
    "an export": (SAME + "export: {attrs: {n: %s}}", ("L", "L % 64"), "{inputs: {x: [64]}}"),
}


@pytest.mark.parametrize("name", mostly_slow(CHANGES, 3))
def test_a_change_is_shown_by_its_smallest_call(name):
    template, fillings, example = CHANGES[name]
    found = diff_of(*(template % it for it in fillings))
    assert not found and example in [it.examples[0] for it in found.differences]


def test_a_rewording_is_equivalent_and_shows_a_call_that_both_accept():
    template = "attrs: {n: {type: int, min: 1}}\n" + VECTOR + "outputs: {y: '(%s,)'}"
    found = diff_of(template % "ceil_div(L, n)", template % "(L + n - 1) // n")
    assert found.verdict == "equivalent" and found.shared == "{inputs: {x: [1]}, attrs: {n: 1}}"


def test_it_says_which_accepts_more():
    strict = SAME + "require: [L != 12]"
    assert diff_of(SAME, strict).verdict == "first accepts more"
    assert diff_of(strict, SAME).verdict == "second accepts more"
    assert diff_of(strict, SAME + "require: [L != 13]").verdict == "different"


def test_rules_that_share_no_call_are_not_equivalent():
    found = diff_of(SAME + "require: [L * 2 == 7]", SAME + "require: [L * 2 == 9]")
    assert found.verdict == "undecided" and "accepted by both" in found.notes[0]


@pytest.mark.slow
def test_a_float_that_rounds_is_not_taken_for_an_exact_quotient():
    template = VECTOR + "outputs: {y: '(%s,)'}"
    assert not diff_of(template % "L // 3", template % "floor(L / 3)")


def test_a_limit_that_is_out_of_reach_leaves_it_undecided():
    template = "inputs: {x: {}}\nrequire: [x.rank <= %d]\noutputs: {y: ()}"
    assert diff_of(template % 32, template % 33).verdict == "undecided"


def test_low_ranks_are_compared_if_high_ones_take_too_many_steps(monkeypatch, tmp_path):
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path))
    template = "attrs: {a: int}\ninputs: {x: (*dims)}\noutputs: {y: '(*dims[:a], sum(dims[a:])%s)'}"
    monkeypatch.setattr(rewriting, "_MOST_REWRITES", 300)
    found = diff_of(template % "", template % " + 1")
    assert (found.verdict, found.rank) == ("different", 2)
    assert "too many steps" in diff_of(template % "", template % " + a - a").notes[0]


def test_an_attribute_can_be_matched_with_an_input():
    first = "attrs: {sizes: {type: ints, min: 0}}\ninputs: {x: ()}\noutputs: {y: sizes}"
    second = "inputs: {x: (), to: {shape: (_), dtype: int64}}\noutputs: {y: to.value}"
    assert diff_of(first, second, sizes="to") and not diff_of(first, second)
    with pytest.raises(ValueError, match="did you mean `sizes`"):
        diff_of(first, second, size="to")


def test_arguments_of_other_kinds_are_not_compared():
    found = diff_of("attrs: {n: int}\n" + SAME, "attrs: {n: float}\n" + SAME)
    assert found.verdict == "undecided" and "of type float" in found.notes[0]
