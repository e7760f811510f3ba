# Copied here by opgen, as support for the generated code. Do not edit.
"""Exact answers about the values that satisfy conditions."""
