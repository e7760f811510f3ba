"""Runs a copy of an infer function that tells which checks it reached, and can waive one."""

from __future__ import annotations

import ast
import functools
import inspect
import itertools
import linecache
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any, NamedTuple

from .draft import Draft, arguments
from .model import Check, Op
from .runtime import FAILURES, UNKNOWN, Unknown, explain


class Verdict(NamedTuple):
    # None if the rule accepts the call.
    error: Exception | None
    reached: Sequence[Check]
    # The check that refused, unless it was a built-in.
    check: Check | None = None

    @property
    def message(self) -> str:
        return "" if self.error is None else explain(self.error)


class Tracer:
    def __init__(self, op: Op) -> None:
        self.op = op
        self._reached: list[Check] = []
        self._waived: Check | None = None
        self._refused: Check | None = None
        body = inspect.unwrap(op.infer)
        self.definition = definition = _definition_of(op)
        tree = ast.Module([definition], [])
        self.checks = _instrument(definition, op)
        code = compile(ast.fix_missing_locations(tree), body.__code__.co_filename, "exec")
        scope = {name: _shortcut(value) for name, value in body.__globals__.items()}
        scope |= {"<check>": self._check, "<match>": self._match}
        parts = (const for const in code.co_consts if isinstance(const, CodeType))
        inner = next(part for part in parts if part.co_name == body.__name__)
        self._body = type(body)(inner, scope, body.__name__, body.__defaults__)
        self._body.__kwdefaults__ = body.__kwdefaults__

    def _check(self, number: int, fails: Any) -> bool:
        check = self.checks[number]
        self._reached.append(check)
        if not fails or check is self._waived:
            return False
        self._refused = check
        return True

    def _match(self, number: int, dims: Any) -> Any:
        self._check(number, not dims)
        return dims

    def run(self, draft: Draft, waived: Check | None = None) -> Verdict:
        inputs, attrs = arguments(self.op, draft)
        self._reached, self._waived, self._refused = [], waived, None
        try:
            self._body(*inputs, **attrs)
        except Exception as error:
            # Anything but a refusal is a fault of the generated code, which its own tests report.
            if waived or isinstance(error, FAILURES):
                last = self._reached[-1] if self._reached else None
                return Verdict(error, self._reached, last if self._refused is last else None)
        return Verdict(None, self._reached)

    def output_count(self, draft: Draft) -> int | None:
        """How many outputs a refused call would have, but for the one check that it breaks."""
        inputs, attrs = arguments(self.op, draft)
        self._waived = self.run(draft).check
        try:
            return len(self._body(*inputs, **attrs))
        except Exception:
            return None


@functools.lru_cache(maxsize=32)
def tracer_of(op: Op) -> Tracer:
    return Tracer(op)


def decide(op: Op, formula: Callable[..., Any], inputs: Any, attrs: Any) -> bool | None:
    """A formula's truth in a call: None if that is open, and False if it cannot be evaluated."""
    scope = dict(attrs)
    for attr in op.attrs:
        scope.setdefault(attr.keyword or attr.name, attr.default)
    for at, input in enumerate(op.inputs):
        scope[input.keyword or input.name] = tuple(inputs[at:]) if input.variadic else inputs[at]
    try:
        result = formula(**scope)
    # The last two come from reading an optional thing that an earlier check would have asked for.
    except (*FAILURES, TypeError, AttributeError):
        return False
    return None if type(result) is Unknown else bool(result)


def _shortcut(function: Any) -> Any:
    """What stands in for a function of the runtime, to leave out work that refuses nothing."""
    match getattr(function, "__name__", None):
        case "elements" | "elements_of_each":
            return lambda *_, **__: UNKNOWN
        case "tensors":
            return lambda name, shapes, *rest: (
                () if type(shapes) is Unknown else function(name, shapes, *rest)
            )
        case "int_attr" | "ints_attr" | "float_attr" | "floats_attr":
            return lambda name, value, *rest: function(name, value, *rest) if rest else value
    return function


def _definition_of(op: Op) -> ast.FunctionDef:
    """The syntax of the infer function, at its own lines and without its decorator."""
    code = inspect.unwrap(op.infer).__code__
    decorator, head, *rest = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    lines = [decorator, head, *itertools.takewhile(lambda line: line[0] in " )\n", rest)]
    definition = ast.parse("\n" * (code.co_firstlineno - 1) + "".join(lines)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    definition.decorator_list = []
    return definition


def refusals_in(definition: ast.FunctionDef) -> list[ast.Raise | ast.BoolOp]:
    """In the order of the rule's steps."""
    nodes = (node for node in ast.walk(definition) if isinstance(node, ast.Raise | ast.BoolOp))
    found = (node for node in nodes if isinstance(node, ast.Raise) or _is_match(node))
    return sorted(found, key=lambda node: node.lineno)


def _instrument(definition: ast.FunctionDef, op: Op) -> list[Check]:
    """Puts `<check>` around the test of each refusal, and lists the checks that have a test."""
    in_order = refusals_in(definition)
    if len(in_order) != len(op.checks):
        raise RuntimeError(f"the tests of {op!r} and its infer function are of different builds")
    guards = {
        node.body[0]: node
        for node in ast.walk(definition)
        if isinstance(node, ast.If) and len(node.body) == 1
    }
    checks: list[Check] = []

    def traced(function: str, check: Check, test: ast.expr) -> ast.expr:
        checks.append(check)
        return ast.Call(ast.Name(function, ast.Load()), [ast.Constant(len(checks) - 1), test], [])

    for node, check in zip(in_order, op.checks, strict=True):
        if check is None:
            continue
        if isinstance(node, ast.BoolOp):
            node.values[0] = traced("<match>", check, node.values[0])
        elif isinstance(node, ast.Raise) and node in guards:
            guards[node].test = traced("<check>", check, guards[node].test)
    return checks


def _is_match(node: ast.AST) -> bool:
    """Whether this is `match(...) or refuse(...)`."""
    last = node.values[-1] if isinstance(node, ast.BoolOp) else None
    return (
        isinstance(last, ast.Call)
        and isinstance(last.func, ast.Name)
        and last.func.id.rstrip("_") == "refuse"
    )
