"""Adds the compiled catalogue to the package as it is built."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompiledCatalogue(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        editable = version == "editable"
        folder = self._scratch.name
        command = [sys.executable, "-m", "opgen.catalog.prebuild", *([] if editable else [folder])]
        if subprocess.run(command, cwd=self.root, check=False).returncode:
            self.app.display_warning("opgen will compile each shipped spec when it is first used")
        elif not editable:
            build_data["force_include"][os.path.join(folder, "_compiled")] = "opgen/_compiled"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
