"""Scoring with lexicons that were grown over the real WordNet."""

import os
import pickle
from dataclasses import replace

import numpy as np
import pytest

from affectkg import InputError, Store, resources
from affectkg.embeddings.encoder import MiniLM
from affectkg.embeddings.glosses import Glosses
from affectkg.lexicons.caches import cache_prefix
from affectkg.scoring import preparing
from affectkg.scoring.options import MODES
from tests.wordlist import add_words


def desirability(result):
    return result.values["desirability"]


def test_the_default_reasons_about_words_that_the_lexicon_lacks(real_store):
    text = "A corrupt, cowardly editor."
    assert real_store.scorer("tv", mode="lexical", reasoning=False)(text).matches == []
    for scorer in (real_store.scorer("tv", mode="lexical"), real_store.scorer("tv")):
        result = scorer(text)
        assert desirability(result) < -0.3 and result.matches[0].source == "reasoned"
    rated = real_store.rate("tv", ["corrupt"])["desirability"][0]
    assert result.matches[0].base["desirability"] == pytest.approx(rated, abs=1e-5)


def test_a_word_that_wordnet_lacks_is_rated_by_its_context(real_store):
    matches = real_store.scorer("tv")("Their news coverage is a suckfest.").matches
    [match] = [match for match in matches if match.phrase == "suckfest"]
    assert match.source == "context" and match.amounts["desirability"] < 0


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("No boring shows this week.", 1),
        ("Nobody was trustworthy.", -1),
        ("Entertaining but fake.", -1),
        ("Fake but entertaining.", 1),
    ],
)
def test_the_encoder_never_overrules_plain_grammar(real_store, text, sign):
    assert desirability(real_store.scorer("tv")(text)) * sign > 0


def test_senses_follow_the_tag_and_the_context(real_store):
    def synset(mode, text, word):
        matches = real_store.scorer("tv", mode=mode, reasoning=True)(text).matches
        return next(match.synset for match in matches if match.entry == word)

    assert synset("syntactic", "They wanted to counterfeit the money.", "counterfeit").endswith(
        "-v"
    )
    assert synset("syntactic", "He had counterfeit money.", "counterfeit").endswith("-a")
    assert synset("contextual", "The blade is dull and will not cut.", "dull") != synset(
        "contextual", "The lecture was dull and tedious.", "dull"
    )


@pytest.mark.parametrize("mode", MODES)
def test_a_match_points_at_a_stored_sense(real_store, mode):
    [match] = real_store.scorer("tv", mode=mode, reasoning=False)("So boring").matches
    assert real_store.query(f"ASK {{ <{match.sense}> a ontolex:LexicalSense }}")["answer"][0]


@pytest.mark.parametrize("mode", MODES)
def test_names_for_groups_of_people_change_no_score(real_store, mode):
    scorer = real_store.scorer("tv", mode=mode, reasoning=True)
    groups = ["gay", "Muslim", "disabled", "black", "white", "Mexican"]
    assert len({desirability(scorer(f"A reliable {group} reporter.")) for group in groups}) == 1


def test_a_score_does_not_depend_on_other_rows_or_on_the_process(real_store):
    texts = [f"Show {n} was {word}." for n in range(30) for word in ("boring", "not fake", "fine")]
    scorer = real_store.scorer("tv")
    results = scorer.explain(texts)
    assert results == [pickle.loads(pickle.dumps(scorer))(t) for t in texts[:2]] + list(
        map(scorer, texts[2:])
    )
    for result in results:
        parts = [part.amounts["desirability"] for part in result.matches]
        assert sum(parts) == pytest.approx(desirability(result), abs=1e-5)


def test_a_sentence_longer_than_the_encoders_window(real_store):
    result = real_store.scorer("tv")("a boring show " * 2000)
    assert result.matches[-1].start > len(result.text) - 100 and desirability(result) < -0.3


def test_each_version_scores_by_itself_and_leaves_no_trace_when_removed(store):
    resources.prune("scorer*", 20)  # a full cache would evict others to make room
    before = set(resources.cache_folder().glob("scorer*"))
    for pair in (["calm", "loud"], ["loud", "calm"]):
        store.expand({"desired": pair[:1], "undesired": pair[1:]}, name="secret", size=5)
    signs = [
        store.score(f"secret@{n}", "calm", mode="lexical")["desirability"][0] > 0 for n in (1, 2)
    ]
    assert signs == [True, False]
    store.remove("secret")
    assert set(resources.cache_folder().glob("scorer*")) == before


def test_compiling_evicts_only_other_compiled_lexicons(real_resources, monkeypatch, tmp_path):
    monkeypatch.setattr(preparing, "_MOST_CACHED", 0)
    add_words(tmp_path, "brief", {"valence": {"succinct": 1}})
    learned = resources.cached(f"{cache_prefix('0' * 20)}learned", lambda _folder: None)
    assert Store(tmp_path).scorer("brief")("succinct").matches
    assert learned.is_dir()


def test_the_glosses_of_another_encoder_are_encoded_once(real_resources):
    encoded = []

    class Other:
        record = replace(MiniLM().record, version="another")

        def encode(self, texts):
            encoded.extend(texts)
            return MiniLM().encode(texts)

    rows = np.array([5, 700])
    first = Glosses(Other())[rows]
    encoded.clear()
    assert np.array_equal(Glosses(Other())[rows], first) and not encoded
    [path] = real_resources.glob(f"some-glosses+*{Other.record.key}/glosses.npy")
    os.truncate(path, 1000)
    assert np.array_equal(Glosses(Other())[rows], first)


def test_faulty_choices(real_store):
    with pytest.raises(InputError, match="Did you mean 'lexical'"):
        real_store.scorer("tv", mode="lexicl")
    with pytest.raises(InputError, match="for the contextual mode"):
        real_store.scorer("tv", mode="lexical", encoder="bert")


@pytest.mark.slow
def test_a_transformers_model_as_the_encoder(real_store):
    scorer = real_store.scorer("tv", encoder="sentence-transformers/all-MiniLM-L6-v2")
    texts = ["A thorough, insightful report.", "A sloppy, biased report."]
    for text in texts:
        assert desirability(scorer(text)) == pytest.approx(
            desirability(real_store.scorer("tv")(text)), abs=0.15
        )


def test_a_negator_that_turns_nothing_is_faintly_negative(store):
    store.expand({"positive": ["good", "joy"], "negative": ["bad", "misery"]}, name="m", size=10)
    score = store.scorer("m", mode="lexical")
    result = score("I do not own a car.")
    assert [(match.phrase, match.source) for match in result.matches] == [("not", "context")]
    assert -0.25 < result.values["valence"] < 0
    assert not score("No, it is a car.").matches
    assert score("It is not bad.").values["valence"] > 0.25
