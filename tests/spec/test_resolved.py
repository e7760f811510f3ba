import pytest

from opgen.build.selection import Selection
from opgen.build.units import find_units
from opgen.compiler.ops import compile_ops
from opgen.diagnostics import Source
from opgen.ir.printer import show
from opgen.spec.folder import shipped_folder
from opgen.spec.reader import read_specs
from opgen.spec.resolved import resolved_text

VERSIONS = """\
op: Scale
attrs:
  factor: {type: int, min: 1, max: 9}
  mode: {type: str, default: "1"}
  old: int
inputs:
  x: (N, L)
  w:
require: [N > 0]
outputs:
  y: (N, L * factor)
---
since: 2
rename: {x: image}
attrs: {old: null, factor: {max: null}}
require: [..., L > 1]
examples:
  - {inputs: {image: [1, 2], w: []}, attrs: {factor: 2}, outputs: {y: [1, 4]}}
"""


def test_a_version_is_shown_with_all_that_it_inherits(project):
    project.write("specs/scale.yaml", VERSIONS)
    assert project.succeed("show", "Scale", "--specs", "specs", "--resolved") == (
        "op: Scale\nsince: 2\n"
        "attrs:\n  factor:\n    type: int\n    min: 1\n  mode:\n    type: str\n    default: '1'\n"
        "inputs:\n  image: (N, L)\n  w: {}\nrequire:\n- N > 0\n- L > 1\n"
        "outputs:\n  y: (N, L * factor)\n"
        "examples:\n- inputs: {image: [1, 2], w: []}\n"
        "  attrs: {factor: 2}\n  outputs: {y: [1, 4]}\n"
    )
    assert "old: int" in project.succeed(
        "show", "Scale", "--specs=specs", "--resolved", "--opset=1"
    )


@pytest.mark.slow
def test_what_is_shown_compiles_to_the_same_rule():
    units = [
        unit for unit in find_units(Selection(shipped_folder()), []) if "---" in unit.source().text
    ]
    compared = 0
    for unit in units[:: len(units) // 25]:
        for op in unit.compile([])[:1]:
            rule = op.rules[-1]
            if not rule.spec.borrowed:
                specs = read_specs(Source("shown", resolved_text(op.name, rule.spec)), unit.space)
                (again,) = compile_ops(specs, op.namespace, op.settings, op.path, unit.space)
                assert show(again.rules[-1].infer) == show(rule.infer), op.full_name
                examples = [
                    [{**it.plain(), "line": 0} for it in r.spec.examples]
                    for r in (rule, again.rules[-1])
                ]
                assert repr(examples[0]) == repr(examples[1]), op.full_name
                compared += 1
    assert compared > 10
