"""Exact answers about the values that satisfy conditions."""
