"""The `%%opgen` cell magic, which defines ops from the YAML in a cell."""

from __future__ import annotations

from functools import partial
from typing import Any

from opgen.catalog.definition import Definition, itself
from opgen.catalog.library import raise_errors
from opgen.check.examples import run_examples
from opgen.compiler.ops import compile_ops
from opgen.diagnostics import Source, Span, mistake
from opgen.ir.rule import Op
from opgen.naming import python_name
from opgen.query.operator import Operator
from opgen.spec.folder import DEFAULT_NAMESPACE
from opgen.spec.model import Namespace
from opgen.spec.reader import read_specs

_PLACE = "<cell>"


def register(shell: Any) -> None:
    def opgen(line: str, cell: str) -> None:
        """Defines the ops of the spec in this cell, each as a variable, if its examples hold."""
        if line.strip():
            place = Span(Source(_PLACE, f"%%opgen {line}"), 8, 8 + len(line))
            raise mistake(place, "%%opgen takes no arguments", "start the spec on the next line")
        # The first line of the cell is the magic's own.
        specs = read_specs(Source(_PLACE, f"\n{cell}"))
        ops = compile_ops(specs, DEFAULT_NAMESPACE, Namespace(), _PLACE)
        defined = {python_name(str(op.name)): _operator(op) for op in ops}
        shell.push(defined)
        for operator in defined.values():
            shell.display_pub.publish(*shell.display_formatter.format(operator))

    shell.register_magic_function(opgen, "cell")


def _operator(op: Op) -> Operator:
    definition = Definition.of(op)
    raise_errors(list(run_examples(op, definition.module)))
    return Operator(definition.full_name, partial(itself, definition), None)
