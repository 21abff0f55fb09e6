import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affectkg import Store
from affectkg._support import bundled
from affectkg._support.rounding import round_to_total
from affectkg.formats.examples.reading import read_examples
from affectkg.formats.examples.tables import LabelReading
from affectkg.storage.database import Database
from tests.scoring.pictures import ODD, assert_adds_up, words
from tests.toy import imported_lexicon


def test_the_vote_of_the_examples_has_its_part(real_resources, tmp_path):
    lexicon = imported_lexicon()
    examples = read_examples(bundled.DATA / "examples/labelled.csv", lexicon.model, LabelReading())
    Database(tmp_path).add("taught", replace(lexicon, run=replace(lexicon.run, examples=examples)))
    scorer = Store(tmp_path).scorer("taught", mode="contextual")
    score = scorer("Fifty awful minutes at the carousel. Still no suitcase.")
    for match in score.matches:
        parts = match.from_context["valence"] + match.from_examples["valence"]
        assert match.entry or match.amounts["valence"] == pytest.approx(parts, abs=1e-5)
    shown = words(assert_adds_up(score))
    assert "from the vote of the examples" in shown
    assert_adds_up(scorer(ODD))


def test_the_grammar_is_told_with_its_words(words_store):
    score = words_store.scorer("words")("Not very friendly, but really reliable and non-flimsy.")
    acting = [(match.negated_by, match.modified_by) for match in score.matches]
    assert acting == [("Not", "very"), (None, "really"), ("non", None)]
    shown = words(assert_adds_up(score))
    assert "Negated by “Not”. Softened by “very” (×0.62). Counts less before a contrast" in shown
    assert "Strengthened by “really” (×1.6). Counts more after a contrast (×1.3)." in shown


def test_an_unpleasant_emotion_is_orange_and_a_denied_one_is_explained(words_store):
    picture = assert_adds_up(words_store.scorer("wheel")("Rude, reliable, and never cheerful."))
    assert re.findall(r'class="mark (\w+)"', picture) == ["down", "up", "neither"]
    assert "Negated by “never”, so it adds nothing." in words(picture)


def test_a_notebook_gets_the_picture_and_short_reprs(words_store):
    score = words_store.scorer("wheel")("So cheerful. " * 100)
    assert re.fullmatch(r"<Score 'So .{46}…': joy \+0\.\d\d, .* \(joy, 100 matches\)>", repr(score))
    assert repr(score.matches[0]) == "<Match 'cheerful': joy +0.01>"
    assert score._repr_html_().startswith("<style>")
    assert "href" not in score._repr_html_()


def test_a_text_in_another_language_is_said_to_be(words_store):
    score = words_store.scorer("words")("Das ist nicht gut, und wir haben keine Zeit mehr.")
    assert "not scored" in repr(score)
    assert "Not scored" in score._repr_html_()


@given(st.lists(st.floats(-1, 1), min_size=1, max_size=20))
def test_rounded_parts_add_up_and_stay_close(parts):
    rounded = round_to_total(parts, sum(parts), 2)
    assert sum(rounded) == pytest.approx(round(sum(parts), 2))
    assert rounded == pytest.approx(parts, abs=0.01001)
