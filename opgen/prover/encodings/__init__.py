"""Each built-in on terms. A module here mirrors modules of `opgen.runtime`, failures included."""

from opgen.prover.encodings import dtypes, numbers, sequences, shapes  # noqa: F401
from opgen.prover.encodings.table import ENCODINGS, NOT_ENCODED

__all__ = ["ENCODINGS", "NOT_ENCODED"]
