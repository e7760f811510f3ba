# Copied here by opgen, as support for the generated tests. Do not edit.
"""An op of `torch.ops`, such as `aten.mul.Tensor`, on the CPU."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

import torch

from . import Data, FrameworkOp, Misfit, as_code, each, is_numpys

if TYPE_CHECKING:
    from ..runtime import Signature


class Op(FrameworkOp):
    def __init__(self, name: str, signature: Signature) -> None:
        super().__init__(name, signature)
        try:
            found: Any = functools.reduce(getattr, name.split("."), torch.ops)
        except AttributeError:
            raise Misfit(
                "torch.ops has no such op; if a module registers it, name that under `setup`"
            ) from None
        self.op = self._overload(found) if name.count(".") == 1 else found
        self.parameters = {each.name: each for each in self.op._schema.arguments}

    def _overload(self, packet: Any) -> Any:
        """The one whose arguments have the spec's names and kinds, or else the default one."""
        overloads = {name: getattr(packet, name) for name in packet.overloads()}
        tensors = {x.name for x in self.signature.inputs if x.kind == "tensor"}
        stated = {name: name in tensors for name in self.signature.order}
        for op in overloads.values():
            if {a.name: "Tensor" in str(a.type) for a in op._schema.arguments} == stated:
                return op
        if "default" not in overloads:
            raise Misfit(f"name one of its overloads: {', '.join(overloads)}")
        return overloads["default"]

    def run(self, arguments: dict[str, Any]) -> Any:
        passed = {}
        for name, theirs in self.matched(list(self.parameters), arguments).items():
            value, parameter = arguments.get(name), self.parameters[theirs]
            if value is None and parameter.has_default_value():
                continue
            value = self.default_of(name) if value is None else value
            if attr := self.attrs.get(name):
                value = _attribute(attr.kind, str(parameter.real_type), as_code(attr, value))
            passed[theirs] = each(_tensor, Data, value)
        for name, parameter in self.parameters.items():
            if name not in passed and not parameter.has_default_value():
                if not isinstance(parameter.type, torch.OptionalType):
                    raise Misfit(f"it needs the argument {name}, which the spec lacks")
                passed[name] = None
        # Kernels that are written in Python take these only by position.
        leading = []
        for name, parameter in self.parameters.items():
            if parameter.kwarg_only or name not in passed:
                break
            leading.append(passed.pop(name))
        try:
            return each(_data, torch.Tensor, self.op(*leading, **passed))
        except RuntimeError as error:
            if "value of type" in str(error) and self.has_numbers_for_tensors(arguments):
                raise NotImplementedError("it takes no number for a tensor") from None
            raise


def _attribute(kind: str, their_type: str, value: Any) -> Any:
    if value is not None and kind == "dtype":
        return _dtype(value)
    if isinstance(value, str) and ("Layout" in their_type or "MemoryFormat" in their_type):
        return getattr(torch, value)
    return each(bool, int, value) if "bool" in their_type else value


def _dtype(name: str) -> Any:
    # Its integers of fewer than 8 bits are placeholders, which no kernel takes.
    if not hasattr(torch, name) or name.endswith(("int2", "int4")):
        raise NotImplementedError(f"torch has no {name}")
    return getattr(torch, name)


def _tensor(data: Data) -> Any:
    dtype = _dtype(data.dtype)
    return torch.from_numpy(data.array.copy()).to(dtype)


def _data(tensor: Any) -> Data:
    name = str(tensor.dtype).removeprefix("torch.")
    if not is_numpys(name):
        return Data(tensor.to_dense().float().numpy(force=True), name)
    return Data(tensor.to_dense().numpy(force=True), name)
