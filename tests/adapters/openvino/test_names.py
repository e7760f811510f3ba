import subprocess
from pathlib import Path

from tests.build.test_awkward_specs import with_names, with_text
from tests.frameworks import needs
from tests.project import project  # noqa: F401

pytestmark = needs("openvino")


def test_text_stays_text_and_reserved_words_serve_as_names(project):  # noqa: F811
    import openvino

    project.write("opgen.toml", 'package = "acme"\ntargets = ["openvino"]')
    project.write("specs/a \"b\" #1 ''' {{c}}.yaml", with_text())
    project.write("specs/class/if.yaml", with_names("[If, Tensor, Rule, Kernel, EOF]"))
    for namespace in "std", "ov", "runtime", "acme":
        project.write(f"specs/{namespace}/a.yaml", with_names("Node"))
    project.succeed("build")
    headers = Path(openvino.__file__).parent / "include"
    flags = "-std=c++17", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-Iinclude"
    command = ["g++", *flags, "-isystem", headers, "src/openvino-layer/extension.cc"]
    run = subprocess.run(command, cwd="generated/cpp", capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[:3000]
