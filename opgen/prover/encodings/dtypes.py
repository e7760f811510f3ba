"""The built-ins on dtypes, and the check that inputs share one."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from opgen.ir import builtins as b
from opgen.prover import atoms, terms
from opgen.prover.atoms import Table
from opgen.prover.encodings.numbers import as_float, exact, truncated
from opgen.prover.encodings.sequences import Items, zipped
from opgen.prover.encodings.table import encodes, plain
from opgen.prover.machine import Machine
from opgen.prover.terms import Formula, ite, not_
from opgen.prover.values import DTYPES, Float, Tensor, Value, merged
from opgen.runtime import promotion
from opgen.runtime.dtypes import BITS, INT_RANGES
from opgen.runtime.errors import ShapeError
from opgen.runtime.inputs import _FOR_NUMBERS
from opgen.runtime.unknown import UNKNOWN

_NAMES = list(DTYPES)
_NONE = -1
_KIND = Table({(code,): promotion.kind_of(name) for name, code in DTYPES.items()})
_WIDTH = Table({(code,): BITS[name] for name, code in DTYPES.items()})


@encodes(b.BIT_WIDTH)
@plain
def _bit_width(m: Machine, dtype: Formula) -> Value:
    m.refuse(terms.equal(dtype, DTYPES["string"]))
    return _WIDTH(dtype)


@encodes(b.ITEMSIZE)
@plain
def _itemsize(m: Machine, dtype: Formula) -> Value:
    return atoms.floor_div(_bit_width(m, dtype) + 7, 8)


@encodes(b.CAST)
@plain
def cast(m: Machine, x: Value, code: Formula) -> Value:
    number = exact(x)

    def to(dtype: str) -> Value:
        if dtype in INT_RANGES:
            low, high = INT_RANGES[dtype]
            if type(x) is Float:
                return m.select(
                    (number > low - 1) & (number < high + 1), truncated(number), UNKNOWN
                )
            wrapped = atoms.remainder(number - low, high - low + 1) + low
            return ite((number >= low) & (number <= high), number, wrapped)
        if dtype not in atoms.PRECISION:
            return not_(terms.is_zero(number)) if dtype == "bool" else UNKNOWN
        nearest = Float(atoms.rounded(as_float(x), dtype))
        if dtype == "float32" and type(x) is not Float:
            return m.select((number >= -(2**53)) & (number <= 2**53), nearest, UNKNOWN)
        return nearest

    return m.words(to, code)


@encodes(b.DTYPE_OF_NUMBER)
@plain
def _dtype_of_number(m: Machine, x: Value) -> Value:
    return DTYPES["float64" if type(x) is Float else "bool" if terms.is_truth(x) else "int64"]


@functools.lru_cache(8)
def _tables(order: Items, pairs: Items, numbers: Items) -> tuple[Table, Table]:
    """The common dtype of two, of which the first may be none; and the dtype of a number."""
    rules = [tuple(tuple(_NAMES[it] for it in row) for row in rows) for rows in (order, pairs)]
    common = {(_NONE, code): code for code in DTYPES.values()}
    for x, first in DTYPES.items():
        for y, second in DTYPES.items():
            with suppress(ShapeError):
                common[first, second] = DTYPES[promotion._joined(x, y, *rules)]
    own = {(code,): numbers[promotion.kind_of(name)] for name, code in DTYPES.items()}
    return Table(common), Table(own)


@encodes(b.PROMOTE)
def _promote(m: Machine, dtypes: Value, priorities: Value, *rules: Value) -> Value:
    join, of_number = _tables(*rules[:3])

    def promoted(kinds: Items, levels: Items) -> Value:
        m.refuse(not kinds)
        if not rules[3]:
            levels = tuple(ite(level > 0, promotion.OF_TENSOR, level) for level in levels)
        alike = terms.all_of(terms.equal(kinds[0], other) for other in kinds[1:])
        is_plain = alike & terms.any_of(level > 0 for level in levels)
        return m.branch(is_plain, lambda: kinds[0], lambda: mixed(kinds, levels))

    def mixed(kinds: Items, levels: Items) -> Value:
        result: Formula = _NONE
        for wanted in (promotion.NUMBER, promotion.OF_RANK_0, promotion.OF_TENSOR):
            own: Formula = _NONE
            for dtype, level in zip(kinds, levels, strict=True):
                counts = terms.equal(level, wanted)
                new = join(own, of_number(dtype) if wanted == promotion.NUMBER else dtype)
                m.refuse(counts & terms.equal(new, _NONE))
                own = ite(counts, new, own)
            lifts = (own >= 0) & (result >= 0) & (_KIND(result) > _KIND(own))
            lifted = join(own, ite(terms.equal(_KIND(own), 2), DTYPES["complex64"], result))
            m.refuse(lifts & terms.equal(lifted, _NONE))
            result = ite(lifts, lifted, ite(own >= 0, own, result))
        return result

    def of(kinds: Items, levels: Items) -> Value:
        return m.with_items(lambda own: m.with_items(partial(promoted, own), levels), kinds)

    return zipped(m, of, (dtypes, priorities))


def common_dtype(
    m: Machine,
    inputs: Sequence[tuple[Formula, Tensor]],
    admits: Callable[[Formula], Formula],
    what: str,
) -> Value:
    """Each input comes with the test that it is there."""
    found: Formula = _NONE
    has_tensor: Formula = False
    for is_there, x in inputs:
        counts = is_there & not_(x.is_number)
        m.refuse(counts & not_(admits(x.dtype)), what)
        m.refuse(counts & has_tensor & not_(terms.equal(found, x.dtype)), what)
        found = x.dtype if has_tensor is False else ite(has_tensor, found, x.dtype)
        has_tensor |= counts
    numbers = [(is_there & x.is_number, x) for is_there, x in inputs if x.is_number is not False]
    has_number = terms.any_of(test for test, _ in numbers)

    def holds_numbers(dtype: Formula) -> Formula:
        return terms.all_of(not_(test) | (_KIND(dtype) >= _KIND(x.dtype)) for test, x in numbers)

    if numbers:
        best: Formula = _NONE
        for code in (DTYPES[name] for name in reversed(_FOR_NUMBERS)):
            best = ite(admits(code) & holds_numbers(code), code, best)
        m.refuse(has_number & ite(has_tensor, not_(holds_numbers(found)), best < 0), what)
        found = ite(has_tensor, found, best)
    is_told = m.context(terms.any_of(is_there for is_there, _ in inputs))
    if is_told is True:
        return found
    admitted = [(admits(code), code) for code in DTYPES.values()]
    admitted = [(test, code) for test, code in admitted if test is not False]
    is_single = terms.equal(terms.total(ite(test, 1, 0) for test, _ in admitted), 1)
    only = UNKNOWN if is_single is False else m.select(is_single, merged(admitted), UNKNOWN)
    return m.select(is_told, found, only)
