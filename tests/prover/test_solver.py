"""No step of the solver loses a model, which would turn a fault into a proof."""

import itertools
from types import SimpleNamespace

import pytest

from tests.prover.fixtures import op_of, proof_of

# isort: split
from opgen.prover import solver, terms
from opgen.prover.rewriting import evaluate, values_in
from tests.project import own_cache
from tests.prover.agreement import Agreement
from tests.prover.test_encodings import BODIES

__all__ = ["own_cache"]
pytestmark = pytest.mark.slow

RESHAPE = """
inputs:
  x: (*dims)
  to: {shape: (_), dtype: int64, values: {min: -1}}
let:
  part: prod(s for s in to.value if s > 0)
require:
  - sum(s == -1 for s in to.value) == 1 and 0 not in to.value
  - %s
outputs:
  y: (numel(x) // part if s == -1 else s for s in to.value)
ensure:
  - numel(y) == numel(x)
"""


def test_each_case_that_a_model_is_in_keeps_it():
    splits = 0
    for op in map(op_of, BODIES):
        own = Agreement(op, op.rules[0], rank=2)
        tests = [it for it in own.used if it.sort == "bool"]
        for _ in range(8):
            model = {it: own.draw(it) for it in own.space.preferences}
            try:
                at = values_in(own.used, model)
            except OverflowError:
                continue
            chosen = own.random.sample(tests, min(len(tests), 12))
            formula = terms.all_of(it if at[it] else terms.not_(it) for it in chosen)
            while (formula := solver.propagated(formula)) is not True:
                assert evaluate([formula, solver._with_equalities(formula)], model) == [True, True]
                if not (cases := solver._cases(formula)):
                    break
                (case,) = (it for it in cases if evaluate([it], model)[0])
                formula, splits = formula & case, splits + 1
    assert splits > 50


@pytest.mark.parametrize(
    ("check", "status"),
    [
        ("numel(x) % part == 0", "proved"),
        ("numel(x) % part == 0 or len(to.value) == 5 and x.rank == 3", "refuted"),
    ],
)
def test_splitting_alone_gives_the_same_answer(check, status, monkeypatch, own_cache):
    search = solver.Solver._search
    monkeypatch.setattr(solver.Solver, "_search", lambda *args, is_root=False: search(*args))
    assert proof_of(RESHAPE % check, rank=3).status == status


CUBES = """
inputs:
  x: (A, B, C)
require:
  - min(A, B, C) >= 1
outputs:
  y: (A * A * A + B * B * B, C * C * C)
ensure:
  - y.shape[0] != y.shape[1]
"""


def test_a_question_ends_once_z3_has_used_up_its_time(monkeypatch, own_cache):
    check, left = solver.Solver._check, []

    def noting(self, *args, **keywords):
        found = check(self, *args, **keywords)
        left.extend([self._left] * (found[0] == "unknown"))
        return found

    monkeypatch.setattr(solver.Solver, "_check", noting)
    monkeypatch.setattr(solver, "time", SimpleNamespace(monotonic=itertools.count(0, 60).__next__))
    assert proof_of(CUBES, rank=3).status == "undecided"
    assert set(left) == {0}
