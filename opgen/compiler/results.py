"""The formulas of outputs and exports, each bound to a local so that cases can supply them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from opgen.compiler import syntax
from opgen.compiler.block import Block
from opgen.compiler.coercion import coerce
from opgen.compiler.layouts import read_layout
from opgen.compiler.outputs import declared_outputs
from opgen.compiler.promotion import dtype_of_number
from opgen.compiler.schedule import Urgency
from opgen.compiler.scope import Binding, Context, Reported, given
from opgen.compiler.syntax import Node
from opgen.diagnostics import Span, Text, did_you_mean, mistake
from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.builtins import Builtin
from opgen.ir.formula import (
    Binary,
    Call,
    Comprehension,
    Const,
    Elements,
    Expr,
    If,
    Param,
    Seq,
    Unknown,
    Var,
    located,
    variables,
    walk,
)
from opgen.ir.steps import Branch, Failure
from opgen.ir.types import (
    ATTRIBUTE_TYPES,
    BOOL,
    DTYPE,
    INT,
    NUMBER,
    NUMERIC,
    SHAPE,
    STR,
    TENSOR,
    Know,
    seq,
)
from opgen.spec.model import Body, Case, Spec
from opgen.spec.parameters import Output


@dataclass(frozen=True)
class Part:
    """One formula of the results. Its `key`, such as `y.shape`, is its name in the scope."""

    key: str
    local: str
    nodes: tuple[Node | None, ...]
    read: Callable[[Block], Expr]
    span: Span


def _stated(output: Output, field: str) -> Text | None:
    """A field of an output, in its singular or its plural spelling."""
    return getattr(output, f"{field}s", None) or getattr(output, field)  # type: ignore[no-any-return]


class Results:
    def __init__(self, context: Context, spec: Spec, lazy: set[str]) -> None:
        self.context = context
        self.spec = spec
        # The `let` names that no shape, dtype or check needs.
        self.lazy = lazy
        self.outputs = declared_outputs(spec)
        self.exported: list[Text] = []
        self.has_export = False
        self.per_case: set[str] = set()
        self.locals: dict[str, str] = {}
        for body in (spec, *spec.cases):
            self._collect(body)

    def _collect(self, body: Body) -> None:
        keys = set()
        for name, output in body.outputs.items():
            if self.outputs[name].type and output.value:
                keys.add(f"{name}.dtype")
            if _stated(output, "dtype"):
                keys.add(f"{name}.dtype")
            if _stated(output, "value") or output.value_range:
                keys |= {f"{name}.value", f"{name}.shape"}
            if _stated(output, "shape") or output.layout:
                keys.add(f"{name}.shape")
        if body.export:
            self.has_export = True
            self.exported += [name for name in body.export.attrs if name not in self.exported]
            keys |= {f"export:{name}" for name in body.export.attrs}
            keys |= {"export"} if body.export.drop else set()
        if isinstance(body, Case):
            self.per_case |= keys

    def local(self, key: str, base: str) -> str:
        if key not in self.locals:
            self.locals[key] = self.context.fresh(base)
        return self.locals[key]

    def parts(self, case: Case | None) -> Iterator[Part]:
        """The formulas to evaluate at the top level, or in one case."""
        for part in self._all_parts(case):
            if (part.key in self.per_case) == (case is not None):
                yield part

    def _all_parts(self, case: Case | None) -> Iterator[Part]:
        bodies = [case, self.spec] if case else [self.spec]
        for index, (name, output) in enumerate(self.outputs.items()):
            stated = [body.outputs[name] for body in bodies if name in body.outputs]
            dtype, shape, layout, value, value_range, when = (
                next((self.context.parse(t) for o in stated if (t := _stated(o, field))), None)
                for field in ("dtype", "shape", "layout", "value", "value_range", "when")
            )
            if output.alias:
                dtype, shape = (_field_of(output, field) for field in ("dtype", "shape"))
            span = case.span if case else name.span
            fields: list[tuple[str, tuple[Node | None, ...], Callable[[Block], Expr]]] = [
                ("dtype", (dtype,), partial(self._dtype, name, dtype)),
                ("shape", (shape, layout), partial(self._shape, name, shape, layout, span)),
                ("value", (value, value_range), partial(self._value, name, value, value_range)),
            ]
            if output.type:
                fields = [(f, (value,), partial(_plain, output.type, value, f)) for f, *_ in fields]
            for field, nodes, read in fields:
                key = f"{name}.{field}"
                guarded = partial(self._if_made, name, index, field, read)
                guarded = partial(_if_it_holds, when, read) if when else guarded
                local = self.local(key, f"{name}_{field}{'s' * output.several}")
                yield Part(key, local, (*nodes, when), guarded, span)
            if when:
                key = f"{name}.made"
                yield Part(key, self.local(key, f"has_{name}"), (when,), partial(_made, when), span)
        exports = [body.export for body in bodies if body.export]
        for name in self.exported:
            node = next(
                (self.context.parse(e.attrs[name]) for e in exports if name in e.attrs), None
            )
            base = "exported_" + "".join(c if c.isascii() and c.isalnum() else "_" for c in name)
            key = f"export:{name}"
            yield Part(key, self.local(key, base), (node,), partial(_exported, node), name.span)
        if self.has_export:
            dropped = list(dict.fromkeys(name for e in reversed(exports) for name in e.drop))
            read = partial(self._dropped, dropped)
            yield Part("export", self.local("export", "drop"), (), read, self.spec.op[0].span)

    def add(self, block: Block, part: Part) -> None:
        def run() -> None:
            value = part.read(block)
            # A formula that is already a name or a constant needs no local, unless cases differ.
            simple = isinstance(value, Var | Const) or not value.children()
            if part.key in self.per_case or not (simple and value.total):
                value = block.assign(part.local, value, part.span)
            block.scope.names[part.key] = Binding(value, part.span, "a result")

        needs = block.needs(*part.nodes)
        if part.key.endswith(".value"):
            needs.add(part.key.replace(".value", ".shape"))
        block.add(Urgency.FORMULA, part.span, run, needs, [part.key])

    def _if_made(
        self, name: Text, index: int, field: str, read: Callable[[Block], Expr], block: Block
    ) -> Expr:
        """An optional output's formula, which must not fail a call that does not want it."""
        count = block.scope.names["output_count"].expr
        if not self.outputs[name].optional or index == 0 or count is None:
            return read(block)
        made = make.compare(">", count, make.const(index))
        value = read(replace(block, scope=block.scope.assuming(made)))
        harmless = all(part.total for part in walk(value)) and not block.undecided
        if field == "value" or harmless or self._is_read_by_others(name):
            return value if harmless or field == "value" else read(block)
        return make.choice(made, value, make.unknown(value.type))

    def _is_read_by_others(self, name: str) -> bool:
        texts: list[Text | None] = []
        for body in (self.spec, *self.spec.cases):
            texts += [*body.let.values(), *(requirement.check for requirement in body.require)]
            for other, output in body.outputs.items():
                if other != name:
                    texts += [_stated(output, field) for field in ("shape", "dtype", "value")]
        return any(name in syntax.free_names(self.context.parse(t)) for t in texts if t)

    def _dtype(self, name: Text, node: Node | None, block: Block) -> Expr:
        checker = block.checker
        if node:
            output = self.outputs[name]
            plural = bool(output.alias and output.list) or any(
                b.outputs[name].dtypes for b in (self.spec, *self.spec.cases) if name in b.outputs
            )
            return checker.expect(node, seq(DTYPE) if plural else DTYPE, "a dtype")
        first = next(iter(self.spec.inputs), None)
        binding = block.scope.names[first] if first else None
        if first and (known := block.scope.fields.get((first, "dtype"))):
            return known
        if binding is None or not block.scope.has_any(binding.needs):
            reason = "the first input is optional" if binding else "there is no input"
            raise mistake(name.span, f"`{name}` needs a `dtype`, as {reason}")
        if binding.expr is None:
            raise Reported
        tensor = make.item(binding.expr, make.const(0)) if binding.expr.type.item else binding.expr
        return make.call(builtins.DTYPE_OF, DTYPE, tensor)

    def _shape(
        self, name: Text, node: Node | None, layout_node: Node | None, span: Span, block: Block
    ) -> Expr:
        if node is None:
            where = "" if span is name.span else " in this case"
            key = "shapes" if self.outputs[name].list else "shape"
            raise mistake(span, f"the output `{name}` has no `{key}`{where}")
        layout = read_layout(block.checker, layout_node, node)
        if self.outputs[name].several:
            shapes = block.checker.expect(node, seq(SHAPE), f"the `shapes` of `{name}`")
            if layout is None:
                return shapes
            dims = make.item_of(shapes, block.scope.loop_name("dims"))
            return make.comprehension(layout.to_actual(dims), [dims], [shapes])
        shape = block.checker.expect(node, SHAPE, "a shape")
        if layout:
            shape = layout.to_actual(shape)
        if block.undecided:
            # Checked here, a bad dim rules this case out.
            shape = make.call(builtins.CHECKED_DIMS, SHAPE, make.const(str(name)), shape)
        return located(shape, node.span)

    def _value(self, name: Text, node: Node | None, range_node: Node | None, block: Block) -> Expr:
        type_ = seq(seq(NUMBER)) if self.outputs[name].several else seq(NUMBER)
        if range_node and (node is None or self.outputs[name].several):
            raise mistake(range_node.span, "`value_range` is for a single output with a `value`")
        if node is None:
            return make.unknown(type_)
        formula = block.checker.elements(node)
        element = formula.type.item
        if self.outputs[name].several:
            element = element and element.item
        if element not in (*NUMERIC, BOOL):
            formula = coerce(formula, type_, node, "a value")
        if f"{name}.value" in self.per_case:
            formula = coerce(formula, type_, node, "a value")
        wanted = variables(formula)
        lets = []
        for let_name, step in reversed(block.lets.items()):
            if let_name in wanted and let_name in self.lazy:
                lets.append((step.target, step.value))
                wanted |= variables(step.value)
        shape = block.scope.names[f"{name}.shape"].expr
        if shape is None:
            raise Reported
        sources = _needed(formula)[:1] or _sources([formula, *(value for _, value in lets)])
        value_range = _value_range(range_node, block) if range_node else None
        return Elements(
            formula.type, Know.NOTHING, True, shape, sources, (*lets[::-1],), formula, value_range
        )

    def _dropped(self, names: list[Text], block: Block) -> Expr:
        items = []
        for name in names:
            if name not in self.spec.inputs:
                hint = did_you_mean(name, self.spec.inputs)
                raise mistake(name.span, f"`{name}` is not an input", hint)
            item: Expr = make.sequence([make.const(str(name))], STR)
            if not block.scope.has_any(block.scope.names[name].needs):
                item = make.choice(given(name), item, make.sequence([], STR))
            items.append(make.star(item))
        return make.sequence(items, STR)

    def add_count_check(self, block: Block) -> None:
        """Holds a variadic output to the `output_count` that the caller passed."""
        name = next((name for name, output in self.outputs.items() if output.variadic), None)
        if name is None:
            return

        def run() -> None:
            shapes = block.scope.names[f"{name}.shape"].expr
            count = block.scope.names["output_count"].expr
            if shapes is None or count is None:
                raise Reported
            made = make.plus(make.length(shapes), len(self.outputs) - 1)
            message = ("output_count is ", count, ", but the rule gives ", made, " outputs")
            inner = block.inner()
            inner.check(
                make.compare("==", made, count),
                Failure("outputs", "output_count", message, name.span),
            )
            block.steps.append(Branch(given("output_count"), tuple(inner.steps)))

        block.add(Urgency.CHECK, name.span, run, [f"{name}.shape"])


