"""Infer the outputs of one call: opgen infer openvino.DepthToSpace N,H,W,12 block_size=2"""

from __future__ import annotations

import argparse
import math
from typing import TYPE_CHECKING, Any

from opgen.cli import options, terminal
from opgen.cli.lookup import find_op
from opgen.errors import UsageError

if TYPE_CHECKING:
    from opgen.catalog.definition import Version
    from opgen.runtime.tensor_type import Tensor

_NOTATION = """\
an input is SHAPE[:DTYPE][=VALUES]:
  N,3,224,224      dims: numbers, names, or formulas such as 2*N
  N,?,?            ? or _ is an unknown dim
  scalar           no dims
  ...              an unknown rank
  N,3:float16      with a dtype
  2:int64=N,-1     with its elements; :int64=N,-1 counts them for you
  none             an optional input, left out

NAME=VALUE is an attribute (axis=1, pads=0,0,1,1, mode=same), output_count, or an input by name.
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

    definition, version = find_op(args.op, args.specs, args.opset)
    op = Operator(definition.full_name, lambda: definition, args.opset)
    inputs, attrs = _call(args.arguments, version)
    result = op(*inputs, **attrs)
    tensors = result if isinstance(result, tuple) else (result,)
    outputs = dict(zip(_output_names(version, len(tensors)), tensors, strict=True))
    conditions = [str(condition) for condition in tensors[0].conditions] if tensors else []
    exported = op.export(*inputs, **attrs) if args.export else None
    if args.json:
        described = [
            {"name": name, "shape": y.shape, "dtype": y.dtype, "value": y.value}
            for name, y in outputs.items()
        ]
        answer = {"op": definition.full_name, "outputs": described, "conditions": conditions}
        terminal.print_json(_plain(answer | ({"export": exported._asdict()} if exported else {})))
        return 0
    for name, tensor in outputs.items():
        print(f"{name}: {_shown(tensor)}")
    for condition in conditions:
        print(f"where {condition}")
    if exported:
        print("export", *(f"{name}={value!r}" for name, value in exported.attrs.items()))
        if exported.drop:
            print("drop", *exported.drop)
    return 0


def _call(arguments: list[str], version: Version) -> tuple[list[Tensor | None], dict[str, Any]]:
    from opgen.cli.notation import read_attribute, read_tensor

    inputs: list[Tensor | None] = []
    named: dict[str, str] = {}
    keywords = version.signature.keywords
    for argument in map(str.strip, arguments):
        name, equals, text = argument.partition("=")
        if not (equals and name.isidentifier()) or (name == "scalar" and name not in keywords):
            inputs.append(read_tensor(argument))
        elif name in named:
            raise UsageError(f"`{name}` is given twice")
        else:
            named[name] = text
    if "opset" in named:
        raise UsageError(f"write `--opset {named['opset']}`")
    by_position = len(inputs)
    for at, name in enumerate(x.name for x in version.signature.fixed_inputs):
        if name in named:
            if at < by_position:
                raise UsageError(f"the input `{name}` is given twice")
            inputs += [*[None] * (at - len(inputs)), read_tensor(named.pop(name))]
    kinds = {name: a.kind for a in keywords.values() for name in (a.name, a.keyword)}
    kinds["output_count"] = "int"
    return inputs, {
        name: read_attribute(name, kinds.get(name, "str"), text) for name, text in named.items()
    }


def _output_names(version: Version, count: int) -> list[str]:
    *fixed, last = names = [y.name for y in version.signature.outputs]
    if version.signature.most_outputs is not None:
        return names[:count]
    return [*fixed, *(f"{last}[{at}]" for at in range(count - len(fixed)))]


def _shown(tensor: Tensor) -> str:
    from opgen.runtime.tensor_type import show

    parts = ["..." if tensor.shape is None else show(tensor.dims), tensor.dtype]
    if tensor.elements is not None:
        parts.append(f"= {show(tensor.elements)}")
    return " ".join(filter(None, parts))


def _plain(value: Any) -> Any:
    """What JSON can hold: formulas and infinities become text."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    finite = isinstance(value, float) and math.isfinite(value)
    return value if value is None or finite or isinstance(value, int) else str(value)
