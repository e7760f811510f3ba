"""Types the calls of built-ins: most by their signature in the table, and the rest by a form."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from opgen.compiler import copies, loops, promotion, syntax
from opgen.compiler.coercion import coerce, common_type, numeric, settle, settled, truth
from opgen.compiler.growth import terms
from opgen.compiler.lookup import lookup
from opgen.compiler.operators import comparable
from opgen.compiler.scope import given
from opgen.compiler.syntax import Node
from opgen.diagnostics import did_you_mean, mistake
from opgen.ir import builtins, make
from opgen.ir.builtins import Builtin
from opgen.ir.formula import Call, Comprehension, Expr, Param, Seq, Star, Var
from opgen.ir.types import (
    BOOL,
    DTYPE,
    FLOAT,
    INT,
    NUMBER,
    NUMERIC,
    SHAPE,
    STR,
    TENSOR,
    Know,
    Type,
    join,
    seq,
)
from opgen.runtime.dtypes import INT_RANGES

if TYPE_CHECKING:
    from opgen.compiler.checker import Checker


@dataclass(frozen=True)
class Use:
    """One call of a built-in, with its arguments by parameter name."""

    checker: Checker
    node: syntax.Invoke
    builtin: Builtin
    args: dict[str, Node]

    @property
    def name(self) -> str:
        return self.node.function

    def role(self, param: str) -> str:
        return f"`{param}` of `{self.name}`"

    def any(self, param: str) -> Expr:
        return settle(self.checker.check(self.args[param]), self.args[param])

    def typed(self, param: str, type_: Type) -> Expr:
        return self.checker.expect(self.args[param], type_, self.role(param))

    def number(self, param: str) -> Expr:
        return numeric(self.any(param), self.args[param], self.role(param))

    def sequence(self, param: str) -> Expr:
        return self.checker.sequence(self.args[param], self.role(param))

    def several(self) -> Expr:
        """The arguments by position as a sequence; a lone one is that sequence itself."""
        args = self.node.args
        if len(args) == 1 and not syntax.is_star(args[0]):
            return self.checker.sequence(args[0], f"a lone argument of `{self.name}`")
        return settle(self.checker.items(args), self.node)

    def mapped(self, items: Expr, convert: Callable[[Expr], Expr]) -> Expr:
        if isinstance(items, Comprehension):
            element = convert(items.element)
            return make.comprehension(element, items.targets, items.sources, items.test)
        target = make.item_of(items, self.checker.scope.loop_name("entry"))
        element = convert(target)
        return items if element is target else make.comprehension(element, [target], [items])

    def numbers(self, items: Expr) -> Expr:
        role = f"each item in `{self.name}`"
        return self.mapped(items, lambda item: numeric(item, self.node, role))


Form = Callable[[Use], Expr]
_FORMS: dict[Builtin, Form] = {}
_TYPES = {"int": INT, "float": FLOAT, "bool": BOOL, "str": STR, "dtype": DTYPE, "tensor": TENSOR}


def _form(*of: Builtin) -> Callable[[Form], Form]:
    def register(form: Form) -> Form:
        _FORMS.update(dict.fromkeys(of, form))
        return form

    return register


def call(checker: Checker, node: syntax.Invoke) -> Expr:
    builtin = builtins.BY_NAME.get(node.function)
    if builtin is None:
        help = did_you_mean(node.function, [*builtins.BY_NAME, *checker.scope.context.definitions])
        raise mistake(node.span, f"there is no function `{node.function}`", help)
    if builtin is builtins.LOOKUP:
        return lookup(checker, node)
    names, usage = [param.name for param in builtin.params], f"write `{builtin.usage}`"
    variadic = builtin.params[0].variadic
    if not variadic and len(node.args) > len(names):
        raise mistake(node.span, f"`{node.function}` has too many arguments", usage)
    args = dict(zip(names, node.args[:1] if variadic else node.args, strict=False))
    for keyword in node.keywords:
        if keyword.name not in names[variadic:] or keyword.name in args:
            raise mistake(keyword.span, f"`{keyword.name}` does not belong here", usage)
        args[keyword.name] = keyword.value
    for param in builtin.params:
        if param.name not in args and param.default is None:
            raise mistake(node.span, f"`{node.function}` is missing `{param.name}`", usage)
    result = (_by_signature if builtin.result else _FORMS[builtin])(
        Use(checker, node, builtin, args)
    )
    if builtin in (builtins.PUT, builtins.INSERT, builtins.ENUMERATE):
        # These may repeat an argument.
        checker.scope.context.spend(terms(result), node.span)
    return result


def _by_signature(use: Use) -> Expr:
    types, args = dict(_TYPES), dict[str, Expr]()

    def named(written: str) -> Type:
        return seq(named(written[1:-1])) if written.startswith("[") else types[written]

    for name, written, default, _ in use.builtin.params:
        variable = str(written).strip("[]")
        if name not in use.args:
            args[name] = make.ABSENT if default == "..." else make.const(int(str(default)))
        elif written in ("number", "N"):
            args[name] = use.number(name)
        elif variable in types:
            args[name] = use.typed(name, named(str(written)))
        else:
            arg = use.any(name) if written == variable else use.sequence(name)
            args[name] = arg = use.numbers(arg) if variable == "N" else arg
            type_ = comparable(arg.type, use.node) if variable == "C" else arg.type
            types[variable] = type_ if written == variable else type_.item or INT
    if alike := [param.name for param in use.builtin.params if param.type == "N"]:
        numbers = [args[name] for name in alike]
        types["N"] = common_type(numbers, [use.node] * len(alike), "the arguments")
        args |= {name: coerce(args[name], types["N"], use.node, "each") for name in alike}
    return make.call(use.builtin, named(str(use.builtin.result)), *args.values())


def _folded(pair: Builtin, whole: Builtin, items: Expr) -> Expr:
    """`pair` on two items that are written out, or else `whole` on the sequence."""
    type_ = items.type.item or INT
    parts = items.items if isinstance(items, Seq) else ()
    if len(parts) != 2 or any(isinstance(part, Star) for part in parts):
        return make.call(whole, type_, items)
    return make.call(pair, type_, *parts)


# Numbers


@_form(builtins.FLOOR, builtins.CEIL, builtins.ROUND, builtins.TO_INT)
def _rounded(use: Use) -> Expr:
    x = use.number("x")
    return x if x.type == INT else make.call(use.builtin, INT, x)


@_form(builtins.TO_FLOAT)
def _float(use: Use) -> Expr:
    x = use.args["x"]
    if isinstance(x, syntax.Literal) and x.value in ("inf", "-inf"):
        return make.const(float(x.value))
    return coerce(use.number("x"), FLOAT, x, use.role("x"))


@_form(builtins.MIN_OF, builtins.MAX_OF)
def _extreme(use: Use) -> Expr:
    items = use.numbers(use.several())
    if "default" not in use.args:
        pair = builtins.MINIMUM if use.builtin is builtins.MIN_OF else builtins.MAXIMUM
        return _folded(pair, use.builtin, items)
    default = use.number("default")
    type_ = join(items.type.item or INT, default.type) or NUMBER
    items = coerce(items, seq(type_), use.node, "each item")
    return make.call(use.builtin, type_, items, coerce(default, type_, use.node, "a default"))


@_form(builtins.CAST)
def _cast(use: Use) -> Expr:
    dtype = use.typed("dtype", DTYPE)
    name = getattr(dtype, "value", None)
    type_ = NUMBER if name is None else INT if name in INT_RANGES else FLOAT
    return make.call(builtins.CAST, BOOL if name == "bool" else type_, use.number("x"), dtype)


# Sequences


@_form(builtins.LENGTH)
def _len(use: Use) -> Expr:
    return make.length(use.sequence("s"))


@_form(builtins.RANGE_OF)
def _range(use: Use) -> Expr:
    args = [use.typed(param, INT) for param in ("start", "stop", "step") if param in use.args]
    if "stop" in use.args:
        return make.call(builtins.RANGE_OF, SHAPE, *args)
    if len(args) > 1:
        raise mistake(use.node.span, "a `range` with a step needs a start and a stop")
    if isinstance(args[0], Call) and args[0].builtin is builtins.LENGTH:
        return make.call(builtins.POSITIONS, SHAPE, args[0].args[0])
    return make.call(builtins.RANGE_OF, SHAPE, make.const(0), args[0])


@_form(builtins.ZIP)
def _zip(use: Use) -> Expr:
    sources = [use.checker.sequence(arg, "each argument of `zip`") for arg in use.node.args]
    return loops.zipped(use.checker, sources, use.node)


@_form(builtins.ENUMERATE)
def _enumerate(use: Use) -> Expr:
    items = use.sequence("s")
    start = use.typed("start", INT) if "start" in use.args else None
    return loops.zipped(use.checker, [loops.counter(items, start), items], use.node)


def _unfiltered(items: Expr, neutral: int | bool) -> Expr:
    """Puts `neutral` for each row that a filter leaves out, so that an undecided one costs less."""
    if not isinstance(items, Comprehension) or items.test is None or items.test.know == Know.ALL:
        return items
    type_ = items.element.type
    filler = make.const(float(neutral) if type_ == FLOAT else neutral)
    element = make.choice(items.test, items.element, filler, type_)
    return make.comprehension(element, items.targets, items.sources)


@_form(builtins.SUM_OF, builtins.PROD)
def _total(use: Use) -> Expr:
    items = _unfiltered(use.numbers(use.sequence("s")), int(use.name == "prod"))
    if items.type.item == FLOAT:
        # Of no items, the result would be an integer.
        return make.call(builtins.TO_FLOAT, FLOAT, make.call(use.builtin, FLOAT, items))
    return make.call(use.builtin, items.type.item or INT, items)


@_form(builtins.ALL_OF, builtins.ANY_OF)
def _quantifier(use: Use) -> Expr:
    role = f"each item in `{use.name}`"
    tests = use.mapped(use.sequence("s"), lambda item: truth(item, use.node, role))
    return make.call(use.builtin, BOOL, _unfiltered(tests, use.name == "all"))


@_form(builtins.FILL)
def _fill(use: Use) -> Expr:
    return copies.filled(use.any("item"), use.typed("n", INT), use.checker.scope)


def _indices(use: Use) -> tuple[Expr, bool]:
    """The indices that `i` names, and whether it was just one."""
    single = not use.any("i").type.item
    return make.ints(use.typed("i", INT)) if single else use.typed("i", SHAPE), single


@_form(builtins.PUT, builtins.INSERT)
def _place(use: Use) -> Expr:
    items, new = use.checker.check(use.args["s"], nesting=1), use.any("item")
    items = items if items.type.item else use.sequence("s")
    indices, single = _indices(use)
    if single:
        new = make.sequence([new], new.type)
    elif join(items.type, new.type) is None:
        new = copies.filled(new, make.length(indices), use.checker.scope)
    nodes = [use.args["s"], use.args["item"]]
    type_ = settled(common_type([items, new], nodes, f"the old and new items of `{use.name}`"))
    items, new = (coerce(expr, type_, use.node, "each item") for expr in (items, new))
    return make.call(use.builtin, type_, items, indices, new)


@_form(builtins.REMOVE)
def _remove(use: Use) -> Expr:
    items = use.sequence("s")
    return make.call(builtins.REMOVE, items.type, items, _indices(use)[0])


# Shapes


@_form(builtins.NUMEL)
def _numel(use: Use) -> Expr:
    node, checker = syntax.bare(use.args["x"]), use.checker
    x = checker.name(node, output_too=True) if isinstance(node, syntax.Name) else use.any("x")
    return make.call(
        builtins.PROD, INT, checker.shape(x) if x.type == TENSOR else use.typed("x", SHAPE)
    )


@_form(builtins.AXIS_INDEX)
def _axis_index(use: Use) -> Expr:
    rank = use.typed("rank", INT)
    if not use.any("axis").type.item:
        return make.call(builtins.AXIS_INDEX, INT, use.typed("axis", INT), rank)
    axes = use.typed("axis", SHAPE)
    axis = make.item_of(axes, use.checker.scope.loop_name("axis"))
    return make.comprehension(make.call(builtins.AXIS_INDEX, INT, axis, rank), [axis], [axes])


@_form(builtins.BROADCAST)
def _broadcast(use: Use) -> Expr:
    items = use.several()
    if items.type.item in NUMERIC:
        if len(use.node.args) == 1 and not syntax.is_star(use.node.args[0]):
            return coerce(items, SHAPE, use.node, "a shape")
        return make.call(builtins.BROADCAST_DIMS, INT, coerce(items, SHAPE, use.node, "the dims"))
    shapes = coerce(items, seq(SHAPE), use.node, "what is broadcast")
    return _folded(use.builtin, builtins.BROADCAST_ALL, shapes)


@_form(builtins.SAME)
def _same(use: Use) -> Expr:
    items = use.several()
    comparable(items.type, use.node)
    return _folded(use.builtin, builtins.SAME_ALL, items)


# Elements and knowledge


@_form(builtins.AT)
def _at(use: Use) -> Expr:
    x = use.checker.tensor(use.args["x"], use.role("x"))
    element = make.call(builtins.AT, NUMBER, x, use.typed("index", SHAPE))
    type_ = use.checker.element_type(x)
    if type_ == BOOL:
        return make.compare("!=", element, make.const(0))
    return coerce(element, type_, use.node, "an element")


@_form(builtins.VALUE_RANGE)
def _value_range(use: Use) -> Expr:
    if not use.checker.scope.reads_ranges or use.checker.scope.calls:
        raise mistake(use.node.span, "only an output's `value_range` can call `value_range`")
    return make.call(
        builtins.VALUE_RANGE, seq(INT), use.checker.tensor(use.args["x"], use.role("x"))
    )


@_form(builtins.GIVEN)
def _given(use: Use) -> Expr:
    node = use.args["name"]
    if isinstance(node, syntax.Name):
        binding = use.checker.binding(node)
        name = getattr(binding.expr, "name", None)
        if binding.needs == {name} or binding.what in ("a default", "a count"):
            return given(str(name))
        if binding.expr and _may_be_a_gap(use, binding.expr):
            return make.call(builtins.IS_GIVEN, BOOL, binding.expr)
        if use.checker.scope.calls and not (isinstance(binding.expr, Var) and binding.needs):
            # The same function may serve an op for which this is not optional.
            return make.const(True)
    elif _may_be_a_gap(use, item := use.any("name")):
        return make.call(builtins.IS_GIVEN, BOOL, item)
    raise mistake(
        node.span,
        f"`given` asks about an optional input or attribute, and `{node.text}` is not one",
        "mark it `optional: true`, or its list `optional_items: true`; "
        "something with a default is always there",
    )


def _may_be_a_gap(use: Use, item: Expr) -> bool:
    return use.checker.scope.context.has_gaps and item.type == TENSOR and type(item) is not Param


@_form(builtins.PROMOTE)
def _promote(use: Use) -> Expr:
    return promotion.promoted(use.checker, use.node)
