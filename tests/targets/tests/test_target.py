"""The generated tests, run as a user runs them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from opgen.cli import main

pytestmark = pytest.mark.slow

ODD_SPECS = Path(__file__).parent / "odd_specs"
KERNEL = "def double(x):\n    (_,) = x.shape\n    return x.repeat(2)\n"


def doubling(reference, factor=2):
    inputs = "inputs: {x: {shape: '(N,)', dtype: float32}}"
    return f"op: Double\n{inputs}\noutputs:\n  y: (N * {factor},)\nreference: {reference}\n"


def run_pytest(folder, *args, **env):
    inherited = {
        k: v for k, v in os.environ.items() if not k.startswith(("OPGEN_REQ", "OPGEN_PRO"))
    }
    command = [sys.executable, "-P", "-m", "pytest", "-q", "-rs", "-p", "no:cacheprovider", *args]
    return subprocess.run(
        command, cwd=folder, env=inherited | env, capture_output=True, text=True, timeout=900
    )


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my-project")
    shutil.copytree(ODD_SPECS, folder / "specs")
    assert main(["build", str(folder / "specs"), "-o", str(folder / "generated")]) == 0
    return folder


def test_ordinary_and_odd_specs_pass_with_no_hints(built):
    result = run_pytest(built, "generated/tests")
    assert result.returncode == 0, result.stdout
    assert "needs the package" not in result.stdout


@pytest.mark.parametrize(
    ("mode", "folder"),
    [("prepend", "."), ("append", "."), ("importlib", "."), ("importlib", "generated/tests")],
)
def test_ops_of_one_name_run_in_every_import_mode(built, mode, folder):
    own = built / "tests" / "test_pool.py"
    own.parent.mkdir(exist_ok=True)
    own.write_text("def test_kernel_gives_mine():\n    pass\n")
    paths = [str(built / "generated/tests"), str(own.parent)]
    result = run_pytest(built / folder, *paths, f"--import-mode={mode}", "-k", "kernel_gives")
    assert "3 passed" in result.stdout, result.stdout


def test_the_generated_files_pass_ruff(built):
    pytest.importorskip("ruff")
    config = Path(__file__).parents[3] / "pyproject.toml"
    command = [sys.executable, "-m", "ruff", "check", "--no-cache", "--config", str(config)]
    result = subprocess.run(
        [*command, "generated/tests"], cwd=built, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout


def test_a_users_own_test_draws_from_the_strategies_under_its_own_settings(built):
    (built / "test_mine.py").write_text(
        "from hypothesis import given, settings\n"
        "from opinfer_testing import valid_calls\n"
        "from opinfer_testing.ops.vision.pool import OP\n"
        "@given(valid_calls(OP))\n"
        "def test_mine(call):\n"
        "    assert settings().max_examples == 100\n"
        "    assert call.infer()[0].shape[1] * call.attrs['size'] == call.inputs[0].shape[1]\n"
    )
    path = os.pathsep.join(["generated/python", "generated/tests"])
    result = run_pytest(
        built, "generated/tests/vision", "test_mine.py", "-k", "mine", PYTHONPATH=path
    )
    assert "1 passed" in result.stdout, result.stdout


def test_the_thorough_profile_draws_more(built):
    args = ["generated/tests/vision", "-k", "kernel_gives", "--hypothesis-show-statistics"]
    assert "max_examples=32\n" in run_pytest(built, *args).stdout
    assert "max_examples=480" in run_pytest(built, *args, "--hypothesis-profile=thorough").stdout


def test_a_wrong_spec_fails_with_a_call_that_can_be_pasted(project):
    project.write("my_kernels.py", KERNEL)
    project.write("specs/double.yaml", doubling("my_kernels:double", factor=3))
    project.succeed("build", "--target", "tests")
    result = run_pytest(project.folder, "generated/tests", "-k", "kernel_gives")
    assert result.returncode == 1
    assert (
        "double.yaml:1: custom.Double: the shape of y is (3,) by the spec, but (2,)"
        in result.stdout
    )
    line = next(line for line in result.stdout.splitlines() if " - {inputs" in line).lstrip("E")
    for factor, status in ((3, 1), (2, 0)):
        spec = doubling("my_kernels:double", factor)
        project.write("specs/double.yaml", f"{spec}examples:\n{line}\n")
        assert project.run("check").status == status


def test_hypothesis_shrinks_a_failure_and_replays_it_from_its_database(project):
    log = project.folder / "sizes.log"
    noting = f"def double(x):\n    print(x.size, file=open({str(log)!r}, 'a'))\n"
    project.write("my_kernels.py", noting + "    return x.repeat(2)[:7]\n")
    project.write("specs/double.yaml", doubling("my_kernels:double"))
    project.succeed("build", "--target", "tests")
    first_sizes = []
    for _ in range(2):
        assert "shape: [4]" in run_pytest(project.folder, "generated/tests", "-k", "l_gives").stdout
        first_sizes.append(int(log.read_text().split()[0]))
        log.unlink()
    assert first_sizes[0] < 4 <= first_sizes[1]


def test_a_test_that_judged_no_call_is_skipped(project):
    kernel = KERNEL.replace("(_,) = x.shape", "if x.ndim != 1:\n        raise NotImplementedError")
    project.write("my_kernels.py", kernel)
    project.write("specs/double.yaml", doubling("my_kernels:double"))
    project.succeed("build", "--target", "tests")
    output = run_pytest(project.folder, "generated/tests", "-k", "kernel_refuses").stdout
    assert "1 skipped" in output and "no call could be judged" in output


IMPORTS_WHEN_CALLED = """
def double(x):
    try:
        import not_installed.part
    except ImportError as error:
        raise RuntimeError("this op needs more") from error
