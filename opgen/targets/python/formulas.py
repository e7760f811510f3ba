"""Writes typed formulas as Python expressions.

Python's own syntax is used wherever the rule is certain of the operands. Elsewhere a runtime
function takes its place, since `if`, `and` and `len` cannot be made to accept an unknown.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from opgen.ir import builtins, make
from opgen.ir.formula import (
    Apply,
    Binary,
    Call,
    Comprehension,
    Const,
    Dtypes,
    Elements,
    Expr,
    Function,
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
from opgen.ir.types import BOOL, FLOAT, INT, NUMBER, Know
from opgen.targets.layout import SPACE, Break, Doc, Group, Indented, joined, listed
from opgen.targets.python.literals import literal
from opgen.targets.python.names import Names

# Python's levels of precedence, loosest first.
TERNARY, OR, AND, NOT, COMPARE, BIT_OR, BIT_AND, SUM, PRODUCT, SIGN, POWER, ATOM = range(12)

_LEVELS = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "//": PRODUCT, "%": PRODUCT}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
# Python's own functions, for arguments that are certain.
_REDUCTIONS = {builtins.ALL_OF: "all", builtins.ANY_OF: "any", builtins.SUM_OF: "sum"}
_NATIVE = {
    builtins.MINIMUM: "min",
    builtins.MAXIMUM: "max",
    builtins.TO_FLOAT: "float",
    builtins.TO_INT: "int",
}

Written = tuple[Doc, int]


def parenthesized(doc: Doc) -> Doc:
    return listed("(", [doc], ")")


def loose(doc: Doc) -> Doc:
    """In brackets only if it has to break."""
    return Group([Indented([Break("", "("), doc], 4), Break("", "", ")")])


def tuple_of(items: Sequence[Doc]) -> Doc:
    return listed("(", [[items[0], ","]] if len(items) == 1 else items, ")")


def _is_counted(expr: Comprehension) -> bool:
    first, *rest = expr.sources
    return (
        isinstance(first, Call)
        and first.builtin is builtins.POSITIONS
        and rest[:1] == [*first.args]
    )


def _is_native_test(expr: Call) -> bool:
    # Python takes a NaN in a sequence to equal itself.
    item = expr.args[1].type
    while item.item:
        item = item.item
    return expr.know == Know.ALL and item not in (FLOAT, NUMBER)


class FormulaWriter:
    """`dtypes` and `function` give the module-level names of a dtype set and of a function."""

    explains_failures = True

    def __init__(
        self, names: Names, dtypes: Callable[[str], str], function: Callable[[Function], str]
    ) -> None:
        self.names = names
        self.dtypes = dtypes
        self.function = function
        # Locals that cannot share the identifier of the parameter of the same name.
        self.renamed: dict[str, str] = {}

    def var(self, name: str) -> str:
        return self.renamed.get(name) or self.names.local(name)

    def write(self, expr: Expr, level: int = TERNARY) -> Doc:
        doc, own = self._written(expr)
        return doc if own >= level else parenthesized(doc)

    def standalone(self, expr: Expr) -> Doc:
        """For a place outside all brackets: it gains some of its own if it has to break."""
        doc, level = self._written(expr)
        if isinstance(expr, Unary) and isinstance(expr.operand, Call):
            # Most calls break inside their own brackets, but some are written as an operator.
            level = self._written(expr.operand)[1]
        return doc if level >= SIGN else loose(doc)

    def call(self, function: str, *args: Doc) -> Doc:
        return listed(f"{self.names.use(function)}(", args, ")")

    def closure(self, body: Expr, params: Iterable[Var] = ()) -> Doc:
        head = " ".join(["lambda", ", ".join(self.var(param.name) for param in params)]).strip()
        return [f"{head}: ", self.standalone(body)]

    def _written(self, expr: Expr) -> Written:
        match expr:
            case Const(value=value):
                text = literal(value)
                return text, SIGN if text.startswith("-") else ATOM
            case Unknown():
                return self.names.use("UNKNOWN"), ATOM
            case Var(name=name):
                return self.var(name), ATOM
            case Param(name=name):
                return self.names.local(name), ATOM
            case Given(name=name):
                return f"{self.names.local(name)} is not None", COMPARE
            case Dtypes(name=name):
                return self.dtypes(name), ATOM
            case Unary():
                return self._unary(expr)
            case Binary():
                return self._binary(expr)
            case Logic():
                return self._logic(expr)
            case If():
                return self._if(expr)
            case Star(operand=operand):
                return ["*", self.write(operand, BIT_OR)], ATOM
            case Seq():
                return self._sequence(expr), ATOM
            case Comprehension():
                return self._comprehension(expr), ATOM
            case Apply(function=function, args=args):
                return listed(f"{self.function(function)}(", map(self.write, args), ")"), ATOM
            case Call():
                return self._call(expr)
        raise TypeError(f"{type(expr).__name__} is written as a statement")

    def _unary(self, expr: Unary) -> Written:
        operand = expr.operand
        if expr.op == "-":
            return ["-", self.write(operand, POWER)], SIGN
        if isinstance(operand, Given):
            return f"{self.names.local(operand.name)} is None", COMPARE
        if operand.know != Know.ALL:
            return self.call("negate", self.write(operand)), ATOM
        if isinstance(operand, Call) and operand.builtin in (builtins.CONTAINS, builtins.EQUAL):
            if _is_native_test(operand):
                return self._known_test(operand, negated=True)
        return ["not ", self.write(operand, COMPARE)], NOT

    def _chain(self, left: Doc, op: str, right: Doc, continues: bool) -> Doc:
        """`left op right`. A run of operators of one level breaks together."""
        rest: list[Doc] = [SPACE, f"{op} ", right]
        if continues and isinstance(left, Group):
            return Group.later(lambda: [*left.parts, *rest], left.flat + Group(rest).flat)
        return Group([left, *rest])

    def _binary(self, expr: Binary) -> Written:
        op, left, right = expr.op, expr.left, expr.right
        if op in _LEVELS:
            level = _LEVELS[op]
            continues = isinstance(left, Binary) and _LEVELS.get(left.op) == level
            return self._chain(
                self.write(left, level), op, self.write(right, level + 1), continues
            ), level
        if isinstance(left, Const) and not isinstance(right, Const):
            op, left, right = _MIRRORED.get(op, op), right, left
        return self._chain(self.write(left, BIT_OR), op, self.write(right, BIT_OR), False), COMPARE

    def _logic(self, expr: Logic) -> Written:
        is_and = expr.op == "and"
        if expr.left.know == Know.ALL:
            op, level = expr.op, AND if is_and else OR
        elif expr.right.total:
            op, level = ("&", BIT_AND) if is_and else ("|", BIT_OR)
        else:
            function = "both" if is_and else "either"
            return self.call(function, self.write(expr.left), self.closure(expr.right)), ATOM
        left, left_level = self._written(expr.left)
        # Mixed `and` and `or` get brackets that Python would not need, but a reader does.
        tight = {OR: NOT, AND: NOT}.get(level, SUM)
        if left_level != level and left_level < tight:
            left = parenthesized(left)
        return self._chain(left, op, self.write(expr.right, tight), left_level == level), level

    def _if(self, expr: If) -> Written:
        if expr.test.know == Know.ALL:
            then, test = self.write(expr.then, OR), self.write(expr.test, OR)
            return Group(
                [then, SPACE, "if ", test, SPACE, "else ", self.write(expr.otherwise)]
            ), TERNARY
        sides = expr.then, expr.otherwise
        if all(side.total for side in sides):
            return self.call("select", self.write(expr.test), *map(self.write, sides)), ATOM
        return self.call("branch", self.write(expr.test), *map(self.closure, sides)), ATOM

    def _sequence(self, expr: Seq) -> Doc:
        # Several sequences go through `concat`, which keeps the limit on lengths.
        if expr.know >= Know.LENGTH and sum(isinstance(item, Star) for item in expr.items) <= 1:
            return tuple_of([self.write(item) for item in expr.items])
        parts: list[Doc] = []
        for is_starred, run in groupby(expr.items, lambda item: isinstance(item, Star)):
            if is_starred:
                parts += [self.write(item.children()[0]) for item in run]
            else:
                parts.append(tuple_of([self.write(item) for item in run]))
        return self.call("concat", *parts)

    def _is_native(self, expr: Comprehension) -> bool:
        if self.explains_failures and len(expr.sources) > 1 + _is_counted(expr):
            # `zip` would not say which sequences differ in length.
            return False
        return all(part.know >= Know.LENGTH for part in (expr, *expr.sources))

    def loop(self, expr: Comprehension) -> Doc:
        """The `for` clause of a comprehension whose sources have known lengths."""
        names = [self.var(target.name) for target in expr.targets]
        counted = _is_counted(expr)
        sources = expr.sources[counted:]
        if counted:
            names = [names[0], names[1] if len(sources) == 1 else f"({', '.join(names[1:])})"]
        rows = self.write(sources[0], OR)
        if len(sources) > 1:
            rows = self.call("zip", *map(self.write, sources), "strict=True")
        return [f"for {', '.join(names)} in ", self.call("enumerate", rows) if counted else rows]

    def items(self, expr: Expr) -> Doc:
        """A sequence for a function that takes a list as well as a tuple."""
        if not isinstance(expr, Comprehension) or not self._is_native(expr):
            return self.write(expr)
        clauses = [self.write(expr.element), self.loop(expr)]
        clauses += [["if ", self.write(expr.test, OR)]] if expr.test else []
        return listed("[", [Group(joined(clauses, SPACE))], "]")

    def constants(self, values: Iterable[object]) -> Doc:
        return tuple_of([literal(value) for value in values])

    def _comprehension(self, expr: Comprehension) -> Doc:
        sources, test = expr.sources, expr.test
        if self._is_native(expr):
            return self.call("tuple", self.items(expr))
        element = expr.element
        if not test and isinstance(element, Apply) and element.args == expr.targets:
            return self.call("each", self.function(element.function), *map(self.write, sources))
        if not test and isinstance(element, Call) and element.args == expr.targets:
            function = self.names.use(str(element.builtin.function))
            return self.call("each", function, *map(self.write, sources))
        functions = [self.closure(part, expr.targets) for part in (expr.element, test) if part]
        return self.call("each_if" if test else "each", *functions, *map(self.write, sources))

    def _known_test(self, expr: Call, negated: bool) -> Written:
        first, second = (self.write(arg, BIT_OR) for arg in expr.args)
        if expr.builtin is builtins.EQUAL:
            return self._chain(first, "!=" if negated else "==", second, False), COMPARE
        return [second, " not in " if negated else " in ", first], COMPARE

    def _call(self, expr: Call) -> Written:
        builtin, args = expr.builtin, list(expr.args)
        first = args[0]
        if builtin in (builtins.CONTAINS, builtins.EQUAL) and _is_native_test(expr):
            return self._known_test(expr, negated=False)
        if builtin is builtins.SHAPE_OF and first.know == Know.ALL:
            return [self.write(first, ATOM), ".dims"], ATOM
        if builtin is builtins.ITEM and isinstance(args[1], Const):
            return [self.write(first, ATOM), f"[{args[1].value}]"], ATOM
        if builtin in _REDUCTIONS and expr.know == Know.ALL and expr.type in (INT, BOOL):
            return self.call(_REDUCTIONS[builtin], self.items(first)), ATOM
        if builtin is builtins.REVERSE:
            return [self.write(first, ATOM), "[::-1]"], ATOM
        if builtin is builtins.SLICE_OF and all(bound.know == Know.ALL for bound in args[1:]):
            if args[3] == make.ABSENT or make.int_value(args[3]):
                bounds = ["" if b == make.ABSENT else self.write(b, SIGN) for b in args[1:]]
                return [
                    self.write(first, ATOM),
                    "[",
                    *joined(bounds[: 2 + bool(bounds[2])], ":"),
                    "]",
                ], ATOM
        if builtin is builtins.POWER and first.type == INT and make.int_value(args[1]) in range(5):
            return [self.write(first, ATOM), "**", self.write(args[1])], POWER
        if builtin is builtins.SLICE_OF and args[3] == make.ABSENT:
            args.pop()
        function = str(builtin.function)
        if builtin is builtins.LENGTH and first.know >= Know.LENGTH:
            function = "len"
        elif expr.know == Know.ALL:
            function = _NATIVE.get(builtin, function)
        while (
            builtin is builtins.UNKNOWN_DIM
            and args
            and args[-1] in (make.ABSENT, make.const(0))[: 3 - len(args)]
        ):
            args.pop()
        return self.call(function, *map(self.write, args)), ATOM

    def output_dtype(self, dtype: Expr) -> Doc:
        """`tensor` takes None for an unknown dtype, so a tensor's own can be passed as it is."""
        if make.is_call(dtype, builtins.DTYPE_OF) and dtype.children()[0].know:
            return [self.write(dtype.children()[0]), ".dtype"]
        return self.write(dtype)

    def tensors(self, param: Param | Var) -> Doc:
        """An input, or the tensors that a list is known to have."""
        doc = self.write(param)
        return doc if param.know == Know.ALL else self.call("listed", doc)

    def elements(self, expr: Elements, formula: Doc) -> Doc:
        function = "elements" if expr.shape.type.item == INT else "elements_of_each"
        sources: list[Doc] = [["*" * bool(s.type.item), self.tensors(s)] for s in expr.sources]
        # With no source at all, the formula would be evaluated.
        sources += ["None"] * any(source.know != Know.ALL for source in expr.sources)
        ranged = [["or_range=", self.closure(expr.value_range)]] if expr.value_range else []
        return self.call(function, self.write(expr.shape), formula, *sources, *ranged)
