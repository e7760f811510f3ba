"""What the word at a cursor means: the text of its hover, and where it is defined."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import Any, NamedTuple

from opgen.compiler.definitions import Definition
from opgen.compiler.records import Mention, Record
from opgen.diagnostics import Source, Span, SpecError, Text
from opgen.ir import builtins
from opgen.lsp.cursor import Cursor, cursor_at
from opgen.lsp.workspace import Analysis
from opgen.runtime.dtypes import BITS, GROUPS
from opgen.spec.declared import declared_ops
from opgen.spec.keys import Slot, slot_at
from opgen.spec.literals import ExampleTensor
from opgen.spec.model import Namespace, Spec
from opgen.spec.reader import specs_of
from opgen.spec.words import Parent, Prose

FIELDS = {
    "shape": "The dims: a sequence of integers.",
    "rank": "The number of dims: an integer.",
    "dtype": "The dtype of the elements.",
    "value": "The flat elements of a small tensor, each of them known, unknown or symbolic.",
}


class Meaning(NamedTuple):
    # Markdown.
    text: str
    definition: Span | None = None


def slot_of(analysis: Analysis, cursor: Cursor) -> Slot:
    return slot_at(Namespace if analysis.is_namespace else Spec, cursor.path)


def function_around(analysis: Analysis, cursor: Cursor) -> Definition | None:
    """In a namespace file, the function whose head or formula the cursor is in."""
    if not analysis.is_namespace or cursor.path[:1] != ("functions",):
        return None
    begun = [it for it in analysis.homes.own.functions.values() if it.head.start <= cursor.start]
    return begun[-1] if begun else None


def meaning_at(analysis: Analysis, offset: int) -> tuple[Span, Meaning] | None:
    cursor = cursor_at(analysis.text, offset)
    if not cursor.word or cursor.in_comment:
        return None
    span = Span(Source(analysis.unit.shown, analysis.text), cursor.start, cursor.end)
    # On `onnx` of `onnx.Conv`, the whole name is meant.
    if analysis.text.startswith(".", cursor.end):
        whole = cursor_at(analysis.text, cursor.end + 1)
        if whole.is_call or slot_of(analysis, whole).holds(Parent):
            cursor = whole
    with suppress(SpecError):  # which the diagnostics tell
        if meaning := _meaning(analysis, cursor, span):
            return span, meaning
    return None


def _meaning(analysis: Analysis, cursor: Cursor, span: Span) -> Meaning | None:
    slot, word, homes = slot_of(analysis, cursor).single(), cursor.word, analysis.homes
    records = analysis.records_in(cursor.document)
    if cursor.is_key and slot.model:
        told = slot.step(word).help
        return Meaning(told) if told else None
    if slot.scalar().holds(Prose) and not cursor.is_key:
        return None
    name = f"{cursor.owner}.{word}" if cursor.owner else word
    if slot.holds(Parent):
        return _op(analysis, name, span)
    if slot.key == "uses":
        used = homes.own.space.root.used(Text(word, span), homes.own.space)
        doc = "" if isinstance(used.settings, SpecError) else used.settings.doc
        place = Span(used.file.source(), 0, 0) if used.file else None
        return Meaning(f"The namespace `{word}`.\n\n{doc}".strip(), place)
    if cursor.is_call:
        if definition := homes.function(name, span):
            return function(name, definition.params, definition.body.text, definition.head)
        return _op(analysis, name, span) if cursor.owner else builtin(word)
    if cursor.owner is not None:
        return Meaning(FIELDS[word]) if word in FIELDS else None
    if (around := function_around(analysis, cursor)) and word in around.params:
        head = span.source.text[around.head.start : around.head.end]
        return Meaning(f"`{word}`: a parameter of `{head}`. Each call gives its type.", around.head)
    if "outputs" in cursor.path[-1:] and cursor.is_key:
        return next(filter(None, (_output(record, word) for record in records)), None)
    for record in records:
        if mention := _mention(record, word, span):
            return named(record, mention)
    for record in records:
        if found := _output(record, word):
            return found
        if word in record.spec.dtypes:
            return _group(word, record.spec.dtypes)
    for home in homes.in_reach(span):
        if word in home.groups:
            return _group(word, home.settings.dtypes)
    if word in GROUPS:
        return Meaning(f"A group of dtypes: {', '.join(GROUPS[word])}.")
    return Meaning("A dtype.") if word in BITS else None


def _mention(record: Record, word: str, span: Span) -> Mention | None:
    def is_here(other: Span) -> bool:
        return other.start == span.start and other.source.path == span.source.path

    alike = [it for it in (*record.declared, *record.used) if it.name == word]
    exact = (it for it in alike if is_here(it.span) or is_here(it.binding.span))
    # A formula with a mistake is not read to its end, and examples are no formulas.
    return next(exact, None) or next((it for it in record.declared if it.name == word), None)


def _code(*lines: str) -> str:
    return "\n".join(["```python", *lines, "```"])


def _where(span: Span, record: Record) -> str:
    is_own = record.spec.document and record.spec.document.span.source.path == span.source.path
    return f"line {span.line}" + ("" if is_own else f" of {os.path.basename(span.source.path)}")


def kind_of(mention: Mention) -> str:
    binding = mention.binding
    what = "an attribute" if binding.what == "a default" else binding.what
    return f"{binding.expr.type}, {what}" if binding.expr else what


def named(record: Record, mention: Mention) -> Meaning:
    name, binding, spec = mention.name, mention.binding, record.spec
    if binding.what in ("an output", "a result") and (output := _output(record, name)):
        return output
    if name == "output_count":
        return Meaning("`output_count`: an integer, the number of outputs that the call asks for.")
    parts = [f"`{name}`: {kind_of(mention)}, bound on {_where(binding.span, record)}."]
    if binding.needs:
        parts += ["It needs " + " or ".join(f"`given({it})`" for it in sorted(binding.needs)) + "."]
    if origin := record.origins.get(binding.span):
        parts += [_code(f"{name} = {origin.formula}")]
        parts += [f"Checked: `{check}`" for check in origin.checks]
        parts += [
            "Axes are counted as the pattern writes them, before its layout applies."
        ] * origin.has_layout
    for body in (spec, *spec.cases):
        parts += [
            _code(f"{name} = {it}") for key, it in body.let.items() if key.span == binding.span
        ]
    for key, x in spec.inputs.items():
        if key.span == binding.span:
            parts += [_code(f"{name}: {x.shape}") if x.shape else "", x.doc]
    for key, attr in spec.attrs.items():
        if key.span == binding.span:
            parts += [f"Choices: {_listed(attr.choices)}" if attr.choices else ""]
            parts += [f"Default: {_listed([attr.default])}" * (attr.default is not None), attr.doc]
    if binding.what == "a type variable":
        parts += [f"It admits {_listed(spec.dtypes[Text(name, binding.span)])}."]
    return Meaning("\n\n".join(filter(None, parts)), binding.span)


def _listed(items: Any) -> str:
    return ", ".join(f"`{item}`" for item in items)


def _group(name: str, groups: dict[Text, tuple[Text, ...]]) -> Meaning:
    key = next(key for key in groups if key == name)
    return Meaning(f"`{name}`: a group of dtypes: {_listed(groups[key])}.", key.span)


def _output(record: Record, name: str) -> Meaning | None:
    spec = record.spec
    stated = [it for body in (spec, *spec.cases) for it in body.outputs.items() if it[0] == name]
    if not stated:
        return None
    key, output = stated[0]
    parts = [f"`{name}`: an output, declared on {_where(key.span, record)}.", output.doc]
    if example := next((it for it in spec.examples if name in it.outputs), None):
        call = [f"{x}: {_tensors(tensor)}" for x, tensor in example.inputs.items()]
        call += [f"{attr} = {_tensors(value)}" for attr, value in example.attrs.items()]
        parts += [_code(f"{name}: {_tensors(example.outputs[key])}")]
        parts += [f"In the example on line {example.span.line}, with {_listed(call) or 'nothing'}."]
    return Meaning("\n\n".join(filter(None, parts)), key.span)


def _tensors(stated: Any) -> str:
    if isinstance(stated, ExampleTensor):
        if stated.shape is None:
            return "(...)"
        dims = ", ".join("?" if dim is None else str(dim) for dim in stated.shape)
        return f"({dims}{',' * (len(stated.shape) == 1)}) {stated.dtype or ''}".strip()
    return f"[{', '.join(map(_tensors, stated))}]" if isinstance(stated, tuple) else str(stated)


def builtin(name: str) -> Meaning | None:
    if row := builtins.BY_NAME.get(name):
        return Meaning(
            "\n\n".join([_code(row.usage), row.doc, f"`{row.example}`" * bool(row.example)]).strip()
        )
    return None


def function(name: str, params: tuple[str, ...], body: str, head: Span) -> Meaning:
    return Meaning(_code(f"{name}({', '.join(params)}) = {body}"), head)


def _op(analysis: Analysis, name: str, span: Span) -> Meaning | None:
    space = analysis.unit.space
    namespace, _, short = name.rpartition(".")
    earlier = [it for it in declared_ops(span.source) if it == short]
    if namespace in ("", space.name) and earlier and earlier[0].span.start < span.start:
        # Unless this is the op's own document, which may extend the one that it hides.
        if earlier[0].span.start not in cursor_at(analysis.text, span.start).document:
            return Meaning(f"The op `{short}` of this file.", earlier[0].span)
    if not namespace:
        return None
    files = list(space.root.files_of(name, span))
    file = next((it for it in files if it.shown != span.source.path), files[0])
    place = next(it.span for it in file.declared if it == short)
    with suppress(SpecError):
        spec = specs_of(file, short)[-1]
        arguments = [*spec.inputs, *["*"] * bool(spec.attrs), *spec.attrs]
        call = f"{name}({', '.join(arguments)}) -> {', '.join(spec.outputs)}".removesuffix(" -> ")
        return Meaning(f"{_code(call)}\n\n{spec.doc}".strip(), place)
    return Meaning(f"The op `{name}`, whose spec has a mistake.", place)
