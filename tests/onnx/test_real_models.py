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


# How many independent sizes depend on data: the tokens of each expert, the boxes that are kept, and
# in piper one mask in each of three flows and the length of the audio.
DATA_SIZES = {"moe_ts": 4, "yolo_ts": 1, "piper": 4}
HEAVY = ("swin_ts", "vit_ts", "whisper_dy23", "yolo_ts", "piper")


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name in HEAVY))
        for name in [*real_models.MORE, "piper"]
    ],
)
def test_every_tensor_is_a_formula_once_unknown_sizes_have_names(name):
    model, runs = published(name) if name == "piper" else real_models.stored(name)
    shapes = opgen.infer_model(model, name_unknowns=True)
    score = real_models.score(shapes, real_models.with_unknowns(shapes, runs))
    assert (score.wrong, score.unknown, shapes.lost_at) == ([], [], None)
    assert len(shapes.unknowns) == DATA_SIZES.get(name, 0)
    if name in DATA_SIZES:
        unnamed = opgen.infer_model(model)
        assert real_models.score(unnamed, runs).wrong == [] and unnamed.lost_at
    for run in runs:
        static = opgen.infer_model(model, dims=run["bind"], name_unknowns=True)
        score = real_models.score(static, real_models.with_unknowns(static, [{**run, "bind": {}}]))
        assert (score.wrong, score.unknown) == ([], [])


@pytest.mark.slow
@pytest.mark.parametrize("name", real_models.MORE)
def test_what_is_saved_with_names_passes_the_checker(name):
    model, _ = real_models.stored(name)
    shapes = opgen.infer_model(model, name_unknowns=True)
    annotate(model, shapes)
    values = (*model.graph.value_info, *model.graph.output)
    assert {d.dim_param for x in values for d in x.type.tensor_type.shape.dim} >= {*shapes.unknowns}
    onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)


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
