"""The pytest hooks of generated tests: how their modules are imported, and their profiles."""

from __future__ import annotations

import importlib.util
import os
import secrets
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from hypothesis import HealthCheck, Phase, is_hypothesis_test, seed, settings

from . import kernel

_COMMON = settings(
    deadline=None,
    # Drawing is the larger part of the work, and a test of its own counts the draws that fail.
    suppress_health_check=list(HealthCheck),
    report_multiple_bugs=False,
    # Each property shrinks the call itself, which is quicker than hypothesis and gets further.
    phases=[Phase.explicit, Phase.generate],
    print_blob=False,
)
PROFILES = {
    "quick": settings(_COMMON, max_examples=32, derandomize=True, database=None),
    "thorough": settings(_COMMON, max_examples=480, derandomize=False, database=None),
}
# The tests of generated code try several variants of each call, and so need fewer.
_SHARE_OF_CODE_TESTS = 4
_RANDOM_SEED = secrets.randbits(32)


def register_profiles() -> None:
    for name, profile in PROFILES.items():
        try:
            settings.get_profile(name)
        except Exception:
            settings.register_profile(name, profile)


def _profile(config: pytest.Config) -> str:
    name = os.environ.get("OPGEN_PROFILE") or config.getoption("--hypothesis-profile", None)
    if name not in PROFILES and os.environ.get("OPGEN_PROFILE"):
        raise pytest.UsageError(f"OPGEN_PROFILE is {' or '.join(PROFILES)}, not {name!r}")
    return name if name in PROFILES else "quick"


class GeneratedModule(pytest.Module):
    """Imported under a name of its own, so that no import mode confuses two `test_conv.py`."""

    def _getobj(self) -> ModuleType:
        name = f"opinfer_tests__{self.path.parent.name}__{self.path.stem}"
        spec = importlib.util.spec_from_file_location(name, self.path)
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        chosen = self.config.getoption("--hypothesis-seed", None)
        apply_profile(module, _profile(self.config), chosen)
        return module


def apply_profile(module: ModuleType, name: str, chosen_seed: Any = None) -> None:
    """Test by test, which leaves the settings of a project's own tests alone."""
    profile = PROFILES[name]
    if chosen_seed is not None:
        profile = settings(profile, derandomize=False)
    fewer = settings(profile, max_examples=profile.max_examples // _SHARE_OF_CODE_TESTS)
    # One seed for all gives every property of an op the same draws, which are then made once.
    shared = chosen_seed if chosen_seed is not None else 0 if name == "quick" else _RANDOM_SEED
    for title, group in vars(module).items():
        if title.startswith("Test") and isinstance(group, type):
            for test in filter(is_hypothesis_test, vars(group).values()):
                (fewer if title.startswith("TestGeneratedCode") else profile)(test)
                seed(shared)(test)


def make_module(module_path: Path, parent: Any) -> pytest.Module:
    kernel.search_path[:] = [str(parent.config.rootpath), os.getcwd()]
    return GeneratedModule.from_parent(parent, path=module_path)
