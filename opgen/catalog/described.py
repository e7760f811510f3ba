"""Makes an op's description for the tests in memory, so that calls can be drawn with no build."""

from __future__ import annotations

from typing import NamedTuple

from opgen.catalog.definition import Definition
from opgen.diagnostics import Span
from opgen.ir.rule import Op
from opgen.targets.tests.description import Description, version_name
from opgen.testing import model


class Described(NamedTuple):
    # One for each of the op's rules.
    versions: list[model.Op]
    # The place of each site that a probe can report.
    sites: list[Span]


def describe(op: Op) -> Described:
    description = Description(op, in_package=False)
    module = Definition.of(op).module
    scope = {name: f for name, f in module.items() if name.startswith(("infer_", "export_"))}
    exec(compile(description.source(), f"<tests of {op.full_name}>", "exec"), scope)
    versions = [scope[version_name(op, rule)] for rule in op.rules]
    return Described(versions, [span or op.span for span in description.probes.sites])
