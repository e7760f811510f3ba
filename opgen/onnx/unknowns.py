"""`name_unknowns`: public names for the sizes that are still unknown after a walk."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from opgen.onnx.anonymous_dims import AnonymousDims
from opgen.onnx.shapes import UnknownSize
from opgen.runtime import symbolic
from opgen.runtime.tensor_type import Tensor


def name_sizes(
    anonymous: AnonymousDims, tensors: Mapping[str, Tensor], taken: Iterable[str]
) -> dict[str, UnknownSize]:
    """Each name is the whole dim of some tensor, so that a run tells its value."""
    used = set(taken)
    free = (name for number in count() if (name := f"u{number}") not in used)
    sites: dict[Any, tuple[str, int]] = {}
    for name, x in tensors.items():
        for axis, dim in enumerate(x.dims if type(x.dims) is tuple else ()):
            if type(dim) is symbolic.Dim and dim not in sites:
                sites[dim] = name, axis
    resolved = {dim: anonymous.resolved(dim) for dim in sites}
    bare = {symbolic.name_of(dim) for dim in resolved.values()}
    unknowns = {}
    for dim, site in sites.items():
        private = anonymous.private_names(dim)
        # A formula waits for the names that are the dims of later tensors.
        if private and (symbolic.name_of(resolved[dim]) or not bare.issuperset(private)):
            origin, limits = anonymous.origin(private[-1]), anonymous.limits(dim)
            anonymous.publish(dim, name := next(free))
            unknowns[name] = UnknownSize(origin, limits, site)
    return unknowns


def name_as_before(
    anonymous: AnonymousDims, tensors: Mapping[str, Tensor], unknowns: Mapping[str, UnknownSize]
) -> None:
    """Gives the sizes of another walk of the model the names that they got in the first."""
    for name, size in unknowns.items():
        holder, axis = size.site
        x = tensors[holder]
        if type(x.dims) is tuple and axis < len(x.dims) and anonymous.private_names(x.dims[axis]):
            anonymous.publish(x.dims[axis], name)
