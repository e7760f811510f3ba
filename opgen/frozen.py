"""Frozen dataclasses that are quick to make and to copy, as a build does so millions of times.

Only the type checker keeps their fields from being assigned: Python's own guard makes each field
cost several times as much to set.
"""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

_Record = TypeVar("_Record")


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def frozen(cls: type[_Record]) -> type[_Record]:
    """`dataclass(frozen=True, slots=True)`, for fields without a `default_factory`."""
    made: Any = dataclasses.dataclass(frozen=True, slots=True, init=False)(cls)
    del made.__setattr__, made.__delattr__
    fields = sorted(dataclasses.fields(made), key=lambda field: bool(field.kw_only))
    defaults = {f"_{f.name}": f.default for f in fields if f.default is not dataclasses.MISSING}
    parameters = [f"{f.name}=_{f.name}" if f"_{f.name}" in defaults else f.name for f in fields]
    if keywords := sum(bool(field.kw_only) for field in fields):
        parameters.insert(-keywords, "*")
    body = "; ".join(f"self.{field.name} = {field.name}" for field in fields)
    made.__init__ = _function(f"def made(self, {', '.join(parameters)}): {body}", defaults)
    return made  # type: ignore[no-any-return]


if TYPE_CHECKING:
    # The type checker knows which keywords this one takes.
    from dataclasses import replace as replace
else:

    def replace(record, /, **changes):
        """`dataclasses.replace`, for a class whose fields are all set by `__init__`."""
        return _copier(type(record))(record, **changes)


@functools.cache
def _copier(cls: type) -> Callable[..., Any]:
    names = [field.name for field in dataclasses.fields(cls)]
    parameters = ", ".join(f"{name}=_kept" for name in names)
    arguments = ", ".join(f"{name}=_old.{name} if {name} is _kept else {name}" for name in names)
    source = f"def made(_old, {parameters}): return _cls({arguments})"
    return _function(source, {"_cls": cls, "_kept": object()})


def _function(source: str, names: dict[str, Any]) -> Callable[..., Any]:
    """The source holds only the names of a class's fields, as what dataclasses writes does."""
    exec(source, names)
    return names["made"]  # type: ignore[no-any-return]
