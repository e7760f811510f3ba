# Copied here by opgen, as support for the generated code. Do not edit.
"""Symbolic dims: formulas of names that overload arithmetic, and the conditions on them."""

# The classes must exist before the algebra that their operators call.
from .nodes import Cond, Dim, Real, Symbolic  # isort: skip
from .conditions import NO_CONDITIONS, Conditions
from .ledger import Ledger, assume_dim, current, guard, has_ledger, require
from .operators import broadcast_dims, maximum, minimum, round_f32, select, to_float
from .shortening import shortened
from .substitution import leaves, name_of, names, substitute, symbol
from .unification import new_name, unified, unifier, warn_of_typos
from .user import from_user, is_symint, latex, to_user

__all__ = [
    "NO_CONDITIONS",
    "Cond",
    "Conditions",
    "Dim",
    "Ledger",
    "Real",
    "Symbolic",
    "assume_dim",
    "broadcast_dims",
    "current",
    "from_user",
    "guard",
    "has_ledger",
    "is_symint",
    "latex",
    "leaves",
    "maximum",
    "minimum",
    "name_of",
    "names",
    "new_name",
    "require",
    "round_f32",
    "select",
    "shortened",
    "substitute",
    "symbol",
    "to_float",
    "to_user",
    "unified",
    "unifier",
    "warn_of_typos",
]
