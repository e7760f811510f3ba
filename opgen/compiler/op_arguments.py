"""Matches the arguments of a call of an op to its signature."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opgen.compiler import syntax
from opgen.compiler.coercion import coerce, numeric, settle, truth
from opgen.compiler.promotion import dtype_of_number
from opgen.compiler.scope import given
from opgen.compiler.substitution import FALSE, TRUE, Described, described, folded, for_a_list
from opgen.compiler.syntax import Node
from opgen.diagnostics import did_you_mean, mistake
from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import Const, Expr, Param, Seq
from opgen.ir.rule import Rule
from opgen.ir.steps import Assign, Check, Failure, Step
from opgen.ir.types import (
    ATTRIBUTE_TYPES,
    BOOL,
    DTYPE,
    FLOAT,
    INT,
    NUMBER,
    SHAPE,
    TENSOR,
    Know,
    Type,
    seq,
)
from opgen.runtime.signature import Attribute, Input

if TYPE_CHECKING:
    from opgen.compiler.checker import Checker


def literal(value: Any, type_: Type) -> Expr:
    """A default as a formula. Where there is none, something that is never evaluated."""
    if type_ == TENSOR:
        if value is None or value.shape is None:
            return described(make.unknown(SHAPE))
        elements = value.value and literal(value.value, seq(NUMBER))
        dtype = value.dtype and literal(value.dtype, DTYPE)
        return described(literal(value.shape, SHAPE), dtype, elements)
    if value is None:
        return make.unknown(type_)
    if type_.item:
        return make.sequence([literal(item, type_.item) for item in value], type_.item)
    value = float(value) if type_ == FLOAT else str(value) if isinstance(value, str) else value
    return make.const(value, None if type_ == NUMBER else type_)


class Arguments:
    """The `values` of the callee's parameters, and the tests that the optional ones are `given`."""

    def __init__(self, checker: Checker, node: syntax.Invoke, rule: Rule) -> None:
        self.checker, self.node, self.op = checker, node, node.function
        self.values: dict[str, Expr] = {}
        self.given: dict[str, Expr] = {}
        self.checks: list[Step] = []
        # What must hold for the callee's steps to run at all.
        self.guards: list[Expr] = []
        signature, args = rule.signature, list(node.args)
        self.usage = f"its inputs are ({', '.join(x.name for x in signature.inputs)})"
        for x in signature.inputs:
            if x.variadic:
                self.values[x.name], args = self._tensors(x, args), []
            else:
                self._input(x, args.pop(0) if args else None)
        if args:
            raise mistake(args[0].span, f"`{self.op}` has no further input", self.usage)
        keywords, known = {}, {attr.name: attr for attr in signature.attrs}
        names = {attr.keyword: attr.name for attr in signature.attrs} | {
            name: name for name in known
        }
        names |= {name: name for name in ["opset", *["output_count"] * signature.counts_outputs]}
        for keyword in node.keywords:
            if keyword.name not in names:
                help = did_you_mean(keyword.name, names) or f"it has {', '.join(known) or 'none'}"
                if any(x.name == keyword.name for x in signature.inputs):
                    help = f"pass tensors by position: {self.usage}"
                raise mistake(keyword.span, f"`{self.op}` has no attribute `{keyword.name}`", help)
            if names[keyword.name] in keywords:
                raise mistake(keyword.span, f"`{keyword.name}` is passed twice")
            keywords[names[keyword.name]] = keyword.value
        for attr in signature.attrs:
            self._attribute(attr, keywords.get(attr.name))
        count = keywords.get("output_count")
        value = checker.expect(count, INT, "`output_count`") if count else make.const(1)
        if count and value.know != Know.ALL:
            raise mistake(count.span, "`output_count` must be known in every call")
        self.values["output_count"] = value
        self.given["output_count"] = make.const(count is not None)
        self.output_count = make.int_value(value) or 1

    def bind(self, prefix: str) -> list[Step]:
        """Gives longer arguments a name, since the callee may read each many times."""
        steps: list[Step] = []

        def named(name: str, value: Expr) -> Expr:
            if isinstance(value, Described):
                shape = named(f"{name}_shape", value.shape)
                return replace(value, shape=shape, op="", outputs=())
            if make.is_call(value, builtins.SPREAD):
                return value
            if TENSOR in (value.type, value.type.item) or not value.children():
                return value
            if isinstance(value, Seq) and not any(item.children() for item in value.items):
                return value
            local = self.checker.scope.context.fresh(f"{prefix}_{name}")
            steps.append(Assign(var := make.var(local, value.type, value.know, value.span), value))
            return var

        for name, value in self.values.items():
            if self.given.get(name, TRUE) == TRUE:
                self.values[name] = named(name, value)
        return [*self.checks, *steps]

    def _presence(self, checker: Checker, node: Node | None) -> tuple[Expr, Checker, Node | None]:
        """Whether an argument is there, and the checker and the formula for when it is."""
        inner = node and syntax.bare(node)
        match inner:
            case None | syntax.Literal(value=None):
                return FALSE, checker, None
            case syntax.Conditional(otherwise=syntax.Literal(value=None)):
                test = checker.test(inner.test, "the test of `if`")
                if test.know != Know.ALL:
                    message = "whether an argument is passed cannot depend on dims or numbers"
                    raise mistake(inner.test.span, message, "write a call for each side")
                present, checker, node = self._presence(checker.under(test), inner.then)
                return folded(make.logic("and", test, present)), checker, node
            case syntax.Name():
                binding = checker.binding(inner)
                name = getattr(binding.expr, "name", "")
                if binding.needs == {name} and not checker.scope.has_any(binding.needs):
                    return given(name), checker.under(given(name)), node
        return TRUE, checker, node

    def _needed(self, name: str, node: Node | None, help: str) -> None:
        if node is None:
            raise mistake(self.node.span, f"`{self.op}` needs `{name}`", help)
        message = f"`{self.op}` needs `{name}`, but `{node.text}` may be absent"
        raise mistake(node.span, message, "guard the call with `given`, or require it")

    def _input(self, x: Input, arg: Node | None) -> None:
        present, checker, node = self._presence(self.checker, arg)
        if present != TRUE and not x.optional:
            self._needed(x.name, node, self.usage)
        self.given[x.name] = present
        if x.is_list:
            items = node.items if isinstance(node, syntax.Tuple) else [node] if node else []
            self.values[x.name] = self._tensors(x, list(items), checker)
        else:
            self.values[x.name] = self._tensor(checker, x, node) if node else literal(None, TENSOR)

    def _tensors(self, x: Input, nodes: list[Node], checker: Checker | None = None) -> Expr:
        checker = checker or self.checker
        if len(nodes) == 1 and (syntax.is_star(nodes[0]) or isinstance(nodes[0], syntax.Name)):
            whole = checker.check(next(syntax.children(nodes[0]), nodes[0]))
            if isinstance(whole, Param) and whole.type == seq(TENSOR):
                if x.variadic and whole.know != Know.ALL:
                    # The callee relies on knowing how many tensors there are.
                    known = make.call(builtins.HAS_LENGTH, BOOL, whole)
                    self.guards.append(replace(known, know=Know.ALL))
                    return replace(whole, know=Know.ALL)
                return whole
        return make.sequence([self._tensor(checker, x, node) for node in nodes], TENSOR)

    def _tensor(self, checker: Checker, x: Input, node: Node) -> Expr:
        from opgen.compiler.op_calls import single

        role = f"`{x.name}` of `{self.op}`"
        if syntax.is_star(node):
            help = "name each tensor, or pass a variadic input of this op alone"
            raise mistake(node.span, f"these cannot be unpacked into {role}", help)
        if x.optional_items and getattr(node, "value", "") is None:
            return replace(described(make.unknown(SHAPE)), stands_for="gap")
        if isinstance(node, syntax.Invoke) and node.function == "tensor":
            tensor: Expr = _written(checker, node)
        elif (
            tensor := settle(checker.check(node, checker.is_parenthesized(node)), node)
        ).type.item:
            tensor = described(coerce(tensor, SHAPE, node, f"a shape for {role}"))
        elif tensor.type in (INT, FLOAT, NUMBER, BOOL):
            number = described(
                make.ints(), dtype_of_number(tensor), make.sequence([tensor], tensor.type)
            )
            tensor = replace(number, stands_for="number")
        tensor = coerce(tensor, TENSOR, node, role)
        if isinstance(tensor, Described):
            single(tensor, node)
            if x.value_dependent and not tensor.value:
                help = "to pass numbers as its elements, write `tensor(value=...)`"
                raise mistake(node.span, f"{role} needs its elements, not just a shape", help)
        return tensor

    def _attribute(self, attr: Attribute, arg: Node | None) -> None:
        type_, role = ATTRIBUTE_TYPES[attr.kind], f"`{attr.name}` of `{self.op}`"
        present, checker, node = self._presence(self.checker, arg)
        if present != TRUE and attr.required:
            self._needed(attr.name, node, f"pass it as `{attr.keyword}=...`")
        value = default = literal(attr.default, type_)
        if node:
            value = _attribute_value(checker, node, attr, role)
            self._check_choices(attr, value, present, node)
            if (
                (type_.item or type_) not in (INT, FLOAT, NUMBER) or attr.choices
            ) and value.know != Know.ALL:
                help = "pass a literal, or an attribute that is a `bool` or has `choices`"
                raise mistake(node.span, f"{role} must be known in every call", help)
        if node and present != TRUE and attr.default is not None:
            value = make.choice(present, value, default, type_)
        self.values[attr.name] = value
        self.given[attr.name] = present if attr.optional else TRUE

    def _check_choices(self, attr: Attribute, value: Expr, present: Expr, node: Node) -> None:
        if not attr.choices or attr.kind == "bool":
            return
        message = f"{attr.name} must be one of {', '.join(map(str, attr.choices))}"
        if isinstance(value, Const) and value.value not in attr.choices:
            raise mistake(node.span, f"in `{self.op}`, {message}")
        own = self.checker.scope.context.choices.get(value.name) if isinstance(value, Param) else ()
        if isinstance(value, Const) or (own and set(own) <= set(attr.choices)):
            return
        options = literal(attr.choices, seq(value.type.item or value.type))
        each = make.item_of(value, self.checker.scope.loop_name("each"))
        test = make.call(builtins.CONTAINS, BOOL, options, each if value.type.item else value)
        if value.type.item:
            test = make.call(builtins.ALL_OF, BOOL, make.comprehension(test, [each], [value]))
        words = (f"in {self.op}, {message}, not ", value)
        failure = Failure("require", f"{self.op}: {attr.name} in choices", words, node.span)
        self.checks.append(Check(make.logic("or", folded(make.negation(present)), test), failure))


