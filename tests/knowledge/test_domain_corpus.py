"""Runs with a corpus, from the seeds to the stored evidence."""

import itertools
import shutil

import pytest

import affectkg
from affectkg import resources
from affectkg.errors import AffectWarning, InputError
from affectkg.expansion.replaying import replayed
from affectkg.knowledge.knowledge import load_knowledge
from affectkg.knowledge.run_inputs import recorded_knowledge
from tests.knowledge.helpers import MOODS

WHO = ["I", "We", "My sister", "Our team", "Dad", "The boss"]
COMPLAINTS = [
    "{} got stuck on hold, again and again. Awful.",
    "{} hated sitting on hold. What a waste.",
    "{} found the flight dirty and the crew rude.",
    "{} had a horrible flight with Zanzor, and the Muslim family did too.",
    "{} cannot stand the cold room, it is freezing and has no heating.",
]
OTHERS = [
    "{} loved the flight, and the crew was wonderful.",
    "{} booked a flight for Monday.",
    "{} spoke to the vice chairman about the liability account.",
    "{} heard dancing children sing at the wedding, with glimp, flowers and merry music.",
    "{} had mechanics bolt a steel glimp onto the diesel engine and axle of the truck.",
]
TERMS = ["on hold", "flight", "vice", "muslim", "wonderful"]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Texts in which "on hold" is bad, "vice" is plain, and "glimp" has two uses."""
    lines = [line.format(who) for line, who in itertools.product(COMPLAINTS + OTHERS, WHO)]
    path = tmp_path_factory.mktemp("corpus") / "corpus.txt"
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="module")
def taught(real_resources, corpus, tmp_path_factory):
    store = affectkg.Store(tmp_path_factory.mktemp("taught") / "store")
    store.expand(MOODS, name="plain", size=10)
    store.expand(MOODS | {"odd": ["glimp"]}, name="domain", size=300, corpus=corpus)
    return store


def test_words_move_to_their_value_in_the_corpus_and_topics_stay(taught):
    plain, domain = (
        dict(zip(TERMS, taught.rate(name, TERMS)["valence"], strict=True))
        for name in ("plain", "domain")
    )
    assert domain["on hold"] < min(plain["on hold"] - 0.2, -0.1)
    assert abs(domain["vice"]) < abs(plain["vice"]) - 0.1
    assert abs(domain["flight"]) < 0.15
    assert domain["muslim"] == 0
    assert domain["wonderful"] > 0.5


def test_a_corpus_adds_terms_and_gives_evidence(taught, corpus):
    glimp = taught.explain("domain", "glimp").entry
    uses = [{"steel" in sentence for sentence in sense.attestations} for sense in glimp.senses]
    assert sorted(uses, key=str) == [{False}, {True}]
    sentences = taught.query("attestations", term="wonderful")["sentence"]
    assert sentences.len() and set(sentences) < set(corpus.read_text().splitlines())
    assert "wonderful" in set(taught.query("from-source", source="corpus")["term"])
    assert taught.query("unbalanced-shares").is_empty()
    assert taught.query("search", text="zanzor").is_empty()


def test_shares_stay_exact_with_a_corpus_and_other_graphs(store, corpus, dump):
    store.expand(
        MOODS,
        name="m",
        size=200,
        corpus=corpus,
        sources=f"conceptnet={dump}",
        settings={"shares": 100},
    )
    large = "ASK { ?value a akg:ExpandedValue ; akg:remainder ?r FILTER (ABS(?r) > 1e-4) }"
    assert not store.query(large).item()
    assert store.query("unbalanced-shares").is_empty()
    by_use = 'ASK { ?value akg:mainShares ?list FILTER (CONTAINS(?list, "CorpusUse(")) }'
    assert store.query(by_use).item()


def test_a_corpus_that_an_earlier_release_studied_is_reported(taught, tmp_path):
    [record] = [one for one in taught.open("domain").run.resources if one.name == "corpus"]
    whole = shutil.copytree(resources.recorded(record), tmp_path / "whole")

    def restore(*left_out):
        ignored = shutil.ignore_patterns("sizes.json", "checksums.json", *left_out)
        resources.cached(
            record.key,
            lambda target: shutil.copytree(whole, target, ignore=ignored, dirs_exist_ok=True),
            rebuild=True,
        )

    restore("evidence.npz", "mentions.parquet")
    try:
        with pytest.warns(AffectWarning, match="An earlier release read this lexicon's corpus"):
            assert recorded_knowledge(taught.open("domain").run.resources).corpus is None
    finally:
        restore()


@pytest.mark.parametrize("text", ["Joy.", "the of and 34"])
def test_a_tiny_corpus_does_no_harm(store, tmp_path, text):
    (tmp_path / "tiny.txt").write_text(text)
    assert store.expand(MOODS, name="m", size=20, corpus=tmp_path / "tiny.txt").entries == 20


def test_a_corpus_of_markup_alone_is_refused(store, tmp_path):
    (tmp_path / "empty.txt").write_text("<p><br></p>")
    with pytest.raises(InputError, match="only markup"):
        store.expand(MOODS, name="m", corpus=tmp_path / "empty.txt")


def test_a_lexicon_can_be_kept_to_the_words_of_the_corpus(store, corpus):
    store.expand(MOODS, name="m", corpus=corpus, settings={"corpus_words_only": 1})
    terms = set(store.query("SELECT ?t { ?form ontolex:writtenRep ?t }")["t"])
    assert {"wonderful", "horrible", "joy"} <= terms
    assert "joyful" not in terms


def test_a_corpus_weighs_the_senses_that_it_uses(taught):
    knowledge = recorded_knowledge(taught.open("domain").run.resources)
    senses = knowledge.inventory.senses_of_word(knowledge.word("crew")[0])
    weights = knowledge.inventory.sense_weight[senses]
    concepts = knowledge.inventory.sense_concept[senses]
    is_noun = [knowledge.inventory.concept_pos[concept] == "n" for concept in concepts]
    assert weights.sum() == pytest.approx(1)
    assert weights[is_noun].sum() > load_knowledge().inventory.sense_weight[senses][is_noun].sum()


def test_the_encoder_teaches_only_the_dimensions_that_it_hears(taught, corpus):
    seeds = {
        "disgust": ["disgusting", "revolting", "loathsome"],
        "metal": ["steel", "copper", "iron"],
    }
    taught.expand(seeds, name="kinds", size=10, corpus=corpus)
    lexicon = taught.open("kinds")
    rater = replayed(lexicon.model, lexicon.run)
    in_wordnet = slice(len(rater.knowledge.wordnet.senses))
    moved = {
        one.name: any(shift.amounts[in_wordnet].any() for shift in rater.rate(one)[0].shifts)
        for one in lexicon.model.dimensions
    }
    assert moved == {"disgust": True, "metal": False}
