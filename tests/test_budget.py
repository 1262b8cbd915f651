"""Refusing work by its pace, on a clock that the test moves."""

import pytest

from gamecalc import budget


@pytest.fixture
def work(monkeypatch):
    done = []

    def run(costs):
        for cost in budget.paced(costs, len(costs)):
            done.append(cost)

    for clock in ("monotonic", "thread_time"):
        monkeypatch.setattr(budget, clock, lambda: sum(done))
    return run, done


def test_work_that_cannot_fit_is_refused_within_a_second(work):
    run, done = work
    with budget.limited(5), pytest.raises(budget.OverBudgetError):
        run([0.01] * 1_000)
    assert sum(done) < 1


def test_one_pause_is_not_taken_for_the_pace(work):
    run, done = work
    costs = [0.03, 0.001, 0.8, *[0.001] * 1_000]
    with budget.limited(5):
        run(costs)
    assert done == costs