def _attribute_value(checker: Checker, node: Node, attr: Attribute, role: str) -> Expr:
    type_ = ATTRIBUTE_TYPES[attr.kind]
    if attr.codes:
        words = {code: word for word, code in attr.codes.items()}
        if (code := make.int_value(checker.check(node))) in words:
            return make.const(words[code])
    if attr.spreads and type_.item and not checker.check(node, nesting=1).type.item:
        return for_a_list(_as(checker, node, type_.item, role))
    return _as(checker, node, type_, role)


def _as(checker: Checker, node: Node, type_: Type, role: str) -> Expr:
    """Frameworks differ on whether a flag is a truth value or an integer, so either will do."""
    if type_ == BOOL:
        return folded(truth(checker.check(node), node, role))
    if type_ == INT:
        return folded(coerce(numeric(checker.check(node), node, role), INT, node, role))
    return checker.expect(node, type_, role)


def _written(checker: Checker, node: syntax.Invoke) -> Described:
    """`tensor(shape, dtype, value)`. A `value` alone is a vector or a scalar."""
    names = ("shape", "dtype", "value")
    parts = dict(zip(names, node.args, strict=False)) | {k.name: k.value for k in node.keywords}
    is_whole = len(parts) == len(node.args) + len(node.keywords) and parts.keys() <= {*names}
    if not is_whole or parts.keys() <= {"dtype"}:
        raise mistake(node.span, "write `tensor(shape, dtype)` or `tensor(value=numbers)`")
    value, shape = None, make.ints()
    if stated := parts.get("value"):
        value = settle(checker.check(stated, checker.is_parenthesized(stated)), stated)
        shape = make.ints(make.length(value)) if value.type.item else shape
        value = value if value.type.item else make.sequence([value], value.type)
    if "shape" in parts:
        shape = checker.expect(parts["shape"], SHAPE, "a shape")
    dtype = checker.expect(parts["dtype"], DTYPE, "a dtype") if "dtype" in parts else None
    return described(shape, dtype, value)
