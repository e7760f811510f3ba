"""Gives a formula its type and meaning: from syntax, in a scope, to a typed formula."""

from __future__ import annotations

from opgen.compiler import calls, functions, loops, op_calls, operators, opsets, syntax
from opgen.compiler.coercion import coerce, common_type, settle, truth
from opgen.compiler.scope import Binding, Reported, Scope
from opgen.compiler.substitution import Described
from opgen.compiler.syntax import Node
from opgen.diagnostics import SpecError, Text, did_you_mean, mistake
from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import Dtypes, Expr, Param, Var, located
from opgen.ir.types import (
    BOOL,
    DTYPE,
    FLOAT,
    INT,
    NONE,
    NUMBER,
    TENSOR,
    Know,
    Type,
    seq,
)
from opgen.runtime.dtypes import BITS, GROUPS, INT_RANGES
from opgen.runtime.limits import INT64_MAX

# Ends the name of the stand-in for an output, of which formulas read only the shape and dtype.
OUTPUT = ".output"

_READERS = {INT: builtins.INTS_OF, FLOAT: builtins.FLOATS_OF, BOOL: builtins.BOOLS_OF}
_FIELDS = ("shape", "rank", "dtype", "value")
_OTHER_FIELDS = {"ndim": "rank", "dims": "shape", "type": "dtype", "data": "value"}


