"""The drawn tests hold every feature's Python against its C++, with unknown and named dims."""

import pytest

from opgen.cli import main
from tests.signatures.conftest import SPECS
from tests.targets.tests.test_target import run_pytest


@pytest.mark.slow
def test_they_pass(tmp_path):
    assert main(["build", str(SPECS), "-o", str(tmp_path / "generated")]) == 0
    result = run_pytest(tmp_path, "generated/tests", OPGEN_REQUIRE_ALL="1")
    assert result.returncode == 0, result.stdout
