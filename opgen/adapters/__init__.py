"""Gives an op's rule to a framework. Each module here is named after the one that it imports."""
