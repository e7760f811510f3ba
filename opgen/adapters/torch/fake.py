"""A fake kernel that runs the rule on names, and then replays its formulas on the SymInts."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any

import torch

from ..rule import rule_of
from .binding import Binding
from .dtypes import DTYPES
from .guarding import Inference
from .replay import NeedsData
from .values import sizes_from_values

if TYPE_CHECKING:
    from opgen.runtime.signature import Output


def register_fake(target: Any, op: Any, *, lib: Any = None) -> None:
    """Makes a rule the fake kernel of a torch op, which is what `torch.compile` traces.

    Args:
        target: A name such as "mylib::patchify", an op of `torch.ops`, or a `custom_op`.
        op: A loaded op or a generated infer function.
        lib: The `torch.library.Library` whose lifetime the fake shares.

    Raises:
        ValueError: If the op's schema does not fit the spec.
    """
    binding = Binding(target, rule_of(op))
    for y, result in zip(binding.outputs, binding.op._schema.returns, strict=True):
        if result.alias_info and not y.alias:
            raise binding.misfit(f"it returns {y.name} as an alias, and the spec does not")

    def fake(*args: Any, **kwargs: Any) -> Any:
        return _Call(binding, binding.read(args, kwargs)).results()

    # A `custom_op` keeps its fake itself.
    owner = torch._library.custom_ops._maybe_get_opdef(binding.op)
    torch.library.register_fake(owner or binding.op, fake, lib=lib)


class _Call:
    def __init__(self, binding: Binding, given: dict[str, Any]) -> None:
        self._binding, self._rule, self._given = binding, binding.rule, given
        self._arguments = binding.for_rule(given)
        with self._rule.symbolic.naming_roundings() as roundings:
            self._inference = Inference(self._rule, self._arguments, roundings)
            self._made = self._inference.guarded()
        self._replay = self._inference.replay
        self._from_values = sizes_from_values(
            self._rule, self._arguments, binding.outputs, self._made
        )
        # The unbacked size of each dim that depends on data.
        self._unbacked: dict[int, Any] = {}

    def results(self) -> Any:
        pairs = zip(self._binding.outputs, self._binding.op._schema.returns, strict=True)
        results = [self._result(y, bool(result.alias_info)) for y, result in pairs]
        return tuple(results) if len(results) > 1 else results[0] if results else None

    def _result(self, y: Output, is_alias: bool) -> Any:
        made = self._made.outputs.get(y.name)
        if made is None:
            return None
        if is_alias and y.alias:
            return self._arguments[y.alias]
        if made is ...:
            raise self._depends_on_data(f"the length of {y.name}")
        if y.kind != "tensor":
            return self._numbers(y, made)
        tensors = [self._tensor(y, at, x) for at, x in enumerate(self._made.tensors(y))]
        return tensors if isinstance(made, list) else tensors[0]

    def _depends_on_data(self, what: str) -> Exception:
        why = f"depends on data, and a fake tensor has none{self._inference.advice}"
        return self._rule.runtime.ShapeError(f"{self._rule.name}: {what} {why}")  # type: ignore[no-any-return]

    def _tensor(self, y: Output, at: int, x: Any) -> Any:
        if x.dtype is None or not isinstance(x.dims, tuple):
            raise self._depends_on_data(f"the {'rank' if x.dtype else 'dtype'} of {y.name}")
        if x.dtype not in DTYPES:
            raise self._rule.cannot_state("PyTorch", f"{y.name} would have the dtype {x.dtype}")
        found = self._from_values.get
        size = [self._size(dim, found((y.name, at, axis))) for axis, dim in enumerate(x.dims)]
        return torch.empty(size, dtype=DTYPES[x.dtype], device=self._device())

    def _device(self) -> Any:
        """As in torch's own ops, a scalar on the CPU may go with tensors on another device."""
        values = torch.utils._pytree.tree_leaves(list(self._given.values()))
        devices = [value for value in values if isinstance(value, torch.device)]
        tensors = [value for value in values if isinstance(value, torch.Tensor)]
        devices += sorted((x.device for x in tensors), key=lambda device: device.type == "cpu")
        return devices[0] if devices else None

    def _size(self, dim: Any, size: Any = None) -> Any:
        """`size` is what to give for a dim that depends on data, if not a new size."""
        if not self._rule.is_unknown(dim):
            with contextlib.suppress(NeedsData):
                return self._replay(dim)
        size = self._unbacked.get(id(dim)) if size is None else size
        size = torch.library.get_ctx().new_dynamic_size() if size is None else size
        if dim is not self._rule.runtime.UNKNOWN:
            self._unbacked[id(dim)] = size
        if self._rule.is_unknown(dim):
            with contextlib.suppress(NeedsData):
                torch._check(size >= self._replay(dim.low))
                if dim.high is not None:
                    torch._check(size <= self._replay(dim.high))
        return size

    def _numbers(self, y: Output, x: Any) -> Any:
        if not isinstance(x.dims, tuple) or not all(isinstance(dim, int) for dim in x.dims):
            raise self._depends_on_data(f"the length of {y.name}")
        elements = x.elements or (self._rule.runtime.UNKNOWN,) * (x.dims[0] if x.dims else 1)
        numbers = [self._number(y, element, x.dtype) for element in elements]
        return numbers if x.dims else numbers[0]

    def _number(self, y: Output, element: Any, dtype: str | None) -> Any:
        if self._rule.is_unknown(element) and element is not self._rule.runtime.UNKNOWN:
            return self._size(element)
        if not self._rule.is_unknown(element) and not isinstance(element, self._rule.symbolic.Real):
            with contextlib.suppress(NeedsData):
                return self._replay(element)
        if dtype != "int64" and y.kind != "number":
            # Torch passes on only integers and Scalars without knowing them.
            raise self._depends_on_data(y.name)
        return torch.empty((), dtype=DTYPES[dtype or "float64"]).item()
