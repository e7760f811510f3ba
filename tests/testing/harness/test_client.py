"""The harness sees a difference where there is one, and reports what goes wrong in C++."""

import shutil

import pytest

from opgen.runtime import Tensor
from opgen.targets import cpp
from opgen.targets.target import Listing
from opgen.testing.harness import CppRules, HarnessError, Output, Refused, compiler
from tests.targets.cpp.both_targets import needs_compiler, ops_of, python_functions
from tests.targets.cpp.compiled import compile_rules

pytestmark = needs_compiler

SPEC = """
op: Double
since: 2
attrs:
  lambda: {type: int, default: 0, max: 9}
inputs:
  x: {shape: "(N,)", dtype: [int64, float64]}
outputs:
  y: {shape: "(2 * N + lambda,)", value: x.value * 2}
---
since: 7
outputs:
  y: {shape: "(2 * N, 1)"}
"""


@pytest.fixture(scope="module")
def op():
    return ops_of(SPEC)[0]


@pytest.fixture(scope="module")
def rules(op):
    with compile_rules([op]) as compiled:
        yield compiled


@pytest.fixture
def folder(op, tmp_path):
    for path, text in (cpp.shared_files([Listing.of(op)]) | cpp.op_files(op)).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")
    return tmp_path / "cpp"


def _edit(folder, old, new):
    path = folder / "src/custom/double.rule.cc"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_version_is_chosen_by_opset(rules):
    x = Tensor((1,), "float64", [0.1])
    assert rules.infer("custom.Double", [x]) == (Output((2, 1), "float64", (0.1, 0.1)),)
    assert rules.infer("custom.Double", [(3,)], {"lambda_": 1}, 6) == (Output((7,), None, None),)
    with pytest.raises(HarnessError, match=r"no custom\.Double at version 1"):
        rules.infer("custom.Double", [x], version=1)


@pytest.mark.parametrize(
    ("x", "attrs", "kind"),
    [
        (Tensor((1, 1)), {}, "value"),
        (Tensor((1,), "int8"), {}, "dtype"),
        (Tensor((1,)), {"lambda_": 0.5}, "untyped"),
        (Tensor((1,)), {"lambda_": 2**63}, "untyped"),
        (Tensor((1,)), {"axis": 0}, "untyped"),
    ],
)
def test_a_refusal_has_its_kind(rules, op, x, attrs, kind):
    with pytest.raises(Refused) as caught:
        rules.infer("custom.Double", [x], attrs)
    assert caught.value.kind == kind
    assert rules.difference("custom.Double", python_functions(op)[7], [x], attrs) is None


@pytest.mark.parametrize(
    ("old", "new", "x", "attrs"),
    [
        ("2 * N", "3 * N", Tensor((1,)), {}),
        ("max: 9", "max: 8", Tensor((1,)), {"lambda_": 10}),
        ("max: 9", "max: 10", Tensor((1,)), {"lambda_": 10}),
        ("x.value * 2", '"(float(v) for v in x.value * 2)"', Tensor((1,), None, [1]), {}),
    ],
)
def test_a_wrong_rule_differs(rules, op, old, new, x, attrs):
    wrong = python_functions(ops_of(SPEC.replace(old, new))[0])[7]
    assert rules.difference("custom.Double", python_functions(op)[7], [x], attrs) is None
    assert "C++:" in rules.difference("custom.Double", wrong, [x], attrs)


def test_a_built_folder_shares_the_compile(rules, folder, monkeypatch):
    monkeypatch.setattr(compiler, "_output", lambda *_: pytest.fail("compiled again"))
    (folder / "src/custom/unrelated.cc").write_text("// No rule includes this.\n")
    with CppRules.from_folder(folder) as again:
        assert again.infer("custom.Double", [(2,)])[0].shape == (4, 1)


def test_only_the_ops_that_are_asked_for_are_compiled(rules, op, folder):
    absent = Listing.of(op)._replace(name="DoubleTwice")
    listed = cpp.shared_files([Listing.of(op), absent])["cpp/harness/rules.cc"]
    (folder / "harness/rules.cc").write_text(listed)
    with CppRules.from_folder(folder, ["custom.Double"]) as few:
        assert few.infer("custom.Double", [(2,)])[0].shape == (4, 1)
    with pytest.raises(HarnessError, match=r"double_twice\.rule\.cc is missing"):
        CppRules.from_folder(folder)


def test_a_crash_is_reported_and_survived(folder):
    _edit(
        folder,
        "  Outputs outputs;",
        "  if ((N == 13).is_true()) __builtin_trap();\n  Outputs outputs;",
    )
    with CppRules.from_folder(folder) as broken:
        with pytest.raises(HarnessError, match=r"custom\.Double crashed on \[\(13,\)\]"):
            broken.infer("custom.Double", [(13,)])
        assert broken.infer("custom.Double", [(2,)])[0].shape == (4, 1)


def test_a_warning_fails_the_compile(folder):
    _edit(folder, "  Outputs outputs;", "  int spare;\n  Outputs outputs;")
    with pytest.raises(HarnessError, match="spare"):
        CppRules.from_folder(folder)


def test_what_is_missing_is_named(folder, monkeypatch):
    shutil.rmtree(folder / "include/opinfer/custom")
    with pytest.raises(HarnessError, match=r"double\.h is missing: run `opgen build`"):
        CppRules.from_folder(folder)
    monkeypatch.setenv("CXX", "no-such-compiler")
    with pytest.raises(HarnessError, match=r"no C\+\+ compiler"):
        CppRules.from_folder(folder)
