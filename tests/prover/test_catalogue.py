"""No shipped op is refuted. `opgen prove` covers them all; this takes a share that fits a run."""

import os
import random

import pytest

import tests.prover.fixtures  # noqa: F401
from opgen.build.selection import select
from tests.sample import MOST_SPECS, ROOT

# isort: split
from opgen.prover.folder import prove_specs

SAMPLE = 24


@pytest.mark.slow
def test_the_specs_that_changed_and_a_sample_of_the_rest_are_proved():
    files = sorted(ROOT.glob("specs/*/**/[!_]*.yaml"))
    random.Random(os.environ.get("OPGEN_SEED", "0")).shuffle(files)
    named = {ROOT / name for name in os.environ.get("OPGEN_CHANGED", "").split()}
    changed = [file for file in files if file in named][:MOST_SPECS]
    proofs = []
    for file in dict.fromkeys(changed + files[:SAMPLE]):
        report = prove_specs(select(str(file)), 4, lambda *progress: None)
        assert not report.mistakes
        proofs += report.proofs
    assert [str(proof) for proof in proofs if proof.status == "refuted"] == []
    assert sum(map(bool, proofs)) >= 0.9 * len(proofs) > 0
