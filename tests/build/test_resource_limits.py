import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from opgen.build.resource_limits import Limit, run_limited
from opgen.build.selection import Selection
from opgen.build.units import find_units
from tests.project import scaling


@pytest.fixture
def units(project):
    for op in "abc":
        project.write(f"specs/{op}.yaml", scaling(op))
    return find_units(Selection(Path("specs")), [])


def endless():
    sum(range(10**15))  # runs no bytecode, so no signal handler could stop it


@pytest.mark.parametrize(
    ("limit", "excess", "said"),
    [
        (Limit(0.05), endless, "limit of 0.05 seconds of CPU time"),
        pytest.param(
            Limit(5, 20),
            lambda: bytearray(10**9),
            "limit of 20 MB of memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory"),
        ),
        (Limit(), lambda: os.kill(os.getpid(), signal.SIGKILL), "ended with status -9"),
    ],
)
def test_an_excess_stops_one_file_even_from_a_thread(units, limit, excess, said):
    def work(unit):
        yield "before"
        yield limit
        if unit is units[1]:
            excess()
        yield "after"

    with ThreadPoolExecutor(1) as pool:
        first, (results, (problem,)), last = pool.submit(run_limited, units, work).result().values()
    assert first == last == (["before", "after"], [])
    assert (results, str(problem.span)) == (["before"], "specs/b.yaml:1:1")
    assert said in problem.message


def test_each_step_has_its_own_time(units):
    def work(unit):
        for step in range(8):
            yield Limit(0.2)
            end = time.process_time() + 0.04
            while time.process_time() < end:
                pass
            yield step

    assert run_limited(units[:1], work) == {units[0]: (list(range(8)), [])}


def test_ctrl_c_leaves_no_worker_behind(units):
    def work(unit):
        Path("worker").write_text(str(os.getpid()))
        os.kill(os.getpid(), signal.SIGINT)
        os.kill(os.getppid(), signal.SIGINT)
        yield time.sleep(60)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            run_limited(units, work)
    finally:
        signal.signal(signal.SIGINT, before)
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("worker").read_text()), 0)


def test_a_fault_in_the_worker_comes_with_its_traceback(units):
    with pytest.raises(RuntimeError, match=r"(?s)in <lambda>.*ZeroDivisionError"):
        run_limited(units, lambda unit: [1 / 0])
