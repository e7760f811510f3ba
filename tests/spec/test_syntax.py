import pytest

from tests.spec.reading import marked, meaning, mistakes_of, spec_of


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("let:\n  a: VALUE", "s[1: 3]"),
        ("let:\n  a: VALUE  # a note", '"a" == b'),
        ("let:\n  a: VALUE", "'a' == b"),
        ("let:\n  a: VALUE", "[1, 2] + s"),
        ("let:\n  a: [N, VALUE]", "s[0]"),
        ("inputs:\n  x: {shape: VALUE, dtype: T}", "(N, *rest)"),
        ("inputs:\n  x: {dtype: T,\n    shape: VALUE}", "(N, s[1: 3])"),
        ("require:\n  - VALUE", '"x" in s'),
        ("require:\n  - check: a\n    message: VALUE", "{a} is too big"),
        ("require:\n  - check: a\n    message: VALUE", "too big: {a}"),
        ("require:\n  - check: a\n    message: VALUE", "{a}: it's too big"),
        ("require:\n  - check: a\n    message: VALUE", "input #2 is too big"),
        ("require:\n  - {check: a, message: VALUE}", "the {a} is big"),
        ("doc: VALUE", "`x` is copied: all of it"),
    ],
)
def test_the_suggested_spelling_reads_as_meant(line, value):
    (mistake,) = mistakes_of(line.replace("VALUE", value))
    spelling = mistake.help.partition("write `")[2].rpartition("`;" if "#" in value else "`")[0]
    assert value in repr(meaning(spec_of(line.replace("VALUE", spelling)))).replace("\\'", "'")


def test_reading_goes_on_after_a_syntax_error():
    mistakes = mistakes_of("let:\n  a: s[1: 3]\n  b: t[0: 1]\nouputs: {}")
    assert [marked(m.span) for m in mistakes] == ["s[1: 3]", "t[0: 1]", "ouputs"]


@pytest.mark.parametrize(
    ("body", "place", "said"),
    [
        ("inputs:\n\tx: (N,)", "3:1", "write `  x: (N,)`"),
        ("inputs:\n  x: (N,)\n\ty: (N,)", "4:1", "not tabs"),
        ("inputs:\n\xa0\xa0x: (N,)", "3:1", "not no-break spaces"),
        ("doc:\xa0a\ninputs: {}", "2:4", "U+00A0"),
        ("inputs:\n  x\uff1a(N,)\n  y: (N,)", "3:4", "write `x: `"),
        ("inputs: {}\n```", "3:1", "Markdown's fence"),
        ("inputs:\n   x: (N,)\n  y: (N,)", "4:3", "line up the keys"),
        ("inputs:\n  x: (N,)\n  y:(N,)\nlet: {}", "4:3", "with a space"),
        ("inputs:\n  x: [N, C\noutputs:\n  y: (N,)", "3:6", "`[` is not closed"),
        ('doc: "abc\ninputs: {}', "2:6", "quote is never closed"),
        ('doc: "C:\\path"', "2:9", "use single quotes"),
    ],
)
def test_a_syntax_error_is_told_at_its_cause(body, place, said):
    (mistake,) = mistakes_of(body)
    assert str(mistake.span) == f"a.yaml:{place}"
    assert said in mistake.render()
