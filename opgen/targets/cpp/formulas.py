"""Typed formulas as C++ expressions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby

from opgen.ir import builtins
from opgen.ir.formula import (
    Apply,
    Binary,
    Call,
    Comprehension,
    Const,
    Dtypes,
    Elements,
    Expr,
    Given,
    If,
    Logic,
    Param,
    Seq,
    Star,
    Unary,
    Unknown,
    Var,
)
from opgen.ir.types import DTYPE, Know, Type
from opgen.targets.cpp import literals, names
from opgen.targets.cpp.code import (
    Block,
    Code,
    Level,
    Local,
    body,
    braces,
    call,
    filled,
    listed,
    type_name,
)
from opgen.targets.cpp.failures import failures, must_precede
from opgen.targets.layout import SPACE, Doc, Group

_DIVISIONS = {"/": "true_div", "//": "floor_div", "%": "floor_mod"}
# A lambda starts on the line of its call if what precedes its body is no wider than this.
_MOST_BEFORE_LAMBDA = 48
_LEVELS = {"+": Level.SUM, "-": Level.SUM, "*": Level.PRODUCT}


def constant(value: object, type_: Type) -> Code:
    if value is None:
        return Code("kNone")
    if isinstance(value, str):
        text = names.dtype_constant(value) if type_ == DTYPE else literals.string(value)
    else:
        assert isinstance(value, int | float)
        text = literals.number(value)
    return Code(text, Level.PREFIX if text.startswith("-") else Level.ATOM, native=True)


class Formulas:
    """Translates the formulas of one block, to which it may add statements that must come first."""

    def __init__(self, block: Block, shared: Mapping[str, str]) -> None:
        self.block = block
        # The identifiers of functions, by `name()`, and of sets of dtypes, by `{name}`.
        self.shared = shared

    def inner(self) -> Formulas:
        return Formulas(self.block.inner(), self.shared)

    def read(self, expr: Var | Param | Given) -> str:
        local = self.block.find(_key(expr))
        assert local, expr
        local.read = True
        return local.name

    def translate(self, expr: Expr) -> Code:
        match expr:
            case Const():
                return constant(expr.value, expr.type)
            case Unknown():
                return Code("kUnknown", native=True)
            case Var() | Param():
                return Code(self.read(expr))
            case Given():
                return Code(f"given({self.read(expr)})")
            case Dtypes():
                return Code(self.shared[f"{{{expr.name}}}"])
            case Unary():
                operand = self.translate(expr.operand).as_value(expr.operand.type)
                return Code(
                    ["-" if expr.op == "-" else "!", operand.within(Level.ATOM)], Level.PREFIX
                )
            case Binary():
                return self._binary(expr)
            case Logic():
                return self._logic(expr)
            case If():
                return self._choice(expr)
            case Seq():
                return self._sequence(expr)
            case Comprehension():
                return self._comprehension(expr)
            case Call(builtin=builtins.ITEM, args=(_, Const())):
                return Code(call("nth", *self.arguments(expr.args)))
            case Call(builtin=builtins.OR_RANGE, args=(value, _)):
                # Tensors carry no range in C++.
                return self.translate(value)
            case Call(builtin=builtins.PROMOTE, args=(dtypes, priorities, *tables, yields)):
                args = self.arguments([dtypes, priorities])
                return Code(
                    call("promote", *args, *map(_table, tables), self.translate(yields).doc)
                )
            case Call():
                args = self.arguments(expr.args)
                # The runtime's own defaults stand for what was left out.
                while args[-1] == "kNone" and (
                    expr.builtin is not builtins.SLICE_OF or len(args) > 3
                ):
                    args.pop()
                return Code(call(str(expr.builtin.function), *args))
            case Apply():
                function = self.shared[f"{expr.function.name}()"]
                return Code(call(function, *self.arguments(expr.args)))
            case Elements():
                return self._elements(expr)
        raise TypeError(f"{type(expr).__name__} has no C++ form")

    def operands(
        self, exprs: Sequence[Expr], *, in_braces: bool = False, labels: Sequence[str] = ()
    ) -> list[Code]:
        """Operands that fail from left to right, as in Python.

        C++ promises an order only between braces, so an earlier operand may move to a local.
        """
        statements = self.block.statements
        codes, ends = [], [len(statements)]
        for expr in exprs:
            codes.append(self.translate(expr))
            ends.append(len(statements))
        if ends[0] == ends[-1] and (in_braces or len(exprs) < 2):
            return codes
        last = max((i for i in range(len(exprs)) if ends[i + 1] > ends[i]), default=0)
        last = last if in_braces else max(last, must_precede(exprs))
        moved = 0
        for i, expr in enumerate(exprs[:last]):
            if failures(expr):
                name = self.block.scope.fresh(labels[i] if labels else "term")
                head = f"const {type_name(expr.type)} {name} = "
                statements.insert(ends[i + 1] + moved, [head, codes[i].doc, ";"])
                codes[i] = Code(name)
                moved += 1
        return codes

    def arguments(self, exprs: Sequence[Expr], *, in_braces: bool = False) -> list[Doc]:
        return [code.doc for code in self.operands(exprs, in_braces=in_braces)]

    def function(self, params: Sequence[Var], result: Expr, *, typed: bool = False) -> Doc:
        """A lambda from `params` to `result`, which is a `Value` even if constant when `typed`."""
        inner = self.inner()
        bound = [inner.block.new(param.name, param.type) for param in params]
        code = inner.translate(result)
        return inner._lambda(bound, code.as_value(result.type) if typed else code)

    def _lambda(self, params: Sequence[Local], result: Code) -> Doc:
        statements = [*self.block.finish(), ["return ", result.doc, ";"]]
        heads = [f"{type_name(p.type)} {p.name}" if p.read else type_name(p.type) for p in params]
        head = f"[&]({', '.join(heads)}) " if params else "[&] "
        return [head, body(statements, short=len(statements) == 1)]

    def _binary(self, expr: Binary) -> Code:
        left, right = self.operands([expr.left, expr.right])
        if expr.op in _DIVISIONS:
            return Code(call(_DIVISIONS[expr.op], left.doc, right.doc))
        if right.native:
            left = left.as_value(expr.left.type)
        level = _LEVELS.get(expr.op, Level.COMPARISON)
        # Compilers warn of `!a == b`.
        tight = Level.ATOM if level == Level.COMPARISON and left.level == Level.PREFIX else level
        first = left.within(max(tight, Level.SUM))
        return Code(Group([first, f" {expr.op}", SPACE, right.within(Level(level + 1))], 4), level)

    def _logic(self, expr: Logic) -> Code:
        left = self.translate(expr.left)
        side = self.inner()
        right = side.translate(expr.right)
        decided = expr.know == Know.ALL
        if side.block.statements or not (decided or expr.right.total):
            function = "both" if expr.op == "and" else "either"
            return Code([f"{function}(", left.doc, ", ", side._lambda([], right), ")"])
        symbol = ("&" if expr.op == "and" else "|") * (1 + decided)
        if right.native and not decided:
            left = left.as_value(expr.type)
        chained = isinstance(expr.left, Logic) and expr.left.op == expr.op
        chained = chained and (expr.left.know == Know.ALL) == decided
        level = Level.COMPARISON if decided else Level.ATOM
        first = left.doc if chained else left.within(level)
        doc = Group([first, f" {symbol}", SPACE, right.within(level)], 4)
        return Code(doc, Level.LOGIC, native=decided)

    def _choice(self, expr: If) -> Code:
        test = self.translate(expr.test)
        sides = self.inner(), self.inner()
        then, otherwise = sides[0].translate(expr.then), sides[1].translate(expr.otherwise)
        if not (sides[0].block.statements or sides[1].block.statements):
            if expr.test.know == Know.ALL:
                if otherwise.native:
                    then = then.as_value(expr.type)
                parts = [test.within(Level.LOGIC), SPACE, "? ", then.within(Level.LOGIC)]
                return Code(Group([*parts, SPACE, ": ", otherwise.doc], 4), Level.CHOICE)
            if expr.then.total and expr.otherwise.total:
                return Code(call("select", test.doc, then.doc, otherwise.doc))
        lambdas = sides[0]._lambda([], then), sides[1]._lambda([], otherwise)
        return Code(call("branch", test.doc, *lambdas))

    def _sequence(self, expr: Seq) -> Code:
        exprs = [item.operand if isinstance(item, Star) else item for item in expr.items]
        items = zip(expr.items, self.arguments(exprs, in_braces=True), strict=True)
        parts: list[Doc] = []
        for starred, run in groupby(items, key=lambda pair: isinstance(pair[0], Star)):
            docs = [doc for _, doc in run]
            if starred:
                parts += docs
            else:
                plain = all(isinstance(doc, str) for doc in docs)
                parts.append(["seq(", filled(docs) if plain else braces(docs), ")"])
        if any(isinstance(item, Star) for item in expr.items):
            return Code(listed("concat({", parts, "})"))
        return Code(parts or "seq({})")

    def _comprehension(self, expr: Comprehension) -> Code:
        sources = braces(self.arguments(expr.sources, in_braces=True))
        element = self.function(expr.targets, expr.element)
        if expr.test is None:
            if len(Group([sources]).flat) + 8 * len(expr.targets) > _MOST_BEFORE_LAMBDA:
                return Code(call("each", sources, element))
            return Code(["each(", sources, ", ", element, ")"])
        test = self.function(expr.targets, expr.test)
        return Code(call("each_if", sources, test, element))

    def _elements(self, expr: Elements) -> Code:
        shape = self.translate(expr.shape)
        sources = braces(map(self.read, expr.sources))
        inner = self.inner()
        for target, value in expr.lets:
            inner.assign(target, value, new=True)
        formula = inner._lambda([], inner.translate(expr.formula))
        variadic = expr.shape.type.item is not None and expr.shape.type.item.item is not None
        function = "elements_of_each" if variadic else "elements"
        return Code([f"{function}(", shape.doc, ", ", sources, ", ", formula, ")"])

    def assign(self, target: Var, value: Expr, *, new: bool = False) -> None:
        doc = self.translate(value).doc
        if not new and (local := self.block.find(target.name)):
            local.reassigned = True
            self.block.statements.append([f"{local.name} = ", doc, ";"])
        else:
            self.block.declare(self.block.new(target.name, target.type), doc)


def _table(expr: Expr) -> Doc:
    """Rows of constants between bare braces."""
    if isinstance(expr, Const):
        return constant(expr.value, expr.type).doc
    rows = [_table(row) for row in expr.children()]
    return filled(rows) if all(isinstance(row, str) for row in rows) else braces(rows)


def _key(expr: Var | Param | Given) -> str:
    return expr.name if isinstance(expr, Var) else f".{expr.name}"
