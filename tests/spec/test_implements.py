import pytest

from opgen.diagnostics import SpecError
from opgen.spec.implements import implemented
from opgen.spec.reader import read_namespace, read_source, read_specs

PAIR = ("InferShape(AbstractBase)", "InferType(AbstractBase)")
SHARED = f"""
implements:
  mindspore: "*"
  header: none
  headers:
    - declares: [{", ".join(PAIR)}]
      ops: ReLU=relu.h TopkExt
"""


@pytest.fixture
def found(tmp_path):
    def read(text, shared=""):
        (tmp_path / "a.yaml").write_text(f"{text}\noutputs: {{y: {{shape: (), dtype: bool}}}}")
        (tmp_path / "_namespace.yaml").write_text(shared)
        spec = read_specs(read_source(str(tmp_path / "a.yaml")))[-1]
        namespace = read_namespace(read_source(str(tmp_path / "_namespace.yaml")))
        return implemented(spec.op[0], spec.implements, namespace.implements)

    return read


@pytest.mark.parametrize(
    ("text", "shared", "expected"),
    [
        ("op: ReLU", "", None),
        ("op: Mine\nimplements: TopkExt", "", ("TopkExt", "topk_ext", ())),
        ("op: ReLU", SHARED, ("ReLU", "relu", PAIR)),
        ("op: Mine\nimplements: TopkExt", SHARED, ("TopkExt", "topk_ext", PAIR)),
        ("op: Conv2D", SHARED, ("Conv2D", None, ())),
        ("op: ReLU\nimplements: none", SHARED, None),
        ("op: ReLU\nimplements: {header: other.h}", SHARED, ("ReLU", "other", PAIR)),
        ("op: NewOp\nimplements: {declares: []}", SHARED, ("NewOp", "new_op", ())),
        ("op: A\nimplements: B\noutputs: {}\n---\nsince: 2", "", ("B", "b", ())),
        ("op: A\nimplements: B\noutputs: {}\n---\nop: C\nextends: A", "", None),
    ],
)
def test_what_a_spec_implements(found, text, shared, expected):
    assert found(text, shared) == expected


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("true", "not the name of an op"),
        ("'a\"b'", "cannot be a name"),
        ("{mindspore: A, header: ../a.h}", "with no folder"),
        ("{mindspore: A, declares: [InferShape]}", "not a method that opgen can define"),
        ("{headers: [{ops: A=a}]}", "not an op with its header"),
        ("{headers: [{ops: [A]}]}", "with spaces between them"),
    ],
)
def test_a_mistake_is_located(found, value, message):
    with pytest.raises(SpecError, match=rf"(?s)(?=.*a\.yaml:2:).*{message}"):
        found(f"op: A\nimplements: {value}")
