import itertools

import pytest

from opgen import ShapeError
from tests.frameworks import needs

pytestmark = needs("torch")


@pytest.fixture(autouse=True)
def _imports():
    global torch, Trace, compiled
    import torch

    from tests.adapters.torch.tracing import Trace, compiled


def test_one_graph_serves_both_cases_of_a_rule(ops, define):
    def kernel(x, limit=8):
        return x.new_ones(ops.demo.Fit(tuple(x.shape), limit=limit).shape)

    fit = define(ops.demo.Fit, kernel=kernel)

    class Twice(torch.nn.Module):
        def forward(self, x):
            y = fit(fit(x))
            return y + torch.arange(y.shape[1])

    function, graphs = compiled(Twice())
    dims = [[torch.export.Dim.DYNAMIC] * 2]
    exported = torch.export.export(Twice(), (torch.ones(2, 20),), dynamic_shapes=dims).module()
    for size, expected in (20, 5), (4, 10), (12, 9), (7, 5):
        assert function(torch.ones(3, size)).shape == (3, expected)
        assert exported(torch.ones(3, size)).shape == (3, expected)
    assert len(graphs) == 1


@pytest.mark.parametrize("factor", [0.1, 1.5, 0.29, 1 / 3])
def test_a_size_times_any_float_stays_dynamic(ops, define, factor):
    zoom = define(ops.demo.Zoom, kernel=lambda x, f: x.new_ones(len(x), int(x.shape[1] * f)))
    function, graphs = compiled(lambda x: torch.arange(zoom(x, factor).shape[1]))
    # The first call is traced twice, as torch finds that it must fix the float.
    function(torch.ones(2, 40))
    graphs.clear()
    for size in 30, 100, 57:
        assert len(function(torch.ones(2, size))) == int(size * factor)
    assert not graphs


@pytest.mark.parametrize("factor", [0.7, 0.5, 2.3])
@pytest.mark.parametrize("size", [10, 90, 1000, 2**25 + 3])
def test_float32_rounding_is_replayed_for_all_sizes_that_the_guards_admit(
    ops, define, factor, size
):
    with Trace() as trace:
        length = trace.backed(size)
        dim = define(ops.demo.Zoom)(torch.empty(2, length), factor, True).shape[1]
    sizes = [n for n in range(size - 8, size + 200) if trace.admits({length.node._expr: n})]
    assert size in sizes and len(sizes) > 1
    for n in sizes:
        expected = ops.demo.Zoom((2, n), factor=factor, single=True).shape[1]
        assert trace.at(dim, {length.node._expr: n}) == expected


def test_dims_that_depend_on_data_share_a_size_with_its_bounds(ops, define):
    def kernel(x):
        places = (x[:, 0] >= x[0, 0]).nonzero()[:, 0].contiguous()
        return x[places], places

    keep = define(ops.demo.Keep, kernel=kernel)
    with Trace() as trace:
        count = trace.backed(9)
        rows, places = keep(torch.empty(count, 4))
    kept, symbol = rows.shape[0].node.expr, count.node.expr
    assert places.shape[0].node.expr == kept and rows.shape[1] == 4
    assert [n for n in range(12) if trace.admits({symbol: 9, kept: n})] == [*range(1, 10)]
    function, graphs = compiled(lambda x: (lambda rows, at: rows * at[:, None])(*keep(x)))
    assert [len(function(torch.ones(n, 3))) for n in (4, 6)] == [4, 6] and len(graphs) == 1
    torch.library.opcheck(keep, (torch.randn(5, 2),))


@pytest.mark.parametrize(
    ("name", "ranks"), [("Blend", (1, 1)), ("Fit", (2,)), ("Wobble", (2,)), ("Patchify", (4,))]
)
def test_unbacked_sizes_give_the_rule_for_every_value(ops, define, name, ranks):
    op = ops.demo[name]
    with Trace() as trace:
        y = define(op)(*(torch.empty([trace.unbacked(0) for _ in range(r)]) for r in ranks))
    for sizes in itertools.product((0, 1, 4, 9), repeat=sum(ranks)):
        values, rest = dict(zip(trace.values, sizes, strict=True)), iter(sizes)
        try:
            expected = op(*(tuple(itertools.islice(rest, r)) for r in ranks)).shape
        except ShapeError:
            expected = None
        found = tuple(trace.at(n, values) for n in y.shape) if trace.admits(values) else None
        assert found == expected, sizes


def test_an_integer_argument_stays_symbolic_unless_it_picks_an_axis(ops, define):
    with Trace() as trace:
        size, axis, rows = trace.backed(4, False), trace.backed(1, False), trace.backed(6)
        y = define(ops.demo.Patchify)(torch.empty(1, 3, 8, 12), size)
        z = define(ops.onnx.Flatten)(torch.empty(rows, 3, 5), axis)
    assert [trace.at(n, {size.node._expr: 2}) for n in y.shape] == [1, 24, 12]
    assert [trace.at(n) for n in z.shape] == [6, 15]
    assert not size.node.expr.is_number and not rows.node.expr.is_number


