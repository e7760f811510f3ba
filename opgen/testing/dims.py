"""Reads a dim of an example that is written as a formula. A copy holds the reader itself."""

from opgen.spec.dims import read_dim

__all__ = ["read_dim"]
