"""Reads a framework's definition of an op, and starts a spec from it."""
