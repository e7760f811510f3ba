"""The compiled rules of real specs give their examples, and equal Python on random calls."""

import random
from pathlib import Path

import pytest

from opgen.spec.folder import shipped_folder
from opgen.testing.harness import Refused
from tests.targets.cpp.both_targets import (
    REQUIRE_ALL,
    SEED,
    needs_compiler,
    ops_in,
    python_functions,
)
from tests.targets.cpp.compiled import compile_rules
from tests.targets.cpp.varied_calls import (
    example_call,
    is_plain,
    is_symbolic,
    starting_calls,
    varied,
)

pytestmark = needs_compiler

FIXTURES = Path(__file__).parents[2] / "fixtures" / "specs"


@pytest.fixture(
    scope="module",
    params=[(FIXTURES, None), pytest.param((shipped_folder(), 12), marks=pytest.mark.slow)],
    ids=["fixtures", "shipped"],
)
def namespace(request):
    """The generated tests do the like for ops that take or give more than single tensors."""
    ops = [op for op in ops_in(*request.param) if all(map(is_plain, op.rules))]
    with compile_rules(ops) as rules:
        yield rules, ops


def _check_example(rules, op, rule, example):
    call = example_call(rule, example)
    if example.error is not None:
        with pytest.raises(Refused) as caught:
            rules.infer(op.full_name, *call, rule.since)
        assert caught.value.kind == "untyped" or example.error in str(caught.value)
        return
    outputs = rules.infer(op.full_name, *call, rule.since)
    for at, output in enumerate(rule.signature.outputs):
        stated = example.outputs.get(output.name, ())
        for i, tensor in enumerate(stated if isinstance(stated, tuple) else [stated]):
            assert outputs[at + i].shape == tensor.shape, f"{op.full_name} on {call}"
            assert tensor.dtype in (None, outputs[at + i].dtype), f"{op.full_name} on {call}"


def test_the_examples_hold(namespace):
    rules, ops = namespace
    examples = [
        (op, rule, example)
        for op in ops
        for rule in op.rules
        for example in rule.spec.examples
        # An error may be the export's, which only Python has.
        if not is_symbolic(rule, example_call(rule, example))
        and not (example.error and rule.export and _accepts(op, rule, example))
    ]
    assert examples
    for op, rule, example in examples:
        _check_example(rules, op, rule, example)


def _accepts(op, rule, example):
    inputs, attrs = example_call(rule, example)
    try:
        return bool(python_functions(op)[rule.since](*inputs, **attrs))
    except ValueError:
        return False


def test_cpp_equals_python_on_random_calls(namespace):
    rules, ops = namespace
    assert rules.sanitized or not REQUIRE_ALL
    count = max(120, 6000 // sum(len(op.rules) for op in ops))
    differences, seen = [], []
    for op in ops:
        functions = python_functions(op)
        for rule in op.rules:
            rng = random.Random(f"{SEED} {op.full_name} {rule.since}")
            starts, function = starting_calls(op, rule), functions[rule.since]

            def recorded(*inputs, function=function, **attrs):
                seen.append("refused")
                outputs = function(*inputs, **attrs)
                dims = [dim for y in outputs for dim in ((None,) if y.shape is None else y.shape)]
                seen[-1] = "unknown" if None in dims else "huge" if sum(dims) > 2**52 else "plain"
                return outputs

            calls = starts + [varied(rng, rule, rng.choice(starts)) for _ in range(count)]
            found = (rules.difference(op.full_name, recorded, *call, rule.since) for call in calls)
            differences += [*filter(None, found)][:1]
    assert not differences, "\n".join(differences)
    for outcome in ("refused", "unknown", "huge", "plain"):
        assert seen.count(outcome) > len(seen) / 400, outcome
