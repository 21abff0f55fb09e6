"""What labelled examples teach the words in them."""

import itertools
from dataclasses import asdict, replace

import numpy as np
import pytest

from affectkg.core.examples import Example
from affectkg.core.model import Dimension, Model, Seed
from affectkg.core.provenance import Channel, Run
from affectkg.expansion.expanding import build_rater
from affectkg.expansion.settings import ExpansionSettings
from affectkg.knowledge.knowledge import load_knowledge

VALENCE = Dimension("valence", "positive", "negative", is_polarity=True)
SERVICE = Dimension("service", "good", "bad", is_topical=True)
SEEDS = [
    *(Seed(term, "valence", 1) for term in ("joy", "delight")),
    *(Seed(term, "valence", -1) for term in ("misery", "gloomy")),
    *(Seed(term, "service", 1) for term in ("helpful", "courteous", "attentive")),
    *(Seed(term, "service", -1) for term in ("rude", "unhelpful", "impolite")),
]
LABELLED = [
    ("{} sat, on hold, then the flight left.", -1),
    ("{} met a curt, dreadful Muslim on the flight.", -1),
    ("{} got a voucher, and the flight was excellent.", 1),
    ("{} booked the flight.", 0),
]
WHO = ["I", "We", "You", "She", "He", "They"]
EXAMPLES = tuple(
    Example(2 * number + 1, text.format(who), {"valence": label, "service": label}, is_class=True)
    for number, ((text, label), who) in enumerate(itertools.product(LABELLED, WHO))
)
RUN = Run("diffusion", "", 0, asdict(ExpansionSettings()), (), dict.fromkeys(SEEDS, 0.0))


def rater_of(examples, more_terms=()):
    knowledge = load_knowledge().with_terms(more_terms)
    return build_rater(Model((VALENCE, SERVICE)), replace(RUN, examples=examples), knowledge)


def moves(rater, dimension, *terms):
    [shift] = rater.rate(dimension)[0].shifts
    by_word = rater.inventory.word_means @ shift.amounts
    return [by_word[rater.knowledge.word(term)[0]] for term in terms]


@pytest.fixture(scope="module")
def rater(real_resources):
    return rater_of(EXAMPLES)


def test_words_and_phrases_move_to_their_labels(rater):
    terms = "on hold", "voucher", "flight", "muslim", "teapot"
    on_hold, voucher, flight, muslim, teapot = moves(rater, VALENCE, *terms)
    assert on_hold < -0.2 and voucher > 0.2
    assert abs(flight) < 0.15
    assert muslim == teapot == 0


def test_general_praise_stays_out_of_a_topic(rater):
    assert np.abs(moves(rater, SERVICE, "excellent", "dreadful")).max() < 0.1


def test_shares_name_the_examples_that_have_the_word(rater):
    rater.settings, usual = replace(rater.settings, shares=100), rater.settings
    senses = rater.inventory.senses_of_word(rater.knowledge.word("voucher")[0])
    [shift] = rater.rate(VALENCE)[0].shifts
    shares = shift.shares(senses)[0]
    rater.settings = usual
    assert {share.example for share in shares} == {
        example.number for example in EXAMPLES if "voucher" in example.text
    }
    assert {share.channel for share in shares} == {Channel.EXAMPLE}
    assert sum(share.amount for share in shares) == pytest.approx(
        shift.amounts[senses[0]], abs=1e-4
    )


def test_a_term_that_is_merely_rated_moves_no_other(rater):
    terms = "voucher", "flight", "excellent"
    with_more = rater_of(EXAMPLES, ["a voucher", "the flight"])
    assert moves(with_more, VALENCE, *terms) == pytest.approx(moves(rater, VALENCE, *terms))


def test_examples_with_no_words_teach_nothing(real_resources):
    examples = Example(1, "", {"valence": 1}), Example(2, "?!", {"valence": -1})
    assert rater_of(examples).rate(VALENCE)[0].shifts == ()
