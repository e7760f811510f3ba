"""Each input and attribute of a call as variables, and the Python argument for values of them.

One argument may serve two signatures, and then ranges over all that either takes.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from opgen import runtime
from opgen.prover import atoms, terms
from opgen.prover.atoms import Table
from opgen.prover.encodings.numbers import as_float, prod
from opgen.prover.machine import Machine
from opgen.prover.rewriting import Model
from opgen.prover.space import Role, Space, value_at
from opgen.prover.terms import Formula, ite, member, not_
from opgen.prover.values import DTYPES, GAP, LAST_WORD, Float, Tensor, Value, merged, options_of
from opgen.runtime.dtypes import BITS, GROUPS, INT_RANGES
from opgen.runtime.inputs import Number
from opgen.runtime.limits import INT64_MAX, INT64_MIN
from opgen.runtime.promotion import NUMBER_DTYPES
from opgen.runtime.signature import Attribute
from opgen.runtime.unknown import UNKNOWN

_ABSENT, _ONE_NUMBER = -1, -2
_USUAL_DTYPES = tuple(dict.fromkeys(("float32", "int64", "int32", "bool", "float64", *BITS)))
_RANGES = INT_RANGES | {"bool": (0, 1)}
_INTEGERS, _FLOATS = ([DTYPES[name] for name in it] for it in (INT_RANGES, GROUPS["float"]))
_LOW, _HIGH = (
    Table({(code,): _RANGES.get(name, _RANGES["int64"])[side] for name, code in DTYPES.items()})
    for side in (0, 1)
)


def constant(space: Space, value: Any) -> Value:
    """A literal, a default or any other Python value as formulas have it."""
    if isinstance(value, str):
        return space.words.code(value)
    if isinstance(value, tuple | list):
        return tuple(constant(space, item) for item in value)
    if isinstance(value, runtime.Tensor):
        items = UNKNOWN if value.elements is None else constant(space, value.elements)
        dtype = DTYPES.get(value.dtype or "", UNKNOWN)
        return Tensor(value.dims, dtype, lambda machine, kind: items)
    return Float.of(value) if isinstance(value, float) else value


def concrete(value: Value, model: Model) -> Any:
    """A string stays its number."""
    value = next(it for test, it in options_of(value) if value_at(test, model))
    if type(value) is tuple:
        return tuple(concrete(item, model) for item in value)
    return float(value_at(value.exact, model)) if type(value) is Float else value_at(value, model)


class TensorArgument:
    """`numbers` is the highest rank at which a call may pass Python numbers, or None."""

    def __init__(
        self,
        space: Space,
        name: str,
        dtypes: frozenset[str],
        optional: bool,
        numbers: int | None = None,
    ) -> None:
        self.space, self.name = space, name
        self.rank = space.choice([*[_ABSENT] * optional, *range(space.bounds.rank + 1)])
        self.given = self.rank >= 0
        self.dims = tuple(space.dim() for _ in range(space.bounds.rank))
        names = dtypes.union(() if numbers is None else NUMBER_DTYPES[:3])
        self.dtype = space.choice((DTYPES[it] for it in _USUAL_DTYPES if it in names), Role.CHOICE)
        self.is_number: Formula = False
        if numbers is not None:
            scalar = member(self.dtype, [DTYPES[it] for it in NUMBER_DTYPES[:3]])
            self.is_number = space.flag() & terms.equal(self.rank, 0) & scalar
        ranks = range(len(self.dims) + 1)
        shape = merged([(terms.equal(self.rank, rank), self.dims[:rank]) for rank in ranks])
        self.value = Tensor(shape, self.dtype, self._elements, self.is_number)
        # The variables of each element, once a formula has read any.
        self.items: list[tuple[Formula, Formula]] = []

    def _elements(self, m: Machine, kind: str) -> Value:
        if not self.items:
            self.items = [self._new_item() for _ in range(self.space.bounds.length)]
        most = len(self.items)
        limit = f"`{self.name}` has at most {most} elements where they are read"

        def first(count: int) -> Value:
            return tuple(self._item(m, kind, *item) for item in self.items[:count])

        def listed() -> Value:
            return m.each(lambda count: m.count(count, first, limit), prod(m, self.value.shape))

        if kind != "number":
            return listed()
        is_real = member(self.dtype, [*_INTEGERS, *_FLOATS, DTYPES["bool"]])
        return m.branch(is_real, listed, partial(m.beyond, f"`{self.name}` holds real numbers"))

    def _new_item(self) -> tuple[Formula, Formula]:
        low, high = _LOW(self.dtype), _HIGH(self.dtype)
        whole = self.space.integer(terms.bounds(low)[0], terms.bounds(high)[1])
        self.space.constraints[whole] = (whole >= low) & (whole <= high)
        return whole, self.space.real()

    def _item(self, m: Machine, kind: str, whole: Formula, real: Formula) -> Value:
        is_float = m.context(member(self.dtype, _FLOATS))
        if kind == "float":
            return Float(ite(self.is_number & not_(is_float), atoms.rounded(whole), real))
        if kind != "number":
            return whole if kind == "int" else whole > 0
        tests = is_float, member(self.dtype, _INTEGERS), member(self.dtype, [DTYPES["bool"]])
        options = zip(map(m.context, tests), (Float(real), whole, whole > 0), strict=True)
        return merged([option for option in options if option[0] is not False])

    def argument(self, model: Model) -> Any:
        if (rank := value_at(self.rank, model)) < 0:
            return None
        dims = tuple(value_at(dim, model) for dim in self.dims[:rank])
        dtype = self.space.words.word(value_at(self.dtype, model))
        is_number, count = value_at(self.is_number, model), math.prod(dims)
        value: Any = [1] * count if is_number else None
        if self.items and count <= len(self.items):
            value = [value_at(item["float" in dtype], model) for item in self.items[:count]]
            value = [float(it) if "float" in dtype else it for it in value]
        return (Number if is_number else runtime.Tensor)(dims, dtype, value)


class ListArgument:
    def __init__(
        self, space: Space, name: str, dtypes: frozenset[str], optional: bool, has_gaps: bool
    ) -> None:
        self.count = space.choice([*[_ABSENT] * optional, *range(max(space.bounds.rank, 2) + 1)])
        self.given = self.count >= 0
        self.items = [TensorArgument(space, name, dtypes, has_gaps) for _ in range(self.count.high)]
        row = tuple(
            merged([(x.given, x.value), (not_(x.given), GAP)]) if has_gaps else x.value
            for x in self.items
        )
        sizes = range(len(row) + 1)
        self.value = merged([(terms.equal(self.count, size), row[:size]) for size in sizes])
        self.has_gap = terms.any_of(
            (self.count > at) & not_(x.given) for at, x in enumerate(self.items)
        )

    def argument(self, model: Model) -> Any:
        count = value_at(self.count, model)
        return None if count < 0 else [x.argument(model) for x in self.items[:count]]


class AttributeArgument:
    """`declared` is the attribute in each signature, or None where that has none."""

    def __init__(self, space: Space, declared: Sequence[Attribute | None], numbers: bool) -> None:
        own = [attr for attr in declared if attr]
        first = own[0]
        self.space, self.kind = (
            space,
            "int" if len({it.kind for it in own} & {"int"}) else first.kind,
        )
        self.kind = "str" if self.kind == "layout" else self.kind
        self.default = first.default
        is_plain = type(first.default) in (type(None), bool, int, str) or (
            isinstance(first.default, float) and math.isfinite(first.default)
        )
        # To leave it out is then the same as to pass its default.
        is_always_given = is_plain and all(
            it and not it.optional and repr(it.default) == repr(first.default) for it in declared
        )
        self.omits_default = is_always_given
        self.choices: list[Any] | None = None
        if all(attr.choices for attr in own):
            self.choices = [choice for attr in own for choice in attr.choices or ()]
            if any(attr.codes != first.codes for attr in own):
                self.choices += [code for attr in own for code in (attr.codes or {}).values()]
        if first.is_list:
            sizes = [*[_ABSENT] * (not is_always_given), *range(space.bounds.length + 1)]
            sizes += [_ONE_NUMBER] * (numbers and any(attr.spreads for attr in own))
            size = space.choice(sizes)
            row = tuple(self._scalar(self.kind[:-1], first.repeated) for _ in range(size.high))
            self.given = not_(terms.equal(size, _ABSENT))
            self.value = merged(
                [
                    (terms.equal(size, n), row[:n] if n >= 0 else row[0])
                    for n in sizes
                    if n != _ABSENT
                ]
            )
        elif self.kind == "tensor":
            self.tensor = TensorArgument(space, first.name, frozenset(BITS), not is_always_given)
            self.given, self.value = self.tensor.given, self.tensor.value
        else:
            self.given = is_always_given or space.flag()
            self.value = self._scalar(self.kind, first.default if is_plain else None)

    def _scalar(self, kind: str, default: Any) -> Value:
        space, best = self.space, [] if default is None else [default]
        if kind == "bool":
            return terms.equal(space.choice([*map(int, best), 0, 1], Role.CHOICE), 1)
        if kind == "dtype":
            return space.choice(map(space.words.code, [*best, *_USUAL_DTYPES]), Role.CHOICE)
        if kind == "number":
            kinds = space.choice(
                (1, 2, 0) if isinstance(default, float) else (2, 1, 0), Role.CHOICE
            )
            options = (self._scalar(it, None if it == "bool" else default) for it in _NUMBER_KINDS)
            return merged([(terms.equal(kinds, at), it) for at, it in enumerate(options)])
        if self.choices and kind == "float":
            listed = [*best, *self.choices]
            index = space.choice(range(len(listed)), Role.CHOICE)
            return merged([(terms.equal(index, i), Float.of(it)) for i, it in enumerate(listed)])
        if self.choices:
            codes = map(space.words.code if kind == "str" else int, [*best, *self.choices])
            return space.choice(codes, Role.CHOICE)
        if kind == "float":
            return Float(space.real(*best))
        if kind == "str":
            return space.integer(0, LAST_WORD, space.words.code(default) if best else LAST_WORD)
        return space.integer(INT64_MIN, INT64_MAX, int(default) if best else 1)

    def read(self, m: Machine, attr: Attribute) -> Value:
        """The value that a rule sees where the attribute is given, after the checks of its type."""

        def item(value: Value) -> Value:
            if attr.kind == "bool" and self.kind == "int":
                m.refuse(not_(member(value, (0, 1))), f"`{attr.name}` is a truth value")
                return terms.equal(value, 1)
            if attr.kind == "int" and terms.is_truth(value):
                return ite(value, 1, 0)
            for word, code in (attr.codes or {}).items():
                if code in (self.choices or ()):
                    is_code = terms.equal(value, self.space.words.code(code))
                    value = ite(is_code, self.space.words.code(word), value)
            if attr.choices and attr.kind != "bool":
                own = [constant(self.space, choice) for choice in attr.choices]
                if type(value) is Float:
                    listed = terms.any_of(terms.equal(value.exact, as_float(it)) for it in own)
                else:
                    listed = member(value, own)
                m.refuse(not_(listed), f"`{attr.name}` is one of its choices")
            return value

        def whole(value: Value) -> Value:
            if type(value) is tuple:
                return tuple(map(item, value))
            m.refuse(attr.is_list and not attr.spreads, f"`{attr.name}` is a list")
            return item(value)

        is_checked = attr.choices or attr.spreads or attr.is_list or attr.kind != self.kind
        return m.each(whole, self.value) if is_checked else self.value

    def as_tensor(self) -> Tensor:
        """For a rule that takes these integers as an input."""
        row = merged([(t, it if type(it) is tuple else (it,)) for t, it in options_of(self.value)])
        sizes = [(t, (len(it),) if type(it) is tuple else ()) for t, it in options_of(self.value)]
        return Tensor(merged(sizes), DTYPES["int64"], lambda machine, kind: row)

    def argument(self, model: Model) -> Any:
        if not value_at(self.given, model):
            return None
        if self.kind == "tensor":
            return self.tensor.argument(model)
        value = concrete(self.value, model)
        if self.kind in ("str", "dtype"):
            return self.space.words.word(value)
        return tuple(map(self.space.words.word, value)) if self.kind == "strs" else value


_NUMBER_KINDS = ("bool", "float", "int")
