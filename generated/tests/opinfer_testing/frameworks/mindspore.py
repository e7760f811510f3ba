# Copied here by opgen, as support for the generated tests. Do not edit.
"""A MindSpore primitive, such as `Conv2D`, in eager mode on the CPU."""

from __future__ import annotations

import contextlib
import functools
import inspect
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import mindspore
import numpy as np
from mindspore import ops
from mindspore.ops.auto_generate import gen_ops_prim

from . import Data, FrameworkOp, Misfit, as_code, as_word, each, is_numpys

if TYPE_CHECKING:
    from ..runtime import Signature

_NO_KERNEL = re.compile(
    r"Unsupported data type|does not support this kernel data type|Unsupported op \["
    r"|The kernel \S+ unregistered|Select CPU operator"
)


def primitive_class(name: str) -> Any:
    """None if there is none. Many are not exported, and some come from the user's own module."""
    exported = (getattr(module, name, None) for module in (gen_ops_prim, ops))
    others = (cls for cls in _subclasses(ops.Primitive) if cls.__name__ == name)
    return next(filter(inspect.isclass, exported), None) or next(others, None)


def _subclasses(cls: Any) -> Iterator[Any]:
    for subclass in cls.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)


def named_parameters(method: Any) -> dict[str, inspect.Parameter]:
    found = list(inspect.signature(method).parameters.values())[1:]
    return {p.name: p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}


@functools.cache
def _start() -> None:
    mindspore.set_device("CPU")
    # Otherwise the error of one call can come out of the next.
    mindspore.runtime.launch_blocking()
    # Under NumPy 2 the first call that takes a Python number fails, and only the first.
    with contextlib.suppress(SystemError):
        mindspore.Tensor(np.zeros(1)) + 1


class Op(FrameworkOp):
    def __init__(self, name: str, signature: Signature) -> None:
        super().__init__(name, signature)
        self.primitive = primitive_class(name)
        if self.primitive is None:
            raise Misfit(
                "MindSpore has no such primitive; if a module defines it, name that under `setup`"
            )
        self.at_init = named_parameters(self.primitive.__init__)
        self.at_call = named_parameters(self.primitive.__call__)

    def run(self, arguments: dict[str, Any]) -> Any:
        _start()
        at_init: dict[str, Any] = {}
        at_call: dict[str, Any] = {}
        unnamed = []
        # A classic primitive does not name the inputs that it takes at the call.
        places = [] if self.at_call else [x.name for x in self.signature.inputs]
        parameters = [*places, *self.at_call, *self.at_init]
        for name, theirs in self.matched(parameters, arguments).items():
            value = arguments.get(name)
            parameter = self.at_init.get(theirs) or self.at_call.get(theirs)
            default = parameter.default if parameter else inspect.Parameter.empty
            if value is None and default is not inspect.Parameter.empty:
                continue
            value = self._convert(name, self.default_of(name) if value is None else value, default)
            if parameter is None:
                unnamed.append(value)
            else:
                (at_init if theirs in self.at_init else at_call)[theirs] = value
        while unnamed and unnamed[-1] is None:
            unnamed.pop()
        try:
            result = self.primitive(**at_init)(*unnamed, **at_call)
            return each(_data, mindspore.Tensor, result)
        except (RuntimeError, TypeError) as error:
            if _NO_KERNEL.search(str(error)):
                raise NotImplementedError(f"the CPU has no kernel for it: {error}") from None
            if isinstance(error, TypeError) and self.has_numbers_for_tensors(arguments):
                raise NotImplementedError(f"it takes no such number: {error}") from None
            raise

    def _convert(self, name: str, value: Any, their_default: Any) -> Any:
        if value is None:
            return None
        if attr := self.attrs.get(name):
            if attr.kind in ("dtype", "bool"):
                return _dtype(value) if attr.kind == "dtype" else bool(value)
            value = (as_code if type(their_default) is int else as_word)(attr, value)
        is_written = any(x.name == name and x.written for x in self.signature.inputs)
        value = each(_parameter if is_written else _tensor, Data, value)
        return tuple(value) if isinstance(value, list) else value


def _dtype(name: str) -> Any:
    found = getattr(mindspore.dtype, "bool_" if name == "bool" else name, None)
    if found is None:
        raise NotImplementedError(f"MindSpore has no {name}")
    return found


def _tensor(data: Data) -> Any:
    if data.dtype == "bfloat16":
        return mindspore.Tensor(data.array.copy(), mindspore.bfloat16)
    if not is_numpys(data.dtype):
        raise NotImplementedError(f"MindSpore reads no {data.dtype} from NumPy")
    return mindspore.Tensor(data.array.copy())


def _parameter(data: Data) -> Any:
    if not is_numpys(data.dtype):
        raise NotImplementedError(f"MindSpore makes no parameter of {data.dtype} from NumPy")
    return mindspore.Parameter(_tensor(data), requires_grad=False)


def _data(tensor: Any) -> Data:
    name = str(tensor.dtype).lower()
    return Data((tensor if is_numpys(name) else tensor.float()).asnumpy(), name)
