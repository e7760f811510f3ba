import pickle

import pytest

from tests.spec.reading import marked, spec_of


@pytest.mark.parametrize(
    "body",
    [
        "let:\n  a: one + target * two",
        "let:\n  a: 'one + target * two'",
        "let:\n  a: '''q'' + target * two'",
        'let:\n  a: "\\"\\u00e9\\x41\\" + target * two"',
        'let:\n  a: "one + \\\n    target * two"',
        "let:\n  a: one +\n    target\n\n    * two",
        "let:\n  a: >-  # a target in a comment\n    one +\n      target\n    * two\n",
        "let:\n  a: |\n    one +\n    target * two\n\n",
        "let:\n  b: &target one + target * two\n  a: *target",
        "let:\n  a: !!str &x 'one + target * two'",
        "let: {a: (one, max(1, target), two)}",
        "let: {a: (one,  # target\n   target, two)}",
        "let:\n  a: [one, 'target', two]",
        "let:\n  a:\n    - one\n    - [1, target]\n    - two",
        "doc: 😀 é 字\nlet:\n  a: one + target * two",
    ],
)
def test_each_word_of_a_formula_knows_its_place(body):
    formula = spec_of(body).let["a"]
    assert "\n" not in formula
    for word in ("target", "two"):
        at = formula.index(word)
        span = formula.part(at, at + len(word))
        assert marked(span) == word
        assert span.start == span.source.text.replace("*target", "*......").rindex(word)


def test_text_keeps_its_place_through_pickling():
    formula = pickle.loads(pickle.dumps(spec_of("let:\n  a: [N, C]").let["a"]))
    assert (formula, marked(formula.part(4, 5))) == ("(N, C)", "C")
