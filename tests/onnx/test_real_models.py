import os

import onnx
import pytest

import opgen
from opgen.onnx.annotate import annotate
from tests.onnx import real_models


def published(name):
    try:
        path = real_models.download(name)
    except Exception as error:
        if os.environ.get("OPGEN_REQUIRE_ALL") == "1":
            raise
        pytest.skip(f"cannot download {name}: {type(error).__name__}")
    model = onnx.load(path)
    return model, real_models.published_runs(name, model)


@pytest.mark.parametrize("name", [*real_models.STORED, "minilm"])
def test_every_tensor_is_a_formula_that_equals_the_real_run(name):
    model, runs = real_models.stored(name) if name in real_models.STORED else published(name)
    shapes = opgen.infer_model(model)
    score = real_models.score(shapes, runs)
    assert (score.wrong, score.unknown, shapes.lost_at) == ([], [], None)
    for run in runs:
        static = opgen.infer_model(model, dims=run["bind"])
        assert {name: list(static[name].shape) for name in run["shapes"]} == run["shapes"]


def test_piper_is_known_up_to_its_data_dependent_length():
    model, runs = published("piper")
    shapes = opgen.infer_model(model)
    score = real_models.score(shapes, runs)
    assert score.wrong == []
    assert len(score.unknown) <= 0.15 * score.total
    assert "NonZero" in shapes.lost_at


@pytest.mark.parametrize("name", real_models.STORED)
@pytest.mark.slow
def test_no_tensor_is_wrong_when_the_dims_have_no_names(name):
    model, runs = real_models.stored(name)
    for value in model.graph.input:
        for dim in value.type.tensor_type.shape.dim:
            if dim.dim_param:
                dim.Clear()
    shapes = opgen.infer_model(model)
    assert real_models.score(shapes, [{**run, "bind": {}} for run in runs]).wrong == []
    assert shapes.conditions == ()


@pytest.mark.parametrize("name", ["unet_ts", "unet_dy"])
def test_the_unet_takes_multiples_of_16(name):
    solution = opgen.solve(opgen.infer_model(real_models.stored(name)[0]))
    for side in "HW":
        assert [size for size in range(1, 100) if size in solution[side]] == [*range(16, 100, 16)]


@pytest.mark.parametrize("name", ["resnet50_ts", "resnet50_dy"])
def test_resnet_gives_a_7_by_7_map_from_193_to_224(name):
    shapes = opgen.infer_model(real_models.stored(name)[0])
    last = [n for n, x in shapes.items() if len(x.shape) == 4 and "H" in str(x.shape)][-1]
    assert str(shapes[last].shape[2]) == "(H + 31)//32"
    solution = opgen.solve(shapes, {last: (None, None, 7, 7)})
    assert list(solution["H"]) == list(solution["W"]) == list(range(193, 225))


@pytest.mark.parametrize("name", real_models.STORED)
def test_the_annotated_model_passes_the_checker(name):
    model, runs = real_models.stored(name)
    annotate(model, opgen.infer_model(model))
    onnx.checker.check_model(model, full_check=True)
    assert {value.name for value in (*model.graph.value_info, *model.graph.output)} >= {
        *runs[0]["shapes"]
    }
