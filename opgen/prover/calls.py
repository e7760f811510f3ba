"""All calls of one rule, or the calls that two rules are both asked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from opgen import runtime
from opgen.prover import terms
from opgen.prover.arguments import AttributeArgument, ListArgument, TensorArgument, constant
from opgen.prover.bounds import Bounds
from opgen.prover.machine import Machine
from opgen.prover.rewriting import Model
from opgen.prover.space import Role, Space, value_at
from opgen.prover.terms import Formula, not_
from opgen.prover.values import Value, merged
from opgen.runtime.dtypes import BITS
from opgen.runtime.signature import OUTPUT_COUNT, Attribute, Input, Signature
from opgen.runtime.unknown import UNKNOWN

Parameter = Input | Attribute
# What one argument is in each signature; None where that has no such parameter.
Row = tuple[Parameter | None, ...]
Argument = TensorArgument | ListArgument | AttributeArgument


class Call(NamedTuple):
    """As a generated function takes it."""

    inputs: list[Any]
    attrs: dict[str, Any]


class Passed(NamedTuple):
    values: dict[str, Value]
    given: dict[str, Formula]
    opset: Formula


def parameters_of(signature: Signature) -> list[Parameter]:
    return [*signature.inputs, *signature.attrs, *[OUTPUT_COUNT] * signature.counts_outputs]


def is_several(x: Parameter) -> bool:
    return isinstance(x, Input) and (x.variadic or x.is_list)


class Calls:
    """Without `numbers`, no number stands for a tensor or a list. An opset of None is any."""

    def __init__(
        self,
        bounds: Bounds,
        signatures: Sequence[Signature],
        opsets: Sequence[int | None],
        numbers: bool,
        rows: Sequence[Row] | None = None,
    ) -> None:
        self.space, self.signatures, self.numbers = Space(bounds), signatures, numbers
        self.rows = [(it,) for it in parameters_of(signatures[0])] if rows is None else rows
        self.arguments = [self._argument(row) for row in self.rows]
        self.opsets = [
            self.space.choice(signature.opsets[::-1], Role.CHOICE)
            if opset is None
            else max(since for since in signature.opsets if since <= opset)
            for signature, opset in zip(signatures, opsets, strict=True)
        ]

    def _argument(self, row: Row) -> Argument:
        inputs = [(x, it) for x, it in zip(row, self.signatures, strict=True) if type(x) is Input]
        if any(isinstance(it, Attribute) for it in row):
            attrs = [it if isinstance(it, Attribute) else None for it in row]
            return AttributeArgument(self.space, attrs, self.numbers)
        name = inputs[0][0].name
        dtypes = frozenset[str]().union(
            *(s.allowed(x.dtypes) if x.dtypes else BITS for x, s in inputs)
        )
        optional = None in row or any(x.optional and not x.variadic for x, _ in inputs)
        if is_several(inputs[0][0]):
            has_gaps = any(x.optional_items for x, _ in inputs)
            return ListArgument(self.space, name, dtypes, optional, has_gaps)
        return TensorArgument(self.space, name, dtypes, optional, 0 if self.numbers else None)

    def passed(self, m: Machine, side: int) -> Passed:
        """What the rule's steps see, after the checks that its signature makes."""
        found = Passed({}, {}, self.opsets[side])
        for row, argument in zip(self.rows, self.arguments, strict=True):
            own, given = row[side], argument.given
            if own is None:
                self._refuse_stranger(m, side, row[1 - side], argument)
                continue
            if isinstance(own, Input):
                value = self._input(m, own, argument)
            else:
                assert isinstance(argument, AttributeArgument)
                m.refuse(not_(given) & own.required, f"`{own.name}` is required")
                default = UNKNOWN if own.default is None else constant(self.space, own.default)
                value = m.branch(given, lambda: argument.read(m, own), lambda: default)  # noqa: B023
            found.values[own.name] = value
            is_optional = own.optional and not (isinstance(own, Input) and own.variadic)
            found.given[own.name] = given if is_optional else True
        return found

    def _refuse_stranger(self, m: Machine, side: int, other: Any, argument: Argument) -> None:
        passed = argument.given
        if other is OUTPUT_COUNT:
            passed &= not_(terms.equal(argument.value, self.signatures[side].most_outputs))
        m.refuse(passed, f"it has no `{other.name}`")

    def _input(self, m: Machine, x: Input, argument: Argument) -> Value:
        value = argument.as_tensor() if isinstance(argument, AttributeArgument) else argument.value
        if isinstance(argument, ListArgument):
            m.refuse(argument.has_gap & (not x.optional_items), f"`{x.name}` cannot hold None")
            if argument.given is not True and (x.optional or x.variadic):
                return merged([(argument.given, value), (not_(argument.given), ())])
        m.refuse(not_(argument.given) & (not x.optional), f"`{x.name}` is required")
        return value

    def call(self, side: int, model: Model) -> Call:
        signature, model = self.signatures[side], self.space.completed(model)
        inputs: dict[str, Any] = {}
        attrs: dict[str, Any] = {}
        spare: list[Any] = []
        for row, argument in zip(self.rows, self.arguments, strict=True):
            own, value = row[side], argument.argument(model)
            declared: Any = own or row[1 - side]
            if value is None:
                continue
            if isinstance(declared, Attribute):
                assert isinstance(argument, AttributeArgument)
                is_implied = argument.omits_default and repr(value) == repr(argument.default)
                if own is None and declared is OUTPUT_COUNT:
                    is_implied = value == signature.most_outputs
                attrs |= {} if is_implied else {declared.keyword: value}
            elif own is None:
                spare.append(value)
            elif isinstance(argument, AttributeArgument):
                shape = (len(value),) if type(value) is tuple else ()
                inputs[own.name] = runtime.Tensor(shape, "int64", value)
            else:
                inputs[own.name] = value
        if signature.takes_opset:
            if (opset := value_at(self.opsets[side], model)) != signature.opsets[-1]:
                attrs["opset"] = opset
        fixed = [inputs.get(x.name) for x in signature.fixed_inputs]
        rest = [it for x in signature.inputs if x.variadic for it in inputs.get(x.name, ())]
        return Call([*fixed, *rest, *spare], attrs)
