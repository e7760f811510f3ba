"""The types of a spec's names, formulas and prose, each read from a YAML node with its place."""

from __future__ import annotations

import re
from typing import Annotated, Any, get_args

from pydantic import Field, ValidationError

from opgen.diagnostics import Diagnostic, Fix, Span, Text, closest, mistake
from opgen.spec import literals
from opgen.spec.folder import is_cpp_namespace
from opgen.spec.limits import MAX_NAME_LENGTH, MAX_OPSET
from opgen.spec.nodes import Entries, Items, Node, Scalar, expected, is_null, quoted, written
from opgen.spec.scalars import one_line, verbatim
from opgen.spec.validation import Place, Written, converted

_NAME = re.compile("[A-Za-z_][A-Za-z0-9_]*")
_COMMENT = re.compile(r" #(.).*")
_TYPE_SPELLINGS = {
    "integer": "int",
    "int64": "int",
    "double": "float",
    "boolean": "bool",
    "string": "str",
}


def word(node: Node) -> Text:
    if not isinstance(node, Scalar) or not node.text.strip():
        raise expected("a name", node)
    return one_line(node.text)


def checked_name(text: Text) -> Text:
    if len(text) > MAX_NAME_LENGTH:
        raise mistake(text.span, f"this name is longer than the limit of {MAX_NAME_LENGTH} letters")
    if not _NAME.fullmatch(text) or not text.strip("_"):
        better = re.sub(r"[^A-Za-z0-9_]+", "_", text).strip("_")
        help = "a name has ASCII letters, digits and `_`, and does not start with a digit"
        if text.isascii() and _NAME.fullmatch(better):
            help = Fix(f"{help}; did you mean `{better}`?", text, better)
        raise mistake(text.span, f"{quoted(text)} cannot be a name", help)
    return text


def formula(node: Node) -> Text:
    """A formula's text. A YAML list is the sequence of its items."""
    if isinstance(node, Items):
        return _sequence(node)
    if isinstance(node, Entries) or is_null(node) or not node.text.strip():
        help = None
        if isinstance(node, Entries) and "\n" not in written(node).strip():
            help = "if it is one formula, put it in quotes"
        elif isinstance(node, Scalar) and node.text:
            help = "in a pattern, `_` matches any dim; in an export, `None` omits an attribute"
        raise expected("a formula", node, help)
    if node.plain and node.text in ("true", "false"):
        return Text(node.text.capitalize(), node.span)
    return one_line(node.text)


def _sequence(node: Items) -> Text:
    text, offsets = ["("], [node.span.start]
    for item in map(formula, node.items):
        text += [item, ", "]
        offsets += [*item.offsets, item.span.end, item.span.end]
    if node.items:
        cut = 1 if len(node.items) == 1 else 2
        text[-1] = text[-1][:-cut]
        del offsets[-cut:]
    return Text("".join(text) + ")", node.span, [*offsets, node.span.end - 1])


def _op_name(node: Node) -> Text:
    name = word(node)
    namespace, _, rest = name.partition(".")
    if namespace.isidentifier() and rest.isidentifier():
        help = f"write `op: {rest}`, and keep the file in the folder `{namespace}`"
        raise mistake(name.span, "an op's namespace comes from its folder", help)
    if checked_name(name).startswith("_"):
        raise mistake(name.span, "an op's name starts with a letter")
    return name


def _parent(node: Node) -> Text:
    name = word(node)
    if not re.fullmatch(rf"{_NAME.pattern}(\.{_NAME.pattern}(@[1-9][0-9]{{0,8}})?)?", name):
        raise expected("an op, such as `Conv`, `onnx.Conv` or `onnx.Conv@11`", node)
    return name


def _cpp_namespace(node: Node) -> Text:
    name = word(node)
    if not is_cpp_namespace(name):
        raise expected("a C++ namespace, such as `acme` or `acme::vision`", node)
    return name


def _prose(node: Node, place: Place, is_message: bool = False) -> Any:
    """Text for people, in which YAML's own uses of `{` and ` #` are likely accidents."""
    source, start, end = node.span.source, node.span.start, node.span.end
    if isinstance(node, Entries) and is_message and re.match(r"\{[^:]*$", written(node)):
        return verbatim(source, start, end)
    if not isinstance(node, Scalar):
        raise expected("text", node, "put text that holds `: ` or starts with `{` in quotes")
    rest = _COMMENT.match(source.text, end) if node.plain else None
    if rest and (is_message or not rest[1].isspace()):
        whole = (node.text + rest[0]).rstrip().replace("'", "''")
        slip = Diagnostic(
            Span(source, end + 1, rest.end()),
            "YAML reads ` #` as the start of a comment, so the text ends before it",
            f"to keep it, write `'{whole}'`; for a comment, put two spaces before the `#`",
            "error" if is_message and not rest[1].isspace() else "warning",
        )
        place.reading.note(slip)
    return one_line(node.text) if is_message else str(node.text).strip()


def attr_type(node: Node, place: Place) -> Any:
    """A type that is plainly misspelt is reported, and reading goes on with the one meant."""
    name = word(node)
    try:
        return place.validate(str(name))
    except ValidationError:
        message, types = f"{quoted(name)} is not a type of attribute", get_args(place.type)
    listed = re.fullmatch(r"(?:list|tuple)\[(\w+).*\]|(\w+)\[\]", name.lower())
    guess = f"{listed[1] or listed[2]}s" if listed else _TYPE_SPELLINGS.get(name.lower(), name)
    if not (meant := closest(guess, types)):
        raise mistake(name.span, message, f"the types are {', '.join(types)}")
    place.reading.note(Diagnostic(name.span, message, Fix(f"did you mean `{meant}`?", name, meant)))
    place.reading.altered = True
    return meant


def _opset(node: Node, place: Place) -> Any:
    try:
        return place.validate(literals.integer(node))
    except ValidationError:
        raise mistake(node.span, f"an opset is between 1 and the limit of {MAX_OPSET}") from None


_NAME_SCHEMA = {"type": "string", "pattern": f"^{_NAME.pattern}$"}
_SCALARS = ["string", "number", "boolean"]

Formula = Annotated[Text, converted(formula, {"type": [*_SCALARS, "array"]})]
Word = Annotated[Text, converted(word)]
Name = Annotated[Text, converted(lambda node: checked_name(word(node)), _NAME_SCHEMA)]
OpName = Annotated[Text, converted(_op_name, _NAME_SCHEMA)]
Parent = Annotated[Text, converted(_parent)]
CppNamespace = Annotated[Text, converted(_cpp_namespace)]
Prose = Annotated[str, Written(_prose, {"type": _SCALARS})]
Message = Annotated[Text, Written(lambda node, at: _prose(node, at, True), {"type": _SCALARS})]
String = Annotated[str, converted(literals.string, {"type": ["string", "number"]})]
Flag = Annotated[bool, converted(literals.truth)]
Integer = Annotated[int, converted(literals.integer)]
Opset = Annotated[int, Field(ge=1, le=MAX_OPSET), Written(_opset)]
Untyped = Annotated[Any, converted(literals.untyped)]
