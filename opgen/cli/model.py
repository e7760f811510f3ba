"""Print the shapes of every tensor in an ONNX model."""

from __future__ import annotations

import argparse
import warnings
from contextlib import suppress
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
        help="give a named dim of the inputs a size, a name or a formula such as 32*h; "
        "may be repeated",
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
        "--solve",
        type=_target,
        action="append",
        nargs="?",
        metavar="NAME=SHAPE",
        help="print the valid values of each named dim, or those that give a tensor this shape, "
        "as in y=1,?,7,7; may be repeated",
    )
    parser.add_argument(
        "--where",
        action="append",
        default=[],
        metavar="TEST",
        help="solve under a further condition, such as 'peak_bytes <= 2**31'; may be repeated",
    )
    parser.add_argument(
        "--memory", action="store_true", help="print the largest tensors and the peak of bytes"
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


def _binding(text: str) -> tuple[str, Any]:
    from opgen.runtime import symbolic
    from opgen.runtime.errors import ShapeError
    from opgen.spec.dims import read_dim

    name, _, value = text.rpartition("=")
    if name and value.isidentifier():
        return name, value
    if name and value.isascii() and value.isdigit() and len(value) < 20:
        return name, int(value)
    with suppress(ShapeError):
        size = read_dim(value)
        if name and (isinstance(size, symbolic.Dim) or (type(size) is int and 0 <= size < 2**63)):
            return name, size
    raise argparse.ArgumentTypeError(
        f"expected a name and a size, as in batch=1 or H=32*h, not {text!r}"
    )


def _target(text: str) -> tuple[str | None, Any]:
    if text.endswith(".onnx"):
        raise argparse.ArgumentTypeError("expected a shape; put the file before --solve")
    return _input(text) if "=" in text else (None, _input(f"y={text}")[1])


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
    from opgen.cli import questions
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
    is_asked = args.solve is not None or args.where
    solution = questions.solved(shapes, args.solve or [], args.where) if is_asked else None
    if args.output:
        _save(model, args.file, args.output)
    if args.json:
        terminal.print_json(as_json(shapes) | questions.as_json(shapes, solution, args.memory))
    elif is_asked or args.memory:
        print(questions.as_text(shapes, solution, args.memory))
    else:
        print(as_text(shapes, everything=not args.brief))
    return int(solution is not None and solution.status == "none")


def _save(model: Any, source: str, path: str) -> None:
    from opgen.onnx.file import write_model
    from opgen.onnx.weights import check_destination

    check_destination(model, source, path)
    try:
        write_model(model, path)
    except OSError as error:
        raise OutputError(f"cannot write `{path}`: {error.strerror}") from None
