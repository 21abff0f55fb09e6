"""Choosing senses with the real WordNet, encoder and network."""

import numpy as np
import polars as pl
import pytest

from affectkg.core.model import Model
from affectkg.core.ratings import Ratings, Standing
from affectkg.embeddings.encoder import MiniLM
from affectkg.knowledge.inventory import Inventory
from affectkg.scoring import sense_choice
from affectkg.scoring.compiler import compile_lexicon
from affectkg.scoring.form_senses import FormSenses
from affectkg.scoring.matching import Matcher
from affectkg.scoring.sense_choice import SenseChooser
from affectkg.sources.wordnet.tables import load_wordnet
from tests.toy import VALENCE

DERIVED = ["kind", "fine", "mean", "dull", "bright", "break down", "wanted", "cheerfully"]
SEED = "patient"
NOT_IN_WORDNET = "cringey"
WORD_SCORE = 0.3
SENSE_SCORES = {"a": 0.8, "n": -0.4, "v": -0.4, "r": 0.1}


def compiled(language="en"):
    """Compile a lexicon whose senses have WordNet's weights, and scores by part of speech."""
    wordnet = load_wordnet()
    inventory = Inventory.of(wordnet)
    senses = pl.DataFrame(
        {
            "term": wordnet.words["term"].gather(inventory.sense_word),
            "concept": wordnet.synsets["id"].gather(inventory.sense_concept),
            "pos": wordnet.synsets["pos"].gather(inventory.sense_concept),
            "weight": inventory.sense_weight,
        }
    )
    terms = [SEED, NOT_IN_WORDNET, *DERIVED]
    standing = [int(Standing.GIVEN if term == SEED else Standing.DERIVED) for term in terms]
    words = pl.DataFrame({"term": terms, "standing": standing, "score0": WORD_SCORE})
    senses = senses.join(words.drop("score0"), on="term")
    senses = senses.with_columns(score0=pl.col("pos").replace_strict(SENSE_SCORES))
    forms = pl.DataFrame(schema={"form": pl.String, "term": pl.String})
    ratings = Ratings(words, senses, forms)
    return compile_lexicon(ratings, Model((VALENCE,)), [], language=language, lemmas=True)


class Reader:
    """Gives the synset and the score of each match in some texts."""

    def __init__(self, lexicon, encoder):
        self.lexicon = lexicon
        self.matcher = Matcher(lexicon)
        self.chooser = SenseChooser(lexicon, encoder)

    def __call__(self, *texts):
        units = self.matcher.units(texts)
        matched = np.flatnonzero(self.lexicon.key_reading[units.keys] >= 0)
        chosen = self.chooser.choose(units, self.matcher.tokens(texts), matched)
        for sense, concept in zip(chosen.sense, chosen.concept, strict=True):
            assert sense < 0 or self.lexicon.sense_concepts[sense] == concept
        return list(zip(chosen.concept, chosen.base[:, 0].tolist(), strict=True))


class RecordingMiniLM(MiniLM):
    def __init__(self):
        super().__init__()
        self.sentences = []

    def encode_words(self, sentences):
        self.sentences += map(" ".join, sentences)
        return super().encode_words(sentences)


@pytest.fixture(scope="module")
def lexicon(real_resources):
    return compiled()


@pytest.fixture(scope="module")
def read(lexicon):
    return Reader(lexicon, MiniLM())


def described(synset):
    return load_wordnet().synsets.row(by_predicate=pl.col("id") == synset, named=True)


@pytest.mark.parametrize(
    ("text", "pos"),
    [
        ("She was kind to us.", "a"),
        ("What kind of cheese is this?", "n"),
        ("He paid a fine for parking there.", "n"),
        ("We had a fine evening.", "a"),
        ("They fined the driver.", "v"),
        ("What does this word mean?", "v"),
        ("He is a mean old bully.", "a"),
    ],
)
def test_the_sense_has_the_part_of_speech_that_the_sentence_gives(read, text, pos):
    [(synset, _)] = read(text)
    assert described(synset)["pos"] == pos


@pytest.mark.parametrize(
    ("text", "clue"),
    [
        ("She is a bright student who learns quickly.", "smart"),
        ("The bright sun hurt my eyes.", "light"),
        ("Our car broke down on the motorway.", "stop operating"),
    ],
)
def test_senses_of_one_part_of_speech_are_told_apart(read, text, clue):
    [(synset, _)] = read(text)
    sense = described(synset)
    assert clue in f"{sense['label']}: {sense['definition']}"


def test_scores_move_towards_the_likely_senses(read):
    [(_, adjective), (_, noun)] = read("She was kind to us.", "What kind of cheese is this?")
    assert noun < WORD_SCORE < adjective <= 1


def test_an_entry_that_is_also_a_form_of_a_verb_may_get_the_verbs_sense(read):
    [(verb, score), (adjective, _)] = read(
        "I wanted to go home.", "The police caught the most wanted man."
    )
    assert described(verb)["pos"] == "v" and "want" in described(verb)["label"]
    assert described(adjective)["pos"] == "a"
    assert score == pytest.approx(WORD_SCORE)


@pytest.mark.parametrize(
    ("form", "lemmas"),
    [("found", {"find"}), ("arms", {"arm"}), ("tried", {"try"}), ("seed", set()), ("s", set())],
)
def test_the_other_lemmas_of_a_form(real_resources, form, lemmas):
    senses = FormSenses(load_wordnet()).of_other_lemmas(form, form)
    assert {sense.term for sense in senses} == lemmas


def test_a_seed_gets_a_sense_and_keeps_its_value(read):
    found = read("Please be patient with him.", "The nurse woke the patient.")
    assert [described(synset)["pos"] for synset, _ in found] == ["a", "n"]
    assert [score for _, score in found] == pytest.approx([WORD_SCORE] * 2)


def test_only_sentences_with_a_choice_are_encoded(lexicon):
    encoder = RecordingMiniLM()
    found = Reader(lexicon, encoder)("It rained. We sang cheerfully. So cringey! A fine day.", "")
    assert encoder.sentences == ["a fine day ."]
    assert [synset and described(synset)["pos"] for synset, _ in found] == ["r", None, "a"]


def test_texts_without_matches_give_nothing(read):
    assert read("", "It rained.") == []


def test_nothing_depends_on_other_texts_or_on_batches(read, monkeypatch):
    texts = ["Kind", "A fine, bright day. They mean well", "", "It broke down\n\ndull @someone"]
    alone = [match for text in texts for match in read(text)]
    assert read(*texts) == alone
    monkeypatch.setattr(sense_choice, "_WINDOWS_AT_ONCE", 2)
    assert read(*texts) == alone


def test_a_match_at_the_end_of_a_very_long_sentence_is_read_in_context(read):
    [(synset, _)] = read("we walked and we talked and " * 40 + "she was kind to us")
    assert described(synset)["pos"] == "a"


def test_without_a_network_the_likeness_of_definitions_decides(real_resources):
    read = Reader(compiled("und"), MiniLM())
    found = read("The court made him pay a fine in cash.", "Yes, that is fine.")
    assert ["penalty" in described(synset)["definition"] for synset, _ in found] == [True, False]
