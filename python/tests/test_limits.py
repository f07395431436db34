import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import ponens

LOOP = "catch((repeat, fail), _, true)"


@pytest.mark.parametrize(
    ("limit", "goal", "error"),
    [
        ({"time_limit": 0.05}, LOOP, ponens.TimeLimitError),
        ({"inference_limit": 1000}, LOOP, ponens.InferenceLimitError),
        ({"memory_limit": 16 << 20}, "numlist(1, 10_000_000, _)", ponens.MemoryLimitError),
    ],
)
def test_a_limit_ends_a_goal_and_not_the_machine(limit, goal, error):
    machine = ponens.Machine(**limit)
    with pytest.raises(error):
        machine.first(goal)
    assert machine.first("X = 1") == {"X": 1}


@pytest.mark.parametrize(
    ("access", "goal"),
    [("files", "open(File, write, S), close(S)"), ("processes", "File = _, shell(true)")],
)
def test_access_must_be_granted(machine, access, goal, tmp_path):
    with pytest.raises(ponens.PrologError, match="No permission"):
        machine.first(goal, File=str(tmp_path / "file"))
    assert ponens.Machine(grant=[access]).first(goal, File=str(tmp_path / "file"))


def test_bad_settings_are_refused():
    for settings in [{"grant": "network"}, {"time_limit": -1}]:
        with pytest.raises(ValueError, match=next(iter(settings))):
            ponens.Machine(**settings)


def test_python_goes_on_during_a_query_and_can_interrupt_it(machine):
    started = threading.Event()
    machine.define(lambda: started.set() or True, name="started", outputs=0)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(machine.first, f"started, {LOOP}")
        started.wait()
        assert sum(range(1_000_000)) and not running.done()
        machine.interrupt()
        assert isinstance(running.exception(), ponens.Interrupted)


def test_threads_take_turns_on_one_machine(machine):
    with ThreadPoolExecutor(4) as pool:
        sums = pool.map(lambda last: machine.first("numlist(1, N, _L), sum_list(_L, S)", N=last)["S"], range(1, 400))
        assert list(sums) == [last * (last + 1) // 2 for last in range(1, 400)]


@pytest.mark.parametrize("call", [f"machine.first(READY + '{LOOP}')", "list(machine.query(READY + 'repeat'))"])
def test_ctrl_c_stops_a_query(call):
    script = f"""
import ponens, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
machine, READY = ponens.Machine(), "writeln(ready), flush_output, "
try:
    {call}
except KeyboardInterrupt:
    print(machine.first("X = stopped")["X"])
"""
    with subprocess.Popen([sys.executable, "-uc", script], stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "ready\n"
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=60)[0] == "stopped\n"


@pytest.mark.parametrize("goal", ["between(1, 100, _), one(_), fail", "each(_), fail"])
def test_the_time_limit_is_looked_at_after_each_call_of_python(goal):
    machine, calls = ponens.Machine(time_limit=0.05), []

    @machine.define
    def one():
        time.sleep(0.02)
        calls.append(1)
        return 1

    machine.define(lambda: (one() for _ in range(100)), name="each")
    with pytest.raises(ponens.TimeLimitError):
        machine.first(goal)
    assert len(calls) <= 3


def test_an_interrupt_is_not_used_up_by_the_cleanup_of_a_dropped_query(machine):
    machine.define(lambda: machine.interrupt() or True, name="interrupts", outputs=0)
    next(machine.query("call_cleanup(repeat, interrupts)"))
    with pytest.raises(ponens.Interrupted):
        machine.first("true")
    assert machine.first("true")
