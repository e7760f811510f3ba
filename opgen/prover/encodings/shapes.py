"""The built-ins on shapes, and those that read or make tensors."""

from __future__ import annotations

import functools
import itertools
from functools import partial

from opgen.ir import builtins as b
from opgen.prover import atoms, terms
from opgen.prover.encodings.dtypes import cast
from opgen.prover.encodings.numbers import equal, exact
from opgen.prover.encodings.sequences import OUT_OF_RANGE, Items, picked, require, zipped
from opgen.prover.encodings.table import ENCODINGS, encodes, plain
from opgen.prover.machine import Kind, Machine
from opgen.prover.terms import ite, not_
from opgen.prover.values import GAP, DataDim, Tensor, Value
from opgen.runtime import shapes
from opgen.runtime.einsum_equation import einsum
from opgen.runtime.errors import ShapeError
from opgen.runtime.limits import INT64_MAX
from opgen.runtime.promotion import NUMBER, OF_RANK_0, OF_TENSOR
from opgen.runtime.unknown import UNKNOWN, Unknown

NEGATIVE_DIM = "gives a negative dim"
BEYOND_INT64 = "gives a dim beyond int64"


def _moving(function: Value, m: Machine, dims: Value, *layouts: Value) -> Value:
    """These only move dims, so the runtime's own functions serve."""
    return m.words(lambda *words: m.each(lambda own: function(own, *words), dims), *layouts)


for _row in (b.CHANNELS_FIRST, b.IN_LAYOUT, b.PERMUTED):
    ENCODINGS[_row] = partial(_moving, getattr(shapes, str(_row.function)))


@encodes(b.AXIS_INDEX)
@plain
def _axis_index(m: Machine, axis: Value, rank: Value) -> Value:
    axis, rank = exact(axis), exact(rank)
    m.refuse((rank <= 0) | (axis < -rank) | (axis >= rank))
    return ite(axis < 0, axis + rank, axis)


@plain
def _broadcast_dim(m: Machine, x: Value, y: Value) -> Value:
    first_is_1, second_is_1 = terms.equal(exact(x), 1), terms.equal(exact(y), 1)
    m.refuse(not_(terms.equal(exact(x), exact(y)) | first_is_1 | second_is_1))
    return x if second_is_1 is True else m.select(first_is_1, y, x)


@encodes(b.BROADCAST)
@plain
def _broadcast(m: Machine, x: Items, y: Items) -> Value:
    x, y = (1,) * (len(y) - len(x)) + x, (1,) * (len(x) - len(y)) + y
    return tuple(map(partial(_broadcast_dim, m), x, y))


@encodes(b.BROADCAST_ALL)
@plain
def _broadcast_all(m: Machine, items: Items) -> Value:
    return functools.reduce(partial(_broadcast, m), items, ())


@encodes(b.BROADCAST_DIMS)
@plain
def _broadcast_dims(m: Machine, dims: Items) -> Value:
    return functools.reduce(partial(_broadcast_dim, m), dims, 1)


@encodes(b.SAME)
def same(m: Machine, first: Value, second: Value, what: str = "") -> Value:
    def of(x: Value, y: Value) -> Value:
        if Unknown in (type(x), type(y)):
            return y if type(x) is Unknown else x
        if DataDim in (type(x), type(y)):
            return x if type(y) is DataDim else y
        if type(x) is tuple and len(x) == len(y):
            return tuple(same(m, p, q, what) for p, q in zip(x, y, strict=True))
        require(m, equal(m, x, y), Kind.REFUSAL, what)
        return x

    return m.each(of, first, second, absorb=False)


@encodes(b.SAME_ALL)
@plain
def _same_all(m: Machine, items: Items) -> Value:
    m.refuse(not items)
    return functools.reduce(partial(same, m), items)


@encodes(b.EINSUM)
def _einsum(m: Machine, equation: Value, operands: Value) -> Value:
    def of(text: str, *dims: Items) -> Value:
        try:
            einsum(text, tuple((1,) * len(own) for own in dims))
        except ShapeError:
            m.refuse(True)
        left, arrow, right = text.replace(" ", "").partition("->")
        sizes: dict[str, Value] = {}
        batch: Value = ()
        for term, own in zip(left.split(","), dims, strict=True):
            head, _, tail = term.partition("...")
            end = len(own) - len(tail)
            batch = _broadcast(m, batch, own[len(head) : end])
            here: dict[str, Value] = {}
            for letter, dim in zip(head + tail, own[: len(head)] + own[end:], strict=True):
                here[letter] = same(m, here.get(letter, UNKNOWN), dim)
            sizes |= {it: _broadcast_dim(m, sizes.get(it, 1), dim) for it, dim in here.items()}
        if not arrow:
            right = "..." + "".join(sorted(it for it in sizes if left.count(it) == 1))
        head, dots, tail = right.partition("...")
        return (*map(sizes.get, head), *(batch if dots else ()), *map(sizes.get, tail))

    return m.words(
        lambda text: m.each(lambda own: m.each(partial(of, text), *own), operands), equation
    )


