"""One op, as far as callers need it: the signature and the generated functions of each version."""

from __future__ import annotations

import functools
import zlib
from collections.abc import Callable
from importlib.util import MAGIC_NUMBER
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from opgen.catalog.cache import cached
from opgen.fingerprint import digest
from opgen.naming import function_name

if TYPE_CHECKING:
    from opgen.ir.rule import Op
    from opgen.runtime.signature import Signature

_Value = TypeVar("_Value")


class Version(NamedTuple):
    signature: Signature
    infer: Any
    export: Any


class Definition:
    """`key` gives what changes with all that `compile` reads. An op without one is not kept."""

    def __init__(
        self,
        namespace: str,
        name: str,
        path: str,
        key: Callable[[], str] | None,
        compile: Callable[[], Op],
    ) -> None:
        self.namespace, self.name, self.path = namespace, name, path
        self.full_name = f"{namespace}.{name}"
        self._key, self._compile = key, compile

    @classmethod
    def of(cls, op: Op) -> Definition:
        return cls(op.namespace, str(op.name), op.path, None, functools.partial(itself, op))

    def __getstate__(self) -> dict[str, Any]:
        # Code cannot be pickled, and all that is left out is made again on first use.
        return {name: value for name, value in vars(self).items() if not hasattr(Definition, name)}

    @functools.cached_property
    def op(self) -> Op:
        """The compiled rules. Unlike `versions`, this always needs the compiler."""
        return self._compile()

    @functools.cached_property
    def _generated(self) -> tuple[CodeType, CodeType, list[int]]:
        if not self._key:
            return self._compiled(self._sources())
        # Under another Python than the one that built the wheel, the sources are still of use.
        key = digest(self._key(), self.name)
        return cached(digest(key, MAGIC_NUMBER), lambda: self._compiled(cached(key, self._sources)))

    @functools.cached_property
    def module(self) -> dict[str, Any]:
        """The names that the op's generated Python defines."""
        private, public, _ = self._generated
        names: dict[str, Any] = {"__name__": f"opinfer.{self.full_name}"}
        exec(private, names)
        exec(public, names := dict(names))
        return names

    @functools.cached_property
    def versions(self) -> tuple[Version, ...]:
        """Oldest first."""
        versions, opsets = [], self._generated[2]
        for since in opsets:
            suffix = None if since == opsets[-1] else since
            infer = self.module[function_name("infer", self.name, suffix)]
            export = self.module.get(function_name("export", self.name, suffix))
            versions.append(Version(infer.signature, infer, export))
        return tuple(versions)

    def at(self, opset: int | None) -> Version | None:
        """The version that holds at an opset, by default the newest; None before the first."""
        held = (v for v in reversed(self.versions) if opset is None or v.signature.since <= opset)
        return next(held, None)

    def _sources(self) -> tuple[bytes, list[int]]:
        from opgen.targets.python.op_modules import module_sources

        text = "\0".join(module_sources(self.op, in_package=False))
        return zlib.compress(text.encode()), [rule.since for rule in self.op.rules]

    def _compiled(self, sources: tuple[bytes, list[int]]) -> tuple[CodeType, CodeType, list[int]]:
        private, public = (
            compile(source, f"<{self.full_name}>", "exec", dont_inherit=True)
            for source in zlib.decompress(sources[0]).split(b"\0")
        )
        return private, public, sources[1]


def itself(value: _Value) -> _Value:
    """In a `partial`, a `lambda: value` that can be pickled."""
    return value
