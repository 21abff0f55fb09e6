from dataclasses import replace

import pytest

from affectkg.expansion import replaying
from tests.expansion.helpers import scores


def test_rating_replays_the_run(broadcaster):
    stored = scores(broadcaster, "desirability")
    rated = replaying.rate(broadcaster.model, broadcaster.run, [(term, "") for term in stored])
    assert [row["desirability"] for row in rated] == pytest.approx(list(stored.values()), abs=1e-5)


@pytest.mark.parametrize("how", ["diffusion", "proximity"])
def test_not_even_the_last_bit_of_a_score_depends_on_the_other_terms(broadcaster, how):
    run = replace(
        broadcaster.run, method=how, parameters=broadcaster.run.parameters | {"rounds": 0}
    )
    asked = [("zymurgy", ""), ("unwatchably dull", "")]
    others = [(f"phrase number {number}", "") for number in range(20)]
    beside = replaying.rate(broadcaster.model, run, others + asked)
    assert replaying.rate(broadcaster.model, run, asked) == beside[len(others) :]


def test_a_run_with_other_settings_rates_otherwise(broadcaster):
    other = replace(broadcaster.run, parameters=broadcaster.run.parameters | {"carry": 0.1})
    first, second = (
        replaying.rate(broadcaster.model, run, [("dull", "")]) for run in (broadcaster.run, other)
    )
    assert first != second
