"""Start a spec, from a small working one or from a framework's definition of an op."""

from __future__ import annotations

import argparse
import importlib
import os
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.errors import OutputError, UsageError
from opgen.naming import module_name
from opgen.settings.project import find_project
from opgen.spec.folder import DEFAULT_NAMESPACE, is_namespace_name

if TYPE_CHECKING:
    from opgen.importers.outline import Outline

SCHEMA_FILE = "opgen.schema.json"
_FRAMEWORKS = ("mindspore", "torch", "onnx")

_SPEC = """\
op: {op}
doc: Scales the spatial dims by a whole factor.
attrs:
  factor: {{type: int, min: 1, default: 2}}
inputs:
  x: (N, C, H, W)  # a new name binds a dim; `*name` takes any number of them
require:
  - check: C >= 1
    message: x needs at least one channel, and has {{C}}
outputs:
  y: (N, C, H * factor, W * factor)
ensure:
  - numel(y) == numel(x) * factor**2
examples:
  - {{inputs: {{x: [1, 3, 4, 5]}}, attrs: {{factor: 3}}, outputs: {{y: [1, 3, 12, 15]}}}}
  - {{inputs: {{x: [1, 0, 4, 5]}}, error: at least one channel}}
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "op",
        nargs="?",
        metavar="OP",
        help="a name such as Upscale or vision.Upscale (default with --from: the op's own)",
    )
    parser.add_argument(
        "--from",
        dest="source",
        metavar="FRAMEWORK:OP",
        help="fill in the signature of mindspore:TopkExt, torch:aten.add.Tensor, onnx:Conv@11, "
        "onnx:com.microsoft.Gelu or 'torch:lib::f(Tensor x, int k=2) -> Tensor'",
    )
    parser.add_argument(
        "--specs",
        type=Path,
        metavar="DIR",
        help="the spec folder (default: the settings' `specs`, or specs)",
    )


def run(args: argparse.Namespace) -> int:
    if args.op is None and args.source is None:
        raise UsageError("name the op, as in `opgen new Upscale`, or give `--from`")
    outline = None if args.source is None else _outline(args.source)
    name = outline.name if outline and args.op is None else args.op
    namespace, dot, op = name.rpartition(".")
    if not is_namespace_name(op) or (dot and not is_namespace_name(namespace)):
        raise UsageError(
            f"`{name}` cannot name an op: write `Upscale` or `vision.Upscale`, in ASCII "
            "letters, digits and `_`"
        )
    namespace = namespace or DEFAULT_NAMESPACE
    usual = find_project().specs
    specs: Path = args.specs or usual
    folder = specs if namespace == DEFAULT_NAMESPACE else specs / namespace
    path = folder / f"{module_name(op)}.yaml"
    _refuse_if_taken(specs, namespace, op)
    # Other YAML readers take these for a truth value or for null.
    reserved = op.lower() in ("null", "true", "false", "yes", "no", "on", "off", "y", "n")
    text = outline.text(op) if outline else _SPEC.format(op=f'"{op}"' if reserved else op)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(_modeline(folder) + text)
    except FileExistsError:
        raise OutputError(f"{path} already exists") from None
    except OSError as error:
        path.unlink(missing_ok=True)
        raise OutputError(f"cannot write {path}: {error.strerror}") from None
    where = "" if specs == usual else f" {specs}"
    print(f"Wrote {path}. Edit it, then run `opgen check{where}` and `opgen build{where}`.")
    if outline:
        left = [f"the {' and '.join(y.left)} of {y.name}" for y in outline.outputs if y.left]
        if left:
            print(f"Left to write: {'; '.join(left)}.")
        for what, kind in outline.unstated.items():
            print(f"Left out, since a spec cannot state it: {what} ({kind}).")
    return 0


def _outline(source: str) -> Outline:
    framework, _, name = (part.strip() for part in source.partition(":"))
    if framework not in _FRAMEWORKS or not name or name.startswith(":"):
        raise UsageError(
            f"`{source}` does not name a framework and an op: write `mindspore:TopkExt`, "
            "`torch:aten.add.Tensor` or `onnx:Conv`"
        )
    # onnxruntime reads this when it is imported. Reading a schema should report to nobody.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        return importlib.import_module(f"opgen.importers.{framework}").outline(name)  # type: ignore[no-any-return]
    except ModuleNotFoundError as error:
        package = (error.name or framework).partition(".")[0]
        what = f"'opgen[{package}]'" if package in _FRAMEWORKS else package
        raise UsageError(f"`--from {framework}:` needs {package}: pip install {what}") from None


def _refuse_if_taken(specs: Path, namespace: str, op: str) -> None:
    from opgen.build.selection import Selection
    from opgen.build.units import find_units

    try:
        units = find_units(Selection(specs), []) if specs.is_dir() else []
    except UsageError:
        return
    for unit in units:
        for name in unit.declared if unit.namespace == namespace else ():
            if module_name(name) == module_name(op):
                raise OutputError(f"`{namespace}.{name}` already exists, at {name.span}")


def _modeline(folder: Path) -> str:
    """Points an editor at the schema, if the user has saved it in the current folder."""
    if not os.path.isfile(SCHEMA_FILE):
        return ""
    relative = Path(os.path.relpath(SCHEMA_FILE, folder)).as_posix()
    return f"# yaml-language-server: $schema={relative}\n"
