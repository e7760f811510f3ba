import json
import os
import pty
import subprocess
import sys

import pytest

from opgen.cli import COMMANDS
from tests.project import scaling


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_explains_itself(project, command):
    assert project.succeed(command, "--help").startswith(f"usage: opgen {command}")
    assert f"\n    {command} " in project.succeed("--help")


def test_the_package_runs_as_a_module():
    printed = subprocess.check_output([sys.executable, "-m", "opgen", "--version"], text=True)
    assert printed.startswith("opgen 0.")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([], "required: COMMAND"),
        (["biuld"], "invalid choice"),
        (["build", "--target", "rust"], "`rust` is not one of python, cpp"),
        (["build", "--only", "Scal"], "no op matches `Scal`; did you mean `Scale`?"),
        (["check", "nowhere"], "there is no file or folder `nowhere`"),
        (["check", "empty"], "there are no specs in `empty`"),
        (["check", "empty/notes.txt"], "must end in .yaml"),
        (["list", "--specs", "nowhere"], "there is no folder"),
        (["list", "--specs", "specs/scale.yaml"], "is a file"),
    ],
)
def test_wrong_usage_has_status_2(project, args, said):
    project.write("specs/scale.yaml", scaling("Scale"))
    project.write("empty/notes.txt", "")
    status, _, err = project.run(*args)
    assert (status, said in err) == (2, True), err


@pytest.mark.parametrize("command", ["check", "build"])
def test_every_mistake_of_every_file_comes_in_one_run(project, command):
    project.write("specs/a.yaml", scaling("A", "M") + "atrs: {k: int}\n")
    project.write("specs/v/b.yaml", "op: B\ninputs:\n\tx: (N,)\n")
    project.write("specs/w/_namespace.yaml", "function: {}")
    project.write("specs/w/c.yaml", scaling("C") + "attrs: {k: itn}")
    status, _, err = project.run(command)
    places = [line.partition(": error: ")[0] for line in err.splitlines() if ": error: " in line]
    assert places == [
        "specs/a.yaml:5:11",
        "specs/a.yaml:6:1",
        "specs/v/b.yaml:3:1",
        "specs/w/_namespace.yaml:1:1",
        "specs/w/c.yaml:6:12",
    ]
    assert "      y: (N * M,)\n              ^\n" in err
    assert (status, "\x1b" in err, os.listdir()) == (1, False, ["specs"])

    status, out, err = project.run(command, "--json")
    listed = json.loads(out)["diagnostics"]
    assert [f"{d['file']}:{d['line']}:{d['column']}" for d in listed] == places
    assert (status, listed[1]["end_column"], listed[1]["help"]) == (1, 5, "did you mean `attrs`?")


def test_a_mistake_in_a_key_type_or_default_hides_none_in_the_formulas(project):
    project.write(
        "specs/a.yaml",
        """\
        op: A
        summary: Scales.
        attrs: {k: integer, m: {type: int, default: 2.5}}
        Inputs: {x: (N,)}
        outputs: {y: (N * k * m * q,)}
        """,
    )
    listed = json.loads(project.run("check", "--json").out)["diagnostics"]
    assert [d["line"] for d in listed] == [2, 3, 3, 4, 5]


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour(project, monkeypatch, no_color, coloured):
    project.write("specs/a.yaml", "op: [")
    ours, theirs = pty.openpty()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    project.fork("check", stderr=theirs)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as screen:
        assert (b"\x1b[1;31merror:" in screen.read(4096)) == coloured


def test_long_work_shows_its_progress(project):
    project.write("specs/a.yaml", scaling("A"))
    slow_clock = "import itertools, time; time.monotonic = itertools.count(0, 5).__next__"
    assert project.fork("build", before=slow_clock).err == "Compiling 1/1 a.yaml\n"


def test_a_reader_that_has_gone_away_causes_no_traceback(project):
    reading, writing = os.pipe()
    os.close(reading)
    result = project.spawn("schema", stdout=writing)
    os.close(writing)
    assert (result.status, result.err) == (141, "")


def test_any_script_prints_on_an_ascii_terminal(project):
    project.write("specs/a.yaml", "op: A\n注释: 1")
    result = project.spawn("check", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "no key `\\u6ce8\\u91ca`" in result.err


def test_a_fault_of_opgens_own_names_the_file_and_spares_the_rest(project, monkeypatch):
    project.write("specs/a.yaml", scaling("A"))
    project.write("specs/b.yaml", "op: [")
    monkeypatch.delenv("OPGEN_TRACEBACK")
    monkeypatch.setattr("opgen.compiler.ops.compile_ops", lambda *_: 1 / 0)
    err = project.run("check").err
    assert "specs/a.yaml:1:1: error: opgen failed on this file: ZeroDivisionError" in err
    assert "specs/b.yaml:1:" in err
