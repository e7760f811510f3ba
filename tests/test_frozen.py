import dataclasses
import pickle

import pytest

from opgen.frozen import frozen, replace


@frozen
class Point:
    x: int
    note: str = dataclasses.field(default="", compare=False, kw_only=True)


@frozen
class Pixel(Point):
    y: int = 0


def test_it_is_made_compared_and_pickled_as_a_dataclass_is():
    pixel = Pixel(1, 2, note="a")
    assert (pixel.x, pixel.y, pixel.note, Pixel(1).y) == (1, 2, "a", 0)
    assert {pixel} == {Pixel(1, y=2)} and pixel != Pixel(1, 3) and Pixel(1) != Point(1)
    assert pickle.loads(pickle.dumps(pixel)).note == "a"
    with pytest.raises(TypeError):
        Pixel(1, 2, "a")


def test_replace_keeps_the_other_fields_and_the_original():
    pixel = Pixel(1, 2, note="a")
    other = replace(pixel, y=None)
    assert (other.x, other.y, other.note, pixel.y) == (1, None, "a", 2)
    with pytest.raises(TypeError, match="z"):
        replace(pixel, z=3)
