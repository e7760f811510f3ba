"""Infer the outputs of one call: opgen infer openvino.DepthToSpace N,H,W,12 block_size=2"""

from __future__ import annotations

import argparse
import math
import re
from collections.abc import Iterator
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any

from opgen.cli import options, terminal
from opgen.cli.lookup import find_op
from opgen.errors import UsageError

if TYPE_CHECKING:
    from opgen.catalog.definition import Version

_NOTATION = """\
an input is SHAPE[:DTYPE][=VALUES]:
  N,3,224,224      dims: numbers, names, or formulas such as 2*N
  N,?,?            ? or _ is an unknown dim
  scalar           no dims
  ...              an unknown rank
  N,3:float16      with a dtype
  2:int64=N,-1     with its elements; :int64=N,-1 counts them for you
  number=3         a number in place of a tensor; 1.5 will do for a float
  none             an optional input, left out

NAME=VALUE is an attribute (axis=1, pads=0,0,1,1, mode=same), output_count, or an input by name.
For a list, repeat its name: xs=2,3 xs=none xs=4. xs=[] is empty, and xs=[...] of unknown length.
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _NOTATION
    options.add_op(parser)
    parser.add_argument(
        "arguments", nargs="*", metavar="SHAPE|NAME=VALUE", help="the inputs and the attributes"
    )
    parser.add_argument(
        "--export", action="store_true", help="also show what a back end sees of the call"
    )
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    from opgen.query.operator import Operator
    from opgen.runtime.results import Results, named_outputs

    definition, version = find_op(args.op, args.specs, args.opset)
    op = Operator(definition.full_name, lambda: definition, args.opset)
    inputs, attrs = _call(args.arguments, version)
    result = op._outputs(inputs, attrs)
    outputs = dict(_labelled(named_outputs(version.signature, result)))
    carrier = result if isinstance(result, Results) else next(iter(result), None)
    conditions = [str(condition) for condition in getattr(carrier, "conditions", ())]
    kinds = {y.name: y.kind for y in version.signature.outputs if y.kind != "tensor"}
    exported = op.export(*inputs, **attrs) if args.export else None
    if args.json:
        described = [
            {"name": name, "length": None}
            if y is ...
            else {"name": name, "shape": y.shape, "dtype": y.dtype, "value": y.value}
            | ({"type": kinds[name]} if name in kinds else {})
            for name, y in outputs.items()
        ]
        answer = {"op": definition.full_name, "outputs": described, "conditions": conditions}
        terminal.print_json(_plain(answer | ({"export": exported._asdict()} if exported else {})))
        return 0
    for name, tensor in outputs.items():
        print(f"{name}: {_shown(tensor, kinds.get(name))}")
    if not outputs:
        print("no outputs")
    for condition in conditions:
        print(f"where {condition}")
    if exported:
        print("export", *(f"{name}={value!r}" for name, value in exported.attrs.items()))
        if exported.drop:
            print("drop", *exported.drop)
    return 0


def _call(arguments: list[str], version: Version) -> tuple[list[Any], dict[str, Any]]:
    from opgen.cli.notation import read_attribute, read_input

    signature, keywords = version.signature, version.signature.keywords
    declared = {x.name: x for x in signature.fixed_inputs}
    unnamed: list[str] = []
    named: dict[str, list[str]] = {}
    for argument in map(str.strip, arguments):
        name, equals, text = argument.partition("=")
        is_word = name in ("scalar", "number") and name not in keywords
        if not (equals and name.isidentifier()) or is_word:
            unnamed.append(argument)
        elif name in named and not (name in declared and declared[name].is_list):
            raise UsageError(f"`{name}` is given twice")
        else:
            named.setdefault(name, []).append(text)
    if "opset" in named:
        raise UsageError(f"write `--opset {named['opset'][0]}`")
    texts = [[text] for text in unnamed]
    if signature.inputs and signature.inputs[-1].is_list and len(texts) > len(declared):
        texts[len(declared) - 1 :] = [unnamed[len(declared) - 1 :]]
    inputs = [
        read_input(x, text)
        for text, x in zip(texts, chain(declared.values(), repeat(None)), strict=False)
    ]
    kinds = {name: a.kind for a in keywords.values() for name in (a.name, a.keyword)}
    kinds |= {a.name: "enum" for a in keywords.values() if a.codes} | {"output_count": "int"}
    kinds |= {a.name: f"{a.kind} or one" for a in keywords.values() if a.spreads}
    for at, (name, x) in enumerate(declared.items()):
        if name in named and at < len(texts):
            raise UsageError(f"the input `{name}` is given twice")
        if (
            name in named
            and x.kind.endswith("s")
            and re.fullmatch(r"[^:=]+,[^:=]+", named[name][0])
        ):
            kinds[name] = x.kind
        elif name in named:
            inputs += [*[None] * (at - len(inputs)), read_input(x, named.pop(name))]
    return inputs, {
        name: read_attribute(name, kinds.get(name, "str"), text) for name, (text,) in named.items()
    }


def _labelled(named: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, y in named.items():
        if isinstance(y, list):
            yield from ((f"{name}[{at}]", item) for at, item in enumerate(y))
        else:
            yield name, y


def _shown(y: Any, kind: str | None) -> str:
    from opgen.runtime.tensor_type import show
    from opgen.runtime.unknown import UNKNOWN

    if y is ...:
        return "a list of unknown length"
    if kind and not y.dims:
        return show(y.elements[0]) if y.elements else "?"
    if kind:
        return "..." if y.shape[0] is None else show(y.elements or (UNKNOWN,) * y.dims[0])
    parts = ["..." if y.shape is None else show(y.dims), y.dtype]
    if y.elements is not None:
        parts.append(f"= {show(y.elements)}")
    return " ".join(filter(None, parts))


def _plain(value: Any) -> Any:
    """What JSON can hold: formulas and infinities become text."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    finite = isinstance(value, float) and math.isfinite(value)
    return value if value is None or finite or isinstance(value, int) else str(value)