def _field_of(output: Output, field: str) -> Node:
    """The formula for the shape or the dtype of the input that an output is."""
    assert output.alias
    span, source = output.alias.span, syntax.Name(output.alias.span, output.alias, output.alias)
    if not output.list:
        return syntax.Field(span, f"{source.text}.{field}", source, field)
    item = syntax.Name(span, "tensor", "tensor")
    return syntax.Loop(
        span, source.text, syntax.Field(span, field, item, field), item, source, None, False
    )


def _made(when: Node, block: Block) -> Expr:
    return block.checker.test(when, "a `when`")


def _if_it_holds(when: Node, read: Callable[[Block], Expr], block: Block) -> Expr:
    """A formula of an output with a `when`, which must not fail a call that does not make it."""
    made = _made(when, block)
    value = read(replace(block, scope=block.scope.assuming(made)))
    # Without a shape, elements are not evaluated.
    if isinstance(value, Elements | Unknown) or (value.type == DTYPE and value.total):
        return value
    return make.choice(made, value, make.unknown(value.type))


def _plain(kind: str, node: Node | None, field: str, block: Block) -> Expr:
    """A part of the tensor that stands for an output of this type."""
    type_ = ATTRIBUTE_TYPES[kind]
    value = block.checker.expect(node, type_, "this `value`") if node else make.unknown(type_)
    if field == "dtype":
        return dtype_of_number(value if type_ == NUMBER else make.unknown(type_.item or type_))
    if field == "shape":
        return make.ints(*[make.length(value)] * bool(type_.item))
    return value if type_.item else make.sequence([value], type_)


