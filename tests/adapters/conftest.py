from pathlib import Path

import pytest

import opgen

SPECS = [Path(__file__).parent / "specs", Path(__file__).parents[1] / "signatures" / "specs"]


@pytest.fixture(scope="session")
def ops():
    """The namespaces `demo` and `kit`, which has every kind of signature, and the shipped ones."""
    return opgen.load(*SPECS, shipped=True)
