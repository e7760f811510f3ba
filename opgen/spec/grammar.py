"""Which form each key of a spec takes. The reader and the JSON Schema both follow this."""

from __future__ import annotations

import re
from typing import Any, get_args

from opgen.diagnostics import Diagnostic, Text, closest, mistake
from opgen.spec import literals
from opgen.spec.folder import is_cpp_namespace
from opgen.spec.forms import (
    FORMULA,
    NAME,
    WORD,
    Form,
    Leaf,
    ListOf,
    MapOf,
    Prose,
    Record,
    checked_name,
    deferred,
    word,
)
from opgen.spec.limits import MAX_OPSET
from opgen.spec.model import (
    Attr,
    AttrType,
    Bounds,
    Case,
    Deviation,
    Example,
    Export,
    Input,
    Namespace,
    Output,
    Reference,
    Requirement,
    Spec,
)
from opgen.spec.nodes import Entries, Node, quoted
from opgen.spec.reading import Misspelt, Reading

ATTR_TYPES = get_args(AttrType)
_OTHER_SPELLINGS = {
    "integer": "int",
    "int64": "int",
    "double": "float",
    "boolean": "bool",
    "string": "str",
}


def _attr_type(node: Node) -> str:
    name = word(node)
    if name in ATTR_TYPES:
        return str(name)
    listed = re.fullmatch(r"(?:list|tuple)\[(\w+).*\]|(\w+)\[\]", name.lower())
    guess = f"{listed[1] or listed[2]}s" if listed else _OTHER_SPELLINGS.get(name.lower(), name)
    message = f"{quoted(name)} is not a type of attribute"
    if meant := closest(guess, ATTR_TYPES):
        raise Misspelt(Diagnostic(name.span, message, f"did you mean `{meant}`?"), meant)
    raise mistake(name.span, message, f"the types are {', '.join(ATTR_TYPES)}")


def _opset(node: Node) -> int:
    since = literals.integer(node)
    if not 1 <= since <= MAX_OPSET:
        raise mistake(node.span, f"an opset is between 1 and the limit of {MAX_OPSET}")
    return since


def _op_name(node: Node) -> Text:
    name = word(node)
    namespace, _, rest = name.partition(".")
    if namespace.isidentifier() and rest.isidentifier():
        help = f"write `op: {rest}`, and keep the file in the folder `{namespace}`"
        raise mistake(name.span, "an op's namespace comes from its folder", help)
    if checked_name(name).startswith("_"):
        raise mistake(name.span, "an op's name starts with a letter")
    return name


def _cpp_namespace(node: Node) -> Text:
    name = word(node)
    if not is_cpp_namespace(name):
        raise literals.expected("a C++ namespace, such as `acme` or `acme::vision`", node)
    return name


def _finish_attr(values: dict[str, Any], node: Entries, reading: Reading) -> None:
    kind = values["type"]
    choice = WORD if kind == "dtype" else Leaf(literals.ELEMENTS[kind], {})
    if "choices" in values:
        values["choices"] = ListOf(choice, parentheses=True).read(values["choices"], reading)
    if "default" in values:
        with reading.part(vital=False):
            values["default"] = literals.attribute(kind, values.pop("default"))


def _finish_output(values: dict[str, Any], node: Entries, reading: Reading) -> None:
    if "shapes" in values:
        values["variadic"] = True


DOC = Prose()
FLAG = Leaf(literals.truth, {"type": "boolean"})
TEXT = Leaf(literals.string, {"type": ["string", "number"]})
OP_NAME = Leaf(_op_name, NAME.schema())
DTYPES = ListOf(WORD, parentheses=True)

