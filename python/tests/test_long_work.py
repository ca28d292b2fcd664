"""Limits, progress and Ctrl-C. Work that is not stopped here would outlast any run of the tests."""

import _thread
import pickle
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import mazewalk
from mazewalk import Maze, NoRoute, Undecided

WIDE = mazewalk.generate(500, 500, scattered=0.3, seed=1)
OPEN = Maze.from_array(np.zeros((40, 40)))


def test_a_time_limit_keeps_the_best_route_and_the_bound():
    with pytest.raises(Undecided) as limit:
        WIDE.longest(time_limit=3)
    for known in limit.value, pickle.loads(pickle.dumps(limit.value)):
        assert known.stopped == "time" and WIDE.check(known.route).steps < known.upper_bound
    assert not isinstance(limit.value, NoRoute)


def test_a_time_limit_keeps_the_lengths_found():
    with pytest.raises(Undecided) as limit:
        WIDE.lengths(time_limit=3)
    assert limit.value.lengths[0] == WIDE.shortest().steps and limit.value.undecided


@pytest.mark.parametrize("question", [OPEN.count, OPEN.count_by_length, OPEN.count_by_cell, OPEN.sample])
def test_a_memory_limit_is_never_a_count_of_0(question):
    with pytest.raises(Undecided) as limit:
        question(memory_limit=2**24)
    assert limit.value.stopped == "memory"


def test_a_limit_is_never_false_or_the_end_of_the_routes():
    for call in (
        lambda: WIDE.reach(memory_limit=1),
        lambda: list(OPEN.routes(time_limit=0.05)),
        lambda: mazewalk.generate(500, 500, time_limit=0),
    ):
        with pytest.raises(Undecided):
            call()


def test_a_limit_keeps_the_other_answers_of_a_batch():
    with pytest.raises(Undecided) as limit:
        mazewalk.judge(f"1 2 1\nSD\n500 500 100000\n{WIDE}0 0 0\n", memory_limit=1000)
    assert (limit.value.stopped, limit.value.answers) == ("memory", [True, None])


def test_limits_that_are_not_reached_change_nothing():
    assert OPEN.exact(900, time_limit=float("inf"), memory_limit=1e30, threads=np.int64(3)) == OPEN.exact(900)


def test_ctrl_c_ends_the_work_and_other_threads_run_meanwhile():
    # A background job starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        WIDE.longest()


def test_progress_comes_on_the_calling_thread_and_may_end_the_work():
    def end(progress):
        raise InterruptedError(progress, threading.current_thread())

    with pytest.raises(InterruptedError) as ended:
        WIDE.longest(progress=end)
    progress, thread = ended.value.args
    assert thread is threading.current_thread()
    assert progress.longest_found < progress.upper_bound and str(progress.upper_bound) in str(progress)


def test_a_memory_limit_of_the_process_counts_from_when_it_is_set():
    script = """
import resource, numpy, mazewalk
mazewalk.Maze.from_array(numpy.zeros((11, 11))).count(threads=1)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (300 << 20),) * 2)
try:
    mazewalk.Maze.from_array(numpy.zeros((21, 21))).count(threads=1, time_limit=20)
except mazewalk.Undecided as error:
    print(error)
"""
    if sys.platform != "linux":
        pytest.skip("it reads /proc")
    assert "would need" in subprocess.check_output([sys.executable, "-c", script], text=True)
