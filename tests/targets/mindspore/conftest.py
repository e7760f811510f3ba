import os

import pytest

from tests.targets.mindspore import library
from tests.targets.mindspore.layers import STYLES, Layers


@pytest.fixture(scope="session")
def mindspore():
    if reason := library.missing():
        (pytest.fail if os.environ.get("OPGEN_REQUIRE_ALL") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def layers(mindspore):
    """The namespaces mindspore and openvino, and those of specs/ here."""
    specs = library.files_in(library.ROOT / "specs", "mindspore/*.yaml", "openvino/*.yaml")
    specs |= library.files_in(library.HERE / "specs", "*/*.yaml")
    built = Layers(library.build("layers", specs))
    yield built
    built.probe.close()


@pytest.fixture(params=STYLES)
def style(request):
    return request.param
