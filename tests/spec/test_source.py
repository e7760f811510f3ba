import codecs
import os

import pytest

from opgen.diagnostics import SpecError
from opgen.spec.reader import read_source, read_specs
from tests.spec.reading import meaning

CLEAN = """\
op: A  # 注释
doc: |
  Удваивает 😀.
  二行目
inputs:
  x: (N, C)
outputs:
  y: (N, 2 * C)
"""


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        codecs.BOM_UTF32_BE + CLEAN.encode("utf-32-be"),
        CLEAN.encode("utf-32-le"),
        codecs.BOM_UTF8 + CLEAN.encode("utf-8-sig"),
        CLEAN.rstrip().encode(),
        f"%YAML 1.2\n---\n{CLEAN}...\n".encode(),
        f"# a comment\n---\n\n---\n{CLEAN}---\n# nothing more\n".encode(),
    ],
    ids=range(14),
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "clean.yaml").write_text(CLEAN, "utf-8")
    (tmp_path / "a.yaml").write_bytes(data)
    (spec,) = read_specs(read_source(tmp_path / "a.yaml"))
    assert meaning([spec]) == meaning(read_specs(read_source(tmp_path / "clean.yaml")))
    assert spec.doc == "Удваивает 😀.\n二行目"
    assert spec.outputs["y"].shape.part(4, 5).column == 10


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"op: A\ndoc: caf\xe9\n", "a.yaml:2:9: error: this is not valid UTF-8"),
        (b"op: A\ndoc: a\x00b\n", "a.yaml:2:7: error: a spec cannot hold the control character"),
        (b"\xef\xbb\xbfop: A\r\ndoc: \xef\xbf\xbd\xe9", "2:7: error: this is not valid UTF-8"),
        ("op: A\r\ndoc: ab".encode("utf-16")[:-1], "a.yaml:2:7: error: this is not valid UTF-16"),
        (b"", "a.yaml:1:1: error: this file holds no spec"),
        (b"# only a comment\n", "holds no spec"),
    ],
)
def test_a_file_that_is_no_text_or_no_spec_is_refused(tmp_path, data, said):
    (tmp_path / "a.yaml").write_bytes(data)
    with pytest.raises(SpecError, match=said):
        read_specs(read_source(tmp_path / "a.yaml", "a.yaml"))


def test_a_missing_file_and_a_pipe_are_refused(tmp_path):
    with pytest.raises(SpecError, match="No such file"):
        read_source(tmp_path / "a.yaml")
    os.mkfifo(tmp_path / "a.yaml")
    with pytest.raises(SpecError, match="not a regular file"):
        read_source(tmp_path / "a.yaml")