def test_only_the_size_that_counts_the_outputs_is_fixed(ops, define):
    rows = define(ops.demo.Rows)
    with Trace() as trace:
        count, width = trace.backed(3), trace.backed(5)
        assert [y.shape[0].node.expr for y in rows(torch.empty(count, width))] == [
            width.node.expr
        ] * 3
        assert count.node.expr == 3 and not width.node.expr.is_number
        with pytest.raises(ShapeError, match="the length of rows depends on data"):
            rows(torch.empty(trace.unbacked(3), 5))


def test_a_refusal_has_the_rules_words_and_the_calls_numbers(ops, define):
    patchify = define(ops.demo.Patchify)
    with pytest.raises(ShapeError, match="9 is not divisible by size = 4"):
        patchify(torch.empty(1, 3, 9, 8, device="meta"))
    with Trace() as trace, pytest.raises(ShapeError, match="9 is not divisible by size = 4"):
        patchify(torch.empty(1, 3, trace.backed(9), 8))
    assert patchify(torch.empty(1, 3, 8, 8, device="meta")).is_meta


def test_every_kind_of_argument_and_result(ops, define):
    kit, empty = ops.kit, torch.empty
    with Trace() as trace:
        n = trace.backed(6)
        y = define(kit.Loss)(empty(n, 3, dtype=torch.int32), 2, scale=0.5)
        assert (y.shape, y.dtype) == ((n,), torch.float32)
        assert define(kit.Window)(empty(4, 9), [3], pad=5).shape == (3, 10, 3)
        assert define(kit.Fill)([n, 2]).shape == (n, 2)
        at = [None, empty(7, dtype=torch.int64)]
        assert define(kit.Pick)(empty(2, 3, 4), at, empty(())).shape == (7, 2, 4)
        (y,), depth = define(kit.Products)([empty(2, n)], [empty(n, 3)])
        assert (y.shape, depth.node.expr) == ((2, 3), n.node.expr)
        total = empty(n, dtype=torch.int32)
        assert define(kit.Accumulate)(total, total.clone()) is total
        assert define(kit.Store)(empty(n, 2), empty(3, 2)) is None
        u, s, kept, spare = define(kit.Factor)(empty(4, 3), vectors=False, extra=3)
        assert (u, s.shape, kept, spare.shape) == (None, (3,), None, (2,))
        y, z = define(ops.demo.Everything)(empty(n), extra=empty(5), words=["a"])
        assert (y.shape, y.dtype, z) == ((2, 3, 1, 4, 1, 7, 5), torch.float16, None)
        assert not n.node.expr.is_number
        shape, half, is_empty, scaled, found = define(kit.Measure)(empty(n, 2))
        assert (list(shape), half, is_empty, scaled) == ([6, 2], 3.0, False, 2)
        assert torch.fx.experimental.symbolic_shapes.has_free_unbacked_symbols(found)


def test_a_schema_of_ones_own_is_matched_by_name(ops, define):
    x = torch.empty(1, 3, 8, 8, device="meta")
    renamed = define(ops.demo.Patchify, "(Tensor self, float eps=0.1, *, int size=2) -> Tensor")
    assert (renamed(x).shape, renamed(x, size=8).shape) == ((1, 16, 12), (1, 1, 192))
    assert define(ops.demo.Patchify, "(Tensor x) -> Tensor")(x).shape == (1, 4, 48)
    both = define(ops.demo.Everything, "(Tensor x) -> (Tensor, Tensor)")
    assert both(x[0, 0, 0])[1].shape == (8,)
    scalar = define(ops.kit.Mul, "(Tensor a, Scalar b) -> Tensor")
    assert (scalar(x.half(), 2.0).dtype, scalar(x.int(), 2.0).dtype) == (torch.half, torch.float)


def test_a_custom_op_that_writes_in_place(ops):
    from opgen.adapters.torch import register_fake

    @torch.library.custom_op("adapters_custom::accumulate", mutates_args=["total"])
    def accumulate(total: torch.Tensor, more: torch.Tensor) -> None:
        total += more

    register_fake("adapters_custom::accumulate", ops.kit.Accumulate)
    total, more = torch.ones(3, dtype=torch.int32), torch.ones(3, dtype=torch.int32)
    function, _ = compiled(lambda total, more: accumulate(total, more))
    function(total, more)
    assert total.tolist() == [2, 2, 2]
    with pytest.raises(Exception, match=r"kit.Accumulate: requires"):
        function(total, more[:2].clone())


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("Patchify", "(Tensor x, int patch) -> Tensor", "the spec has size where the op has patch"),
        ("Zoom", "(Tensor x) -> Tensor", "it has no argument factor"),
        ("Blend", "(Tensor a) -> Tensor", "it has no argument b"),
        ("Keep", "(Tensor x) -> Tensor", "it has 1 results, and the spec has 2 outputs"),
        ("Keep", "(Tensor[] x) -> (Tensor, Tensor)", "only one of them takes a list"),
        ("Rows", "(Tensor x) -> Tensor", "it gives Tensor for the output rows"),
        ("Fit", "(Tensor(a) x) -> Tensor(a)", "it returns y as an alias"),
    ],
)
def test_a_schema_that_does_not_fit_is_refused(ops, define, name, text, why):
    with pytest.raises(ValueError, match=f"does not fit demo.{name}: {why}"):
        define(ops.demo[name], text)
