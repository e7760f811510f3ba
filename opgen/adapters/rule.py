"""An op as the adapters call it, whether it was loaded by opgen or is a generated function."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from opgen.runtime.signature import Output, Signature

# A number in place of a tensor has a dtype that tells only its kind.
_NUMBER_DTYPES = {bool: "bool", int: "int64", float: "float64"}


class Made(NamedTuple):
    """The result of a call."""

    # Each output that was made: a tensor, a list of them, or `...` for one of unknown length.
    outputs: dict[str, Any]
    # The conditions on the names, or None if there are no names.
    ledger_state: Any

    def tensors(self, output: Output) -> list[Any]:
        made = self.outputs.get(output.name, ...)
        return made if isinstance(made, list) else [] if made is ... else [made]


class Rule:
    """One version of an op. Each generated package has its own runtime, which `runtime` is."""

    def __init__(self, infer: Any, opset: int | None = None) -> None:
        self.infer = infer
        self.signature: Signature = infer.signature
        self.name: str = infer.op_name
        self.namespace, _, self.short_name = self.name.partition(".")
        self.opset = opset or self.signature.opsets[-1]
        home = type(self.signature).__module__.rpartition(".")[0]
        self.runtime: Any = import_module(home)
        self.symbolic: Any = import_module(f"{home}.symbolic")
        self.deciding: Any = import_module(f"{home}.deciding").deciding
        self._inputs, self._results = (import_module(f"{home}.{m}") for m in ("inputs", "results"))

    def __call__(self, arguments: Mapping[str, Any]) -> Made:
        """The arguments go by the spec's names, and None leaves one out."""
        signature, inputs = self.signature, list[Any]()
        for x in signature.inputs:
            given = arguments.get(x.name)
            inputs += (given or []) if x.variadic else [given]
        attrs = {
            attr.keyword: arguments[name]
            for name, attr in signature.keywords.items()
            if arguments.get(name) is not None
        }
        if signature.takes_opset:
            attrs["opset"] = self.opset
        result = self.infer(*inputs, **attrs)
        holder = result if not signature.gives_tensors else result[0] if result else None
        named = self._results.named_outputs(signature, result)
        return Made(named, holder.ledger_state if holder is not None else None)

    def numbers(self, shape: tuple[int, ...], values: list[Any]) -> Any:
        """Plain numbers in place of a tensor. A formula is an integer."""
        dtype = _NUMBER_DTYPES.get(type(values[0]), "int64") if values else "int64"
        if any(isinstance(value, complex) for value in values):
            dtype = "complex128"
        return self._inputs.Number(shape, dtype, values)

    def is_unknown(self, value: Any) -> bool:
        return isinstance(value, type(self.runtime.UNKNOWN))

    def cannot_state(self, framework: str, why: str) -> ValueError:
        return ValueError(f"{framework} cannot state {self.name}: {why}")

    def check_is_pure(self, framework: str) -> None:
        """A node of a graph acts through its outputs alone."""
        if not self.signature.outputs:
            raise self.cannot_state(framework, "it has no outputs")
        aliased = {y.alias for y in self.signature.outputs}
        for x in self.signature.inputs:
            if x.written and x.name not in aliased:
                why = f"it writes to {x.name} in place; give it an output with `alias: {x.name}`"
                raise self.cannot_state(framework, why)


def is_loaded(op: Any) -> bool:
    return hasattr(op, "_find")


def rules_of(op: Any) -> list[Rule]:
    """A rule for each opset at which the op changes, oldest first, up to the one it was got at."""
    if is_loaded(op):
        functions, last = [version.infer for version in op._find().versions], op._opset
    elif hasattr(op, "op_name"):
        functions, last = [op], None
    elif hasattr(op, "signature") and hasattr(op, "__wrapped__"):
        raise TypeError(f"an older opgen generated {op.__name__}; build it again")
    else:
        raise TypeError(f"expected an op of opgen.load or a generated infer function, not {op!r}")
    at = {opset: infer for infer in functions for opset in infer.signature.opsets}
    return [Rule(at[opset], opset) for opset in sorted(at) if last is None or opset <= last]


def rule_of(op: Any) -> Rule:
    return rules_of(op)[-1]
