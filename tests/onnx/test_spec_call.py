"""A user's spec may use all that a signature can state."""

import pytest

import opgen
from tests.onnx.graphs import parse, shown

SPECS = """
op: Grids
attrs: {with_size: {type: bool, default: false}}
inputs: {axes: {list: true, shape: (_)}}
let: {size: "(axis.shape[0] for axis in axes)"}
outputs:
  grids: {list: true, shapes: "fill(size, len(axes))"}
  shape: {type: ints, value: size, when: with_size}
  count: {type: int, value: len(axes)}
---
op: Window
attrs:
  size: {type: ints, len: 2}
  mode: {type: str, choices: {keep: 0, drop: 1}}
  alpha: {type: number, default: 1}
inputs:
  x: (N, L)
  extra: {type: ints}
outputs:
  y: (*size, *extra.value) if mode == "drop" else (N, L)
---
op: Long
inputs: {x: (N)}
outputs:
  y: {shape: (N), when: N > 3}
---
op: Store
inputs: {cache: {shape: "(L)", written: true}, rows: (n)}
require: [n <= L]
outputs: {}
"""


@pytest.fixture(scope="module")
def infer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("specs")
    (folder / "my").mkdir()
    (folder / "my" / "ops.yaml").write_text(SPECS)
    specs = opgen.load(folder)

    def infer(nodes, **options):
        text = f"""g (float[N] a, float[4] b, float[N,4] m) => (float[] a)
          <int64 zero = {{0}}> {{ {nodes} }}"""
        return opgen.infer_model(parse(text, imports=', "my" : 1'), specs=specs, **options)

    return infer


def test_lists_are_sequences_and_numbers_are_tensors(infer):
    shapes = infer(
        """s = SequenceConstruct (a, b)  g, size, count = my.Grids <with_size = 1> (s)
        y = SequenceAt (g, zero)  z = ConstantOfShape (size)"""
    )
    assert shown(shapes, "y", "z") == ["(N, 4)", "(N, 4)"]
    assert shapes["count"].value == (2,)


@pytest.mark.parametrize("outputs", ['g, "", count', "g, count"])
def test_an_output_that_is_not_made(infer, outputs):
    assert infer(f"s = SequenceConstruct (a) {outputs} = my.Grids (s)")["count"].value == (1,)


def test_a_sequence_of_unknown_length(infer):
    shapes = infer('s = SplitToSequence (a)  g, "", count = my.Grids (s)')
    assert (shapes["g"].length, shapes["count"].shape) == (None, ())


def test_enums_numbers_and_inputs_as_attributes(infer):
    shapes = infer("y = my.Window <size = 3, mode = 1, alpha = 0.5, extra = [7]> (m)")
    assert shapes["y"].shape == (3, 3, 7)


def test_an_output_that_may_not_be_made_is_unknown(infer):
    assert infer("y = my.Long (a)")["y"].shape is None
    assert infer("y = my.Long (a)", dims={"N": 5})["y"].shape == (5,)
    with pytest.raises(opgen.ShapeError, match="the op gives 0"):
        infer("y = my.Long (a)", dims={"N": 2})


def test_an_op_without_outputs_has_conditions(infer):
    assert str(infer("= my.Store (b, a)").conditions) == "(N <= 4,)"


def test_a_tensor_is_no_list(infer):
    with pytest.raises(opgen.ShapeError, match="axes must be a sequence"):
        infer("g = my.Grids (a)")
