"""Chooses the shipped ops whose generated tests a run includes. `pytest generated/tests` runs all.

`python -m tests.sample SEED COUNT [SPEC ...]` prints the test modules of those spec files, and of
COUNT other ops.
"""

import random
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def spec_of(module):
    return "specs/" + re.search(r"Its spec is (.*)\.\n", module.read_text(encoding="utf-8"))[1]


def sampled(seed, count, specs=()):
    modules = sorted(ROOT.glob("generated/tests/*/test_*.py"))
    named = [module for module in modules if specs and spec_of(module) in specs]
    # Each op has its own place in the order, which a new op leaves alone.
    rest = sorted(
        {*modules} - {*named}, key=lambda m: random.Random(f"{seed} {m.parts[-2:]}").random()
    )
    return sorted(named + rest[:count])


if __name__ == "__main__":
    print(*sampled(sys.argv[1], int(sys.argv[2]), sys.argv[3:]), sep="\n")
