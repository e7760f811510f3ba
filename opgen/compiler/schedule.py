"""Orders the parts of a spec: checks as early as they can run, and formulas as late."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

from opgen.diagnostics import Span, mistake


class Urgency(IntEnum):
    CHECK = 0
    # Cases hold both checks and formulas, so they come between the two.
    CASES = 1
    FORMULA = 2


@dataclass(eq=False)
class Task:
    urgency: Urgency
    needs: set[str]
    # A name is ready once every task that provides it has run.
    provides: set[str]
    span: Span
    run: Callable[[], None]
    # It is left out if it is part of a cycle.
    dispensable: bool = False


def in_order(tasks: list[Task]) -> Iterator[Task]:
    """Takes the tasks out of the list, one by one. One that is part of a cycle raises when run."""
    providers: dict[str, list[Task]] = {}
    for task in tasks:
        for name in task.provides:
            providers.setdefault(name, []).append(task)

    def awaited(task: Task) -> list[Task]:
        return [other for name in sorted(task.needs) for other in providers.get(name, ())]

    tasks.sort(key=lambda task: task.urgency)
    while tasks:
        task = _next(tasks, awaited)
        tasks.remove(task)
        for name in task.provides:
            providers[name].remove(task)
        yield task


def _next(tasks: list[Task], awaited: Callable[[Task], list[Task]]) -> Task:
    checks = [task for task in tasks if task.urgency == Urgency.CHECK]
    for check in checks:
        if not awaited(check):
            return check
    # A check that can do without the cases may guard them, so it goes first.
    goal = next((check for check in checks if not _waits_for_cases(check, awaited)), None)
    trail = [goal or next((task for task in tasks if task.urgency == Urgency.CASES), tasks[0])]
    while others := awaited(trail[-1]):
        if others[0] in trail:
            cycle = trail[trail.index(others[0]) :]
            if spare := next((task for task in cycle if task.dispensable), None):
                spare.run = lambda: None
                return spare
            following = [*cycle[1:], cycle[0]]
            names = [min(a.needs & b.provides) for a, b in zip(cycle, following, strict=True)]
            chain = " needs ".join(f"`{name}`" for name in (names[-1], *names))
            cycle[0].run = partial(_refuse, cycle[0].span, f"this depends on itself: {chain}")
            return cycle[0]
        trail.append(others[0])
    return trail[-1]


def _refuse(span: Span, message: str) -> None:
    raise mistake(span, message)


def _waits_for_cases(task: Task, awaited: Callable[[Task], list[Task]]) -> bool:
    seen, pending = {task}, [task]
    while pending:
        fresh = [other for other in awaited(pending.pop()) if other not in seen]
        if any(other.urgency == Urgency.CASES for other in fresh):
            return True
        seen.update(fresh)
        pending += fresh
    return False
