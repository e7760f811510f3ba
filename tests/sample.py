"""Chooses the shipped ops whose generated tests a run includes.

`python -m tests.sample FOLDER SEED COUNT [SPEC ...]` prints the test modules, in a built folder, of
those spec files and of COUNT other ops.
"""

import random
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
MOST_SPECS = 12


def spec_of(module):
    return "specs/" + re.search(r"Its spec is (.*)\.\n", module.read_text(encoding="utf-8"))[1]


def sampled(seed, count, specs=(), folder=ROOT / "generated"):
    modules = sorted(folder.glob("tests/*/test_*.py"))
    named = [module for module in modules if specs and spec_of(module) in specs]
    # Each op has its own place in the order, which a new op leaves alone.
    rest = sorted(
        {*modules} - {*named}, key=lambda m: random.Random(f"{seed} {m.parts[-2:]}").random()
    )
    return sorted(named + rest[:count])


if __name__ == "__main__":
    folder, seed, count, *specs = sys.argv[1:]
    # A change to very many specs is sampled too, so that a run ends in time.
    random.Random(seed).shuffle(specs)
    print(*sampled(seed, int(count), specs[:MOST_SPECS], Path(folder)), sep="\n")
