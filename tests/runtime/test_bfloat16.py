"""Holds the rounding to bfloat16 against ml_dtypes."""

import ml_dtypes
import numpy as np

from opgen.runtime.dtypes import cast


def test_casts_round_as_ml_dtypes_does():
    uppers = [*np.arange(0, 2**16, 127, dtype=np.uint32).tolist(), 32639, 32640, 65407]
    bits = [upper << 16 | lower for upper in uppers for lower in (0, 0x7FFF, 0x8000, 0x8001)]
    singles = np.array(bits, np.uint32).view(np.float32)
    with np.errstate(invalid="ignore"):
        expected = singles.astype(ml_dtypes.bfloat16).astype(float)
        found = [cast(number, "bfloat16") for number in singles.tolist()]
    np.testing.assert_array_equal(found, expected)
