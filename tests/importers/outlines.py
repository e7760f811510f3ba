"""Holds what an importer writes against the compiler."""

import copy

import pytest

from opgen.diagnostics import SpecError
from tests.compiler.compiling import compiled, marked


def signature_of(outline):
    """Once the outputs are written in the vaguest way."""
    finished = copy.deepcopy(outline)
    vague = {"shape": "(unknown(),)", "shapes": "((unknown(),),)", "dtype": "float32"}
    for y in finished.outputs:
        y.keys |= {key: vague[key] for key in y.left if key in vague}
    return compiled(finished.text("Op")).rules[0].signature


def assert_only_outputs_are_left(outline):
    """The spec is refused for each shape that it lacks, and for nothing else."""
    left = {y.name for y in outline.outputs if {"shape", "shapes"} & set(y.left)}
    if left:
        with pytest.raises(SpecError) as caught:
            compiled(outline.text("Op"))
        errors = [each for each in caught.value.diagnostics if each.severity == "error"]
        assert set(map(marked, errors)) == left, (outline.name, [e.message for e in errors])
    signature = signature_of(outline)
    assert list(signature.order) == outline.order
    assert [y.name for y in signature.outputs] == [y.name for y in outline.outputs]
