from pathlib import Path

import pytest

import opgen

SPECS = Path(__file__).parent / "specs"


@pytest.fixture(scope="session")
def kit():
    return opgen.load(SPECS).kit
