import pytest

import opgen
from tests.targets.cpp.both_targets import needs_compiler, ops_of, python_functions
from tests.targets.cpp.compiled import compile_rules

OPS = opgen.load().onnx


@pytest.mark.parametrize(
    "call",
    [
        lambda: OPS.Transpose((2, 3), perm=list(range(900))),
        lambda: OPS.Einsum((1, 3), equation="x" * 9000),
        lambda: OPS.Gather((4,), (1,), axis=10**3000),
        lambda: OPS.Relu(set(range(2000))),
        lambda: opgen.Tensor([1] * 900 + [-5]),
        lambda: opgen.Tensor([1] * 900 + [0.5]),
    ],
)
def test_a_huge_argument_gives_a_short_message(call):
    with pytest.raises(opgen.ShapeError, match=r"\.\.\.") as error:
        call()
    assert len(str(error.value)) < 1000


@needs_compiler
def test_cpp_leaves_out_the_same_parts():
    (op,) = ops_of("""
        op: Refuse
        attrs: {n: int, word: str}
        inputs: {x: {}}
        require: [{check: n < 0, message: "{range(n)} {word}"}]
        outputs: {y: ()}
    """)
    function = python_functions(op)[1]
    with compile_rules([op]) as rules:
        for n, word in [(32, ""), (33, ""), (0, "é" * 997), (0, "é" * 998)]:
            call = [opgen.Tensor(())], {"n": n, "word": word}
            assert rules.difference("custom.Refuse", function, *call) is None
