"""OpenVINO's element types and interval dims, to and from those of a rule."""

from __future__ import annotations

import math
from operator import ge, le
from typing import Any

import numpy as np
import openvino as ov

from ..rule import Rule

TYPES: dict[str, Any] = {
    "bool": ov.Type.boolean,
    "string": ov.Type.string,
    "bfloat16": ov.Type.bf16,
    "float4_e2m1fn": ov.Type.f4e2m1,
    "float8_e4m3fn": ov.Type.f8e4m3,
    "float8_e5m2": ov.Type.f8e5m2,
    "float8_e8m0fnu": ov.Type.f8e8m0,
    **{f"float{bits}": getattr(ov.Type, f"f{bits}") for bits in (16, 32, 64)},
    **{f"int{bits}": getattr(ov.Type, f"i{bits}") for bits in (4, 8, 16, 32, 64)},
    **{f"uint{bits}": getattr(ov.Type, f"u{bits}") for bits in (2, 4, 8, 16, 32, 64)},
}
# By OpenVINO's name for each, such as "f32".
DTYPES = {type_.get_type_name(): dtype for dtype, type_ in TYPES.items()}
# The dtypes whose elements OpenVINO shows to numpy as they are.
PLAIN = {"bool", "float16", "float32", "float64"}
PLAIN |= {f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)}

# As many elements as a Tensor holds.
_MOST_ELEMENTS = 1024
# Beside a dim without a bound, a bound this large comes only from the end of int64.
_NO_BOUND = 2**31
_MOST_STEPS = 64
_MOST_COMPUTED = 64
# Lifts negative elements to where they can be dims.
_OFFSET = 2**40


def dtype_of(rule: Rule, type_: Any) -> str | None:
    if type_.is_dynamic():
        return None
    if type_.get_type_name() not in DTYPES:
        raise rule.runtime.ShapeError(f"{rule.name}: specs have no dtype {type_.get_type_name()}")
    return DTYPES[type_.get_type_name()]


def type_of(rule: Rule, dtype: str | None) -> Any:
    if dtype is not None and dtype not in TYPES:
        raise rule.cannot_state("OpenVINO", f"it has no element type for {dtype}")
    return ov.Type.dynamic if dtype is None else TYPES[dtype]


def are_alike(a: str | None, b: str | None) -> bool:
    """Whether both are floats, or both integers or truth values."""
    return a == b or (a is not None and b is not None and ("float" in a) == ("float" in b))


def with_data(rule: Rule, source: Any) -> Any:
    """A Tensor for an `ov.Tensor` or a Constant."""
    dtype, shape = dtype_of(rule, source.get_element_type()), tuple(source.shape)
    is_read = dtype in PLAIN and math.prod(shape) <= _MOST_ELEMENTS
    return rule.runtime.Tensor(shape, dtype, source.data if is_read else None)


def _computed(port: Any) -> list[int | None] | None:
    """The elements of a small integer tensor, as far as OpenVINO can compute them before a run.

    It does so only for a tensor that serves as a shape, so this makes one of it.
    """
    shape, opset = port.get_partial_shape(), ov.opset13
    is_small = shape.is_static and 0 < math.prod(shape.to_shape()) <= _MOST_COMPUTED
    if not is_small or port.get_element_type() not in (ov.Type.i32, ov.Type.i64):
        return None
    flat = opset.reshape(opset.convert(port, np.int64), np.array([-1]), False)
    try:
        sized = opset.broadcast(np.float32(0), opset.add(flat, np.int64(_OFFSET)))
    except RuntimeError:
        return None
    dims = sized.get_output_partial_shape(0)
    return [dim.get_length() - _OFFSET if dim.is_static else None for dim in dims]


class Intervals:
    """Each dynamic dim goes to the rule as a name with its bounds."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._dims: dict[str, Any] = {}

    def read(self, port: Any, name: str) -> Any:
        node = port.get_node()
        if isinstance(node, ov.op.Constant):
            return with_data(self._rule, node)
        shape, value = self._read_shape(port, name), None
        if node.get_type_name() == "ShapeOf":
            value = self._read_shape(node.input_value(0), f"{name}_value")
        elif any(x.value_dependent for x in self._rule.signature.inputs):
            value = _computed(port)
        return self._rule.runtime.Tensor(
            shape, dtype_of(self._rule, port.get_element_type()), value
        )

    def _read_shape(self, port: Any, name: str) -> list[Any] | None:
        shape = port.get_partial_shape()
        if shape.rank.is_dynamic:
            return None
        return [self._read_dim(dim, f"{name}_{axis}") for axis, dim in enumerate(shape)]

    def _read_dim(self, dim: Any, name: str) -> Any:
        if dim.is_static:
            return dim.get_length()
        while name in self._dims:
            name += "_"
        self._dims[name] = dim
        return self._name(name, dim)

    def _name(self, name: str, dim: Any) -> Any:
        bounds = (dim.min_length, dim.max_length) if dim.max_length >= 0 else (dim.min_length,)
        return self._rule.symbolic.symbol(name, *bounds)

    def write(self, x: Any) -> Any:
        """The partial shape of an output."""
        if not isinstance(x.dims, tuple):
            return ov.PartialShape.dynamic()
        symbolic = self._rule.symbolic
        facts = self._narrowed(x.ledger_state) if x.ledger_state else symbolic.NO_FACTS
        return ov.PartialShape([self._write_dim(dim, facts) for dim in x.dims])

    def _narrowed(self, conditions: Any) -> Any:
        """The facts, with each interval cut to the first and the last size that the rule takes."""
        symbolic, facts = self._rule.symbolic, conditions.facts
        for name, dim in self._dims.items():
            tests = [test for test, _ in conditions.records() if symbolic.names(test) == {name}]
            size = self._name(name, dim)
            low, high = facts.span(size)
            for sizes, relation in (range(low, high + 1), ge), (range(high, low - 1, -1), le):
                for end in sizes[: _MOST_STEPS if tests and sizes.start < _NO_BOUND else 0]:
                    if all(symbolic.substitute(test, {name: end}) is not False for test in tests):
                        bound = relation(size, end)
                        facts = facts if isinstance(bound, bool) else facts.assume(bound)
                        break
        return facts

    def _write_dim(self, dim: Any, facts: Any) -> Any:
        if self._rule.is_unknown(dim):
            low, high = (
                facts.span(dim.low)[0],
                None if dim.high is None else facts.span(dim.high)[1],
            )
        else:
            low, high = facts.span(dim)
        is_open = any(given.max_length < 0 for given in self._dims.values())
        if high is None or (high >= (_NO_BOUND if is_open else 2**63 - 1) and high != low):
            high = -1
        result = ov.Dimension(max(low, 0), max(high, -1))
        # The dim itself keeps its symbol, by which OpenVINO knows dims to be equal.
        given = self._dims.get(self._rule.symbolic.name_of(dim))
        return given if given is not None and given == result else result
