import subprocess
import sys

import pytest

from tests.frameworks import needs
from tests.project import project, scaling  # noqa: F401

pytestmark = needs("torch")


def by_hand(mistake):
    import torch

    def fake(images, size=4):
        n, c, h, w = images.shape
        torch._check(size >= 1)
        torch._check(h % size == 0)
        if mistake != "missing check":
            torch._check(w % size == 0)
        if mistake == "refusal":
            torch._check(h == w)
        patches = (h // size) ** 2 if mistake == "shape" else (h // size) * (w // size)
        n = int(n) if mistake == "specialization" else n
        dtype = torch.float32 if mistake == "dtype" else None
        return images.new_empty(n, patches, c * size * size, dtype=dtype)

    return fake


@pytest.mark.parametrize(
    "mistake", [None, "shape", "dtype", "missing check", "refusal", "specialization"]
)
def test_each_mistake_is_found_alone_with_a_small_call(ops, define, mistake):
    from opgen.adapters.torch import check_fake

    found = check_fake(define(ops.demo.Patchify, fake=by_hand(mistake)), ops.demo.Patchify)
    assert {it.kind for it in found} == {mistake} - {None}
    for it in found:
        n, c, *_ = shape = it.call.inputs[0].shape
        assert max(shape) <= 8 and (n, c) == (1 + (mistake == "specialization"), 1), it


def test_a_guess_at_a_dim_that_depends_on_data_is_wrong(ops, define):
    import torch

    from opgen.adapters.torch import check_fake

    def fake(x):
        count, _ = x.shape
        return torch.empty_like(x), x.new_empty(count, dtype=torch.int64)

    found = check_fake(define(ops.demo.Keep, fake=fake), ops.demo.Keep, draws=20)
    assert [it.kind for it in found] == ["shape", "shape"]


PROGRAM = """
import sys
sys.path.insert(0, "generated/python")
import torch
from opinfer.custom import infer_twice
import opgen.adapters.torch as loaded
sys.modules["opgen"] = None
import opinfer.adapters.torch as generated

for name, adapter in ("a", loaded), ("b", generated):
    torch.library.define(f"lib::{name}", adapter.schema(infer_twice))
    adapter.register_fake(f"lib::{name}", infer_twice)
    print(adapter.check_fake(f"lib::{name}", infer_twice, draws=10))
torch.library.define("lib::c", "(Tensor x) -> Tensor")
torch.library.register_fake("lib::c", lambda x: x.new_empty(2 * len(x)))
print(*(it.kind for it in generated.check_fake("lib::c", infer_twice, draws=10)), sep=", ")
"""


def test_a_generated_function_is_checked_with_its_tests_and_without_opgen(project):  # noqa: F811
    project.write("specs/twice.yaml", scaling("Twice"))
    project.succeed("build", "--target", "torch,tests")
    run = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert run.stdout == "[]\n[]\nmissing check, specialization\n", run.stderr
