import threading

import pytest

from webapp.engine.pool import BusyError, SearchPool

PATIENT = 60


@pytest.fixture
def gate():
    event = threading.Event()
    yield event
    event.set()


def leave(submit, *arguments):
    """Start a job without waiting for it."""
    with pytest.raises(BusyError):
        submit(*arguments, wait=0)


def test_replies_are_answered_while_analysis_is_stuck_and_its_queue_full(gate):
    pool, ran = SearchPool(queue_size=2), []

    def stuck(number):
        ran.append(number)
        gate.wait()

    for number in range(10):
        leave(pool.analyse, stuck, number)
    assert pool.reply("game", lambda: "move", wait=PATIENT) == "move"
    gate.set()
    pool.analyse(stuck, 1, wait=PATIENT)
    pool.analyse(stuck, "last", wait=PATIENT)
    assert len(ran) <= 4


def test_a_waiting_reply_goes_before_analysis_that_came_earlier(gate):
    pool, order = SearchPool(), []
    analysing, replying, analysis_gate = threading.Event(), threading.Event(), threading.Event()
    leave(pool.analyse, lambda: (analysing.set(), analysis_gate.wait()))
    analysing.wait()
    leave(pool.reply, 1, lambda: (replying.set(), gate.wait()))
    replying.wait()
    leave(pool.analyse, order.append, "analysis")
    leave(pool.reply, 2, lambda: order.append("reply"))
    analysis_gate.set()
    pool.analyse(order.append, "analysis", wait=PATIENT)
    assert order == ["reply", "analysis"]


def test_results_are_remembered_up_to_a_fixed_number():
    pool, ran = SearchPool(cache_size=2), []
    for number in (1, 2, 1, 3, 1, 2):
        pool.analyse(ran.append, number, wait=PATIENT)
    assert ran == [1, 2, 3, 2]


def test_a_failure_reaches_its_asker_and_is_not_remembered():
    pool, divisors = SearchPool(), iter([0, 1])

    def job():
        return 1 / next(divisors)

    with pytest.raises(ZeroDivisionError):
        pool.analyse(job, wait=PATIENT)
    assert pool.analyse(job, wait=PATIENT) == 1
