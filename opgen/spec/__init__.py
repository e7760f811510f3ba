"""YAML text to validated specs, with the position of every word."""
