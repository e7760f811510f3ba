from pathlib import Path

import pytest

from opgen.diagnostics import SpecError
from opgen.spec.folder import find_namespaces, shipped_folder


def touch(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()


def test_files_fall_into_namespaces(tmp_path):
    touch(tmp_path, "b.yml", "a.yaml", "notes.md", ".hidden.yaml", ".git/x.yaml", "empty/x.txt")
    touch(tmp_path, "v/_namespace.yml", "v/c.YAML", "v/deep/d.yaml", "v/kernels.py", "v/.#c.yaml")
    (tmp_path / "v/loop").symlink_to(tmp_path)
    custom, v = find_namespaces(tmp_path)
    assert (custom.name, custom.settings) == ("custom", None)
    assert [file.relative for file in custom.specs] == ["a.yaml", "b.yml"]
    assert [file.relative for file in v.specs] == ["v/c.YAML", "v/deep/d.yaml"]
    assert (v.settings.path, v.kernels[0].relative) == (
        tmp_path / "v/_namespace.yml",
        "v/kernels.py",
    )


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["my-ops/a.yaml"], "rename it to `my_ops`"),
        (["a.yaml", "_namespace.yaml", "custom/_namespace.yaml"], "already has its settings"),
        (["a\nimport os.yaml"], "holds a line break"),
        ([], "cannot read this folder"),
    ],
)
def test_a_faulty_folder(tmp_path, names, said):
    touch(tmp_path / "specs", *names)
    with pytest.raises(SpecError, match=said):
        find_namespaces(tmp_path / "specs")


def test_the_checkouts_specs_are_the_shipped_ones():
    assert shipped_folder() == Path(__file__).resolve().parents[2] / "specs"
