import math

import pytest

from opgen.runtime import UNKNOWN, symbolic


@pytest.mark.parametrize("to_integer", [math.floor, math.ceil, math.trunc, round])
def test_a_rounded_product_with_a_float_is_a_name_only_on_request(to_integer):
    size = symbolic.symbol("H", 30, 100)
    assert to_integer(size * 0.29) is UNKNOWN
    with symbolic.naming_roundings() as named:
        found = [to_integer(x) for x in (size * 0.29, -0.29 * (size * 1.0), size / 0.29)]
        assert to_integer(size * 0.29 + 1) is UNKNOWN
    for dim, exact in zip(
        found, (lambda n: n * 0.29, lambda n: -0.29 * n, lambda n: n / 0.29), strict=True
    ):
        values = [to_integer(exact(n)) for n in range(30, 101)]
        assert [named[symbolic.name_of(dim)].at(n) for n in range(30, 101)] == values
        assert (dim.low, dim.high) == (min(values), max(values))
