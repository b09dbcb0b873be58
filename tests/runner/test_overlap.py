import threading
import time

import pytest

from tcgkit.runner.overlap import overlapped, waiting


def test_tasks_wait_together_but_run_one_at_a_time_and_answer_in_order():
    met, running = threading.Barrier(3, timeout=20), []

    def task(number):
        with waiting():
            met.wait()
        running.append(number)
        time.sleep(0.01 * (3 - number))
        return running.pop(), running.copy()

    assert list(overlapped([lambda n=n: task(n) for n in range(3)], 3)) == [(0, []), (1, []), (2, [])]


def test_an_error_reaches_the_caller_and_ends_the_other_tasks():
    begun, ended = threading.Event(), threading.Event()

    def failing():
        with waiting():
            begun.wait(20)
        raise ZeroDivisionError

    def endless():
        try:
            while True:
                begun.set()
                with waiting():
                    time.sleep(0.01)
        finally:
            ended.set()

    with pytest.raises(ZeroDivisionError):
        list(overlapped([failing, endless], 2))
    assert ended.wait(20)
