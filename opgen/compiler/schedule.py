"""Orders the parts of a spec: checks as early as they can run, and formulas as late."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from heapq import heappop, heappush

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
    if not tasks:
        return
    schedule = _Schedule(tasks)
    tasks.clear()
    while schedule.waiting:
        yield schedule.take()


class _Schedule:
    """A check runs once it can. Otherwise a goal is chosen, and the first thing that it lacks."""

    def __init__(self, tasks: list[Task]) -> None:
        self.tasks = sorted(tasks, key=lambda task: task.urgency)
        # Each task that has not been taken, with its place.
        self.waiting = {task: place for place, task in enumerate(self.tasks)}
        self.providers: dict[str, list[Task]] = {}
        for task in tasks:
            for name in task.provides:
                self.providers.setdefault(name, []).append(task)
        # For each task the names that are not ready, last first, and for each name who needs it.
        self.lacking = {t: sorted(t.needs & self.providers.keys(), reverse=True) for t in tasks}
        self.readers: dict[str, list[Task]] = {}
        for task, names in self.lacking.items():
            for name in names:
                self.readers.setdefault(name, []).append(task)
        self.ready_checks = [
            place
            for task, place in self.waiting.items()
            if task.urgency == Urgency.CHECK and not self.lacking[task]
        ]
        # The goals, last first, and the way from the first to what it lacks.
        self.goals: list[Task] = []
        self.trail: dict[Task, None] = {}

    def take(self) -> Task:
        task = self.tasks[heappop(self.ready_checks)] if self.ready_checks else self._for_goal()
        del self.waiting[task]
        if task.urgency == Urgency.CASES or self.lacking[task]:
            self.goals, self.trail = [], {}
        self.trail.pop(task, None)
        for name in task.provides:
            self.providers[name].remove(task)
            for reader in () if self.providers[name] else self.readers.get(name, ()):
                self._pass_ready_names(reader)
        return task

    def _pass_ready_names(self, task: Task) -> None:
        names = self.lacking[task]
        if names and task in self.waiting:
            while names and not self.providers[names[-1]]:
                names.pop()
            if not names and task.urgency == Urgency.CHECK:
                heappush(self.ready_checks, self.waiting[task])

    def _for_goal(self) -> Task:
        if not self.trail:
            self.goals = self.goals or self._goals()
            while self.goals[-1] not in self.waiting:
                self.goals.pop()
            self.trail[self.goals[-1]] = None
        task = next(reversed(self.trail))
        while names := self.lacking[task]:
            task = self.providers[names[-1]][0]
            if task in self.trail:
                trail = [*self.trail]
                return _broken(trail[trail.index(task) :])
            self.trail[task] = None
        return task

    def _goals(self) -> list[Task]:
        """A check that can do without the cases may guard them, so it goes before them."""
        cases = [task for task in self.waiting if task.urgency == Urgency.CASES]
        behind: set[Task] = set()
        pending = cases.copy()
        while pending:
            for name in pending.pop().provides:
                fresh = {task for task in self.readers.get(name, ()) if task in self.waiting}
                pending += fresh - behind
                behind |= fresh
        checks = [t for t in self.waiting if t.urgency == Urgency.CHECK and t not in behind]
        return [*checks, *cases, *self.waiting][::-1]


def _broken(cycle: list[Task]) -> Task:
    """The task of a cycle to take out of it."""
    if spare := next((task for task in cycle if task.dispensable), None):
        spare.run = lambda: None
        return spare
    following = [*cycle[1:], cycle[0]]
    names = [min(a.needs & b.provides) for a, b in zip(cycle, following, strict=True)]
    chain = " needs ".join(f"`{name}`" for name in (names[-1], *names))
    cycle[0].run = partial(_refuse, cycle[0].span, f"this depends on itself: {chain}")
    return cycle[0]


def _refuse(span: Span, message: str) -> None:
    raise mistake(span, message)
