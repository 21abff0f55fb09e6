"""What a written word or phrase stands for, and how much a computed value counts."""

import polars as pl
import pytest

from affectkg._support import bundled
from affectkg.core.model import Model
from affectkg.core.paraphrases import PARAPHRASES
from affectkg.core.ratings import Ratings, Standing
from affectkg.formats.grammar import read_grammar
from affectkg.scoring.compiler import compile_lexicon
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.scorer import Scorer
from tests.toy import VALENCE

DERIVED, GIVEN = Standing.DERIVED, Standing.GIVEN
WORDS = [
    ("love", "v", 0.9, DERIVED),
    ("unhappy", "a", -0.8, DERIVED),
    ("terrible", "a", -0.9, DERIVED),
    ("disappointing", "a", -0.7, DERIVED),
    ("with-it", "a", 0.6, DERIVED),
    ("know-how", "n", 0.7, DERIVED),
    ("up to", "a", 0.6, DERIVED),
    ("cant", "n", -0.6, DERIVED),
    ("much", "a", 0.6, DERIVED),
    ("hotel", "n", 0.3, DERIVED),
    ("lobby", "n", 0.3, Standing.REASONED),
    ("tidy", "a", 0.4, DERIVED),
    ("can-do", "a", 0.6, GIVEN),
    ("porch", "n", 0.1, GIVEN),
    ("💔", "n", 0.5, DERIVED),
    ("crappy", "a", 0.0, GIVEN),
    ("sucky", "a", -0.5, Standing.REJECTED),
    ("sux", "n", 0.9, Standing.REASONED),
]


def scorer_of(*, lemmas=True):
    table = pl.DataFrame(WORDS, ["term", "pos", "score0", "standing"], orient="row")
    ratings = Ratings(
        words=table.drop("pos"),
        senses=table.with_columns(concept="term", weight=1.0),
        forms=pl.DataFrame(schema={"form": pl.String, "term": pl.String}),
    )
    model = Model((VALENCE,))
    rules = list(read_grammar(bundled.DATA / "grammar" / "en.csv"))
    return Scorer(
        version=None,
        model=model,
        options=ScoringOptions(mode="lexical"),
        compiled=compile_lexicon(ratings, model, rules, language="en", lemmas=lemmas),
        context=None,
        sense_iri=lambda term, concept: term,
    )


@pytest.fixture(scope="module")
def score(real_resources):
    return scorer_of()


@pytest.mark.parametrize(
    ("text", "entry", "pole"),
    [
        ("My new bike 😍", "love", "positive"),
        ("No news from you &lt;3", "love", "positive"),
        ("No lift :-((", "unhappy", "negative"),
        ("The lift sux!", "terrible", "negative"),
        ("The view could be better.", "disappointing", "negative"),
        ("💔", "💔", "positive"),
        ("A with-it crowd", "with-it", "positive"),
        ("They have the know-how.", "know-how", "positive"),
        ("A can do spirit", "can-do", "positive"),
        ("I can't love it", "love", "negative"),
        ("A tidy hotel", "tidy", "positive"),
        ("On the porch", "porch", None),
    ],
)
def test_what_matches(score, text, entry, pole):
    result = score(text)
    assert [match.entry for match in result.matches if match.entry] == [entry]
    poles = {"positive": VALENCE.positive_pole, "negative": VALENCE.negative_pole}
    assert result.dominant == poles.get(pole)
    assert result.values["valence"] != 0


@pytest.mark.parametrize(
    "text",
    [
        "Bring a bag with it.",
        "I know how it opens.",
        "It seats up to six.",
        "How much is it?",
        "The hotel has a lobby.",
        "A crappy, sucky day",
        "😡",
    ],
)
def test_what_does_not_match(score, text):
    result = score(text)
    assert not result.matches and result.values == {"valence": 0}


def test_without_lemmas_only_the_lexicons_own_forms_match():
    assert not scorer_of(lemmas=False)("😍").matches


def test_no_term_has_two_paraphrases():
    lines = bundled.word_list(PARAPHRASES)
    terms = [term for line in lines for term in line.partition(": ")[2].split(", ")]
    assert len(terms) == len(set(terms)) and all(terms)
