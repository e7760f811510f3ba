# Copied here by opgen, as support for the generated code. Do not edit.
"""The built-ins on sequences. A sequence is a tuple, or unknown when its length is."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from .arithmetic import clamp, maximum, minimum
from .deciding import decided
from .errors import FormulaError, OutOfRange, ShapeError
from .limits import MAX_LENGTH
from .logic import all_of, branch, contains, equal, holds, negate, select
from .unknown import UNKNOWN, Partial, Unknown


def length(items: Any) -> Any:
    return len(items) if type(items) is tuple else UNKNOWN


def has_length(items: Any) -> bool:
    return type(items) is tuple


def _check_length(count: int) -> None:
    if count > MAX_LENGTH:
        raise ShapeError(f"a sequence has at most {MAX_LENGTH} items, not {count}")


def with_length(items: Any, count: Any) -> Any:
    """A sequence whose length has been checked to be `count`."""
    if type(items) is tuple or type(count) is not int or not 0 <= count <= MAX_LENGTH:
        return items
    return (UNKNOWN,) * count


def unpacked(items: Any, count: int) -> Any:
    """A sequence that a loop splits into `count` names."""
    if type(items) is tuple and len(items) != count:
        raise ShapeError(f"{items} cannot be split into {count} names")
    return items


def concat(*parts: Any) -> Any:
    result: tuple[Any, ...] = ()
    for part in parts:
        if type(part) is not tuple:
            return UNKNOWN
        result += part
    if len(result) > MAX_LENGTH:
        _check_length(len(result))
    return result


def flatten(parts: Any) -> Any:
    if type(parts) is Unknown or any(type(part) is Unknown for part in parts):
        return UNKNOWN
    _check_length(sum(map(len, parts)))
    return tuple([item for part in parts for item in part])


def fill(item: Any, count: Any) -> Any:
    if type(count) is int and 0 <= count <= MAX_LENGTH:
        return (item,) * count
    if not holds(count >= 0):
        raise FormulaError(f"a sequence cannot have {count} items")
    if type(count) is int:
        _check_length(count)
    return fill(item, count) if type(count := decided(count)) is int else UNKNOWN


def repeat(items: Any, count: Any) -> Any:
    """`items * count`."""
    if type(items) is Unknown or type(count := decided(count)) is not int:
        return UNKNOWN
    if not items or count <= 0:
        return ()
    _check_length(len(items) * count)
    return items * count


def range_of(start: Any, stop: Any, step: Any = 1) -> Any:
    if not holds(step != 0):
        raise FormulaError("the step of a range cannot be 0")
    if type(start) is int and type(stop) is int and type(step) is int:
        _check_length(-((start - stop) // step))
        return tuple(range(start, stop, step))
    count = decided(-((start - stop) // step))
    if type(count) is not int:
        return UNKNOWN
    _check_length(count)
    return tuple([start + step * i for i in range(count)])


def positions(items: Any) -> Any:
    """`range(len(items))`."""
    return tuple(range(len(items))) if type(items) is tuple else UNKNOWN


def _aligned(sources: tuple[Any, ...]) -> Any:
    lengths = [len(source) for source in sources if type(source) is tuple]
    if not lengths:
        return UNKNOWN
    if min(lengths) != max(lengths):
        raise FormulaError(f"the sequences {', '.join(map(str, sources))} differ in length")
    return [with_length(source, lengths[0]) for source in sources]


def each(element: Callable[..., Any], first: Any, *others: Any) -> Any:
    """`(element(*row) for row in zip(first, *others))`."""
    if type(first) is tuple:
        if not others:
            return tuple(map(element, first))
        count = len(first)
        for other in others:
            if type(other) is not tuple or len(other) != count:
                break
        else:
            return tuple(map(element, first, *others))
    sources = _aligned((first, *others))
    return sources if sources is UNKNOWN else tuple(map(element, *sources))


def each_if(element: Callable[..., Any], test: Callable[..., Any], *sources: Any) -> Any:
    """`(element(*row) for row in zip(*sources) if test(*row))`."""
    columns = sources if len(sources) == 1 and type(sources[0]) is tuple else _aligned(sources)
    if columns is UNKNOWN:
        return UNKNOWN
    result = []
    is_known = True
    for row in zip(*columns, strict=True):
        keep = test(*row)
        if keep is not True and keep is not False:
            keep = decided(keep)
        if keep is True:
            result.append(element(*row))
        elif keep is not False:
            is_known = False
            # For its conditions, or to rule the row out.
            branch(keep, lambda row=row: element(*row), lambda: UNKNOWN)  # type: ignore[misc]
    return tuple(result) if is_known else UNKNOWN


def position(index: Any, count: int) -> Any:
    """An index into `count` items, counted from the front."""
    if type(index) is int and -count <= index < count:
        return index + count if index < 0 else index
    if count == 0 or not holds((index >= -count) & (index < count)):
        raise OutOfRange(f"the index {index} is out of range for {count} items")
    return 0 if count == 1 else select(index < 0, index + count, index)


def item(items: Any, index: Any) -> Any:
    """`items[index]`. With an unknown index, it is what all the items agree on."""
    if type(items) is not tuple:
        return UNKNOWN
    if type(index) is int and -len(items) <= index < len(items):
        return items[index]
    at = position(index, len(items))
    if type(at) is int:
        return items[at]
    result = items[-1]
    for i in range(len(items) - 2, -1, -1):
        result = select(at == i, items[i], result)
    return result


def slice_of(items: Any, start: Any, stop: Any, step: Any = None) -> Any:
    """`items[start:stop:step]`."""
    if step is not None and not holds(step != 0):
        raise FormulaError("the step of a slice cannot be 0")
    if isinstance(start, Partial) or isinstance(stop, Partial) or isinstance(step, Partial):
        start, stop, step = ends = [*map(decided, (start, stop, step))]
        if any(isinstance(end, Partial) for end in ends):
            return UNKNOWN
        return slice_of(items, start, stop, step)
    return items[start:stop:step]


def reverse(items: Any) -> Any:
    return items[::-1]


def sort(items: Any) -> Any:
    """Sorts numbers, keeping equal ones in order. NaN has no place in an order, so it fails."""
    if type(items) is Unknown:
        return UNKNOWN
    if any(type(item) is float and item != item for item in items):
        raise ShapeError("NaN cannot be sorted")
    if len(items) < 2 or not any(isinstance(item, Partial) for item in items):
        return tuple(sorted(items)) if len(items) > 1 else items
    if len(items) > 4 or any(type(item) is Unknown for item in items):
        return (UNKNOWN,) * len(items)
    result = [items[0]]
    for new in items[1:]:
        middle = [clamp(new, low, high) for low, high in pairwise(result)]
        result = [minimum(result[0], new), *middle, maximum(result[-1], new)]
    return tuple(result)


def distinct(items: Any) -> Any:
    """Whether no two items are equal."""
    if type(items) is Unknown:
        return UNKNOWN
    if all(type(item) is int for item in items):
        return len(set(items)) == len(items)
    return all_of([negate(equal(a, b)) for i, a in enumerate(items) for b in items[:i]])


def running_sums(items: Any) -> Any:
    if type(items) is Unknown:
        return UNKNOWN
    total = 0
    return tuple([total := total + item for item in items])


def without_repeats(items: Any) -> Any:
    """The first of each set of equal items. One undecided comparison leaves the length open."""
    if type(items) is Unknown:
        return UNKNOWN
    if all(type(item) is int for item in items):
        return tuple(dict.fromkeys(items))
    result: list[Any] = []
    for item in items:
        repeated = decided(contains(result, item))
        if repeated is False:
            result.append(item)
        elif repeated is not True:
            return UNKNOWN
    return tuple(result)


def table_key(key: Any, keys: Any) -> Any:
    """The key of a `lookup` that has no default."""
    if not holds(contains(keys, key)):
        raise FormulaError(f"a table has no entry for {key!r}, only for {keys}")
    return key


def index_of(items: Any, wanted: Any) -> Any:
    """The position of the first item that equals `wanted`. There must be one."""
    if type(items) is Unknown:
        return UNKNOWN
    candidates = []
    found: Any = False
    for i, other in enumerate(items):
        test = equal(other, wanted)
        if test is not False:
            candidates.append((i, test))
            found = found | test
            if test is True:
                break
    if not holds(found):
        raise FormulaError(f"{wanted!r} is not in {items}")
    result: Any = candidates.pop()[0]
    for i, test in reversed(candidates):
        result = select(test, i, result)
    return result


def _places(indices: tuple[Any, ...], count: int) -> tuple[Any, ...]:
    places = tuple([position(index, count) for index in indices])
    if len(places) > 1 and (len(places) > count or not holds(distinct(places))):
        raise ShapeError(f"the indices {indices} name a position twice")
    return places


def _paired(indices: Any, new: Any) -> Any:
    if type(indices) is tuple and type(new) is tuple and len(indices) == len(new):
        return indices, new
    return _aligned((indices, new))


def put(items: Any, indices: Any, new: Any) -> Any:
    """`items` with `new[i]` at each of the distinct `indices[i]`."""
    if type(items) is type(indices) is type(new) is tuple and len(indices) == len(new) == 1:
        if type(at := indices[0]) is int and 0 <= at < len(items):
            return items[:at] + new + items[at + 1 :]
    pair = _paired(indices, new)
    if type(items) is Unknown:
        return UNKNOWN
    if pair is UNKNOWN:
        return (UNKNOWN,) * len(items)
    result = list(items)
    for at, value in zip(_places(pair[0], len(items)), pair[1], strict=True):
        if type(at) is int:
            result[at] = value
        else:
            result = [select(at == i, value, old) for i, old in enumerate(result)]
    return tuple(result)


def insert(items: Any, indices: Any, new: Any) -> Any:
    """`items` with more items: `new[i]` ends up at `indices[i]` of the result."""
    if type(items) is type(indices) is type(new) is tuple and len(indices) == len(new) == 1:
        if type(at := indices[0]) is int and 0 <= at <= len(items) < MAX_LENGTH:
            return items[:at] + new + items[at:]
    pair = _paired(indices, new)
    if type(items) is Unknown or pair is UNKNOWN:
        return UNKNOWN
    count = len(items) + len(pair[0])
    _check_length(count)
    places = tuple(map(decided, _places(pair[0], count)))
    if any(type(at) is not int for at in places):
        return (UNKNOWN,) * count
    result = list(items)
    for i in sorted(range(len(places)), key=places.__getitem__):
        result.insert(places[i], pair[1][i])
    return tuple(result)


def remove(items: Any, indices: Any) -> Any:
    """`items` without those at the distinct `indices`."""
    if type(items) is type(indices) is tuple and len(indices) == 1:
        if type(at := indices[0]) is int and 0 <= at < len(items):
            return items[:at] + items[at + 1 :]
    if type(items) is Unknown or type(indices) is Unknown:
        return UNKNOWN
    places = tuple(map(decided, _places(indices, len(items))))
    if any(type(at) is not int for at in places):
        return (UNKNOWN,) * (len(items) - len(places))
    return tuple([item for i, item in enumerate(items) if i not in places])
