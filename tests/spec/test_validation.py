"""One new field is all that a new key needs."""

from typing import Annotated

import jsonschema
import pytest
from pydantic import Field

from opgen.diagnostics import Source
from opgen.spec.containers import ListOf, inherited
from opgen.spec.literals import integer
from opgen.spec.parameters import Input
from opgen.spec.reading import Reading
from opgen.spec.schema import schema_of
from opgen.spec.tree import read_documents
from opgen.spec.validation import converted, key
from tests.spec.reading import marked, mistakes_of


class Tiled(Input):
    tiles: ListOf[Annotated[int, Field(ge=1), converted(integer)]] = key(
        (), "The sizes of the tiles."
    )


def read(text):
    node, *later = read_documents(Source("a.yaml", text), [])
    reading = Reading()
    for changes in later:
        node = inherited(Tiled, node, changes, reading)
    return Tiled.read(node, reading), reading.diagnostics


def test_it_is_read_and_inherited():
    tiled, mistakes = read("shape: (N,)\ntiles: 2\n---\ntiles: [..., 0x10]")
    assert (tiled.shape, tiled.tiles, mistakes) == ("(N,)", (2, 16), [])


@pytest.mark.parametrize(
    ("text", "place", "said"),
    [
        ("tiles: [2, 0]", "0", "`0` should be greater than or equal to 1"),
        ("tiles: [2, a]", "a", "expected an integer"),
        ("tils: 2", "tils", "did you mean `tiles`?"),
    ],
)
def test_its_misuse_is_located_and_the_rest_is_kept(text, place, said):
    tiled, (mistake,) = read(text)
    assert (tiled.tiles, marked(mistake.span)) == ((2,), place)
    assert said in mistake.render()


def test_it_is_in_the_schema_with_its_help():
    tiles = schema_of("Tiled", Tiled)["anyOf"][0]["properties"]["tiles"]
    assert tiles["description"] == "The sizes of the tiles."
    valid = jsonschema.Draft7Validator(tiles).is_valid
    assert [valid(value) for value in (2, [2, 3], ["a"], [0])] == [True, True, False, False]


def test_the_position_of_a_case_is_not_a_key():
    (mistake,) = mistakes_of("cases: [{span: 1}]")
    assert mistake.message == "a case has no key `span`"
