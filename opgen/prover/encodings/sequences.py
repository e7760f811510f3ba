"""The built-ins on sequences."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Sequence
from functools import partial

from opgen.ir import builtins as b
from opgen.prover import atoms, terms
from opgen.prover.encodings.numbers import NO_RESULT, binary, equal, every, exact, negation, some
from opgen.prover.encodings.table import encodes, plain
from opgen.prover.machine import Kind, Machine
from opgen.prover.terms import Formula, Term, Unencodable, ite, not_
from opgen.prover.values import FAR, Value, merged, options_of
from opgen.runtime.limits import MAX_LENGTH
from opgen.runtime.unknown import UNKNOWN, Unknown

OUT_OF_RANGE = "indexes out of range"
_MOST_ITEMS = 2048
Items = tuple[Value, ...]


def sized(m: Machine, count: Formula, make: Callable[[int], Value]) -> Value:
    """A sequence of `count` items, which is not negative."""

    def checked(size: int) -> Value:
        if size > _MOST_ITEMS:
            raise Unencodable(f"it makes a sequence of more than {_MOST_ITEMS} items")
        return make(size)

    m.refuse(count > MAX_LENGTH)
    return m.count(count, checked, "has at most {} items")


def zipped(m: Machine, function: Callable[..., Value], sources: Sequence[Value]) -> Value:
    """Calls the function on sequences of one length. Other lengths are a fault."""
    if len(sources) == 1:
        return m.each(function, *sources)
    forms = [
        {len(it) if type(it) is tuple else it: (test, it) for test, it in options_of(source)}
        for source in sources
    ]
    far, unknown = (
        terms.any_of(form[it][0] for form in forms if it in form) for it in (FAR, UNKNOWN)
    )
    options: list[tuple[Formula, Callable[[], Value]]] = [
        (far, partial(m.blind, FAR)),
        (unknown & not_(far), partial(m.blind, UNKNOWN)),
    ]
    for size in forms[0]:
        if type(size) is int and all(size in form for form in forms):
            tests, rows = zip(*(form[size] for form in forms), strict=True)
            options.append((terms.all_of(tests), partial(m.each, function, *rows)))
    m.fault(not_(terms.any_of(test for test, _ in options)), "zips sequences of different lengths")
    return m.choose(options)


def joined(m: Machine, first: Value, second: Value) -> Value:
    return m.each(tuple.__add__, first, second)


@encodes(b.LENGTH)
def _length(m: Machine, items: Value) -> Value:
    # The check of a `len` may see the one number that stands for a list, and lets it pass.
    return m.each(lambda own: len(own) if type(own) is tuple else FAR, items)


@encodes(b.HAS_LENGTH)
@plain
def _has_length(m: Machine, items: Items) -> Value:
    return True


@encodes(b.POSITIONS)
@plain
def _positions(m: Machine, items: Items) -> Value:
    return tuple(range(len(items)))


@encodes(b.UNPACKED)
@plain
def _unpacked(m: Machine, items: Items, count: int) -> Value:
    m.refuse(len(items) != count)
    return items


@encodes(b.FLATTEN)
@plain
def _flatten(m: Machine, rows: Items) -> Value:
    return functools.reduce(partial(joined, m), rows, ())


@encodes(b.FILL)
def _fill(m: Machine, item: Value, count: Value) -> Value:
    def filled(number: Value) -> Value:
        m.fault(exact(number) < 0, NO_RESULT)
        return sized(m, exact(number), lambda size: (item,) * size)

    return m.each(filled, count)


@encodes(b.SPREAD)
@plain
def _spread(m: Machine, value: Value, count: Value) -> Value:
    return value if type(value) is tuple else _fill(m, value, count)


@encodes(b.REPEAT)
@plain
def _repeat(m: Machine, items: Items, count: Value) -> Value:
    times = ite(exact(count) > 0, exact(count), 0)
    m.refuse(times * len(items) > MAX_LENGTH)
    return items and sized(m, times, lambda size: items * size)


@encodes(b.RANGE_OF)
@plain
def _range(m: Machine, start: Value, stop: Value, step: Value = 1) -> Value:
    start, stop, step = map(exact, (start, stop, step))
    m.fault(terms.is_zero(step), NO_RESULT)
    count = -atoms.floor_div(start - stop, step)
    return sized(m, ite(count < 0, 0, count), lambda n: tuple(start + step * i for i in range(n)))


def _position(m: Machine, index: Formula, count: int) -> Formula:
    m.fault((index < -count) | (index >= count) | (count == 0), OUT_OF_RANGE)
    return m.context(ite(index < 0, index + count, index))


def picked(m: Machine, items: Sequence[Value], at: Formula) -> Value:
    """The item at a position that is in range."""
    if type(at) is not Term and 0 <= at < len(items):
        return items[at]
    return m.choose((terms.equal(at, i), partial(items.__getitem__, i)) for i in range(len(items)))


@encodes(b.ITEM)
@plain
def _item(m: Machine, items: Items, index: Value) -> Value:
    return picked(m, items, _position(m, exact(index), len(items)))


@encodes(b.SLICE_OF)
@plain
def _slice(m: Machine, items: Items, *limits: Value) -> Value:
    for at, limit in enumerate(limits):
        if limit is not None and type(limit) is not int:
            # Past these ends, all numbers slice alike.
            number, end = exact(limit), len(items) + 1
            tests = {it: terms.equal(number, it) for it in range(1 - end, end)}
            tests |= {-end: number <= -end, end: number >= end}
            again = partial(_slice, m, items, *limits[:at])
            return m.choose((t, partial(again, it, *limits[at + 1 :])) for it, t in tests.items())
    m.fault(limits[2:] == (0,), NO_RESULT)
    return items[slice(*limits)]


@encodes(b.REVERSE)
@plain
def _reverse(m: Machine, items: Items) -> Value:
    return items[::-1]


@encodes(b.SORT)
@plain
def _sort(m: Machine, items: Items) -> Value:
    result = list(items)
    for end in range(1, len(result)):
        for at in range(end, 0, -1):
            x, y = result[at - 1 : at + 1]
            swap = binary(m, y, x, "<")
            result[at - 1 : at + 1] = m.select(swap, y, x), m.select(swap, x, y)
    return tuple(result)


@encodes(b.ACCUMULATE)
@plain
def _running_sums(m: Machine, items: Items) -> Value:
    sums = itertools.accumulate(items, lambda total, item: binary(m, total, item, "+"), initial=0)
    return tuple(sums)[1:]


@encodes(b.CONTAINS)
@plain
def contains(m: Machine, items: Value, item: Value) -> Value:
    if callable(items):
        return items(item)
    return some(m, tuple(equal(m, item, other) for other in items))


@encodes(b.DISTINCT)
@plain
def _distinct(m: Machine, items: Items) -> Value:
    return every(m, tuple(negation(m, equal(m, *two)) for two in itertools.combinations(items, 2)))


@encodes(b.UNIQUE)
@plain
def _unique(m: Machine, items: Items) -> Value:
    result: Value = ()
    for at, item in enumerate(items):
        result = m.select(contains(m, items[:at], item), result, joined(m, result, (item,)))
    return result


def require(m: Machine, test: Value, kind: Kind, what: str = "") -> None:
    """A test that is unknown passes."""
    failing = []
    for own, it in options_of(test):
        if type(it) is Unknown:
            m.blind(it, what, own)
        else:
            failing.append(own & not_(it))
    m.stop(terms.any_of(failing), kind, what)


@encodes(b.TABLE_KEY)
def _table_key(m: Machine, key: Value, keys: Value) -> Value:
    require(m, contains(m, keys, key), Kind.FAULT, "has no entry for its key")
    return key


@encodes(b.INDEX_OF)
@plain
def _index_of(m: Machine, items: Items, wanted: Value) -> Value:
    tests = tuple(equal(m, item, wanted) for item in items)
    require(m, some(m, tests), Kind.FAULT, "does not find its item")
    result: Value = len(items) - 1
    for at in reversed(range(len(items) - 1)):
        result = m.select(tests[at], at, result)
    return result


def _places(m: Machine, indices: Items, count: int, then: Callable[[Items], Value]) -> Value:
    def checked(own: Items) -> Value:
        places = tuple(_position(m, index, count) for index in own)
        m.refuse(len(places) > count or not_(_distinct(m, places)))
        return then(places)

    return m.with_items(checked, indices)


def _replaced(m: Machine, old: Value, at: int, places: Items, new: Items) -> Value:
    for place, item in zip(places, new, strict=True):
        old = m.select(terms.equal(place, at), item, old)
    return old


@encodes(b.PUT)
def _put(m: Machine, items: Value, indices: Value, new: Value) -> Value:
    def put(own: Items, news: Items, old: Items) -> Value:
        def result(places: Items) -> Value:
            return tuple(_replaced(m, item, at, places, news) for at, item in enumerate(old))

        return _places(m, own, len(old), result)

    return zipped(m, lambda own, news: m.each(partial(put, own, news), items), (indices, new))


def _before(places: Items, at: int) -> Formula:
    return terms.total(ite(place < at, 1, 0) for place in places)


@encodes(b.INSERT)
def _insert(m: Machine, items: Value, indices: Value, new: Value) -> Value:
    def insert(own: Items, news: Items, old: Items) -> Value:
        def item(places: Items, at: int) -> Value:
            source = at - _before(places, at)
            near = range(max(at - len(own), 0), min(at + 1, len(old)))
            options = [(terms.equal(source, i), old[i]) for i in near]
            options = [(test, it) for test, it in options if test is not False]
            return _replaced(m, merged(options) if options else news[0], at, places, news)

        count = len(old) + len(own)
        return _places(m, own, count, lambda places: tuple(item(places, i) for i in range(count)))

    return zipped(m, lambda own, news: m.each(partial(insert, own, news), items), (indices, new))


@encodes(b.REMOVE)
@plain
def _remove(m: Machine, items: Items, indices: Items) -> Value:
    def item(places: Items, at: int) -> Value:
        # It is the first that has `at` of the remaining items before it, and is not removed.
        result = items[at + len(places)]
        for i in reversed(range(at, at + len(places))):
            result = m.select(_before(places, i + 1) <= i - at, items[i], result)
        return result

    count = len(items) - len(indices)
    return _places(m, indices, len(items), lambda own: tuple(item(own, at) for at in range(count)))
