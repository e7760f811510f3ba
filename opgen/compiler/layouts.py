"""What the `layout` of an input or an output does to the shape that is written for it."""

from __future__ import annotations

from dataclasses import dataclass

from opgen.compiler import syntax
from opgen.compiler.checker import Checker
from opgen.compiler.syntax import Node
from opgen.diagnostics import did_you_mean, mistake
from opgen.ir import builtins, make
from opgen.ir.formula import Const, Expr, If, Param
from opgen.ir.types import SHAPE, STR
from opgen.runtime.shapes import CHANNELS_FIRST, CHANNELS_LAST

LAYOUTS = CHANNELS_FIRST + CHANNELS_LAST


@dataclass(frozen=True)
class Layout:
    name: Expr
    # The axes in the order in which the shape is written. None means channels-first, at any rank.
    written: str | None = None

    def to_actual(self, dims: Expr) -> Expr:
        if self.written is None:
            return make.call(builtins.IN_LAYOUT, SHAPE, dims, self.name)
        return make.call(builtins.PERMUTED, SHAPE, dims, make.const(self.written), self.name)

    def to_written(self, dims: Expr) -> Expr:
        if self.written is None:
            return make.call(builtins.CHANNELS_FIRST, SHAPE, dims, self.name)
        return make.call(builtins.PERMUTED, SHAPE, dims, self.name, make.const(self.written))


def read_layout(checker: Checker, node: Node | None, shape: Node) -> Layout | None:
    if node is None:
        return None
    if isinstance(node, syntax.Name) and node.name not in checker.scope.names:
        if not _spells_axes(node.name):
            hint = did_you_mean(node.name, [*LAYOUTS, *checker.scope.context.choices])
            raise mistake(node.span, f"`{node.name}` is neither a layout nor an attribute", hint)
        layout: Expr = make.const(node.name)
    else:
        layout = checker.expect(node, STR, "a layout")
    options = _options(checker, layout, node)
    if all(name in LAYOUTS for name, _ in options):
        if isinstance(shape, syntax.Tuple):
            if "".join(dim.text for dim in shape.items) in CHANNELS_LAST:
                message = "with this `layout`, the second dim of the shape is the channels"
                checker.scope.context.warn(shape.span, message, "write the shape channels-first")
        return Layout(layout)
    names = [name for name, possible in options if possible] or [options[0][0]]
    for name in names:
        if not _spells_axes(name):
            help = "a layout has one capital letter for each axis, as `BSND` has"
        elif sorted(name) != sorted(names[0]):
            help = f"`layout` only reorders axes, and `{name}` has other axes than `{names[0]}`"
        else:
            continue
        if isinstance(layout, Param):
            help += f'; give it its own shape in `cases`, as in `when: {layout.name} == "{name}"`'
        raise mistake(node.span, f"`{node.text}` may be `{name}`, which does not fit here", help)
    return Layout(layout, _written_order(shape, names[0]))


def _spells_axes(name: str) -> bool:
    return name.isascii() and name.isalpha() and name.isupper() and len({*name}) == len(name)


def _options(checker: Checker, layout: Expr, node: Node) -> list[tuple[str, bool]]:
    """Each string that `layout` can give, and whether the tests passed so far allow it."""
    if isinstance(layout, If):
        return _options(checker.under(layout.test), layout.then, node) + _options(
            checker.under(make.negation(layout.test)), layout.otherwise, node
        )
    if isinstance(layout, Const):
        return [(str(layout.value), True)]
    if isinstance(layout, Param) and (choices := checker.scope.context.choices.get(layout.name)):
        return [(c, checker.scope.allows(make.equals(layout, make.const(c)))) for c in choices]
    message = f"`{node.text}` may be something other than a layout"
    raise mistake(node.span, message, "use an attribute with `type: layout`")


def _written_order(shape: Node, axes: str) -> str:
    """The axis of each dim, which the first letter of its name tells."""
    shape = syntax.bare(shape)
    if isinstance(shape, syntax.Loop):
        shape = syntax.bare(shape.element)
    dims = shape.items if isinstance(shape, syntax.Tuple) else ()
    if len(dims) != len(axes) or any(map(syntax.is_star, dims)):
        message = f"with the layout `{axes}`, a shape is written out as {len(axes)} dims"
        raise mistake(shape.span, message, f"name them after the axes, as in `({', '.join(axes)})`")
    help = (
        f"begin its name with its axis's letter, as in `{axes[-1]}` or `{axes[-1]}_out`; "
        "a `let` can name a formula"
    )
    order: list[str] = []
    for dim in map(syntax.bare, dims):
        letters = {name[0] for name in syntax.free_names(dim)} & {*axes}
        letter = letters.pop() if len(letters) == 1 else ""
        # One number, formula or `_` may be the axis that is left. A name must say which it is.
        if not letter and ("" in order or (isinstance(dim, syntax.Name) and dim.name != "_")):
            raise mistake(
                dim.span, f"`{dim.text}` does not tell which axis of `{axes}` it is", help
            )
        if letter in order:
            other = dims[order.index(letter)].text
            message = f"`{other}` and `{dim.text}` both name the axis {letter} of `{axes}`"
            raise mistake(dim.span, message, help)
        order.append(letter)
    left = "".join({*axes} - {*order})
    return "".join(letter or left for letter in order)
