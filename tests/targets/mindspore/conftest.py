import json
import os
import sys

import pytest

from tests.targets.mindspore import library
from tests.targets.mindspore.layers import STYLES, Layers


@pytest.fixture(scope="session")
def mindspore():
    if reason := library.missing():
        (pytest.fail if os.environ.get("OPGEN_REQUIRE_ALL") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def layers(mindspore):
    """A few of MindSpore's ops, the namespaces openvino and kit, and those of specs/ here."""
    specs = library.files_in(library.ROOT / "specs", "mindspore/**/*.yaml", "openvino/*.yaml")
    specs |= library.files_in(library.HERE / "specs", "*/*.yaml")
    specs |= library.files_in(library.ROOT / "tests/signatures/specs", "kit/*.yaml")
    whole = sorted({path.split("/")[0] for path in specs} - {"mindspore"})
    only = [*whole, *library.kept_ops()]
    built = Layers(library.build("layers", specs, only=only, target="mindspore-in-tree"))
    yield built
    built.probe.close()


@pytest.fixture(scope="session")
def graphs(layers):
    """For each style, the shapes that run_graphs.py finds."""
    script = library.HERE / "run_graphs.py"
    printed = library.run(sys.executable, script, "build/libfixtures.so", cwd=layers.folder)
    return json.loads(printed.splitlines()[-1])


@pytest.fixture(params=STYLES)
def style(request):
    return request.param
