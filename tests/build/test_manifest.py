import json
from pathlib import Path

import pytest

from opgen.build.manifest import parse_manifest

MANIFEST = Path("generated/.opgen-manifest")
LISTING = {"namespace": "ns", "name": "Op", "versions": [1, 5], "exports": [5], "cpp": "a::b"}


def line(path="cpp/op.cc", **fields):
    return json.dumps(["cpp", [*(LISTING | fields).values()], "ns/op.yaml", {path: "0" * 20}])


def test_a_sound_line_is_read():
    (product,) = parse_manifest(line()).values()
    assert product.listing == ("ns", "Op", (1, 5), (5,), "a::b")


@pytest.mark.parametrize(
    "damage",
    [
        *({"cpp": value} for value in ("a b", "a::", "a\n", "", "é", 3, ["a"], {}, False)),
        *({key: value} for key in ("namespace", "name") for value in ("é", "a.b", "", 3, None)),
        *({"versions": value} for value in ([], "", {}, [5, 1], [5, 5], [-1, 5], [5, 2**70])),
        *({"exports": value} for value in ([2], "", None, [True])),
        *({"path": value} for value in ("a\nb", "\ud800", "a" * 256, "a/../../b", "a/.", "/a")),
    ],
    ids=ascii,
)
def test_a_line_that_no_build_could_have_written_is_dropped(damage):
    assert parse_manifest(line(**damage)) == {}


def test_damage_does_not_reach_the_shared_files_of_a_narrowed_build(project):
    for op in "AB":
        project.write(f"specs/ns/{op}.yaml", f"op: {op}\ninputs: {{x: (N,)}}\noutputs: {{y: (N,)}}")
    project.write("specs/ns/_namespace.yaml", "cpp_namespace: acme")
    project.succeed("build")
    before = project.files()
    MANIFEST.write_text(MANIFEST.read_text().replace('"acme"', '"acme; damaged"'))
    project.succeed("build", "--only", "ns.A")
    assert [name for name, data in project.files().items() if b"acme; damaged" in data] == []
    project.succeed("build")
    assert project.files() == before
