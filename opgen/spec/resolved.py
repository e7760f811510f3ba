"""Writes one version of an op as a YAML document that inherits nothing."""

from __future__ import annotations

import re

import yaml

from opgen.spec.keys import ITEM, Slot, slot_at
from opgen.spec.model import Spec
from opgen.spec.nodes import Entries, Items, Node, Scalar, is_null
from opgen.spec.words import Formula, Message, Prose

_TAG = "tag:yaml.org,2002:"
_WIDTH = 100


def resolved_text(op: str, spec: Spec) -> str:
    assert spec.document is not None
    order = ["doc", "attrs", "dtypes", "signature", "inputs", "let", "require", "cases"]
    order += [key for key in Spec.key_fields() if key not in order]
    body = spec.document.body
    # A mapping's order of inputs matters, but that of a spec's own keys is only the versions'.
    entries = dict(sorted(body.entries.items(), key=lambda entry: order.index(entry[0])))
    if not spec.examples:
        entries = {key: value for key, value in entries.items() if key != "examples"}
    root = _node(Entries(entries, body.span), slot_at(Spec))
    head = f"op: {op}\n" + f"since: {spec.since}\n" * (spec.since != 1)
    for namespace in spec.borrowed:
        head = f"# What it inherits means the functions and dtype groups of `{namespace}`.\n{head}"
    return head + yaml.serialize(root, Dumper=yaml.BaseDumper, width=_WIDTH, allow_unicode=True)


def _scalar(text: str, style: str | None = None) -> yaml.Node:
    return yaml.ScalarNode(f"{_TAG}str", str(text), style=style)


def _node(node: Node, slot: Slot) -> yaml.Node:
    is_literal = slot.owner is not None and slot.owner.what == "an example"
    if isinstance(node, Items):
        items = [_node(item, slot.step(ITEM)) for item in node.items]
        flow = all(
            isinstance(it, Scalar) and re.fullmatch(r"[\w.+-]+( since \d+)?", it.text)
            for it in node.items
        )
        return yaml.SequenceNode(f"{_TAG}seq", items, flow_style=flow or is_literal)
    if isinstance(node, Entries):
        model = slot.single().model
        stated = {k: v for k, v in node.entries.items() if not (model and is_null(v))}
        pairs = [(_scalar(key), _node(value, slot.step(key))) for key, value in stated.items()]
        return yaml.MappingNode(f"{_TAG}map", pairs, flow_style=is_literal)
    if is_null(node):
        return yaml.MappingNode(f"{_TAG}map", []) if slot.model else _scalar("null")
    is_text = " " in node.text and any(map(slot.scalar().holds, (Formula, Message, Prose)))
    return _scalar(node.text, None if node.plain or is_text else "'")
