"""Specs to typed rules: parse formulas, check types, solve patterns and order the steps."""
