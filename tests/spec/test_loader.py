import pytest

from tests.spec.reading import marked, meaning, mistakes_of, spec_of

BODY = "inputs:\n  x: (N,)\noutputs:\n  y: (N,)\n"
separators = pytest.mark.parametrize("separator", ["\u2028", "\u2029"], ids=ascii)


@separators
@pytest.mark.parametrize("start", ["# note", "doc: ''  # note"])
def test_a_comment_goes_on_past_a_separator(separator, start):
    spec = spec_of(f"{start}{separator}require: [N == 99]\n{BODY}")
    assert meaning(spec) == meaning(spec_of(BODY))


@separators
@pytest.mark.parametrize("form", ["'{}'", '"{}"', "|\n  {}", ">\n  {}"])
def test_a_separator_in_a_text_is_text(separator, form):
    text = f"one{separator}require: [N == 99] \U00010000"
    spec = spec_of(f"doc: {form.format(text)}\n{BODY}")
    assert (spec.doc, spec.require) == (text, ())
    assert marked(spec.outputs["y"].shape.span) == "(N,)"


def test_an_escape_is_not_taken_for_a_separator():
    assert spec_of(f'doc: "a\u2028\\U00010000"\n{BODY}').doc == "a\u2028\U00010000"


@separators
def test_a_separator_at_the_end_of_a_line_is_a_blank(separator):
    assert meaning(spec_of(BODY.replace("\n", f"{separator}\n"))) == meaning(spec_of(BODY))


def test_a_next_line_character_is_refused_at_its_place():
    (found,) = mistakes_of(f"# note\x85require: [N == 99]\n{BODY}")
    assert "U+0085" in found.message and marked(found.span) == "\x85"