class Checker:
    """Reads formulas in one scope."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def under(self, test: Expr) -> Checker:
        return Checker(self.scope.assuming(test))

    def within(self, scope: Scope) -> Checker:
        return Checker(scope)

    def expect(self, node: Node, wanted: Type, role: str) -> Expr:
        if wanted.item and isinstance(node, syntax.Tuple):
            return located(self.items(node.items, wanted.item, role), node.span)
        expr = self.check(node, nesting=wanted.nesting)
        return located(coerce(expr, wanted, syntax.bare(node), role), node.span)

    def test(self, node: Node, role: str) -> Expr:
        return truth(self.check(node), node, role)

    def sequence(self, node: Node, role: str) -> Expr:
        """A sequence of anything."""
        expr = settle(self.check(node, nesting=1), node)
        return expr if expr.type.item else coerce(expr, seq(INT), node, role)

    def check(self, node: Node, nesting: int = 0) -> Expr:
        """The typed formula. Where `nesting` levels of sequence are due, `(x)` is one too."""
        self.scope.context.spend(1, node.span)
        expr = self._dispatch(node, nesting)
        if nesting and not expr.type.item and self.is_parenthesized(node):
            expr = make.sequence([located(expr, node.span)], expr.type)
        if isinstance(expr, Var) and expr.span is not None:
            # A name has come with the place of its definition.
            return replace(expr, span=node.span)
        return located(expr, node.span)

    def is_parenthesized(self, node: Node) -> bool:
        if isinstance(node, syntax.Name) and node.name in self.scope.names:
            return self.scope.names[node.name].parenthesized
        return isinstance(node, syntax.Parens)

    def _dispatch(self, node: Node, nesting: int) -> Expr:
        match node:
            case syntax.Literal(value=value):
                if type(value) is int and value > INT64_MAX:
                    raise mistake(node.span, "this number is beyond int64")
                if value is None:
                    raise mistake(
                        node.span,
                        "only an exported attribute, or a value after `else`, can be `None`",
                        "write `given(name)` to ask for something optional, "
                        "or `unknown()` for a dim that depends on data",
                    )
                return make.const(value)
            case syntax.Name():
                return self.name(node)
            case syntax.Parens(inner=inner):
                return self.check(inner, nesting)
            case syntax.Prefix():
                return operators.prefix(self, node)
            case syntax.Infix(left=syntax.Name(name="opset")) if "opset" not in self.scope.names:
                return opsets.opset_test(self.scope, node)
            case syntax.Infix():
                return operators.infix(self, node)
            case syntax.Conditional():
                return self.conditional(node, nesting)
            case syntax.Tuple(items=items):
                return self.items(items)
            case syntax.Loop():
                return loops.comprehension(self, node, nesting)
            case syntax.Invoke(function=name):
                if definition := self.scope.context.homes.function(name, node.span):
                    return functions.apply(self, node, definition)
                return op_calls.call(self, node) if "." in name else calls.call(self, node)
            case syntax.Field() | syntax.Subscript() if part := op_calls.part_of(self, node):
                return part
            case syntax.Field():
                return self.field(node)
            case syntax.Subscript(owner=owner, index=index):
                items_ = self.sequence(owner, "what is indexed")
                return make.item(items_, self.expect(index, INT, "an index"))
            case syntax.Slice(owner=owner, start=start, stop=stop, step=step):
                items_ = self.sequence(owner, "what is sliced")
                bounds = [
                    make.ABSENT if bound is None else self.expect(bound, INT, "a slice's bound")
                    for bound in (start, stop, step)
                ]
                return make.slice_of(items_, *bounds)
        raise Reported

    def binding(self, node: syntax.Name) -> Binding:
        binding = self.scope.names.get(node.name)
        if binding is None:
            if node.name in BITS:
                return Binding(make.const(node.name, DTYPE), node.span, "a dtype")
            raise self._unknown_name(node)
        self.scope.note_use(node)
        if binding.expr is None:
            raise Reported
        return binding

    def name(self, node: syntax.Name, output_too: bool = False) -> Expr:
        binding = self.binding(node)
        if not self.scope.has_any(binding.needs):
            tests = " or ".join(f"given({name})" for name in sorted(binding.needs))
            raise mistake(
                node.span,
                f"`{node.name}` may be absent here"
                + ("" if node.name in binding.needs else ", as only an optional input binds it"),
                f"guard it, as in `... if {tests} else ...`, or require `{tests}`",
            )
        if binding.what == "an output" and not output_too:
            raise mistake(
                node.span,
                f"`{node.name}` is an output: only `ensure` can read more than its shape and dtype",
            )
        assert binding.expr is not None
        return binding.expr

    def _unknown_name(self, node: syntax.Name) -> SpecError:
        name, context = node.name, self.scope.context
        visible = [known for known in self.scope.names if known.isidentifier()]
        if self.scope.calls:
            help = did_you_mean(name, visible) or "a function sees only its own parameters"
        elif name == "opset":
            help = "an opset is tested as `opset >= 13` or `opset < 13`"
        elif name in context.declared:
            help = "a name from `cases` is visible outside them only if every case binds it"
        elif any(name in options for options in context.choices.values()):
            help = f'a string needs quotes: `"{name}"`'
        elif name in GROUPS or name in context.group_names(node.span):
            help = f"`{name}` is a group of dtypes: name one of them, or test `dtype in {name}`"
        else:
            help = did_you_mean(name, [*visible, "True", "False", *BITS]) or ""
        return mistake(node.span, f"`{name}` is not defined", help or None)

    def dtype_group(self, node: Node) -> Expr | None:
        """The group that `node` names, if it names nothing else."""
        context = self.scope.context
        if not isinstance(node, syntax.Name) or node.name in self.scope.names:
            return None
        if node.name not in GROUPS and context.group(node.name, node.span) is None:
            return None
        key = context.dtype_set(node.name, [Text(node.name, node.span)])
        return Dtypes(seq(DTYPE), Know.ALL, True, key)

    def items(self, nodes: tuple[Node, ...], wanted: Type | None = None, role: str = "") -> Expr:
        items: list[Expr] = []
        for node in nodes:
            if isinstance(node, syntax.Prefix) and node.op == "*":
                operand = self.check(node.operand, nesting=1)
                if not operand.type.item:
                    operand = coerce(operand, seq(INT), node.operand, "what `*` unpacks")
                items.append(make.star(operand))
            else:
                items.append(self.check(node, nesting=wanted.nesting if wanted else 0))
        if any(item.type.item for item in items):
            # Beside a sequence, `(x)` is one too.
            items = [
                self.check(node, 1) if self.is_parenthesized(node) else item
                for node, item in zip(nodes, items, strict=True)
            ]
        item_type = wanted or common_type(items, nodes, "the items of a sequence")
        role = "a dim" if "shape" in role and wanted == INT else f"an item of {role or 'this'}"
        fitted = [
            make.star(coerce(item.children()[0], seq(item_type), node, "what `*` unpacks"))
            if syntax.is_star(node)
            else coerce(item, item_type, node, role)
            for node, item in zip(nodes, items, strict=True)
        ]
        return make.sequence(fitted, item_type)

    def pair(self, left: Node, right: Node, other: Checker | None = None) -> tuple[Expr, Expr]:
        """Two formulas that belong together: beside a sequence, `(x)` is one too."""
        first = self.check(left)
        second = (other or self).check(right, nesting=first.type.item is not None)
        if second.type.item and not first.type.item:
            first = self.check(left, nesting=1)
        return first, second

    def conditional(self, node: syntax.Conditional, nesting: int) -> Expr:
        test = self.test(node.test, "the test of `if`")
        yes, no = self.under(test), self.under(make.negation(test))
        if nesting:
            sides = yes.check(node.then, nesting), no.check(node.otherwise, nesting)
        else:
            sides = yes.pair(node.then, node.otherwise, no)
        nodes = node.then, node.otherwise
        type_ = common_type(sides, nodes, "the two sides of `if`")
        then, otherwise = (coerce(e, type_, n, "a side") for e, n in zip(sides, nodes, strict=True))
        return make.choice(test, then, otherwise, type_)

    def elements(self, node: Node) -> Expr:
        """An output's value, which `... if test else None` gives only where the test holds."""
        match syntax.bare(node):
            case syntax.Conditional(otherwise=syntax.Literal(value=None)) as inner:
                test = self.test(inner.test, "the test of `if`")
                then = self.under(test).elements(inner.then)
                return make.choice(test, then, make.unknown(then.type), then.type)
        return settle(self.check(node, nesting=1), node)

    def exported(self, node: Node) -> Expr:
        """An exported attribute, which alone may be `None`."""
        inner = syntax.bare(node)
        if isinstance(inner, syntax.Literal) and inner.value is None:
            return make.ABSENT
        if isinstance(inner, syntax.Conditional):
            test = self.test(inner.test, "the test of `if`")
            then = self.under(test).exported(inner.then)
            otherwise = self.under(make.negation(test)).exported(inner.otherwise)
            return make.choice(test, then, otherwise, NONE)
        return settle(self.check(node), node)

    def tensor(self, node: Node, role: str, output_too: bool = False) -> Expr:
        inner = syntax.bare(node)
        expr = self.name(inner, output_too) if isinstance(inner, syntax.Name) else self.check(node)
        if expr.type == seq(TENSOR):
            raise mistake(
                node.span,
                f"`{node.text}` holds several tensors",
                f"loop over them, as in `(t.shape for t in {node.text})`",
            )
        if isinstance(expr, Described):
            op_calls.single(expr, node)
        return coerce(expr, TENSOR, node, role)

    def field(self, node: syntax.Field) -> Expr:
        if node.name not in _FIELDS:
            help = did_you_mean(_OTHER_FIELDS.get(node.name, node.name), _FIELDS, node.name)
            raise mistake(
                node.span,
                f"a tensor has a `shape`, a `rank`, a `dtype` and a `value`, but no `{node.name}`",
                "write `numel(x)`" if node.name in ("size", "numel") else help,
            )
        tensor = self.tensor(node.owner, f"what has a `{node.name}`", node.name != "value")
        if node.name == "value":
            return self.value(tensor)
        if node.name == "dtype":
            return self._known(tensor, "dtype") or make.call(builtins.DTYPE_OF, DTYPE, tensor)
        return self.shape(tensor) if node.name == "shape" else make.length(self.shape(tensor))

    def _known(self, tensor: Expr, field: str) -> Expr | None:
        if not isinstance(tensor, Param | Var):
            return None
        if not tensor.name.endswith(OUTPUT):
            return self.scope.fields.get((tensor.name, field))
        result = self.scope.names.get(f"{tensor.name.removesuffix(OUTPUT)}.{field}")
        if result is None or result.expr is None:
            raise Reported
        return result.expr

    def shape(self, tensor: Expr) -> Expr:
        if isinstance(tensor, Described):
            return tensor.shape
        return self._known(tensor, "shape") or make.shape_of(tensor)

    def element_type(self, tensor: Expr) -> Type:
        context = self.scope.context
        if not isinstance(tensor, Param) or tensor.name not in context.input_dtypes:
            return NUMBER
        kinds = {
            INT if dtype in INT_RANGES else BOOL if dtype == "bool" else FLOAT
            for dtype in context.dtype_sets[context.input_dtypes[tensor.name]]
        }
        return kinds.pop() if len(kinds) == 1 else NUMBER

    def value(self, tensor: Expr) -> Expr:
        item = self.element_type(tensor)
        return make.call(
            _READERS.get(item, builtins.VALUE_OF), seq(item), tensor, self.shape(tensor)
        )
