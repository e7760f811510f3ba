# Copied here by opgen, as support for the generated code. Do not edit.
"""The one error that an infer function raises."""

from typing import NoReturn

from .limits import MAX_MESSAGE, MAX_SHOWN


class ShapeError(ValueError):
    """Shapes, dtypes, values or attributes that an op's rule refuses."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback through opgen's own frames.
        return [f"ShapeError: {self}"]


class FormulaError(ShapeError):
    """A formula has no result, and no rule said so first. Generated tests tell it apart."""


class OutOfRange(FormulaError, IndexError):
    """An index that is outside its sequence or its tensor."""


class NegativeDim(FormulaError):
    """An output's formula gives a dim below 0."""


# What a formula raises on bad input: besides a failed check, a zero divisor, an index out of
# range, or an infinity or NaN where an integer is needed.
FAILURES = (ValueError, ArithmeticError, IndexError)


def refuse(message: str) -> NoReturn:
    """`raise`, where only an expression can stand."""
    raise ShapeError(message)


def abridged(message: str) -> str:
    """The message without the middle of each long list, or its own if it is still too long."""
    text = ""
    # For each open parenthesis, where its items after the first start in `text`.
    lists: list[list[int]] = []
    for char in message:
        if char in "([":
            lists.append([])
        elif char == "," and lists:
            lists[-1].append(len(text) + 1)
        elif char in ")]" and lists and len(starts := lists.pop()) >= MAX_SHOWN:
            text = f"{text[: starts[5]]} ...,{text[starts[-2] :]}"
        text += char
    end = MAX_MESSAGE // 4
    return text if len(text) <= MAX_MESSAGE else f"{text[:end]} ... {text[-end:]}"
