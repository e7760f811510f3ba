"""`opgen infer` on every kind of argument and result."""

import pytest

from opgen.cli import main
from tests.signatures.conftest import SPECS


@pytest.mark.parametrize(
    ("call", "printed"),
    [
        ("Loss 4,3 reduction=2", "y: (4,)"),
        ("Window 3,9,12 kernel=3", "y: (2, 0, 3, 4)"),
        ("Arange start=0 end=2.5", "y: (3,) float32"),
        ("Mul 2:int8 1.0", "y: (2,) float32"),
        ("Mul 2:int8 b=number=3", "y: (2,) int8"),
        ("Fill shape=3,4", "y: (3, 4) float32"),
        ("Pick 4,5,6 at=none at=2 last=scalar", "y: (2, 4, 6)"),
        ("Products xs=[...] ws=[...]", "ys: a list of unknown length|depth: ?"),
        ("ZeroAll 2 3", "ys[0]: (2,)|ys[1]: (3,)"),
        ("Store 8,2 n,2", "no outputs|where n <= 8"),
        ("Factor 5,3 vectors=false", "s: (3,)"),
        ("Measure 3,?", "shape: (3, ?)|half: 1.5|empty: False|scaled: 2|found: ?"),
    ],
)
def test_infer(capsys, call, printed):
    assert main(["infer", "--specs", str(SPECS), *f"kit.{call}".split()]) == 0
    assert capsys.readouterr().out.splitlines() == printed.split("|")
