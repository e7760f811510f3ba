import pytest

from opgen.diagnostics import SpecError
from tests.spec.reading import marked, specs_of

FIRST = """\
op: [A, B]
doc: First.
attrs:
  axis: {type: int, default: 1, min: 0}
  old: int
inputs:
  x: {shape: (N,), dtype: T}
  w:
require: [axis > 0, old > 0]
outputs: {y: x.shape}
examples: [{error: e}]
---
"""


def test_a_version_states_only_what_changed():
    _, second = specs_of(
        FIRST
        + "since: 5\nattrs: {axis: {default: null, max: 3}, old: null}\n"
        + "inputs:\n  x: (N, C)\n  extra:\nrequire: [axis > 1]"
    )
    assert (second.op, second.since, second.doc, second.examples) == (("A", "B"), 5, "First.", ())
    assert [(n, a.default, a.min, a.max) for n, a in second.attrs.items()] == [
        ("axis", None, "0", "3")
    ]
    assert list(second.inputs) == ["x", "w", "extra"]
    assert (second.inputs["x"].shape, second.inputs["x"].dtype) == ("(N, C)", ("T",))
    assert [requirement.check for requirement in second.require] == ["axis > 1"]


def test_a_version_that_lists_every_input_sets_their_order():
    _, second = specs_of(FIRST + "since: 2\ninputs: {new: {}, w: {}, x: {}}")
    assert list(second.inputs) == ["new", "w", "x"]
    assert second.inputs["x"].shape == "(N,)"


def test_each_op_inherits_from_its_own_latest_version():
    specs = specs_of(FIRST + "op: B\nsince: 2\ndoc: Second.\n---\nop: [A, B]\nsince: 3")
    assert [(spec.op, spec.since, spec.doc) for spec in specs[1:]] == [
        (("B",), 2, "Second."),
        (("A",), 3, "First."),
        (("B",), 3, "Second."),
    ]


def test_a_new_op_starts_from_nothing_unless_it_extends_one():
    _, fresh, extended = specs_of(FIRST + "op: C\n---\nop: D\nextends: A\nsince: 4")
    assert (fresh.attrs, fresh.since) == ({}, 1)
    assert (extended.op, list(extended.attrs), extended.since) == (("D",), ["axis", "old"], 4)


@pytest.mark.parametrize(
    ("later", "place", "said"),
    [
        ("doc: Again.", "doc: Again.", "`A` already has a version since opset 1"),
        ("since: 9\n---\nsince: 8", "8", "a `since` above 9"),
        ("op: C\nextends: Z", "Z", "no op `Z` comes earlier"),
        ("op: [C, C]", "C", "listed twice"),
        ("since: 2\nattrs: {axsi: null}", "axsi", "did you mean `axis`?"),
        ("since: 2\ninputs:\n  x:", "x", "`x: {}` to keep it"),
    ],
)
def test_a_faulty_version(later, place, said):
    with pytest.raises(SpecError) as caught:
        specs_of(FIRST + later)
    (mistake,) = caught.value.diagnostics
    assert marked(mistake.span) == place
    assert said in mistake.render()


def test_a_version_can_add_to_the_choices_of_an_attribute():
    text = "op: A\nattrs: {k: {type: int, choices: [1, 2]}}\n---\n"
    _, second = specs_of(text + "since: 2\nattrs: {k: {choices: [..., 4]}}")
    assert second.attrs["k"].choices == (1, 2, 4)


def test_an_inherited_mistake_is_told_once():
    with pytest.raises(SpecError) as caught:
        specs_of("op: A\nattrs: {a: itn}\n---\nsince: 2\n---\nsince: 3")
    assert len(caught.value.diagnostics) == 1
