"""Batches hold each triple once, and get the verdict of the whole graph."""

import random

import pytest

from affectkg.rdf import triples, writer
from affectkg.rdf.batches import Parts
from affectkg.rdf.validation import violations
from tests.toy import (
    imported_lexicon,
    propagated_lexicon,
    reviewed_lexicon,
    topical_lexicon,
    toy_lexicon,
)

LEXICONS = [toy_lexicon, imported_lexicon, propagated_lexicon, reviewed_lexicon, topical_lexicon]


def violations_in_batches(batches):
    return {violation for batch in batches for violation in batch.violations()}


def spoilt(lines, dice):
    """Take a triple out, or give its subject and predicate the object of a like or any triple."""
    chosen = dice.choice(lines)
    subject, predicate, _ = triples.terms_of(chosen)
    alike = [line for line in lines if f" {predicate} " in line]
    other = triples.terms_of(dice.choice(dice.choice([alike, lines])))[2]
    added = {triples.line(subject, predicate, other)}
    without = set(lines) - {chosen}
    return sorted(dice.choice([without, without | added, set(lines) | added]))


@pytest.mark.parametrize("make", LEXICONS)
@pytest.mark.parametrize("size", [1, 60, 10**6])
def test_each_triple_is_in_one_batch(make, size):
    lines = writer.triples("toy", make())
    batches = list(Parts("toy", lines).batches(size))
    assert sorted(line for batch in batches for line in batch.lines) == sorted(lines)
    assert not violations_in_batches(batches)


@pytest.mark.parametrize("make", LEXICONS)
def test_batches_of_a_spoilt_lexicon_get_the_verdict_of_the_whole(make):
    dice = random.Random(0)
    sound = sorted(writer.triples("toy", make()))
    refusals = 0
    for _ in range(40):
        lines = spoilt(sound, dice)
        expected = set(violations("".join(lines)))
        assert violations_in_batches(Parts("toy", lines).batches(1)) == expected
        refusals += bool(expected)
    assert refusals > 10
