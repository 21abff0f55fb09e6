"""What labelled examples teach the scoring of texts."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from affectkg import AffectWarning, Store
from affectkg._support import bundled
from affectkg.formats.examples.reading import read_examples
from affectkg.formats.examples.tables import LabelReading
from affectkg.scoring import example_votes
from affectkg.scoring.example_labels import Labels
from affectkg.scoring.example_votes import Candidates, Voters
from affectkg.storage.database import Database
from tests.toy import imported_lexicon

BAND = 0.16
TEXTS = [
    "Is it possible to change the date of my booking, please?",
    "Fifty minutes at the carousel. Still no suitcase.",
    "",
    "?!",
    "They found my passport and brought it to the plane.",
]


def candidates(points, scores=0.0, relevance=1.0):
    shape = (len(points), 1)
    return Candidates(np.array(points, float), np.full(shape, scores), np.full(shape, relevance))


def labels(scores, *, are_classes=True):
    column = np.array(scores, float)[:, None]
    return Labels(column, np.ones(column.shape, bool), are_classes)


def clusters(count, scores=(-1, 0, 1)):
    """Each label's texts lie around a place of their own."""
    own = np.resize(scores, count)
    return 3 * own[:, None] + np.random.default_rng(0).normal(0, 0.3, (count, 4)), own


@pytest.mark.parametrize("most_at_once", [1000, 25])
def test_examples_decide_near_them_and_the_lexicon_far_away(monkeypatch, most_at_once):
    monkeypatch.setattr(example_votes, "_MOST_AT_ONCE", most_at_once)
    points, own = clusters(90)
    voters, held_out = Voters.fit(candidates(points, 0.3), labels(own), BAND)
    assert np.equal(*labels(own).classes(held_out, BAND)).mean() > 0.95
    far = candidates(np.full((3, 4), 20), [[-0.7], [0.0], [0.05]])
    assert voters.scores(far) == pytest.approx(far.scores)


@pytest.mark.parametrize("count", [3, 4, 13, 90])
def test_each_voter_stands_for_several_examples(count):
    points, own = clusters(count)
    voters, _ = Voters.fit(candidates(points), labels(own), BAND)
    assert (count >= 4) <= len(voters.points) <= count // 4
    assert (np.linalg.norm(voters.points[:, None] - points, axis=2) > 0.02).all()


def test_numbers_are_learned_on_their_own_scale():
    points, own = clusters(300, (-0.5, 0.5))
    voters, _ = Voters.fit(candidates(points), labels(own, are_classes=False), BAND)
    assert voters.scores(candidates([[1.5] * 4]))[0, 0] == pytest.approx(0.5, abs=0.05)


def test_an_example_has_no_vote_on_its_own_held_out_score():
    points, own = clusters(30, (-0.5, 0.5))
    other = np.append(1, own[1:])
    held_out = [
        Voters.fit(candidates(points), labels(one, are_classes=False), BAND)[1][0, 0]
        for one in (own, other)
    ]
    assert held_out[0] == pytest.approx(held_out[1])


def test_examples_that_are_all_on_a_topic_leave_other_texts_alone():
    points, own = clusters(60)
    voters, _ = Voters.fit(candidates(points, relevance=0.9), labels(own), BAND)
    on_topic, off_topic = voters.scores(candidates([[3] * 4] * 2, relevance=[[0.9], [0]]))[:, 0]
    assert on_topic > 0.5 and abs(off_topic) < 0.05


def test_the_band_follows_many_examples_and_not_a_few():
    def band(count, own=(-1, 0, 1), scores=(-0.6, 0.3, 0.6)):
        return labels(np.resize(own, count)).best_band(np.resize(scores, (count, 1)), BAND)

    assert 0.3 < band(300) < 0.6
    assert band(6) == pytest.approx(BAND, abs=0.02)
    assert band(300, (-1, 1), (-0.1, 0.1)) == BAND


@pytest.fixture(scope="module")
def taught(real_resources, tmp_path_factory):
    """A one-word lexicon with the bundled examples, with none, and without their texts."""
    folder = tmp_path_factory.mktemp("taught")
    lexicon = imported_lexicon()
    examples = read_examples(bundled.DATA / "examples/labelled.csv", lexicon.model, LabelReading())
    blanked = [replace(example, text="") for example in examples]
    for name, own in {"taught": examples, "plain": (), "blanked": blanked}.items():
        Database(folder).add(name, replace(lexicon, run=replace(lexicon.run, examples=own)))
    return Store(folder)


def test_words_add_up_to_the_voted_score_whatever_the_other_rows(taught):
    scorer = taught.scorer("taught", mode="contextual")
    together = scorer.explain(TEXTS)
    assert together == [pickle.loads(pickle.dumps(scorer))(text) for text in TEXTS]
    for score in together:
        amounts = sum(match.amounts["valence"] for match in score.matches)
        assert amounts == pytest.approx(score.values["valence"], abs=1e-5)
    assert together != taught.scorer("plain", mode="contextual").explain(TEXTS)
    assert [score.dominant for score in together] == [None, "negative", None, None, "positive"]


def test_a_lexicon_without_its_examples_texts_says_so(taught):
    with pytest.warns(AffectWarning, match="lacks the texts of its examples"):
        assert taught.scorer("blanked").neutral_band == taught.scorer("plain").neutral_band
