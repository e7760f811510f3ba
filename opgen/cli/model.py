"""Print the shapes of every tensor in an ONNX model."""

from __future__ import annotations

import argparse
import warnings
from typing import Any

from opgen.cli import options, terminal
from opgen.cli.lookup import project_specs
from opgen.errors import OutputError, UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.onnx", help="the model")
    parser.add_argument(
        "--dim",
        type=_binding,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="give a named dim of the inputs a size, or another name; may be repeated",
    )
    parser.add_argument(
        "--input",
        type=_input,
        action="append",
        default=[],
        metavar="NAME=SHAPE",
        help="replace an input's declared shape, as in x=N,3,H,W; may be repeated",
    )
    parser.add_argument(
        "--name-unknowns",
        action="store_true",
        help="give each size that depends on data a name, such as u0",
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="save the model with its shapes filled in"
    )
    parser.add_argument(
        "--specs",
        action="append",
        metavar="DIR",
        help="a spec folder with further ops; may be repeated",
    )
    parser.add_argument("--brief", action="store_true", help="leave out the tensors in between")
    options.add_json(parser)


def _binding(text: str) -> tuple[str, int | str]:
    name, _, value = text.rpartition("=")
    if name and value.isidentifier():
        return name, value
    if name and value.isascii() and value.isdigit() and len(value) < 20:
        return name, int(value)
    raise argparse.ArgumentTypeError(f"expected a name and a size, as in batch=1, not {text!r}")


def _input(text: str) -> tuple[str, Any]:
    from opgen.cli.notation import read_tensor

    name, _, shape = text.rpartition("=")
    try:
        given = read_tensor(shape) if name and shape else None
    except UsageError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if given is None or given.dtype:
        raise argparse.ArgumentTypeError(f"expected a name and a shape, as in x=N,3, not {text!r}")
    return name, given


def run(args: argparse.Namespace) -> int:
    from opgen.onnx.annotate import annotate
    from opgen.onnx.file import read_model
    from opgen.onnx.inputs import read_premises
    from opgen.onnx.model import infer_from
    from opgen.onnx.report import as_json, as_text

    specs = project_specs() if args.specs is None else args.specs
    try:
        model = read_model(args.file)
    except ModuleNotFoundError as error:
        raise UsageError(str(error)) from None
    except OSError as error:
        raise UsageError(f"cannot read `{args.file}`: {error.strerror}") from None
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            premises = read_premises(model, dict(args.dim), dict(args.input), args.file)
            shapes = infer_from(model, premises, specs, args.name_unknowns)
            if args.output:
                annotate(model, shapes, specs)
        finally:
            for warning in caught:
                terminal.say("warning", str(warning.message))
    if args.output:
        _save(model, args.file, args.output)
    if args.json:
        terminal.print_json(as_json(shapes))
    else:
        print(as_text(shapes, everything=not args.brief))
    return 0


def _save(model: Any, source: str, path: str) -> None:
    from opgen.onnx.file import write_model
    from opgen.onnx.weights import check_destination

    check_destination(model, source, path)
    try:
        write_model(model, path)
    except OSError as error:
        raise OutputError(f"cannot write `{path}`: {error.strerror}") from None
