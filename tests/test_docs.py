"""Runs the examples of the README and of each page under docs/, in order, in an empty folder.

A block that starts with `# specs/a.yaml` or `// a.cc` is saved under that name, and a `pycon` block
is a doctest. A `console` block holds commands after `$`, each followed by what it prints, in which
`...` stands for any text.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.frameworks import needs

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The pages that need the framework that they are named after.
HEAVY = ("torch", "openvino")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE)


def run_commands(text):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        result = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path, "NO_COLOR": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        # On a busy machine a command tells its progress.
        printed = re.sub(r"^[A-Z][a-z]+ing \d+/\d+ .*\n", "", result.stdout, flags=re.MULTILINE)
        shown = doctest.OutputChecker().check_output(expected, printed, FLAGS)
        assert shown if expected else result.returncode == 0, f"$ {command}\n{result.stdout}"


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.stem, marks=needs(page.stem) if page.stem in HEAVY else ())
        for page in PAGES
        if {"pycon", "console"} & {kind for kind, _ in blocks(page)}
    ],
)
def test_the_examples_run_as_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [p for p in sys.path if not Path(p, "opinfer").exists()])
    # Pages put the same relative folder on the path, and Python remembers where it was.
    monkeypatch.setattr(sys, "path_importer_cache", {})
    # A page may import the `opinfer` that it builds, which must not be mistaken for the checkout's.
    others = {
        name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("opinfer")
    }
    names = {}
    try:
        for kind, text in blocks(page):
            if saved := re.match(r"(?:#|//) (\S+\.(?:yaml|cc|py|toml))\n", text):
                Path(saved[1]).parent.mkdir(parents=True, exist_ok=True)
                Path(saved[1]).write_text(text)
            elif kind == "console":
                run_commands(text)
            elif kind == "pycon":
                test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
                report = []
                runner = doctest.DocTestRunner(optionflags=FLAGS)
                assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(
                    report
                )
                names = test.globs
    finally:
        for name in [name for name in sys.modules if name.startswith("opinfer")]:
            del sys.modules[name]
        sys.modules.update(others)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
