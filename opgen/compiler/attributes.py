"""An attribute's checks, its default, and the list that one number stands for."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from opgen.compiler.block import Block
from opgen.compiler.checker import Checker
from opgen.compiler.coercion import numeric
from opgen.compiler.layouts import LAYOUTS
from opgen.compiler.schedule import Task, Urgency
from opgen.compiler.scope import Binding, Reported, given
from opgen.diagnostics import Text, mistake
from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import Const, Dtypes, Expr, Param
from opgen.ir.steps import Assign, Branch, Failure, FailureKind
from opgen.ir.types import ATTRIBUTE_TYPES, BOOL, DTYPE, INT, NUMERIC, STR, TENSOR, Know, seq
from opgen.runtime.errors import ShapeError
from opgen.runtime.signature import Attribute
from opgen.runtime.tensor_type import Tensor
from opgen.spec.parameters import Attr, Coded


def declare_attribute(block: Block, name: Text, spec: Attr) -> Attribute:
    type_, context = ATTRIBUTE_TYPES[spec.type], block.context
    _check_keys(name, spec)
    choices = None if spec.type == "dtype" else spec.choices
    codes = {str(c): c.code for c in choices or () if isinstance(c, Coded)} or None
    choices = tuple(codes) if codes else choices
    if spec.type == "layout" and not choices:
        first = LAYOUTS.index(spec.default) % 3 if spec.default in LAYOUTS else 0
        choices = LAYOUTS[first::3]
    is_formula = isinstance(spec.default, Text)
    is_single = bool(type_.item) and spec.default is not None and type(spec.default) is not tuple
    is_repeated = is_single and not is_formula
    if is_repeated and not (spec.len or spec.repeat):
        raise mistake(name.span, f"the default of `{name}` is one element, so it needs a `len`")
    optional = is_repeated or is_formula or (spec.optional and spec.default is None)
    may_be_unknown = (type_.item or type_) in NUMERIC and not choices
    param = Param(type_, Know.NOTHING if may_be_unknown else Know.ALL, not optional, str(name))
    needs = frozenset([str(name)] if optional else [])
    block.declare(name, Binding(param, name.span, "an attribute", needs))
    if not type_.item and (choices or type_ == BOOL):
        context.choices[name] = choices or (False, True)
    if type_ == INT and spec.min and spec.min.isascii() and spec.min.isdigit():
        context.positive |= {name} if spec.min.strip("0") else set()
    _Steps(block, name, spec, param, is_repeated or is_formula).add()
    default = None if is_repeated or is_formula else spec.default
    repeated = spec.default if is_repeated else None
    if spec.type == "tensor" and default is not None:
        try:
            default = Tensor(default.shape, default.dtype, default.value)
        except ShapeError as error:
            raise mistake(name.span, f"the default of `{name}` is not a tensor: {error}") from None
    count = spec.len or spec.repeat or ""
    length = int(count) if count.isascii() and count.isdigit() and len(count) < 9 else None
    parts = default, optional, repeated, choices, codes
    return Attribute(str(name), spec.type, *parts, doc=spec.doc, length=length)


def _check_keys(name: Text, spec: Attr) -> None:
    if spec.repeat and (spec.type not in ("ints", "floats") or spec.choices):
        raise mistake(spec.repeat.span, "`repeat` is for `ints` or `floats` without `choices`")
    if spec.repeat and spec.len:
        help = "`len` already lets one number stand for the list"
        raise mistake(spec.repeat.span, f"`{name}` has both `len` and `repeat`", help)
    if spec.type == "number" and spec.choices:
        raise mistake(name.span, "a `number` has no `choices`", "make it an `int` or a `float`")
    if isinstance(spec.default, Text) and spec.choices and spec.type != "dtype":
        raise mistake(spec.default.span, "a default must be one of the `choices`, not a formula")


class _Steps:
    """Formulas see the parameter itself, unless a local of its name takes over from it."""

    def __init__(self, block: Block, name: Text, spec: Attr, param: Param, fills: bool) -> None:
        self.block, self.name, self.spec, self.param = block, name, spec, param
        self.passed = block.scope.names[name]
        # A step gives it its default.
        self.fills = fills
        self.count = spec.len or spec.repeat
        stated = (spec.min, ">="), (spec.max, "<="), (spec.len, "==")
        self.bounds = [(text, op) for text, op in stated if text]
        reads_itself = any(name in self._needs(text) for text, _ in self.bounds)
        is_open = bool(param.type.item) and param.know == Know.NOTHING
        self.spreads = is_open and bool(self.count) and not reads_itself

    def _needs(self, text: Text | None) -> set[str]:
        return self.block.needs(self.block.context.parse(text)) if text else set()

    def add(self) -> None:
        block, name, spec = self.block, self.name, self.spec
        formula = spec.default if isinstance(spec.default, Text) else None
        # A default that is a formula must pass the checks too.
        own = {name} if formula else set()
        for text, op in self.bounds:
            check = partial(_check_length, name=name, text=text)
            if op != "==":
                check = partial(check_bound, name=str(name), text=text, op=op, kind="attr")
            needs = self._needs(text) - {name} | own
            block.add(Urgency.CHECK, text.span, partial(self._check, check), needs)
        if spec.type == "dtype" and spec.choices:
            among = partial(_check_dtype, name=name, choices=spec.choices)
            block.add(Urgency.CHECK, name.span, partial(self._check, among), own)
        if self.fills or self.spreads:
            needs = self._needs(self.count) | self._needs(formula)
            span = (formula or self.count or name).span
            task = Task(Urgency.FORMULA, needs, {name}, span, self._take_over, not self.fills)
            block.tasks.append(task)

    def _check(self, check: Callable[..., None]) -> None:
        names, name = self.block.scope.names, self.name
        current = names[name]
        if current.expr is None:
            raise Reported
        if isinstance(self.spec.default, Text):
            check(self.block, value=current.expr)
            return
        # A repeated default is not checked, since no call is to blame for it.
        value = current.expr if name in self.block.context.spreading else self.param
        names[name] = self.passed
        try:
            self.block.where_present(name, lambda inner, _: check(inner, value=value))
        finally:
            self.block.scope.names[name] = current

    def _count(self, checker: Checker) -> Expr:
        assert self.count
        return checker.expect(self.block.context.parse(self.count), INT, "a length")

    def _default(self, checker: Checker) -> Expr:
        stated, type_ = self.spec.default, self.param.type
        if not isinstance(stated, Text):
            return make.call(builtins.FILL, type_, make.const(stated), self._count(checker))
        node = self.block.context.parse(stated)
        if type_.item and self.count and not checker.check(node, nesting=1).type.item:
            item = checker.expect(node, type_.item, "a default")
            return make.call(builtins.FILL, type_, item, self._count(checker))
        return checker.expect(node, type_, "a default")

    def _take_over(self) -> None:
        block, param, name = self.block, self.param, self.name
        is_given: Expr = make.const(True) if param.total else given(param.name)
        binding, block.scope.names[name] = self.passed, Binding(None, name.span, "an attribute")
        value: Expr = param
        if self.spreads:
            count = self._count(block.checker.under(is_given))
            value = make.call(builtins.SPREAD, param.type, param, count)
            block.context.spreading.add(name)
        other = self._default(block.checker.under(make.negation(is_given))) if self.fills else param
        is_formula = isinstance(self.spec.default, Text)
        know = min(value.know, other.know) if is_formula else Know.NOTHING
        target = make.var(param.name, param.type, know, name.span)
        sides = (Assign(target, value),), (Assign(target, other),)
        block.steps += sides[0] if param.total else [Branch(is_given, *sides)]
        if self.fills:
            binding = Binding(target, name.span, "a default")
        block.scope.names[name] = replace(binding, expr=target)


def _check_length(block: Block, name: Text, value: Expr, text: Text) -> None:
    node = block.context.parse(text)
    if not value.type.item:
        raise mistake(text.span, f"`{name}` is not a list, so it has no `len`")
    count = block.checker.expect(node, INT, "a length")
    message = (
        f"the length of {name} must be ",
        *_with_value(node.text, count),
        ", but it is ",
        value,
    )
    failure = Failure("attr", f"len({name}) == {node.text}", message, node.span)
    block.check(make.compare("==", make.length(value), count), failure)


def _with_value(text: str, value: Expr) -> tuple[str | Expr, ...]:
    return (text,) if isinstance(value, Const) else (f"{text} = ", value)


def check_bound(
    block: Block, name: str, value: Expr, text: Text, op: str, kind: FailureKind
) -> None:
    node = block.context.parse(text)
    if (value.type.item or value.type) in (STR, DTYPE, TENSOR, BOOL):
        raise mistake(text.span, f"`{name}` is {value.type}, which has no bounds")
    bound = numeric(block.checker.check(node), node, "a bound")
    side = "least" if op == ">=" else "most"
    test = (
        make.call(builtins.AT_LEAST if op == ">=" else builtins.AT_MOST, BOOL, value, bound)
        if value.type.item
        else make.compare(op, value, bound)
    )
    subject = f"each item of {name}" if value.type.item else name
    message = (
        f"{subject} must be at {side} ",
        *_with_value(node.text, bound),
        ", but it is ",
        value,
    )
    if value.type.item:
        message = (*message[:-2], f", but {name} = ", value)
    block.check(test, Failure(kind, f"{name} {op} {node.text}", message, node.span))


def _check_dtype(block: Block, value: Expr, name: Text, choices: tuple[Text, ...]) -> None:
    context = block.context
    key = context.dtype_set(name, choices)
    options = ", ".join(
        dtype if since == context.since else f"{dtype} (from opset {since})"
        for dtype, since in context.dtype_sets[key].items()
    )
    test = make.call(builtins.CONTAINS, BOOL, Dtypes(seq(DTYPE), Know.ALL, True, key), value)
    message = (f"{name} must be one of {options}, not ", value)
    block.check(test, Failure("attr", f"{name} in choices", message, name.span))