ATTR = Record(
    Attr,
    "an attribute",
    {
        "type": Leaf(_attr_type, {"enum": list(ATTR_TYPES)}),
        "default": deferred({}),
        "optional": FLAG,
        "min": FORMULA,
        "max": FORMULA,
        "len": FORMULA,
        "choices": deferred({"type": ["array", "string", "number", "boolean"]}),
        "doc": DOC,
    },
    bare="type",
    finish=_finish_attr,
)
INPUT = Record(
    Input,
    "an input",
    {
        "shape": FORMULA,
        "dtype": DTYPES,
        "layout": FORMULA,
        "values": Record(Bounds, "`values`", {"min": FORMULA, "max": FORMULA}),
        "optional": FLAG,
        "variadic": FLAG,
        "doc": DOC,
    },
    bare="shape",
)
OUTPUT = Record(
    Output,
    "an output",
    {
        **dict.fromkeys(
            ["shape", "dtype", "value", "value_range", "layout", "shapes", "dtypes", "values"],
            FORMULA,
        ),
        "optional": FLAG,
        "variadic": FLAG,
        "doc": DOC,
    },
    bare="shape",
    finish=_finish_output,
)
REQUIREMENT = Record(
    Requirement,
    "a requirement",
    {"check": FORMULA, "message": Prose(is_message=True)},
    bare="check",
)
EXPORT = Record(
    Export,
    "`export`",
    {"attrs": MapOf(FORMULA, "attributes to formulas"), "drop": ListOf(NAME, parentheses=True)},
)
_BODY: dict[str, Form] = {
    "inputs": MapOf(INPUT, "inputs to their shapes", may_be_empty=True),
    "let": MapOf(FORMULA, "names to formulas"),
    "require": ListOf(REQUIREMENT),
    "outputs": MapOf(OUTPUT, "outputs to their shapes", may_be_empty=True),
    "export": EXPORT,
}
CASE = Record(Case, "a case", {"when": FORMULA, "doc": DOC, **_BODY})

_LITERALS = deferred({"type": "object"})
# `examples.py` reads the deferred parts, once it has the op's inputs, attributes and outputs.
EXAMPLE = Record(
    Example,
    "an example",
    {
        "inputs": _LITERALS,
        "attrs": _LITERALS,
        "output_count": Leaf(literals.integer, {"type": "integer"}),
        "outputs": _LITERALS,
        "exported": _LITERALS,
        "error": TEXT,
    },
)
CHOICES = ListOf(Leaf(literals.untyped, {}), parentheses=True)
DEVIATION = Record(
    Deviation,
    "a deviation",
    {"reason": DOC, "when": FORMULA, "rule": FORMULA, "error": TEXT},
    bare="reason",
)
REFERENCE = Record(
    Reference,
    "`reference`",
    {"kernel": WORD, "wrong": ListOf(DEVIATION), "lenient": ListOf(DEVIATION)},
    bare="kernel",
)
SPEC = Record(
    Spec,
    "a spec",
    {
        "op": ListOf(OP_NAME, parentheses=True),
        "since": Leaf(_opset, {"type": "integer", "minimum": 1}),
        "extends": OP_NAME,
        "doc": DOC,
        "attrs": MapOf(ATTR, "attributes to their types"),
        "dtypes": MapOf(DTYPES, "type variables to dtypes"),
        **_BODY,
        "cases": ListOf(CASE),
        "ensure": ListOf(FORMULA),
        "examples": ListOf(deferred(EXAMPLE.schema())),
        "reference": REFERENCE,
        "sample": MapOf(CHOICES, "names to lists of choices", named=False),
    },
)
NAMESPACE = Record(
    Namespace,
    "a namespace file",
    {
        "doc": DOC,
        "functions": MapOf(FORMULA, "functions to formulas", named=False),
        "dtypes": MapOf(DTYPES, "groups to dtypes"),
        "reference": REFERENCE,
        "explicit_errors": FLAG,
        "cpp_namespace": Leaf(_cpp_namespace, {"type": "string"}),
        "onnx_domain": TEXT,
        "onnx_opset": Leaf(_opset, {"type": "integer", "minimum": 1}),
    },
)
