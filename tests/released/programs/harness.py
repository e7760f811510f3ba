"""The C++ harness, as the manual of 0.1.0 shows it."""

import opgen
from opgen.emit.harness import CppRules, HarnessError, Output

ops = opgen.load("specs")
with CppRules.from_folder("generated/cpp") as rules:
    outputs = rules.infer("custom.Pool", [(1, 3, 2**63 - 1)], {"kernel": [1], "stride": 2})
    assert outputs == (Output(shape=(1, 3, 2**62), dtype=None, value=None),)
    x = opgen.Tensor((1, None, 2))
    assert rules.difference("custom.Pool", ops.custom.Pool, [x], {"kernel": [3]}) is None
    assert rules.difference("vision.Halve", opgen.load().onnx.Relu, [opgen.Tensor((1, 6))], {})
assert issubclass(HarnessError, Exception)
