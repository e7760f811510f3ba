import pytest

from opgen.diagnostics import SpecError
from opgen.settings.project import find_project

OWN, PYPROJECT = "opgen.toml", "pyproject.toml"


@pytest.mark.parametrize(
    ("name", "text", "place", "words"),
    [
        (OWN, '# pakage = 1\npakage = "a"', "2:1", "did you mean `package`?"),
        (OWN, "zzz = 1", "1:1", "the keys are `specs`"),
        (OWN, '[opgen]\nspecs = "a"', "1:2", "under no heading"),
        (OWN, 'specs = ["a"]', "1:1", "`specs` takes the path of a folder"),
        (OWN, 'specs = ""', "1:1", "cannot be empty"),
        (OWN, 'output = "out\\new"', "1:1", "a backslash starts an escape"),
        (OWN, 'output = "C:\\Users"', "1:", "use single quotes"),
        (OWN, "only = []", "1:1", "one or more ops"),
        (OWN, 'only = ["a", 1]', "1:1", "`only` takes a list"),
        (OWN, 'targets = [\n  "cpp",\n  "pyton",\n]', "3:4", "did you mean `python`?"),
        (OWN, "header = 2024", "1:1", "`header` takes text"),
        (OWN, 'package = "my-ops"', "1:12", "write `my_ops`"),
        (OWN, 'package = "3d"', "1:12", "starting with a letter"),
        (OWN, 'package = "lambda"', "1:12", "a Python keyword"),
        (OWN, 'package = "template"', "1:12", "a C++ keyword"),
        (OWN, 'package = "json"', "1:12", "standard library"),
        (OWN, 'package = "mindspore"', "1:12", "generated code or its tests import"),
        (OWN, "\npackage = mine", "2:11", "put text in quotes"),
        (OWN, "package: mine", "1:8", "`key = value`"),
        (OWN, "package = \u201cmine\u201d", "1:11", "straight quotes"),
        (OWN, 'specs = "a"\nspecs = "b"\n', "2:", "set twice"),
        (OWN, 'header = """a\n', "1:", "not valid TOML"),
        (OWN, "only = " + "[" * 5000, "1:1", "too deeply"),
        (PYPROJECT, "[tool.a]\noutput = 1\n[tool.opgen]\noutput = 1", "4:1", "`output` takes"),
        (PYPROJECT, '[tool]\nopgen = {specs = "a", pakage = "b"}', "2:23", "`package`"),
        (PYPROJECT, "[[tool.opgen]]", "1:8", "must be a table"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_mistake_has_a_place_and_a_way_out(project, name, text, place, words):
    project.write(name, text)
    with pytest.raises(SpecError) as caught:
        find_project()
    assert str(caught.value).startswith(f"{name}:{place}")
    assert words in str(caught.value)


@pytest.mark.parametrize("name", [OWN, PYPROJECT])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_from_windows_reads_like_any_other(project, name, encoding):
    text = "[tool.opgen]\nspecs = 'a\\b'\nheader = '''\n\u00a9 x\ny'''\nonly = 'A, B'\n"
    (project.folder / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    found = find_project()
    assert (found.specs.parts, found.header, found.only) == (("a", "b"), "\u00a9 x\ny", ("A", "B"))


def test_another_encoding_is_named_as_the_cause(project):
    (project.folder / OWN).write_bytes('header = "\u00a9"'.encode("cp1252"))
    assert "save the file as UTF-8" in project.run("build").err
