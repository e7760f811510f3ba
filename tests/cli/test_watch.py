import signal
import subprocess
import threading

import pytest

from tests.project import scaling


@pytest.mark.slow
def test_it_builds_after_each_edit_and_outlives_mistakes(project, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    project.write("specs/a.yaml", scaling("A"))
    project.write("specs/b.yaml", scaling("B"))
    # A shell's background job inherits that Ctrl-C is ignored.
    before = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    watch = "build", "--watch", "--target=python"
    process = project.start(*watch, before=before, stderr=subprocess.STDOUT)
    watchdog = threading.Timer(120, process.kill)
    watchdog.start()

    def wait_for(words):
        assert any(words in line for line in process.stdout), words
        assert any("Watching" in line for line in process.stdout)

    with process:
        try:
            wait_for("Built 2 ops")
            before = project.stamps()
            project.write("specs/a.yaml", scaling("A", "typo"))
            wait_for("`typo` is not defined")
            project.write("specs/a.yaml", scaling("A", 7))
            wait_for("written")
            changed = [name for name, stamp in project.stamps().items() if before[name] != stamp]
            assert any(name.endswith("a.py") for name in changed)
            assert not any(name.endswith("b.py") for name in changed)
            project.write("opgen.toml", "specs = ")
            wait_for("opgen.toml")
            project.write("ops/c.yaml", scaling("C"))
            project.write("opgen.toml", 'specs = "ops"')
            wait_for("Built 1 op")
            project.write("ops/vision/d.yaml", scaling("D"))
            wait_for("Built 2 ops")
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            watchdog.cancel()
            process.kill()
