"""Evaluates a condition that `solve` is given as text. The text is parsed, never run."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any, NoReturn, Protocol

from opgen.compiler import syntax
from opgen.compiler.parser import parse
from opgen.diagnostics import Source, Span, SpecError, Text, did_you_mean, mistake
from opgen.runtime import arithmetic, logic, symbolic
from opgen.runtime.call import explain
from opgen.runtime.errors import FAILURES, ShapeError
from opgen.runtime.tensor_type import Tensor, bytes_of, count_of
from opgen.runtime.unknown import UNKNOWN, Unknown

_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": arithmetic.power,
    "<<": lambda a, b: a * arithmetic.power(2, b),
    ">>": lambda a, b: a // arithmetic.power(2, b),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# With the number of arguments. None stands for one sequence, or its items.
_FUNCTIONS: dict[str, tuple[Callable[..., Any], int | None]] = {
    "min": (arithmetic.min_of, None),
    "max": (arithmetic.max_of, None),
    "sum": (arithmetic.sum_of, None),
    "prod": (arithmetic.prod, None),
    "abs": (abs, 1),
    "floor": (math.floor, 1),
    "ceil": (math.ceil, 1),
    "ceil_div": (arithmetic.ceil_div, 2),
    "clamp": (arithmetic.clamp, 3),
}
_FIELDS: dict[str, Callable[[Tensor], Any]] = {
    "shape": lambda x: x.dims,
    "rank": lambda x: len(x.dims) if type(x.dims) is tuple else UNKNOWN,
    "numel": lambda x: count_of(x.dims),
    "nbytes": lambda x: bytes_of(x.dims, x.dtype),
}
_TRUTHS = (bool, symbolic.Cond, Unknown)
_NUMBERS = (int, float, symbolic.Dim, symbolic.Real, *_TRUTHS)
_KINDS = {_TRUTHS: "a test, such as `k <= 7`", _NUMBERS: "a number", (tuple, Unknown): "a sequence"}


class Scope(Protocol):
    """What the words of a condition can mean."""

    subject: Any
    tensors: Any

    @property
    def names(self) -> dict[str, Any]: ...

    def no_such_name(self, name: str) -> tuple[str, str]: ...

    def peak_bytes(self) -> Any: ...


def read_condition(text: str, scope: Scope) -> Any:
    """A bool, a Cond or UNKNOWN. A mistake raises ShapeError with its place."""
    try:
        node = parse(Text(text, Span(Source("where", text), 0, len(text))))
        return _Reader(scope).read(node, _TRUTHS)
    except SpecError as error:
        raise ShapeError(str(error).replace(": error: ", ": ", 1)) from None


def _refuse(node: syntax.Node, message: str, help: str | None = None) -> NoReturn:
    raise mistake(node.span, message, help)


class _Reader:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def read(self, node: syntax.Node, kind: Any = _NUMBERS) -> Any:
        """The node's value, which must be of this kind unless that is None."""
        try:
            value = self._value(syntax.bare(node))
        except FAILURES as error:
            _refuse(node, explain(error))
        if kind and not isinstance(value, kind):
            _refuse(node, f"`{node.text}` is not {_KINDS[kind]}")
        return value

    def _value(self, node: syntax.Node) -> Any:
        read = self.read
        match node:
            case syntax.Name(name=name) | syntax.Literal(value=str(name)):
                return self._named(node, name)
            case syntax.Literal(value=int(number) | float(number)):
                return number
            case syntax.Tuple(items=items):
                return tuple(map(read, items))
            case syntax.Prefix(op="not"):
                return logic.negate(read(node.operand, _TRUTHS))
            case syntax.Prefix(op="-" | "+"):
                return read(node.operand) * (-1 if node.op == "-" else 1)
            case syntax.Infix():
                return self._infix(node)
            case syntax.Conditional(test=test, then=then, otherwise=otherwise):
                return logic.branch(
                    read(test, _TRUTHS), lambda: read(then), lambda: read(otherwise)
                )
            case syntax.Field(name=field) if field in _FIELDS:
                return _FIELDS[field](self._tensor(syntax.bare(node.owner)))
            case syntax.Field():
                _refuse(
                    node, f"a tensor has {', '.join(_FIELDS)}", "put a name with a dot in quotes"
                )
            case syntax.Subscript():
                items, index = read(node.owner, (tuple, Unknown)), read(node.index)
                if type(index) is not int:
                    _refuse(node.index, "an index must be an integer")
                return items[index]
            case syntax.Invoke(keywords=()):
                return self._call(node)
        _refuse(node, f"`{node.text}` cannot be part of a condition on dims")

    def _infix(self, node: syntax.Infix) -> Any:
        read, op = self.read, node.op
        if op in ("and", "or"):
            join = logic.both if op == "and" else logic.either
            return join(read(node.left, _TRUTHS), lambda: read(node.right, _TRUTHS))
        if op in ("in", "not in"):
            item, among = read(node.left), syntax.bare(node.right)
            if isinstance(among, syntax.Invoke) and among.function == "range":
                test = self._in_range(item, among)
            else:
                items = read(node.right, None if node.right is not among else (tuple, Unknown))
                test = logic.contains(
                    items if isinstance(items, tuple | Unknown) else (items,), item
                )
            return test if op == "in" else logic.negate(test)
        if op in ("==", "!="):
            left = read(node.left, None)
            kind = (tuple, Unknown) if type(left) is tuple else _NUMBERS
            test = logic.equal(left, read(node.right, None if type(left) is Unknown else kind))
            return test if op == "==" else logic.negate(test)
        if op not in _OPERATORS:
            _refuse(node, f"`{op}` cannot be used here", "join tests with `and` or `or`")
        return _OPERATORS[op](read(node.left), read(node.right))

    def _in_range(self, item: Any, call: syntax.Invoke) -> Any:
        given = [self.read(arg) for arg in call.args]
        if call.keywords or not 0 < len(given) < 4 or any(type(n) is not int for n in given):
            _refuse(call, "`range` takes one to three integers here")
        if not (among := range(*given)):
            return False
        low, high = sorted((among[0], among[-1]))
        return logic.all_of((item >= low, item <= high, (item - low) % among.step == 0))

    def _call(self, node: syntax.Invoke) -> Any:
        if node.function not in _FUNCTIONS:
            listed = f"the functions are {', '.join(_FUNCTIONS)}"
            _refuse(node, f"`{node.function}` cannot be called here", listed)
        function, count = _FUNCTIONS[node.function]
        if count is None and len(node.args) == 1:
            return function(self.read(node.args[0], (tuple, Unknown)))
        arguments = tuple(map(self.read, node.args))
        if count not in (None, len(arguments)):
            _refuse(node, f"`{node.function}` takes {count} argument{'s' * (count != 1)}")
        return function(arguments) if count is None else function(*arguments)

    def _named(self, node: syntax.Node, name: str) -> Any:
        scope = self._scope
        if name in scope.names:
            return scope.names[name]
        if name == "peak_bytes" and hasattr(scope.subject, "peak"):
            return scope.peak_bytes()
        if name in _FIELDS and isinstance(scope.subject, Tensor):
            return _FIELDS[name](scope.subject)
        if name in scope.tensors:
            _refuse(
                node,
                f"`{name}` is a tensor",
                f"write `{node.text}.nbytes` or `{node.text}.shape[0]`",
            )
        _refuse(node, *scope.no_such_name(name))

    def _tensor(self, node: syntax.Node) -> Tensor:
        tensors = self._scope.tensors
        match node:
            case syntax.Name(name=name) | syntax.Literal(value=str(name)) if name in tensors:
                found: Tensor = tensors[name]
                return found
        hint = did_you_mean(node.text.strip("'\""), [key for key in tensors if type(key) is str])
        if isinstance(self._scope.subject, Tensor):
            hint = "the tensor's own are `shape`, `numel` and `nbytes`, with nothing before them"
        _refuse(node, f"no tensor has the name `{node.text}`", hint)
