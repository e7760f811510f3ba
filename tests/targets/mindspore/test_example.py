"""The custom op in examples/, copied out of the checkout and run with its one command."""

import sys

import pytest

from tests.targets.mindspore import library


@pytest.mark.mindspore
def test_the_example_prints_what_the_manual_shows(mindspore):
    folder = library.kept_folder("example")
    patterns = "*.py", "*.cc", "*.txt", "*.cmake", "specs/*"
    library.put(folder, library.files_in(library.EXAMPLE, *patterns))
    printed = library.run(sys.executable, "run.py", cwd=folder)
    assert len(printed.splitlines()) == 3
    assert f"\n{printed}```" in (library.ROOT / "docs" / "mindspore.md").read_text("utf-8")
