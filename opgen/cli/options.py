"""The arguments that several commands share."""

from __future__ import annotations

import argparse
import os

from opgen.build.selection import Selection, select
from opgen.errors import UsageError
from opgen.settings.project import Project, find_project


def comma_list(text: str) -> list[str]:
    items = [item.strip() for item in text.split(",")]
    if not all(items):
        raise argparse.ArgumentTypeError("expected one or more names, separated by commas")
    return items


def add_selection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "specs",
        nargs="?",
        metavar="SPECS",
        help="a spec folder, a namespace's folder in one, or one spec file "
        "(default: the settings' `specs`, or specs)",
    )
    parser.add_argument(
        "--only",
        type=comma_list,
        action="extend",
        default=[],
        metavar="OPS",
        help="just these ops, globs or namespaces, such as `Conv,onnx.Reduce*,openvino`",
    )


def selection(args: argparse.Namespace, project: Project | None = None) -> Selection:
    project = project or find_project()
    if args.specs is None and project.file and not os.path.isdir(project.specs):
        raise UsageError(
            f"there is no folder `{project.specs}`, where {project.file} has the specs; "
            "correct `specs` there, or start a spec with `opgen new MyOp`"
        )
    path = str(project.specs) if args.specs is None else args.specs
    return select(path, args.only, project.specs if project.file else None)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_catalog(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--specs",
        action="append",
        metavar="DIR",
        help="a spec folder in place of the project's and the shipped specs; may be repeated",
    )
    parser.add_argument(
        "--shipped", dest="specs", action="append_const", const=None, help="the shipped specs too"
    )


def add_op(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("op", metavar="OP", help="such as onnx.Conv; Conv will do if it is unique")
    parser.add_argument("--opset", type=int, metavar="N", help="the op as it is at this opset")
    add_catalog(parser)
