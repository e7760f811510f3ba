"""The MindSpore examples, each copied out of the checkout and run with its one command."""

import re
import sys

import pytest

from tests.targets.mindspore import library


def without_losses(text):
    """Their last digit may differ between processors."""
    return re.sub(r"\d\.\d{3}\b", "#", text)


@pytest.mark.mindspore
@pytest.mark.parametrize(
    ("example", "page", "lines"),
    [("mindspore_custom_op", "mindspore.md", 3), ("mindspore_drop_in", "mindspore_drop_in.md", 9)],
)
def test_the_example_prints_what_the_manual_shows(mindspore, example, page, lines):
    folder = library.kept_folder(example)
    patterns = "*.py", "*.cc", "*.txt", "*.cmake", "specs/**/*.yaml"
    library.put(folder, library.files_in(library.ROOT / "examples" / example, *patterns))
    printed = library.run(sys.executable, "run.py", cwd=folder)
    assert len(printed.splitlines()) == lines
    manual = (library.ROOT / "docs" / page).read_text("utf-8")
    assert without_losses(f"\n{printed}```") in without_losses(manual)
