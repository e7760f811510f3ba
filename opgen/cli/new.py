"""Start a spec that builds and passes as it stands."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from opgen.errors import OutputError, UsageError
from opgen.naming import module_name
from opgen.spec.folder import DEFAULT_NAMESPACE, is_namespace_name

SCHEMA_FILE = "opgen.schema.json"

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
    parser.add_argument("op", metavar="OP", help="a name such as Upscale or vision.Upscale")
    parser.add_argument(
        "--specs",
        type=Path,
        default=Path("specs"),
        metavar="DIR",
        help="the spec folder (default: specs)",
    )


def run(args: argparse.Namespace) -> int:
    namespace, dot, op = args.op.rpartition(".")
    if not is_namespace_name(op) or (dot and not is_namespace_name(namespace)):
        raise UsageError(
            f"`{args.op}` cannot name an op: write `Upscale` or `vision.Upscale`, in ASCII "
            "letters, digits and `_`"
        )
    namespace = namespace or DEFAULT_NAMESPACE
    folder: Path = args.specs if namespace == DEFAULT_NAMESPACE else args.specs / namespace
    path = folder / f"{module_name(op)}.yaml"
    _refuse_if_taken(args.specs, namespace, op)
    # Other YAML readers take these for a truth value or for null.
    reserved = op.lower() in ("null", "true", "false", "yes", "no", "on", "off", "y", "n")
    text = _modeline(folder) + _SPEC.format(op=f'"{op}"' if reserved else op)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise OutputError(f"{path} already exists") from None
    except OSError as error:
        path.unlink(missing_ok=True)
        raise OutputError(f"cannot write {path}: {error.strerror}") from None
    where = "" if args.specs == Path("specs") else f" {args.specs}"
    print(f"Wrote {path}. Edit it, then run `opgen check{where}` and `opgen build{where}`.")
    return 0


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
