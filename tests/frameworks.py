"""Marks for tests that need a heavy framework."""

import importlib.util
import os

import pytest


def needs(package):
    """The package's marker, and a skip unless it is installed or everything is required."""
    # A folder of generated tests may have the package's name, but it has no origin.
    is_missing = not getattr(importlib.util.find_spec(package), "origin", None)
    skips = is_missing and os.environ.get("OPGEN_REQUIRE_ALL") != "1"
    return [getattr(pytest.mark, package), pytest.mark.skipif(skips, reason=f"needs {package}")]
