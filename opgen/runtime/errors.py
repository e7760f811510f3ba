"""The one error that an infer function raises."""

from typing import NoReturn


class ShapeError(ValueError):
    """Shapes, dtypes, values or attributes that an op's rule refuses."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback through opgen's own frames.
        return [f"ShapeError: {self}"]


class FormulaError(ShapeError):
    """A formula has no result, and no rule said so first. Generated tests tell it apart."""


# What a formula raises on bad input: besides a failed check, a zero divisor, an index out of
# range, or an infinity or NaN where an integer is needed.
FAILURES = (ValueError, ArithmeticError, IndexError)


def refuse(message: str) -> NoReturn:
    """`raise`, where only an expression can stand."""
    raise ShapeError(message)
