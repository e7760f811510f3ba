# Copied here by opgen, as support for the generated code. Do not edit.
"""Arithmetic and logic that keep formulas in a normal form, and record what they require."""
