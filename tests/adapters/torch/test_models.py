"""Ops with kernels, through `torch.compile`, a saved `torch.export` and `opcheck`."""

import io
import math

import pytest

from tests.frameworks import needs

pytestmark = needs("torch")


@pytest.fixture(autouse=True)
def _imports():
    global torch, pad, compiled
    import torch
    from torch.nn.functional import pad

    from tests.adapters.torch.tracing import compiled


def join(first, gain, rest, mode=0, pads=(0, 0)):
    clips = [first, *rest]
    sizes = [clip.shape[1] for clip in clips]
    if mode:
        y = sum(pad(clip, (0, max(sizes) - clip.shape[1])) for clip in clips)
    else:
        y = torch.cat(clips, 1)
    return pad(y if gain is None else y * gain[:, None], pads), torch.tensor(sizes)


def best(scores, k):
    values, places = scores.topk(int(k))
    return values, places, values.repeat(1, 2), values[values > 0]


def frames(x, size=4, hop=None, *, output_count=None):
    count, length = x.shape
    y = x.unfold(1, size, hop or size) if length >= size else x
    padded = pad(x, (0, 2 ** (length - 1).bit_length() - length))
    made = y.clone(memory_format=torch.contiguous_format), padded
    made += (x.new_ones(math.isqrt(length), 1 << count),)
    return (*made[: output_count or 1], None, None)[:3]


def traced(function, first, *others):
    """How many graphs the calls need, and the output shapes in an export of the first."""

    class Model(torch.nn.Module):
        def forward(self, *inputs):
            return function(*inputs)

    dims = tuple([torch.export.Dim.DYNAMIC] * x.ndim for x in first)
    program = torch.export.export(Model(), first, dynamic_shapes=(dims,))
    torch.export.save(program, file := io.BytesIO())
    loaded = torch.export.load(io.BytesIO(file.getvalue())).module()
    torch.testing.assert_close(loaded(*others[0]), function(*others[0]))
    fast, graphs = compiled(function)
    for inputs in first, *others:
        torch.testing.assert_close(fast(*inputs), function(*inputs))
    return len(graphs), [y.meta["val"].shape for y in program.graph.output_node().args[0]]


def test_dims_from_a_value_share_one_size_and_go_on_into_cases(ops, define):
    top, joined = define(ops.demo.Best, kernel=best), define(ops.demo.Join, kernel=join)

    def model(scores, k):
        values, places, doubled, positive = top(scores, k)
        return values, places, doubled, joined(values, None, [doubled, scores], 1, 3)[0], positive

    calls = [(torch.randn(n, 2 * n + 1), torch.tensor(k)) for n, k in ((2, 3), (3, 1), (4, 9))]
    graphs, (values, places, doubled, *_) = traced(model, *calls)
    k = values[1].node.expr
    assert (graphs, places[1].node.expr, doubled[1].node.expr) == (1, k, 2 * k)
    known = torch.fx.experimental.symbolic_shapes.statically_known_true
    assert known(values[1] >= 1)
    torch.library.opcheck(top, calls[0])


def test_a_value_that_must_equal_a_size(ops, define):
    split = define(
        ops.onnx.Split,
        "(Tensor input, Tensor split) -> Tensor[]",
        kernel=lambda x, sizes: [y.clone() for y in x.split(sizes.tolist())],
    )
    calls = [(torch.randn(n, 3), torch.tensor(n)) for n in (4, 7)]
    assert traced(lambda x, n: [y + 1 for y in split(x, n[None])], *calls)[0] == 1


def test_a_rank_that_turns_on_a_size_takes_a_graph_for_each_side(ops, define):
    cut = define(ops.demo.Frames, kernel=frames)
    calls = [(torch.randn(shape),) for shape in ((2, 20), (3, 33), (2, 4), (4, 5))]
    assert traced(lambda x: cut(x, 6, 2, output_count=3), *calls)[0] == 2
    torch.library.opcheck(cut, calls[0])
