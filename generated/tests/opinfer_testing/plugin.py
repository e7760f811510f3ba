# Copied here by opgen, as support for the generated tests. Do not edit.
"""The pytest hooks of generated tests: how their modules are imported, and their profiles."""

from __future__ import annotations

import functools
import importlib.util
import os
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from hypothesis import is_hypothesis_test, seed, settings
from hypothesis.errors import Unsatisfiable

from . import code_properties, kernel
from .call import Call
from .choices import SETTINGS
from .report import Disagreement, Report
from .strategies import QUICK

PROFILES = {
    "quick": settings(SETTINGS, max_examples=QUICK),
    "thorough": settings(SETTINGS, max_examples=15 * QUICK),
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
    fewer = settings(profile, max_examples=profile.max_examples // _SHARE_OF_CODE_TESTS)
    # One seed for all gives every property of an op the same draws, which are then made once.
    shared = chosen_seed if chosen_seed is not None else 0 if name == "quick" else _RANDOM_SEED
    for title, group in vars(module).items():
        for key, test in list(vars(group).items()) if title.startswith("Test") else ():
            if is_hypothesis_test(test):
                # `seed` turns the database off, and the settings after it turn it on again.
                (fewer if title.startswith("TestGeneratedCode") else profile)(seed(shared)(test))
                setattr(group, key, reporting(test, f"{module.__name__}.{title}.{key}"))


def reporting(test: Any, name: str) -> Any:
    """Runs a hypothesis test of a `call` again and again, until it finds no new kind of failure."""
    inner = test.hypothesis.inner_test

    @functools.wraps(test)
    def run(*args: Any) -> None:
        __tracebackhide__ = True
        report, failed = Report(), list[Any]()

        @functools.wraps(inner)
        def judge(*own: Any, call: Call, **rest: Any) -> None:
            failed[:] = [lambda other: inner(*own, call=other, **rest), call]
            report.judge(*failed)

        test.hypothesis.inner_test = judge
        while True:
            # By default the tests of all ops, which read the same, would share one stored failure.
            test._hypothesis_internal_database_key = f"{name} {len(report.found)}".encode()
            try:
                test(*args)
            except Disagreement as error:
                report.add(failed[0], failed[1], error)
                continue
            except Unsatisfiable:
                report.reasons["no valid call was drawn"] += 1
            break
        report.close()

    return run


def make_module(module_path: Path, parent: Any) -> pytest.Module:
    kernel.search_path[:] = [str(parent.config.rootpath), os.getcwd()]
    return GeneratedModule.from_parent(parent, path=module_path)


def note_selection(items: Sequence[pytest.Item]) -> None:
    for item in items:
        if isinstance(item, pytest.Function) and item.getparent(GeneratedModule):
            code_properties.tested_ops.add(item.module.OP.name)
