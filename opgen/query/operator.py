"""An op that can be called on shapes, and that explains itself to `help()` and to notebooks."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar
from weakref import WeakSet

from opgen.catalog.definition import Definition, Version
from opgen.query.hints import values_hint
from opgen.runtime.attributes import count_attr
from opgen.runtime.call import Exported
from opgen.runtime.errors import ShapeError

if TYPE_CHECKING:
    from inspect import Signature

    from opgen.ir.rule import Rule


class UnknownOp(KeyError, AttributeError):
    """No op has this name, or none has it at this opset."""

    def __str__(self) -> str:
        return str(self.args[0])

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback through opgen's own frames.
        return [f"UnknownOp: {self}"]


class Operator:
    """`find` is asked anew, so that the op follows its catalogue when that is reloaded."""

    # Each op holds the function that a call runs, so that no method stands in between.
    __slots__ = ("__call__", "__dict__", "__weakref__")
    __call__: Callable[..., Any]
    _prepared: ClassVar[WeakSet[Operator]] = WeakSet()

    def __init__(self, name: str, find: Callable[[], Definition], opset: int | None) -> None:
        self.name = name
        self.__name__ = self.__qualname__ = name.partition(".")[2]
        self._find, self._opset = find, opset
        self.__call__ = self._prepare
        if opset is not None:
            self._version()

    @classmethod
    def forget_functions(cls) -> None:
        """After a catalogue is reloaded: each op looks up its function again."""
        while cls._prepared:
            op = cls._prepared.pop()
            op.__call__ = op._prepare

    @property
    def versions(self) -> tuple[int, ...]:
        """The first opset of each of the op's versions."""
        return tuple(version.signature.since for version in self._find().versions)

    @property
    def path(self) -> str:
        """The spec file."""
        return self._find().path

    def _prepare(self, /, *inputs: Any, **attrs: Any) -> Any:
        version = self._version()
        infer = None if version.signature.takes_opset and self._opset is not None else version.infer
        plain = frozenset(it.name for it in version.signature.attrs if it.keyword == it.name)
        is_one = version.signature.most_outputs is not None

        def run(inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
            try:
                if infer and plain.issuperset(attrs):
                    outputs = infer(*inputs, **attrs)
                else:
                    outputs = self._outputs(inputs, attrs)
            except ShapeError as error:
                again = partial(self._outputs, attrs=attrs)
                if hint := values_hint(version.signature, again, inputs):
                    raise ShapeError(f"{error}{hint}") from None
                raise
            return outputs[0] if is_one and len(outputs) == 1 else outputs

        direct = self._find().direct(version, self._opset, run)
        self.__call__ = direct or (lambda *inputs, **attrs: run(inputs, attrs))
        self._prepared.add(self)
        return self.__call__(*inputs, **attrs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Operator, (self.name, self._find, None), {"_opset": self._opset}

    def _outputs(self, inputs: Any, attrs: dict[str, Any]) -> Any:
        """All that the generated function returns."""
        version = self._version()
        return version.infer(*inputs, **self._keywords(version, attrs))

    def export(self, /, *inputs: Any, **attrs: Any) -> Exported:
        """What a back end sees of this call: its `attrs`, and the inputs to `drop`."""
        version = self._version()
        if version.export is None:
            raise ShapeError(f"{self.name}: its spec has no `export`")
        exported: Exported = version.export(*inputs, **self._keywords(version, attrs))
        return exported

    def _version(self) -> Version:
        version = self._find().at(self._opset)
        if version is None:
            first = self.versions[0]
            raise UnknownOp(f"{self.name} has a spec from opset {first} on, not at {self._opset}")
        return version

    def _rule(self) -> Rule:
        since = self._version().signature.since
        return next(rule for rule in self._find().op.rules if rule.since == since)

    def _keywords(self, version: Version, attrs: dict[str, Any]) -> dict[str, Any]:
        signature, keywords = version.signature, {}
        for name, value in attrs.items():
            keyword = signature.keywords[name].keyword if name in signature.keywords else name
            if keyword in keywords:
                raise ShapeError(f"{self.name}: the attribute {keyword} is given twice")
            keywords[keyword] = value
        if "opset" in keywords:
            call = f"get({self.name!r}, version={keywords['opset']!r})"
            raise ShapeError(f"{self.name}: has no attribute 'opset'; choose one with {call}")
        if signature.takes_opset and self._opset is not None:
            keywords["opset"] = self._opset
        if (
            not signature.counts_outputs
            and (count := keywords.pop("output_count", None)) is not None
        ):
            most = signature.most_outputs
            if count_attr(count) != most:
                raise ShapeError(f"{self.name}: output_count must be {most}, not {count}")
        return keywords

    def __repr__(self) -> str:
        return f"<op {self.name}{'' if self._opset is None else f' at opset {self._opset}'}>"

    def __get__(self, instance: object, owner: object = None) -> Operator:
        # `help()` shows a signature only for routines, and counts descriptors among them.
        return self

    @property
    def __signature__(self) -> Signature:
        from opgen.query.description import signature

        return signature(self._version())

    @property
    def __doc__(self) -> str:  # type: ignore[override]
        from opgen.query.description import docstring

        return docstring(self._rule())

    def _repr_html_(self) -> str:
        from opgen.query.description import card

        return card(self.name, self.versions, self._rule())
