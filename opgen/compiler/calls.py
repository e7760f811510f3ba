"""The built-ins: each one's parameters, its type, and the runtime function that it becomes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from opgen.compiler import loops, syntax
from opgen.compiler.coercion import coerce, common_type, numeric, settle, settled, truth
from opgen.compiler.growth import terms
from opgen.compiler.operators import comparable
from opgen.compiler.scope import given
from opgen.compiler.syntax import Node
from opgen.diagnostics import did_you_mean, mistake
from opgen.ir import make
from opgen.ir.formula import Call, Comprehension, Expr, Seq, Star, Var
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


Handler = Callable[[Use], Expr]

# A `*` before a parameter takes any number of arguments, and a `?` after one makes it optional.
BUILTINS: dict[str, tuple[tuple[str, ...], Handler]] = {}


def _builtin(names: str, params: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        BUILTINS.update(dict.fromkeys(names.split(), (tuple(params.split()), handler)))
        return handler

    return register


def call(checker: Checker, node: syntax.Invoke) -> Expr:
    if node.function not in BUILTINS:
        known = [*BUILTINS, *checker.scope.context.definitions]
        help = did_you_mean(node.function, known)
        raise mistake(node.span, f"there is no function `{node.function}`", help)
    params, handler = BUILTINS[node.function]
    names = [param.strip("*?") for param in params]
    usage = f"write `{node.function}({', '.join(params).replace('?', '=...')})`"
    variadic = params[0].startswith("*")
    if not variadic and len(node.args) > len(params):
        raise mistake(node.span, f"`{node.function}` has too many arguments", usage)
    args = dict(zip(names, node.args[:1] if variadic else node.args, strict=False))
    for keyword in node.keywords:
        if keyword.name not in names[variadic:] or keyword.name in args:
            raise mistake(keyword.span, f"`{keyword.name}` does not belong here", usage)
        args[keyword.name] = keyword.value
    for param, name in zip(params, names, strict=True):
        if name not in args and not param.endswith("?"):
            raise mistake(node.span, f"`{node.function}` is missing `{name}`", usage)
    result = handler(Use(checker, node, args))
    if node.function in ("put", "insert", "enumerate"):
        # These may repeat an argument.
        checker.scope.context.spend(terms(result), node.span)
    return result


def _folded(function: str, whole: str, items: Expr) -> Expr:
    """`function` across the items if they are written out, or else `whole` on the sequence."""
    type_ = items.type.item or INT
    parts = items.items if isinstance(items, Seq) else ()
    if len(parts) != 2 or any(isinstance(part, Star) for part in parts):
        return make.call(whole, type_, items)
    return make.call(function, type_, *parts)


# Numbers


@_builtin("abs", "x")
def _abs(use: Use) -> Expr:
    x = use.number("x")
    return make.call("abs", x.type, x)


@_builtin("floor ceil round int", "x")
def _rounded(use: Use) -> Expr:
    x = use.number("x")
    return x if x.type == INT else make.call("to_int" if use.name == "int" else use.name, INT, x)


@_builtin("float", "x")
def _float(use: Use) -> Expr:
    x = use.args["x"]
    if isinstance(x, syntax.Literal) and x.value in ("inf", "-inf"):
        return make.const(float(x.value))
    return coerce(use.number("x"), FLOAT, x, use.role("x"))


@_builtin("f32", "x")
def _f32(use: Use) -> Expr:
    return make.call("f32", FLOAT, use.number("x"))


@_builtin("isqrt", "n")
def _isqrt(use: Use) -> Expr:
    return make.call("isqrt", INT, use.typed("n", INT))


@_builtin("min max", "*items default?")
def _extreme(use: Use) -> Expr:
    items = use.numbers(use.several())
    if "default" not in use.args:
        return _folded(f"{use.name}imum", f"{use.name}_of", items)
    default = use.number("default")
    type_ = join(items.type.item or INT, default.type) or NUMBER
    items = coerce(items, seq(type_), use.node, "each item")
    return make.call(f"{use.name}_of", type_, items, coerce(default, type_, use.node, "a default"))


@_builtin("ceil_div trunc_div", "a b")
def _quotient(use: Use) -> Expr:
    return make.call(use.name, INT, use.number("a"), use.number("b"))


@_builtin("clamp", "x low high")
def _clamp(use: Use) -> Expr:
    args = [use.number(param) for param in ("x", "low", "high")]
    type_ = common_type(args, [use.node] * 3, "the arguments")
    return make.call("clamp", type_, *(coerce(arg, type_, use.node, "each") for arg in args))


@_builtin("cast", "x dtype")
def _cast(use: Use) -> Expr:
    dtype = use.typed("dtype", DTYPE)
    name = getattr(dtype, "value", None)
    type_ = NUMBER if name is None else INT if name in INT_RANGES else FLOAT
    return make.call("cast", BOOL if name == "bool" else type_, use.number("x"), dtype)


@_builtin("itemsize bit_width", "dtype")
def _size(use: Use) -> Expr:
    return make.call(use.name, INT, use.typed("dtype", DTYPE))


# Sequences


@_builtin("len", "s")
def _len(use: Use) -> Expr:
    return make.length(use.sequence("s"))


@_builtin("range", "start stop? step?")
def _range(use: Use) -> Expr:
    args = [use.typed(param, INT) for param in ("start", "stop", "step") if param in use.args]
    if "stop" in use.args:
        return make.call("range_of", SHAPE, *args)
    if len(args) > 1:
        raise mistake(use.node.span, "a `range` with a step needs a start and a stop")
    if isinstance(args[0], Call) and args[0].function == "length":
        return make.call("positions", SHAPE, args[0].args[0])
    return make.call("range_of", SHAPE, make.const(0), args[0])


@_builtin("zip", "*sequences")
def _zip(use: Use) -> Expr:
    sources = [use.checker.sequence(arg, "each argument of `zip`") for arg in use.node.args]
    return loops.zipped(use.checker, sources, use.node)


@_builtin("enumerate", "s start?")
def _enumerate(use: Use) -> Expr:
    items = use.sequence("s")
    start = use.typed("start", INT) if "start" in use.args else None
    return loops.zipped(use.checker, [loops.counter(items, start), items], use.node)


@_builtin("reversed", "s")
def _reversed(use: Use) -> Expr:
    items = use.sequence("s")
    return make.call("reverse", items.type, items)


@_builtin("sorted", "s")
def _sorted(use: Use) -> Expr:
    items = use.numbers(use.sequence("s"))
    return make.call("sort", items.type, items)


def _unfiltered(items: Expr, neutral: int | bool) -> Expr:
    """Puts `neutral` for each row that a filter leaves out, so that an undecided one costs less."""
    if not isinstance(items, Comprehension) or items.test is None or items.test.know == Know.ALL:
        return items
    type_ = items.element.type
    filler = make.const(float(neutral) if type_ == FLOAT else neutral)
    element = make.choice(items.test, items.element, filler, type_)
    return make.comprehension(element, items.targets, items.sources)


@_builtin("sum prod", "s")
def _total(use: Use) -> Expr:
    items = _unfiltered(use.numbers(use.sequence("s")), int(use.name == "prod"))
    function = "sum_of" if use.name == "sum" else "prod"
    if items.type.item == FLOAT:
        # Of no items, the result would be an integer.
        return make.call("to_float", FLOAT, make.call(function, FLOAT, items))
    return make.call(function, items.type.item or INT, items)


@_builtin("all any", "s")
def _quantifier(use: Use) -> Expr:
    role = f"each item in `{use.name}`"
    tests = use.mapped(use.sequence("s"), lambda item: truth(item, use.node, role))
    return make.call(f"{use.name}_of", BOOL, _unfiltered(tests, use.name == "all"))


@_builtin("fill", "item n")
def _fill(use: Use) -> Expr:
    item = use.any("item")
    return make.call("fill", seq(item.type), item, use.typed("n", INT))


def _indices(use: Use) -> tuple[Expr, bool]:
    """The indices that `i` names, and whether it was just one."""
    single = not use.any("i").type.item
    return make.ints(use.typed("i", INT)) if single else use.typed("i", SHAPE), single


@_builtin("put insert", "s i item")
def _place(use: Use) -> Expr:
    items, new = use.checker.check(use.args["s"], nesting=1), use.any("item")
    items = items if items.type.item else use.sequence("s")
    indices, single = _indices(use)
    if single:
        new = make.sequence([new], new.type)
    elif join(items.type, new.type) is None:
        new = make.call("fill", seq(new.type), new, make.length(indices))
    nodes = [use.args["s"], use.args["item"]]
    type_ = settled(common_type([items, new], nodes, f"the old and new items of `{use.name}`"))
    items, new = (coerce(expr, type_, use.node, "each item") for expr in (items, new))
    return make.call(use.name, type_, items, indices, new)


@_builtin("remove", "s i")
def _remove(use: Use) -> Expr:
    items = use.sequence("s")
    return make.call("remove", items.type, items, _indices(use)[0])


@_builtin("index", "s item")
def _index(use: Use) -> Expr:
    items = use.sequence("s")
    item = use.typed("item", comparable(items.type, use.node).item or INT)
    return make.call("index_of", INT, items, item)


@_builtin("distinct", "s")
def _distinct(use: Use) -> Expr:
    items = use.sequence("s")
    comparable(items.type, use.node)
    return make.call("distinct", BOOL, items)


# Shapes


@_builtin("numel", "x")
def _numel(use: Use) -> Expr:
    node, checker = syntax.bare(use.args["x"]), use.checker
    x = checker.name(node, output_too=True) if isinstance(node, syntax.Name) else use.any("x")
    return make.call("prod", INT, checker.shape(x) if x.type == TENSOR else use.typed("x", SHAPE))


@_builtin("axis_index", "axis rank")
def _axis_index(use: Use) -> Expr:
    rank = use.typed("rank", INT)
    if not use.any("axis").type.item:
        return make.call("axis_index", INT, use.typed("axis", INT), rank)
    axes = use.typed("axis", SHAPE)
    axis = make.item_of(axes, use.checker.scope.loop_name("axis"))
    return make.comprehension(make.call("axis_index", INT, axis, rank), [axis], [axes])


@_builtin("broadcast", "*shapes")
def _broadcast(use: Use) -> Expr:
    items = use.several()
    if items.type.item in NUMERIC:
        if len(use.node.args) == 1 and not syntax.is_star(use.node.args[0]):
            return coerce(items, SHAPE, use.node, "a shape")
        return make.call("broadcast_dims", INT, coerce(items, SHAPE, use.node, "the dims"))
    shapes = coerce(items, seq(SHAPE), use.node, "what is broadcast")
    return _folded("broadcast", "broadcast_all", shapes)


@_builtin("same", "*items")
def _same(use: Use) -> Expr:
    items = use.several()
    comparable(items.type, use.node)
    return _folded("same", "same_all", items)


@_builtin("einsum", "equation shapes")
def _einsum(use: Use) -> Expr:
    return make.call("einsum", SHAPE, use.typed("equation", STR), use.typed("shapes", seq(SHAPE)))


# Elements and knowledge


@_builtin("indices", "shape")
def _all_indices(use: Use) -> Expr:
    return make.call("indices", seq(SHAPE), use.typed("shape", SHAPE))


@_builtin("at", "x index")
def _at(use: Use) -> Expr:
    x = use.checker.tensor(use.args["x"], use.role("x"))
    element = make.call("at", NUMBER, x, use.typed("index", SHAPE))
    type_ = use.checker.element_type(x)
    if type_ == BOOL:
        return make.compare("!=", element, make.const(0))
    return coerce(element, type_, use.node, "an element")


@_builtin("value_range", "x")
def _value_range(use: Use) -> Expr:
    if not use.checker.scope.reads_ranges or use.checker.scope.calls:
        raise mistake(use.node.span, "only an output's `value_range` can call `value_range`")
    return make.call("value_range", seq(INT), use.checker.tensor(use.args["x"], use.role("x")))


@_builtin("given", "name")
def _given(use: Use) -> Expr:
    node = use.args["name"]
    if isinstance(node, syntax.Name):
        binding = use.checker.binding(node)
        name = getattr(binding.expr, "name", None)
        if binding.needs == {name} or binding.what in ("a repeated default", "a count"):
            return given(str(name))
        if use.checker.scope.calls and not (isinstance(binding.expr, Var) and binding.needs):
            # The same function may serve an op for which this is not optional.
            return make.const(True)
    raise mistake(
        node.span,
        f"`given` asks about an optional input or attribute, and `{node.text}` is not one",
        "mark it `optional: true`; something with a default is always there",
    )


@_builtin("unknown", "min? max?")
def _unknown(use: Use) -> Expr:
    low = use.typed("min", INT) if "min" in use.args else make.const(0)
    high = use.typed("max", INT) if "max" in use.args else make.ABSENT
    return make.call("unknown_dim", INT, low, high)
