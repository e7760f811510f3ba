"""The order of tasks, against a plain statement of it that looks at every task each time."""

import random

import pytest

from opgen.compiler.schedule import Task, Urgency, in_order
from opgen.diagnostics import Source, Span, SpecError

SPAN = Span(Source("op.yaml", ""), 0, 0)


def awaited(task, tasks):
    return [other for name in sorted(task.needs) for other in tasks if name in other.provides]


def next_plainly(tasks, listed):
    def waits_for_cases(task, seen):
        fresh = [other for other in awaited(task, listed) if other not in seen]
        seen.update(fresh)
        return any(t.urgency == Urgency.CASES or waits_for_cases(t, seen) for t in fresh)

    checks = [task for task in tasks if task.urgency == Urgency.CHECK]
    goals = [check for check in checks if not awaited(check, listed)]
    goals += [check for check in checks if not waits_for_cases(check, set())]
    trail = [*goals, *(task for task in tasks if task.urgency == Urgency.CASES), *tasks][:1]
    while others := awaited(trail[-1], listed):
        if others[0] in trail:
            cycle = trail[trail.index(others[0]) :]
            return next((task for task in cycle if task.dispensable), cycle[0])
        trail.append(others[0])
    return trail[-1]


def test_random_tasks_with_and_without_cycles():
    rng = random.Random(0)
    for _ in range(400):
        names = "abcdefghijkl"[: rng.randrange(3, 13)]
        tasks = [
            Task(
                rng.choices(list(Urgency), (4, 1, 5))[0],
                set(rng.sample(names, rng.randrange(3))),
                set(rng.sample(names, rng.choice((0, 1, 1, 2)))),
                SPAN,
                lambda: None,
                dispensable=rng.random() < 0.2,
            )
            for _ in range(rng.randrange(12))
        ]
        left = tasks.copy()
        for task in in_order(tasks):
            assert task is next_plainly(sorted(left, key=lambda task: task.urgency), left)
            left.remove(task)
        assert not left and not tasks


def test_a_cycle_is_named_by_the_task_that_is_taken_out_of_it():
    tasks = [Task(Urgency.FORMULA, {a}, {b}, SPAN, lambda: None) for a, b in ("ab", "ba")]
    with pytest.raises(SpecError, match="`b` needs `a` needs `b`"):
        next(in_order(tasks)).run()
