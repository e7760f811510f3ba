"""Fake tensors with sizes of each kind, and a count of compiled graphs."""

import torch
from torch._dynamo.source import ConstantSource
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.fx.experimental.symbolic_shapes import DimDynamic, ShapeEnv


class Trace(FakeTensorMode):
    def __init__(self):
        super().__init__(shape_env=ShapeEnv(duck_shape=False))
        self.cache_enabled = False
        self.values = {}

    def backed(self, value, is_size=True):
        env, source = self.shape_env, ConstantSource(f"size{len(self.values)}")
        create = env.create_symbol if is_size else env.create_unspecified_symbol
        number = env.create_symintnode(create(value, source, DimDynamic.DYNAMIC), hint=value)
        return self._noted(number, value)

    def unbacked(self, value):
        with self.shape_env.ignore_fresh_unbacked_symbols():
            number = self.shape_env.create_unbacked_symint()
        torch._check(number >= 0)
        return self._noted(number, value)

    def _noted(self, number, value):
        if isinstance(number, torch.SymInt):
            self.values[number.node._expr] = value
        return number

    def at(self, number, values=None):
        """Its value for the examples, or for other `values` of the symbols."""
        expr = number.node.expr if isinstance(number, torch.SymInt) else None
        return number if expr is None else self._put(expr, values)

    def _put(self, expr, values):
        import sympy

        return expr.xreplace({k: sympy.Integer(v) for k, v in (values or self.values).items()})

    def admits(self, values=None):
        """Whether the guards and the run-time assertions all hold."""
        env = self.shape_env
        later = [it.expr for its in env.deferred_runtime_asserts.values() for it in its]
        tests = [g.expr for g in env.guards] + later
        # One on a dim that depends on data stays open.
        return all(self._put(test, values) != False for test in tests)  # noqa: E712


def compiled(function, backend="aot_eager"):
    """The function, and a list of the graphs that it has needed."""
    torch._dynamo.reset()
    graphs = []

    def counting(graph, inputs):
        graphs.append(graph)
        return torch._dynamo.lookup_backend(backend)(graph, inputs)

    return torch.compile(function, dynamic=True, fullgraph=True, backend=counting), graphs
