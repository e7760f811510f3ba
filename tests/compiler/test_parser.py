import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opgen.compiler import syntax
from opgen.compiler.parser import parse, parse_message
from opgen.diagnostics import Source, Span, SpecError, Text
from tests.compiler.compiling import marked


def text(value):
    return Text(value, Span(Source("op.yaml", value), 0, len(value)))


def bracketed(node):
    match node:
        case syntax.Parens():
            return bracketed(node.inner)
        case syntax.Prefix():
            return f"({node.op} {bracketed(node.operand)})"
        case syntax.Infix():
            return f"({bracketed(node.left)} {node.op} {bracketed(node.right)})"
        case syntax.Conditional():
            return "({} if {} else {})".format(*map(bracketed, syntax.children(node)))
    return node.text


OPERATORS = ["+", "-", "*", "/", "//", "%", "**"]
operands = st.sampled_from(["a", "2", "-b", "+c", "d[0]", "f(x)", "x.rank"])
sums = st.recursive(
    operands, lambda parts: st.tuples(parts, st.sampled_from(OPERATORS), parts).map(" ".join)
)
tests = st.recursive(
    sums | st.tuples(sums, st.sampled_from(["<", "==", "in", "not in"]), sums).map(" ".join),
    lambda parts: (
        parts.map("not {}".format)
        | st.tuples(parts, st.sampled_from(["and", "or"]), parts).map(
            lambda p: "({} {} {})".format(*p)
        )
    ),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(tests | st.tuples(sums, tests, sums).map(lambda p: "{} if {} else {}".format(*p)))
def test_precedence_is_pythons(formula):
    ours = ast.parse(bracketed(parse(text(formula))))
    if " and " not in formula and " or " not in formula:
        assert ast.dump(ours) == ast.dump(ast.parse(formula))
    assert ast.unparse(ours).translate({40: "", 41: ""}) == ast.unparse(
        ast.parse(formula)
    ).translate({40: "", 41: ""})


def test_and_binds_tighter_than_or_and_comparisons_chain():
    assert bracketed(parse(text("a or not b and c"))) == "(a or ((not b) and c))"
    assert bracketed(parse(text("0 <= i < n"))) == "((0 <= i) and (i < n))"


def test_keywords_are_names_where_an_operand_is_due():
    assert list(syntax.free_names(parse(text("lambda * in + from if if else class")))) == [
        "lambda", "in", "from", "if", "class",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("formula", "place", "words"),
    [
        ("H ^ 2", "^", "`**`"),
        ("a && b", "&&", "`and`"),
        ("2H", "2H", "`2 * H`"),
        ("(N, C", "(", "never closed"),
        ("a if b", "if", "no `else`"),
        ("a = b", "=", "`==`"),
        ("(N C)", "C", "comma"),
        ("(N, ...)", "...", "`*name`"),
        ("a is None", "is", "given"),
        ('mode == "same', '"', "never closed"),
        ("x.shape.index(1)", "(", "bare name"),
        ("(" * 100 + "1" + ")" * 100, "(", "nested more than"),
    ],
)
def test_a_slip_is_shown_at_its_place_with_its_fix(formula, place, words):
    with pytest.raises(SpecError) as caught:
        parse(text(formula))
    assert marked(caught.value.diagnostics[0]) == place
    assert words in str(caught.value)


def test_a_message_holds_formulas_and_doubled_braces():
    parts = parse_message(text("{{a}} is {x.shape[0]}!"))
    assert (
        "".join(p if isinstance(p, str) else f"<{p.text}>" for p in parts) == "{a} is <x.shape[0]>!"
    )
    with pytest.raises(SpecError, match="no partner"):
        parse_message(text("a } b"))
