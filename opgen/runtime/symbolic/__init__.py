"""Symbolic dims: formulas of names that overload arithmetic, and the conditions on them.

The rest of opgen imports only this module. Behind it lie five layers, each of which uses only those
before it: `terms`, `facts`, `algebra`, `solving` and `display`.
"""

from .algebra.inexact import Rounding, naming_roundings, rising
from .algebra.ledger import (
    NO_CONDITIONS,
    Conditions,
    Ledger,
    Record,
    assume_dim,
    current,
    from_records,
    guard,
    range_conditions,
    require,
)
from .algebra.operators import (
    add_at_once,
    broadcast_dims,
    maximum,
    minimum,
    round_f32,
    select,
    to_float,
)
from .algebra.substitution import substitute, unified
from .display.conditions import (
    Condition,
    Worded,
    nearest_sizes,
    public_conditions,
    substitute_conditions,
)
from .display.layout import layout, show
from .display.user import (
    from_relation,
    from_user,
    greatest_for_user,
    is_symint,
    latex,
    read_bindings,
    read_int,
    read_subs,
    to_user,
)
from .facts import NO_FACTS
from .solving.shortening import shortened
from .terms.names import all_leaves, leaves, name_of, named, names, one_range_each, symbol, unifier
from .terms.nodes import EQ, GE, NE, Atom, Cond, Dim, Real, Symbolic

# Generated packages end here. The rest serves `solve` and `infer_model`, and loads on first use.
# isort: split
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .display.solution import Mismatch, Solution, Wanted
    from .solving.greatest import at_greatest, undominated
    from .solving.implied_bounds import implied_bounds
    from .solving.monotony import Point
    from .solving.splitting import isolated
else:
    _HOMES = {
        "Mismatch": ".display.solution",
        "Solution": ".display.solution",
        "Wanted": ".display.solution",
        "at_greatest": ".solving.greatest",
        "undominated": ".solving.greatest",
        "Point": ".solving.monotony",
        "implied_bounds": ".solving.implied_bounds",
        "isolated": ".solving.splitting",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)
