import pytest
from scipy import stats

import gamecalc
from gamecalc.dice import sampler
from gamecalc.dice.formula import Formula
from tests.dice import grammar
from tests.known import known

FORMULAS = [case["formula"] for case in known("dice")]
FORMULAS += [case["formula"] for case in known("dice_additions")["cases"]]
FORMULAS += [make(seed).text for make in grammar.FAMILIES.values() for seed in range(5)]


@pytest.mark.parametrize("text", FORMULAS, ids=range(len(FORMULAS)))
def test_samples_fit_the_exact_odds(text, monkeypatch):
    monkeypatch.setattr(sampler, "MOST_SAMPLES", 500)
    formula = Formula(text)
    exact, sampled = formula.odds(depth=2).joint, sampler.estimate(formula, {}, 2, seed=1).joint
    assert sampled.counts.keys() <= exact.counts.keys()
    seen = [(sampled.counts.get(outcome, 0), float(chance)) for outcome, chance in exact.items()]
    seen.append((int(sampled.truncated * sampled.total), float(exact.truncated)))
    counts, chances = zip(*seen, strict=True)
    lows, highs = stats.binom.interval(1 - 1e-6, sampled.total, chances)
    assert ((lows <= counts) & (counts <= highs)).all()


def test_a_roll_shows_the_dice_behind_its_result():
    roll = sampler.roll(Formula("4d6kh3 + 1"), {}, 9, seed=5)
    (_, rolled), (_, kept) = roll.shown
    assert kept == sorted(rolled, reverse=True)[:3]
    assert roll.result == sum(kept) + 1


def test_an_estimate_is_labeled_repeatable_and_has_intervals():
    result = gamecalc.dice_lab("1000d10000kh500", estimate=True, seed=3)
    expected = sum(10_000 * rank / 1_001 + 0.5 for rank in range(501, 1_001))
    assert result.metrics["mean_low"] < expected < result.metrics["mean_high"]
    assert "estimate" in result.notes[0]
    assert result.tables["distribution"]["exact"].isna().all()
    again = sampler.estimate(Formula("1000d10000kh500"), {}, 9, seed=3)
    assert float(again.joint.mean) == result.metrics["mean"]
