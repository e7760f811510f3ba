"""One op, as far as callers need it: the signature and the generated functions of each version."""

from __future__ import annotations

import bisect
import functools
import marshal
import zlib
from collections.abc import Callable, Iterable
from importlib.util import MAGIC_NUMBER
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from opgen.catalog.cache import cached
from opgen.naming import function_name
from opgen.runtime.attributes import opset_attr
from opgen.runtime.call import Run, hand_on_to

if TYPE_CHECKING:
    from opgen.ir.rule import Op
    from opgen.runtime.signature import Signature

_Value = TypeVar("_Value")
# The first opset of each version, and modules as `marshal` holds them.
_Code = tuple[list[int], list[bytes]]


class Version(NamedTuple):
    signature: Signature
    infer: Any
    export: Any


class Body(NamedTuple):
    """A version's bare rule: it takes Tensors, and records into the ledger of its caller."""

    signature: Signature
    function: Callable[..., tuple[Any, ...]]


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
    def _modules(self) -> _Code:
        return self._code("modules", self._module_sources)

    @functools.cached_property
    def _bodies(self) -> _Code:
        return self._code("bodies", self._body_sources)

    @functools.cached_property
    def _private(self) -> dict[str, Any]:
        return self._run(self._modules[1][0], {})

    @functools.cached_property
    def module(self) -> dict[str, Any]:
        """The names that the op's generated Python defines."""
        return self._run(self._modules[1][1], self._private)

    def direct(self, version: Version, opset: int | None, otherwise: Run) -> Any:
        """A function that gives the one output of a static call, and else calls `otherwise`.

        It is None if the version has no such form.
        """
        signature = version.signature
        admitted = signature.opsets[-1] if opset is None else opset_attr(opset, signature.opsets)
        code = self._modules[1][2 + self.versions.index(version)]
        if function := self._run(code, self._private | {"opset": admitted}).get("DIRECT"):
            hand_on_to(otherwise, function, signature)
        return function

    def _run(self, code: bytes, given: dict[str, Any]) -> dict[str, Any]:
        exec(marshal.loads(code), names := given | {"__name__": f"opinfer.{self.full_name}"})
        return names

    @functools.cached_property
    def versions(self) -> tuple[Version, ...]:
        """Oldest first."""
        versions, opsets = [], self._modules[0]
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

    @property
    def opsets(self) -> list[int]:
        """The first opset of each version."""
        return self._bodies[0]

    def body_at(self, opset: int | None) -> Body | None:
        """As `at`, for a walk of a model. It loads a small part of what `at` does."""
        opsets, codes = self._bodies
        index = len(opsets) if opset is None else bisect.bisect(opsets, opset)
        if index and index not in self._loaded:
            names = self._run(codes[index - 1], {})
            self._loaded[index] = Body(names["SIGNATURE"], names["body"])
        return self._loaded.get(index)

    @functools.cached_property
    def _loaded(self) -> dict[int, Body]:
        return {}

    def _module_sources(self) -> Iterable[str]:
        from opgen.targets.python.op_modules import module_sources

        return module_sources(self.op, in_package=False)

    def _body_sources(self) -> Iterable[str]:
        from opgen.targets.python.op_modules import body_source

        return (body_source(self.op, rule) for rule in self.op.rules)

    def _code(self, kind: str, write: Callable[[], Iterable[str]]) -> _Code:
        def sources() -> tuple[list[int], bytes]:
            text = "\0".join(write())
            return [rule.since for rule in self.op.rules], zlib.compress(text.encode())

        def compiled(opsets: list[int], packed: bytes) -> _Code:
            texts, shown = zlib.decompress(packed).split(b"\0"), f"<{self.full_name}>"
            codes = (compile(text, shown, "exec", dont_inherit=True) for text in texts)
            return opsets, list(map(marshal.dumps, codes))

        if not self._key:
            return compiled(*sources())
        # Under another Python than the one that built the wheel, the sources are still of use.
        key = f"{kind} of {self.name} in {self._key()}"
        return cached(f"{key} for {MAGIC_NUMBER!r}", lambda: compiled(*cached(key, sources)))


def itself(value: _Value) -> _Value:
    """In a `partial`, a `lambda: value` that can be pickled."""
    return value
