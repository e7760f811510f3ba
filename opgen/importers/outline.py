"""What a framework's definition tells of an op, in a spec's keys, and that as a spec's text."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from typing import Any

import yaml


@dataclass
class Entry:
    """An input, an attribute or an output."""

    name: str
    keys: dict[str, Any]
    # What its author should know, as a comment.
    note: str = ""

    @property
    def left(self) -> list[str]:
        """The keys that an output still needs."""
        if "alias" in self.keys:
            return []
        if "type" in self.keys:
            return ["value"]
        shape = "shapes" if self.keys.get("list") or self.keys.get("variadic") else "shape"
        return [shape] if "dtype" in self.keys else [shape, "dtype"]


@dataclass
class Outline:
    name: str
    since: int = 1
    inputs: list[Entry] = field(default_factory=list)
    attrs: list[Entry] = field(default_factory=list)
    outputs: list[Entry] = field(default_factory=list)
    # The names of the inputs and attributes, in the framework's order.
    order: list[str] = field(default_factory=list)
    dtypes: dict[str, list[str]] = field(default_factory=dict)
    sample: dict[str, list[Any]] = field(default_factory=dict)
    reference: dict[str, str] = field(default_factory=dict)
    # What no spec can state, each with its type in the framework's words.
    unstated: dict[str, str] = field(default_factory=dict)

    def add_input(self, name: str, note: str = "", /, **keys: Any) -> None:
        self.order.append(self._free(name))
        self.inputs.append(Entry(self.order[-1], _stated(keys), note))

    def add_attr(self, name: str, note: str = "", /, **keys: Any) -> None:
        self.order.append(self._free(name))
        self.attrs.append(Entry(self.order[-1], _stated(keys), note))

    def add_output(self, name: str, note: str = "", /, **keys: Any) -> None:
        self.outputs.append(Entry(self._free(name, "_out"), _stated(keys), note))

    def _free(self, name: str, suffix: str = "_") -> str:
        """A spec has one scope, where frameworks may reuse a name."""
        name = re.sub(r"\W|^(?=\d)", "_", name, flags=re.ASCII)
        while name in (*self.order, *self.dtypes, *(y.name for y in self.outputs)):
            name += suffix
        return name

    def text(self, op: str) -> str:
        lines = [f"op: {_flow(op)}", *[f"since: {self.since}"] * (self.since > 1)]
        lines += [f"# Left out: {name}, of type {kind}." for name, kind in self.unstated.items()]
        if self.order != [entry.name for entry in (*self.inputs, *self.attrs)]:
            lines.append(f"signature: {_flow(self.order)}")
        lines += _section("attrs", [_line(attr, bare="type") for attr in self.attrs])
        lines += _section("dtypes", [f"{_flow(k)}: {_flow(v)}" for k, v in self.dtypes.items()])
        lines += _section("inputs", [_line(x) for x in self.inputs])
        outputs = [_line(y, todo=" and ".join(y.left)) for y in self.outputs]
        lines += _section("outputs", outputs) or ["outputs: {}"]
        lines += [f"reference: {_flow(self.reference)}"] * bool(self.reference)
        lines += _section("sample", [f"{k}: {_flow(v)}" for k, v in self.sample.items()])
        return "\n".join(lines) + "\n"


def _stated(keys: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value
        for key, value in keys.items()
        if value is not None and (value is not False or key == "default")
    }


def _section(key: str, lines: list[str]) -> list[str]:
    return [f"{key}:", *(f"  {line}" for line in lines)] if lines else []


def _line(entry: Entry, bare: str = "", todo: str = "") -> str:
    value = entry.keys[bare] if list(entry.keys) == [bare] else entry.keys
    comment = " ".join(filter(None, (todo and f"TODO: write its {todo}.", entry.note)))
    return f"{_flow(entry.name)}: {_flow(value)}" + (f"  # {comment}" if comment else "")


def _flow(value: Any) -> str:
    # Inside a list a scalar gets no end marker.
    text = yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=math.inf)
    return text.strip()[1:-1]
