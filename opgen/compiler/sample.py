"""Checks the hints under `sample`, and gives them the types of what they stand for."""

from __future__ import annotations

from typing import Any

from opgen.diagnostics import Text, did_you_mean, mistake
from opgen.ir.rule import Rule
from opgen.runtime.dtypes import BITS
from opgen.spec.model import ExampleTensor

_MOST_DIMS = 32
_FIELDS = {"shape": "dims", "rank": "rank", "dtype": "dtype", "value": "values"}
# Of each kind: the types of an item, and its description.
_ITEMS: dict[str, tuple[tuple[type, ...], str]] = {
    "int": ((int,), "an integer"),
    "float": ((float, int), "a number"),
    "number": ((float, int, bool), "a number"),
    "bool": ((bool, int), "true or false"),
    "str": ((str,), "a string"),
    "layout": ((str,), "a layout"),
    "dtype": ((str,), "a dtype"),
    "tensor": ((ExampleTensor,), "`{shape, dtype, value}`"),
    "dim": ((int,), "a dim"),
    "rank": ((int,), f"a rank up to {_MOST_DIMS}"),
    "value": ((int, float, bool), "a number"),
}


def hints_of(rule: Rule) -> dict[str, list[Any]]:
    signature = rule.signature
    kinds = {f"{x.name}.{field}": kind for x in signature.inputs for field, kind in _FIELDS.items()}
    kinds |= {attr.name: attr.kind for attr in signature.attrs}
    kinds |= {"output_count": "rank"} if signature.counts_outputs else {}
    hints = {}
    for key, choices in rule.spec.sample.items():
        if key not in kinds:
            help = did_you_mean(f"{key}.shape" if f"{key}.shape" in kinds else key, kinds)
            usage = "name an attribute, or an input's `.shape`, `.rank`, `.dtype` or `.value`"
            raise mistake(key.span, f"there is nothing named `{key}` to sample", help or usage)
        if not choices:
            raise mistake(key.span, f"`{key}` needs at least one choice")
        hints[str(key)] = [_choice(key, kinds[key], choice) for choice in choices]
    return hints


def _choice(key: Text, kind: str, choice: Any) -> Any:
    if isinstance(choice, tuple) and kind.endswith("s"):
        return tuple(_choice(key, kind[:-1], item) for item in choice)
    kind = kind.removesuffix("s")
    types, what = _ITEMS[kind]
    if (
        type(choice) not in types
        or (kind == "dtype" and choice not in BITS)
        or (kind in ("dim", "rank") and choice < 0)
        or (kind == "rank" and choice > _MOST_DIMS)
    ):
        raise mistake(key.span, f"a choice for `{key}` is {what}, not {choice!r}")
    return float(choice) if kind == "float" else bool(choice) if kind == "bool" else choice
