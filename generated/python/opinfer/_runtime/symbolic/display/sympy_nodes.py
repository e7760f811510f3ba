# Copied here by opgen, as support for the generated code. Do not edit.
"""sympy functions for `//`, `%`, min, max and the like, that stay right under `subs`.

sympy's own floor, Mod, Min and Max rewrite their symbolic arguments, sometimes wrongly. These
do nothing until their arguments are numbers.
"""

# mypy: disable-error-code="misc"

from typing import Any

import sympy
from sympy.printing.precedence import PRECEDENCE

from ..facts import floor_single
from ..terms.names import quoted, quoted_alone


def name_as_latex(name: str) -> str:
    """A name as plain text, whatever characters it holds."""
    if len(name) == 1 and name.isascii() and name.isalpha():
        return name
    # Only letters, digits and a few marks are safe both in TeX and in the HTML around it.
    safe = "".join(
        c if c.isalnum() else {"_": r"\_", " ": r"\ "}.get(c, rf"\unicode{{{ord(c)}}}")
        for c in quoted(name)
    )
    return rf"\mathit{{{safe}}}"


class Symbol(sympy.Symbol):
    """A name given as text. It equals `sympy.Symbol(name, integer=True, positive=True)`.

    `subs` finds it by name, so that `subs("H", 224)` works, which sympy otherwise ignores for a
    symbol with assumptions.
    """

    __slots__ = ()
    opgen_name = True

    def _eval_subs(self, old: Any, new: Any) -> Any:
        if isinstance(old, sympy.Symbol) and not old.is_Dummy and old.name == self.name:
            return new
        return super()._eval_subs(old, new)

    def _sympystr(self, printer: Any) -> str:
        return quoted(self.name) if printer._print_level > 1 else quoted_alone(self.name)

    def _latex(self, printer: Any) -> str:
        is_word = quoted(self.name) == self.name
        return str(printer._print_Symbol(self)) if is_word else name_as_latex(self.name)

    def __eq__(self, other: object) -> Any:
        if type(other) is sympy.Symbol or getattr(type(other), "opgen_name", False):
            return self._hashable_content() == sympy.Symbol._hashable_content(other)
        return super().__eq__(other)

    def __hash__(self) -> int:
        # sympy hashes the class's name and the content, and both are the plain symbol's.
        return int(super().__hash__())


class _Node(sympy.Function):
    """`operator` is the node's tag in a layout tree, by which any copy of opgen knows it."""

    operator: str
    is_integer = True
    is_commutative = True

    @classmethod
    def eval(cls, *args: Any) -> Any:
        if all(arg.is_Rational for arg in args):
            return cls._imp_(*args)
        return None

    def _sympystr(self, printer: Any) -> str:
        return f"{self.operator}({', '.join(map(printer._print, self.args))})"

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        text = self._typeset(printer, *map(printer._print, self.args))
        return text if exp is None else rf"\left({text}\right)^{{{exp}}}"

    def _typeset(self, printer: Any, *args: str) -> str:
        return rf"\operatorname{{{self.operator}}}\left({', '.join(args)}\right)"


class _Division(_Node):
    nargs = 2
    # As loose as a sum, which is what makes sympy bracket it in a product of either sign.
    precedence = PRECEDENCE["Add"]

    @classmethod
    def eval(cls, *args: Any) -> Any:
        # A zero divisor stays as it is: a Select around it may be about to drop it.
        return None if args[1].is_zero else super().eval(*args)

    def _sympystr(self, printer: Any) -> str:
        top = printer.parenthesize(self.args[0], PRECEDENCE["Add"])
        bottom = printer.parenthesize(self.args[1], PRECEDENCE["Mul"])
        return f"{top}//{bottom}" if self.operator == "//" else f"{top} % {bottom}"


class FloorDiv(_Division):
    operator = "//"

    @staticmethod
    def _imp_(a: Any, b: Any) -> Any:
        return sympy.floor(a / b) if isinstance(a, sympy.Basic) else a // b

    def _typeset(self, printer: Any, *args: str) -> str:
        return rf"\left\lfloor\frac{{{args[0]}}}{{{args[1]}}}\right\rfloor"


class Remainder(_Division):
    operator = "%"

    @staticmethod
    def _imp_(a: Any, b: Any) -> Any:
        return a % b

    def _typeset(self, printer: Any, *args: str) -> str:
        top, bottom = (printer.parenthesize(arg, PRECEDENCE["Mul"]) for arg in self.args)
        return rf"{top} \bmod {bottom}"


class Minimum(_Node):
    operator = "min"
    _imp_ = staticmethod(min)


class Maximum(_Node):
    operator = "max"
    _imp_ = staticmethod(max)


class Absolute(_Node):
    operator = "abs"
    _imp_ = staticmethod(abs)

    def _typeset(self, printer: Any, *args: str) -> str:
        return rf"\left|{args[0]}\right|"


class Float32(_Node):
    """A number rounded to float32."""

    operator = "f32"
    is_integer = None  # type: ignore[assignment]

    @staticmethod
    def _imp_(a: Any) -> Any:
        top, bottom = sympy.Rational(a).as_numer_denom()
        scale = 2 ** (26 + int(bottom).bit_length())
        return sympy.Rational(floor_single(int(top) * scale, int(bottom)), scale)


class FloorFloat32(_Node):
    """The floor of `a / b` rounded to float32."""

    operator = "floor32"

    @staticmethod
    def _imp_(a: Any, b: Any) -> Any:
        return sympy.floor(Float32._imp_(sympy.Rational(a, b)))

    def _sympystr(self, printer: Any) -> str:
        top = printer.parenthesize(self.args[0], PRECEDENCE["Add"])
        return f"floor(f32({top}/{self.args[1]}))"

    def _typeset(self, printer: Any, *args: str) -> str:
        quotient = rf"\frac{{{args[0]}}}{{{args[1]}}}"
        return rf"\left\lfloor\operatorname{{f32}}\left({quotient}\right)\right\rfloor"


class Select(_Node):
    """`Select(condition, a, b)` is `a if condition else b`."""

    operator = "if"
    nargs = 3

    @classmethod
    def eval(cls, *args: Any) -> Any:
        if args[0] is sympy.true or args[0] is sympy.false:
            return cls._imp_(*args)
        return None

    @staticmethod
    def _imp_(condition: Any, a: Any, b: Any) -> Any:
        return a if condition else b

    def _sympystr(self, printer: Any) -> str:
        condition, a, b = self.args
        return f"({printer._print(a)} if {_python(condition, printer)} else {printer._print(b)})"

    def _typeset(self, printer: Any, *args: str) -> str:
        rows = rf"{args[1]} & \text{{if }} {args[0]} \\ {args[2]} & \text{{otherwise}}"
        return rf"\left(\begin{{cases}} {rows} \end{{cases}}\right)"


def _python(condition: Any, printer: Any) -> str:
    if isinstance(condition, sympy.And | sympy.Or):
        word = " and " if isinstance(condition, sympy.And) else " or "
        parts = sorted(condition.args, key=sympy.default_sort_key)
        return word.join(
            _python(part, printer) if part.is_Relational else f"({_python(part, printer)})"
            for part in parts
        )
    if condition.is_Relational:
        return f"{printer._print(condition.lhs)} {condition.rel_op} {printer._print(condition.rhs)}"
    return str(printer._print(condition))


NODES = {
    node.operator: node
    for node in (FloorDiv, Remainder, Minimum, Maximum, Absolute, Float32, FloorFloat32, Select)
}
