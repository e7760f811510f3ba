"""Matches the arguments and results of a registered torch op with those of a rule."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

import torch

from ..rule import Rule
from .dtypes import DTYPES, code_of

if TYPE_CHECKING:
    from opgen.runtime.signature import Output


def find_op(name: Any) -> Any:
    """The overload for `mylib::op`, `aten::add.Tensor`, an op of `torch.ops` or a `custom_op`."""
    if isinstance(name, str):
        try:
            name = functools.reduce(getattr, name.replace("::", ".").split("."), torch.ops)
        except (AttributeError, RuntimeError):
            raise ValueError(f"torch has no op {name}; define it first") from None
    if isinstance(name, torch._ops.OpOverloadPacket):
        if "default" not in name.overloads():
            raise ValueError(f"name one of the overloads of {name}: {', '.join(name.overloads())}")
        name = name.default
    found = getattr(name, "_opoverload", name)
    if not isinstance(found, torch._ops.OpOverload):
        raise TypeError(f"expected a torch op or a name such as 'mylib::op', not {name!r}")
    return found


def type_of(argument: Any) -> str:
    """Such as `List[int]`, without any `Optional`."""
    text = str(argument.real_type).replace("SymInt", "int")
    return text[len("Optional[") : -1] if text.startswith("Optional[") else text


class Binding:
    """Arguments go by name. An input that the op names otherwise goes by its place."""

    def __init__(self, target: Any, rule: Rule) -> None:
        self.op, self.rule = find_op(target), rule
        self.arguments = {a.name: a for a in self.op._schema.arguments}
        # The op's name for each of the spec's.
        self.names = self._matched()
        # The output that each result is.
        self.outputs = self._returned()

    def misfit(self, why: str) -> ValueError:
        return ValueError(f"{self.op._schema} does not fit {self.rule.name}: {why}")

    def _matched(self) -> dict[str, str]:
        signature, names = self.rule.signature, {}
        for it in signature.parameters:
            if found := {it.name, it.keyword} & self.arguments.keys() - {"opset"}:
                names[it.name] = min(found)
        spare = {name: type_of(a) for name, a in self.arguments.items()}
        spare = {name: type_ for name, type_ in spare.items() if name not in names.values()}
        for x in sorted(signature.inputs, key=lambda x: signature.order.index(x.name)):
            tensors = (name for name, type_ in spare.items() if "Tensor" in type_)
            if x.name not in names and (name := next(tensors, None)):
                names[x.name] = name
                del spare[name]
            if x.name not in names and not x.optional:
                raise self.misfit(f"it has no argument {x.name}")
            type_ = type_of(self.arguments[names[x.name]]) if x.name in names else ""
            if "Tensor" in type_ and type_.startswith("List") != (x.is_list or x.variadic):
                raise self.misfit(f"only one of them takes a list of tensors as {x.name}")
        for attr in signature.attrs:
            if attr.name in names:
                continue
            if attr.required:
                raise self.misfit(f"it has no argument {attr.name}")
            # To apply the default here could give a wrong shape without a word.
            item = "int" if attr.codes else attr.kind.replace("layout", "str").removesuffix("s")
            item = item.replace("dtype", "ScalarType")
            for name, type_ in spare.items():
                if type_ == (f"List[{item}]" if attr.is_list else item):
                    raise self.misfit(f"the spec has {attr.name} where the op has {name}")
        return names

    def _returned(self) -> list[Output]:
        outputs, returns = list(self.rule.signature.outputs), self.op._schema.returns
        if len(returns) < len(outputs) and not any(it.alias_info for it in returns):
            # `torch.compile` wants an op that writes in place not to return what it wrote to.
            outputs = [y for y in outputs if not y.alias]
        if len(returns) > len(outputs) or not all(y.optional for y in outputs[len(returns) :]):
            count = len(self.rule.signature.outputs)
            raise self.misfit(f"it has {len(returns)} results, and the spec has {count} outputs")
        for y, result in zip(outputs, returns, strict=False):
            several = y.is_list or y.variadic or y.kind.endswith("s")
            type_ = type_of(result)
            if ("Tensor" in type_, type_.startswith("List")) != (y.kind == "tensor", several):
                raise self.misfit(f"it gives {type_} for the output {y.name}")
        return outputs[: len(returns)]

    def read(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        """A call's arguments by the op's names. Torch leaves out those that equal a default."""
        given = dict(zip(self.arguments, args, strict=False)) | kwargs
        return {
            name: given[name] if name in given else self.default(name) for name in self.arguments
        }

    def default(self, name: str) -> Any:
        argument = self.arguments[name]
        value = argument.default_value
        if type_of(argument) == "ScalarType" and value is not None:
            return _dtypes_by_code()[value]
        return value

    def for_rule(self, given: dict[str, Any]) -> dict[str, Any]:
        """What `read` gave, by the spec's names."""
        arguments = {name: given[theirs] for name, theirs in self.names.items()}
        signature = self.rule.signature
        if "output_count" not in arguments and any(y.optional for y in signature.outputs):
            last = signature.outputs.index(self.outputs[-1]) + 1 if self.outputs else 0
            arguments["output_count"] = max(last, signature.least_outputs)
        return arguments


@functools.cache
def _dtypes_by_code() -> dict[int | None, Any]:
    return {code_of(name): dtype for name, dtype in DTYPES.items()}
