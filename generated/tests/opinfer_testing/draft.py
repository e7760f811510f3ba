# Copied here by opgen, as support for the generated tests. Do not edit.
"""A call under construction: a mapping of its parts, in which UNKNOWN marks what is still open."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from .model import Op
from .runtime import GAP, MAX_VALUE, UNKNOWN, Number, Tensor, known_count, tensor


class Part(NamedTuple):
    """An attribute, an input's number of tensors, or the shape, dtype or value of its `nth`.

    An input may also have `gaps`, the places of None in its list, or be a `number`.
    """

    name: str
    field: str
    nth: int = 0


class Slot(NamedTuple):
    """One item of a part, or with no index the whole part."""

    part: Part
    at: int | None = None


Draft = dict[Part, Any]

# From one draft to the next most tensors stay as they are. They are found by the identity of their
# parts, which an entry keeps alive, since UNKNOWN cannot be compared.
_tensors: dict[tuple[int, int, int], tuple[Tensor, Any, Any, Any]] = {}
_KEPT_TENSORS = 500


def changed(draft: Draft, slot: Slot, new: Any) -> Draft:
    part, at = slot
    if at is not None:
        old = elements_of(draft, part) if part.field == "value" else draft[part]
        new = (*old[:at], new, *old[at + 1 :])
    return {**draft, part: new}


def content(draft: Draft, slot: Slot) -> Any:
    part, at = slot
    whole: Any = elements_of(draft, part) if part.field == "value" else draft.get(part)
    return whole if at is None else whole[at]


def shape_at(draft: Draft, part: Part) -> Any:
    return draft.get(Part(part.name, "shape", part.nth), UNKNOWN)


def elements_of(draft: Draft, part: Part) -> Any:
    """A value, cut or left open to fit its shape; unknown if the shape is open or large."""
    count = known_count(shape_at(draft, part))
    if count is None or count > MAX_VALUE:
        return UNKNOWN
    stored = draft.get(part, ())
    return stored[:count] + (UNKNOWN,) * (count - len(stored))


def parts(op: Op, draft: Draft, field: str) -> Iterator[Part]:
    """The parts of one kind that the call has."""
    if field == "attr":
        named = (Part(attr.name, field) for attr in op.attrs)
        yield from (part for part in named if draft.get(part) is not None)
        return
    for input in op.inputs:
        if field != "value" or input.name in op.drawn_values:
            yield from (Part(input.name, field, nth) for nth in places(draft, input.name))


def places(draft: Draft, name: str) -> list[int]:
    """Where an input has a tensor."""
    gaps = draft.get(Part(name, "gaps"), ())
    return [nth for nth in range(draft[Part(name, "count")]) if nth not in gaps]


def items(op: Op, draft: Draft, field: str) -> Iterator[tuple[Slot, Any]]:
    """The dims, the elements or the attributes' single values, each with its slot."""
    for part in parts(op, draft, field):
        whole = content(draft, Slot(part))
        if type(whole) is tuple:
            yield from ((Slot(part, at), item) for at, item in enumerate(whole))
        elif field == "attr":
            yield Slot(part), whole


def first_open(op: Op, draft: Draft, field: str) -> Slot | None:
    """The first dim, element or attribute's value that is still to be chosen."""
    for part in parts(op, draft, field):
        whole = elements_of(draft, part) if field == "value" else draft.get(part)
        if type(whole) is tuple:
            for at, item in enumerate(whole):
                if item is UNKNOWN:
                    return Slot(part, at)
        elif whole is UNKNOWN and field == "attr":
            return Slot(part)
    return None


def arguments(op: Op, draft: Draft) -> tuple[list[Any], dict[str, Any]]:
    """What the rule's body takes: a list of tensors is a tuple, with GAP for None."""
    inputs: list[Any] = []
    get: Any = draft.get  # a plain tuple finds a Part, and is quicker to make
    for input in op.inputs:
        name, first = input.name, len(inputs)
        count = get((name, "count", 0))
        for nth in range(count):
            dims, dtype = get((name, "shape", nth), UNKNOWN), get((name, "dtype", nth))
            value = get((name, "value", nth))
            key = id(dims), id(dtype), id(value)
            if key not in _tensors:
                if len(_tensors) > _KEPT_TENSORS:
                    _tensors.clear()
                # `Tensor` drops such values, so no caller can pass one, not even an empty one.
                is_known = value is not None and not str(dtype).startswith(("string", "complex"))
                elements = elements_of(draft, Part(name, "value", nth)) if is_known else UNKNOWN
                _tensors[key] = tensor(name, dims, dtype, elements), dims, dtype, value
            inputs.append(_tensors[key][0])
        if input.is_list and (count or not input.optional):
            gaps = get((name, "gaps", 0), ())
            inputs[first:] = [tuple(GAP if i in gaps else x for i, x in enumerate(inputs[first:]))]
        elif not count:
            inputs += [None] * (not input.variadic)
        elif op.numbers and get((name, "number", 0)):
            inputs[-1] = _as_number(inputs[-1])
    attrs = {
        attr.keyword: value
        for attr in op.attrs
        if (value := get((attr.name, "attr", 0))) is not None
    }
    return inputs, attrs


def _as_number(x: Tensor) -> Tensor:
    """If a Python number can stand for it."""
    usual = {"bool": True, "int64": 2, "float64": 1.5}
    if x.shape != () or x.dtype not in usual:
        return x
    return Number((), x.dtype, [usual[x.dtype]] if x.value in (None, (None,)) else x.value)
