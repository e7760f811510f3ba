"""A namespace's table of dtype promotion, which `promote` follows."""

from typing import Annotated

from opgen.diagnostics import Text
from opgen.spec.containers import TupleOf
from opgen.spec.nodes import Items, Node, expected
from opgen.spec.validation import Model, Place, Written, key
from opgen.spec.words import Flag, Word, word


def _rows(node: Node, place: Place) -> tuple[tuple[Text, ...], ...]:
    """A list of lists of words, or its only row."""
    if not isinstance(node, Items):
        raise expected("a list of dtypes, or a list of such lists", node)
    rows = node.items if any(isinstance(row, Items) for row in node.items) else [node]
    for row in rows:
        if not isinstance(row, Items):
            raise expected("a list of dtypes", row)
    return tuple(
        tuple(map(word, row.items)) for row in rows if isinstance(row, Items) and row.items
    )


Rows = Annotated[tuple[tuple[Text, ...], ...], Written(_rows, {"type": "array"})]


class Promotion(Model):
    what = "`promotion`"
    order: Rows = key(
        ..., "Lists of dtypes, each from narrow to wide. Two dtypes give the least above both."
    )
    pairs: Rows = key((), "Exceptions, each [a, b, result]. The result `none` refuses the pair.")
    numbers: TupleOf[Word] = key(
        (), "The dtypes of a truth value, an integer, a float and a complex number, in that order."
    )
    rank_0_yields: Flag = key(
        False, "A tensor of rank 0 counts only if its kind of dtype is higher, as a number does."
    )