@encodes(b.CHECKED_DIMS)
def checked_dims(m: Machine, name: Value, shape: Value) -> Value:
    def check_dim(dim: Value) -> None:
        m.refuse(type(dim) is not DataDim and dim > INT64_MAX, BEYOND_INT64)
        m.fault(atoms.is_negative(exact(dim)), NEGATIVE_DIM)

    def check(dims: Items) -> None:
        for dim in dims:
            m.each(check_dim, dim)

    m.each(check, shape)
    return shape


@encodes(b.SHAPE_OF)
def _shape_of(m: Machine, x: Value) -> Value:
    return m.each(lambda it: it.shape, x)


@encodes(b.DTYPE_OF)
def _dtype_of(m: Machine, x: Value) -> Value:
    return m.each(lambda it: it.dtype, x)


@encodes(b.IS_NUMBER)
def _is_number(m: Machine, x: Value) -> Value:
    return m.each(lambda it: it.is_number, x)


@encodes(b.IS_GIVEN)
def _is_given(m: Machine, x: Value) -> Value:
    return m.each(lambda it: it is not GAP, x)


@encodes(b.PRIORITY_OF)
@plain
def _priority_of(m: Machine, x: Tensor) -> Value:
    own = m.each(lambda dims: OF_TENSOR if dims else OF_RANK_0, x.shape)
    return m.select(x.is_number, NUMBER, own)


def _elements(kind: str, m: Machine, x: Value, dims: Value) -> Value:
    return m.each(lambda it: it.elements(m, kind), x)


_READERS = {b.VALUE_OF: "number", b.INTS_OF: "int", b.FLOATS_OF: "float", b.BOOLS_OF: "bool"}
ENCODINGS.update({row: partial(_elements, kind) for row, kind in _READERS.items()})


@encodes(b.OR_RANGE)
def _or_range(m: Machine, value: Value, x: Value) -> Value:
    return value


@encodes(b.INDICES)
def _indices(m: Machine, shape: Value) -> Value:
    most, limit = m.space.bounds.length, "has at most {} items"

    def listed(dims: Items, known: tuple[int, ...] = (), room: int = most) -> Value:
        if len(known) == len(dims):
            return tuple(itertools.product(*map(range, known)))

        def taking(size: int) -> Value:
            return listed(dims, (*known, size), room // size) if size else ()

        dim, too_long = dims[len(known)], partial(m.beyond, limit.format(most))
        return m.branch(dim > room, too_long, lambda: m.count(dim, taking, limit, room))

    def of(dims: Items) -> Value:
        m.refuse(terms.any_of(dim < 0 for dim in dims))
        return m.branch(terms.any_of(map(terms.is_zero, dims)), tuple, partial(listed, dims))

    return m.with_items(of, shape)


@encodes(b.AT)
@plain
def _at(m: Machine, x: Tensor, index: Items) -> Value:
    def of(items: Items, dims: Items, own: Items) -> Value:
        m.refuse(len(own) < len(dims))
        offset: Value = 0
        for dim, i in zip(dims, own[len(own) - len(dims) :], strict=True):
            is_1 = terms.equal(dim, 1)
            m.fault(not_(is_1) & ((i < -dim) | (i >= dim)), OUT_OF_RANGE)
            offset = offset * dim + ite(is_1, 0, ite(i < 0, i + dim, i))
        return picked(m, items, m.context(offset))

    def among(items: Items) -> Value:
        return m.with_items(lambda dims: m.with_items(partial(of, items, dims), index), x.shape)

    return m.each(among, x.elements(m, "number"))


@encodes(b.TENSOR)
def tensor(m: Machine, name: Value, shape: Value, dtype: Value, value: Value = UNKNOWN) -> Value:
    """Only a promise makes one, and only of a call whose outputs have passed their checks."""

    def elements(machine: Machine, kind: str) -> Value:
        def held(items: Items) -> Value:
            return tuple(cast(machine, item, dtype) for item in items)

        return machine.each(held, value)

    return Tensor(shape, dtype, elements)


@encodes(b.TENSORS, b.TENSOR_LIST)
def tensors(
    m: Machine, name: Value, shapes: Value, dtypes: Value, values: Value = UNKNOWN
) -> Value:
    def of(own: Items, kinds: Items) -> Value:
        def value(at: int) -> Value:
            def pick(items: Value) -> Value:
                return items[at] if type(items) is tuple and len(items) == len(own) else UNKNOWN

            return m.each(pick, values, absorb=False)

        return tuple(tensor(m, name, own[at], kinds[at], value(at)) for at in range(len(own)))

    return zipped(m, of, (shapes, dtypes))