def _value_range(node: Node, block: Block) -> Expr:
    checker = replace(block, scope=replace(block.scope, reads_ranges=True)).checker
    formula = checker.elements(node)
    if formula.type != seq(NUMBER):
        formula = coerce(formula, seq(INT), node, "a `value_range`")
    if make.int_value(make.length(formula)) not in (None, 2, 3):
        raise mistake(node.span, "a `value_range` is (least, greatest) or (least, greatest, step)")
    return formula


def _exported(node: Node | None, block: Block) -> Expr:
    return block.checker.exported(node) if node else make.ABSENT


def _needed(expr: Expr) -> tuple[Param, ...]:
    """Tensors that each leave all of `expr` unknown if they have no value.

    Asking for one of these spares `x * 2` a walk over every element of an `x` that has none.
    """
    match expr:
        case Call(builtin=Builtin(reads_value=True), args=(Param() as tensor, *_)):
            return (tensor,)
        case Call(builtin=Builtin(strict=True)) | Binary():
            return tuple(tensor for part in expr.children() for tensor in _needed(part))
        case If(then=then, otherwise=otherwise):
            return tuple(tensor for tensor in _needed(then) if tensor in _needed(otherwise))
        case Comprehension(element=element, targets=(target,), sources=(source,)):
            return _needed(element) or (
                _needed(source) if target.name in variables(element) else ()
            )
    return ()


def _sources(formulas: list[Expr]) -> tuple[Param, ...]:
    """The tensors without whose values a value formula can tell nothing."""
    if isinstance(formulas[0], Seq | If):
        # Some items, or one side, may not come from a value at all.
        sides = formulas[0].children()[isinstance(formulas[0], If) :]
        if not all(_sources([side, *formulas[1:]]) for side in sides if type(side) is not Unknown):
            return ()
    found: dict[str, Param] = {}
    parts = [part for formula in formulas for part in walk(formula)]
    for part in parts:
        if isinstance(part, Call) and part.builtin.reads_value:
            direct = isinstance(part.args[0], Param)
            for param in part.args[:1] if direct else parts:
                if isinstance(param, Param) and TENSOR in (param.type, param.type.item):
                    found[param.name] = param
    return tuple(found.values())
