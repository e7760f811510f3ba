"""Arithmetic and logic that keep formulas in a normal form, and record what they require."""
