from opgen.diagnostics import Diagnostic, Source, Span, did_you_mean, in_order


def at(text, word, path="a.yaml"):
    return Span(Source(path, text), text.index(word), text.index(word) + len(word))


def test_a_diagnostic_shows_its_place_its_line_and_its_fix():
    text = "op: A\nlet: {a: blok + 1}\n"
    diagnostic = Diagnostic(at(text, "blok"), "no name", "try", related=((at(text, "A"), "here"),))
    assert diagnostic.render().split("\n") == [
        "a.yaml:2:10: error: no name",
        "    let: {a: blok + 1}",
        "             ^^^^",
        "a.yaml:1:5: note: here",
        "    op: A",
        "        ^",
        "  help: try",
    ]


def test_the_caret_allows_for_wide_characters_and_tabs():
    assert Diagnostic(at("字e\u0301\tx", "x"), "m").render().split("\n")[2] == " " * 11 + "^"


def test_a_long_line_is_cut_around_the_mistake():
    _, line, carets = Diagnostic(at("a" * 5000 + "X" + "b" * 5000, "X"), "m").render().split("\n")
    assert len(line) < 200
    assert line[carets.index("^")] == "X"


def test_text_from_a_file_cannot_steer_the_terminal():
    assert "\x1b" not in Diagnostic(at("a \x1b[2J", "a"), "\x1b[2J", "\x1b[2J").render()


def test_diagnostics_come_by_file_and_place_and_once():
    late, early, other = (Diagnostic(at("x y", w, p), "m") for w, p in ["ya", "xa", "xb"])
    assert in_order([other, late, early, late]) == [early, late, other]


def test_a_suggestion_needs_a_close_name():
    assert did_you_mean("BlockSize", ["axis", "block_size"]) == "did you mean `block_size`?"
    assert did_you_mean("q", ["axis", "block_size"]) is None
