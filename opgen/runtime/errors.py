"""The one error that an infer function raises."""


class ShapeError(ValueError):
    """Shapes, dtypes, values or attributes that an op's rule refuses."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback through opgen's own frames.
        return [f"ShapeError: {self}"]


# What a formula raises on bad input: besides a failed check, a zero divisor, an index out of
# range, or an infinity or NaN where an integer is needed.
FAILURES = (ValueError, ArithmeticError, IndexError)
