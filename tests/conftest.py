import os

import pytest

from tests.sample import sampled

# These packages read them when they are imported. A test should report to nobody.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"


def pytest_configure(config):
    """A plain `pytest` also runs the generated tests of a few ops."""
    if config.args_source == pytest.Config.ArgsSource.TESTPATHS:
        config.args += map(str, sampled(seed=0, count=16))
