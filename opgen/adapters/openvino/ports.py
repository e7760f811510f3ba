"""A node has one row of input ports, where an op has inputs that may be omitted, or be lists.

A node's layout says which is which: `t` is a tensor, `n` a constant that stands for plain numbers,
`-` is omitted, and brackets hold a list. A node whose layout is the usual one does not store it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import openvino as ov

from ..rule import Rule

ATTRIBUTE = "opgen_inputs"


def usual_layout(rule: Rule, count: int) -> str:
    """Inputs take the ports in turn, and the first list takes those that are spare."""
    inputs, layout = rule.signature.inputs, ""
    for at, x in enumerate(inputs):
        if x.is_list and (count or not x.optional):
            taken = max(count - sum(not later.optional for later in inputs[at + 1 :]), 0)
            layout, count = f"{layout}[{'t' * taken}]", count - taken
        elif count:
            layout, count = f"{layout}t", count - 1
        elif not x.variadic:
            layout += "-"
    return (layout + "t" * count).rstrip("-")


def flattened(rule: Rule, inputs: Sequence[Any]) -> tuple[list[Any], str]:
    """The ports and the layout for a caller's inputs."""
    ports: list[Any] = []

    def add(item: Any) -> str:
        if item is None:
            return "-"
        if isinstance(item, ov.Node) and item.get_output_size() != 1:
            raise TypeError(f"{rule.name}: {item} has several outputs; pass one of them")
        if isinstance(item, ov.Node | ov.Output):
            ports.append(item.output(0) if isinstance(item, ov.Node) else item)
            return "t"
        array = np.asarray(item, np.int64 if isinstance(item, list | tuple) and not item else None)
        if array.dtype.kind not in "biuf":
            raise TypeError(f"{rule.name}: an input is a node, an array or numbers, not {item!r}")
        ports.append(ov.op.Constant(array).output(0))
        return "t" if hasattr(item, "dtype") else "n"

    lists = {at for at, x in enumerate(rule.signature.inputs) if x.is_list}
    parts = [
        f"[{''.join(map(add, item))}]"
        if at in lists and isinstance(item, list | tuple)
        else add(item)
        for at, item in enumerate(inputs)
    ]
    layout = "".join(parts).rstrip("-")
    return ports, usual_layout(rule, len(ports)) if layout == "t" * len(ports) else layout


def grouped(rule: Rule, layout: str, items: Sequence[Any]) -> list[Any]:
    """One item for each input from one for each port, and then those of a variadic input."""
    if not re.fullmatch(r"(?:[-tn]|\[[-tn]*\])*", layout) or len(kinds(layout)) != len(items):
        why = f"{ATTRIBUTE}={layout!r} does not describe {len(items)} inputs"
        raise rule.runtime.ShapeError(f"{rule.name}: {why}")
    rest: Iterator[Any] = iter(items)

    def take(part: str) -> Any:
        if part[0] == "[":
            return [take(kind) for kind in part[1:-1]]
        return None if part == "-" else next(rest)

    inputs = [take(part) for part in re.findall(r"\[.*?\]|.", layout)]
    return inputs + [None] * (len(rule.signature.fixed_inputs) - len(inputs))


def kinds(layout: str) -> list[str]:
    """`t` or `n` for each port."""
    return re.findall("[tn]", layout)
