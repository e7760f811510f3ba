from opgen.testing.kernel import ask_kernel
from tests.targets.tests.loaded import valid, with_kernel

SPEC = """
    inputs: {x: {shape: (N), dtype: int8}}
    outputs: {y: (N)}
    reference: kernels:f
    sample: {x.shape: [[1], [2], [3], [4]]}
"""
# A call of size 2 does the damage, and the next call dies of it. One of size 4 dies by itself.
CORRUPTING = """
    import os
    damage = []
    def f(x):
        if damage or len(x) == 4:
            os.abort()
        damage.extend(x if len(x) == 2 else ())
        return x
"""


def test_a_valid_call_is_not_blamed_for_the_damage_of_an_earlier_one(tmp_path):
    calls = {c.inputs[0].shape[0]: c for c in valid(with_kernel(tmp_path, SPEC, CORRUPTING))}
    *answers, last = (ask_kernel(calls[n], calls[n].infer())[0] for n in (1, 2, 3, 4))
    assert [y.shape for (y,) in answers] == [(1,), (2,), (3,)]
    assert "crashed" in last