"""


@pytest.mark.parametrize("kernels", [f"import not_installed\n{KERNEL}", IMPORTS_WHEN_CALLED])
def test_a_missing_package_skips_unless_everything_is_required(project, kernels):
    project.write("specs/kernels.py", kernels)
    project.write("specs/double.yaml", doubling("kernels:double"))
    project.succeed("build", "--target", "tests")
    args = project.folder, "generated/tests", "-k", "kernel_gives"
    result = run_pytest(*args)
    assert result.returncode == 0 and "needs the package not_installed" in result.stdout
    assert run_pytest(*args, OPGEN_REQUIRE_ALL="1").returncode == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("reference: double", "`double` does not name a kernel"),
        ("sample: {x: [[1]]}", "did you mean `x.shape`?"),
        ("sample: {x.dtype: [floaty]}", "a choice for `x.dtype` is a dtype"),
        ("sample: {x.rank: [[1]]}", "a choice for `x.rank` is a rank"),
        ("sample: {x.shape: []}", "at least one choice"),
        ("reference: {kernel: 'a:b', wrong: [{rule: N, reason: r}]}", "goes under `lenient`"),
        ("reference: {kernel: 'a:b', lenient: [{error: N, reason: r}]}", "goes under `wrong`"),
    ],
)
@pytest.mark.parametrize("command", ["check", "build"])
def test_a_mistake_in_a_key_for_tests_is_reported(project, command, line, message):
    project.write("specs/a.yaml", f"op: A\ninputs:\n  x: (N,)\noutputs:\n  y: (N,)\n{line}\n")
    result = project.run(command)
    assert result.status == 1 and message in result.err and "specs/a.yaml:" in result.err


@pytest.mark.parametrize(("is_asked", "outcome"), [(True, "1 failed"), (False, "deselected")])
def test_explicit_errors_are_tested_if_the_namespace_asks(tmp_path, is_asked, outcome):
    specs = tmp_path / "specs" / "mine"
    specs.mkdir(parents=True)
    (specs / "_namespace.yaml").write_text(f"explicit_errors: {str(is_asked).lower()}\n")
    (specs / "part.yaml").write_text(
        "op: Part\nattrs: {parts: int}\ninputs: {x: '(N,)'}\noutputs: {y: '(N // parts,)'}\n"
    )
    assert main(["build", str(specs.parent), "-o", str(tmp_path / "generated")]) == 0
    output = run_pytest(tmp_path, "generated/tests", "-k", "stated_rule").stdout
    assert outcome in output and ("no rule refuses this call" in output) == is_asked
