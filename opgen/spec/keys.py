"""What the models expect at a path of keys, such as `inputs`, `x`, `dtype`."""

from __future__ import annotations

from collections.abc import Sequence
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from opgen.spec.validation import Model, Written

# The step of a path into a list.
ITEM = "-"


class Slot(NamedTuple):
    # The innermost key that the language fixes, and the model that has it.
    owner: type[Model] | None
    key: str
    type: Any
    annotations: tuple[Any, ...] = ()
    # The steps below that key: names that the spec chooses, and items.
    below: tuple[str, ...] = ()

    @property
    def model(self) -> type[Model] | None:
        """The model whose keys may stand here."""
        return self.type if isinstance(self.type, type) and issubclass(self.type, Model) else None

    @property
    def is_mapping(self) -> bool:
        return get_origin(self.type) is dict

    @property
    def help(self) -> str:
        return (self.owner and self.owner.key_fields()[self.key].description) or ""

    @property
    def choices(self) -> list[str]:
        """The only words that may stand here, if there are few."""
        if self.type is bool:
            return ["true", "false"]
        if get_origin(self.type) is Literal:
            return list(get_args(self.type))
        schemas = (it.schema or {} for it in self.annotations if isinstance(it, Written))
        return [word for schema in schemas for word in schema.get("enum", ())]

    def holds(self, alias: Any) -> bool:
        """Whether its type is one of `opgen.spec.words`, such as `Formula`."""
        return get_args(alias)[-1] in self.annotations

    def single(self) -> Slot:
        """What stands here in place of a list, which may be written as its only item."""
        return self.step(ITEM) if get_origin(self.type) is tuple else self

    def scalar(self) -> Slot:
        """What a bare word or formula here stands for."""
        slot = self.single()
        return slot.step(slot.model.bare) if slot.model and slot.model.bare else slot

    def step(self, key: str) -> Slot:
        below, arguments = (*self.below, key), get_args(self.type)
        if get_origin(self.type) is tuple:
            item = _slot(self.owner, self.key, arguments[0])._replace(below=(*self.below, ITEM))
            return item if key == ITEM else item.step(key)
        if key == ITEM:  # a formula may be written as a list
            return self.scalar()._replace(below=below)
        if self.is_mapping:
            return _slot(self.owner, self.key, arguments[1])._replace(below=below)
        if self.model and (field := self.model.key_fields().get(key)):
            return _slot(self.model, key, field.annotation, *field.metadata)
        return Slot(None, "", None) if self.model else Slot(self.owner, self.key, None, (), below)


def _slot(owner: type[Model] | None, key: str, kind: Any, *annotations: Any) -> Slot:
    while (origin := get_origin(kind)) in (Annotated, Union, UnionType):
        kind, *rest = get_args(kind)
        annotations += tuple(rest) if origin is Annotated else ()
    return Slot(owner, key, kind, annotations)


def slot_at(root: type[Model], path: Sequence[str] = ()) -> Slot:
    slot = Slot(None, "", root)
    for key in path:
        slot = slot.step(key)
    return slot
