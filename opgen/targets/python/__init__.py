"""The Python target. It reads rules, and writes a package with a module for each op."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.naming import function_name, module_name, python_name, snake_case
from opgen.targets.package import DEFAULT_PACKAGE
from opgen.targets.python.names import import_statement, natural_order
from opgen.targets.target import Listing
from opgen.targets.templating import render_template

if TYPE_CHECKING:
    from opgen.ir.rule import Op

_TEMPLATES = Path(__file__).parent / "templates"
_RUNTIME = Path(__file__).parents[2] / "runtime"
# The part of the runtime that no generated function reaches: it serves `solve` and `infer_model`.
_NOT_COPIED = (
    *("greatest", "groups", "implied_bounds", "peeling", "projection", "splitting"),
    *("integer_set", "listing", "solution", "unsolved"),
)
_END_OF_COPY = "\n# Generated packages end here."


def op_files(op: Op, package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    from opgen.targets.python.op_modules import module_sources

    folder, stem = f"python/{package}/{python_name(op.namespace)}", module_name(op.name)
    private, public = module_sources(op, in_package=True)
    return {f"{folder}/_{stem}.py": private, f"{folder}/{stem}.py": public}


def shared_files(ops: Sequence[Listing], package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    files = {
        f"python/{package}/_runtime/{path.relative_to(_RUNTIME).as_posix()}": (
            "# Copied here by opgen, as support for the generated code. Do not edit.\n"
            + path.read_text(encoding="utf-8").partition(_END_OF_COPY)[0]
        )
        for path in sorted(_RUNTIME.rglob("*.py"))
        if path.stem not in _NOT_COPIED
    }
    files[f"python/{package}/__init__.py"] = render_template(_TEMPLATES / "package.py.jinja")
    files[f"python/{package}/py.typed"] = ""
    for namespace, group in groupby(ops, lambda op: op.namespace):
        members = list(group)
        taken = {snake_case(op.name) for op in members}
        modules = [(module_name(op.name), _functions(op, taken)) for op in members]
        modules.sort(key=lambda entry: natural_order(entry[0]))
        files[f"python/{package}/{python_name(namespace)}/__init__.py"] = render_template(
            _TEMPLATES / "namespace.py.jinja",
            namespace=namespace,
            imports=[import_statement(f".{module}", names) for module, names in modules],
            names=sorted((name for _, names in modules for name in names), key=natural_order),
        )
    return files


def _functions(op: Listing, taken: set[str]) -> list[str]:
    """An op such as `PadV2` keeps its name, and version 2 of `Pad` then stays in its own module."""
    names = []
    for verb, versions in (("export", op.exports), ("infer", op.versions)):
        names += [function_name(verb, op.name)] * (op.versions[-1] in versions)
        names += [
            function_name(verb, op.name, since)
            for since in versions
            if len(op.versions) > 1 and f"{snake_case(op.name)}_v{since}" not in taken
        ]
    return names
