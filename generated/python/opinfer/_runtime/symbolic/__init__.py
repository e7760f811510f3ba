# Copied here by opgen, as support for the generated code. Do not edit.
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
