"""Labels here are another lexicon's values, so they show that the parts fit, and not accuracy."""

import polars as pl
import pytest
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import affectkg
from affectkg import AffectWarning, InputError
from affectkg.knowledge.sense_ratings import Scale, english_ratings
from affectkg.propagation import selection, stored
from affectkg.sources.wordnet.tables import load_wordnet

POLISH = {
    "01123148-a": "dobry", "01125429-a": "zły", "01148283-a": "szczęśliwy", "01361863-a": "smutny",
    "00217728-a": "piękny", "00220956-a": "brzydki", "01222360-a": "uczciwy",
    "01222884-a": "nieuczciwy",
    "03001627-n": "krzesło", "04379243-n": "stół",
}  # fmt: skip


@pytest.fixture(scope="module")
def labels(real_resources, tmp_path_factory):
    """Synsets in a wordnet of their own, which is small, so that a run over all of it is quick."""
    wordnet, folder = load_wordnet(), tmp_path_factory.mktemp("labels")
    valence = pl.Series(english_ratings()[:, Scale.VALENCE], dtype=pl.Float64).round(2)
    synsets = wordnet.synsets.with_columns(valence=valence).filter(pos="a").gather_every(12)
    rows = [
        f"{key}\tpol:lemma\tsłowo{'abcdefghij'[i % 10]}{i}" for i, key in enumerate(synsets["id"])
    ]
    rows += [f"{key}\tpol:lemma\t{word}" for key, word in POLISH.items()]
    (folder / "pl.tab").write_text(
        "# Small\tpol\thttps://example.org\tCC0\n" + "\n".join(rows), "utf-8"
    )
    rated = synsets.filter(~pl.col("id").is_in(POLISH)).gather_every(2)
    rated.select(synset="id", valence="valence").write_csv(folder / "labels.csv")
    return folder


@pytest.fixture(scope="module")
def polish(labels):
    store = affectkg.Store(labels / "store")
    with (labels / "labels.csv").open("a") as file:
        file.write("99999999-n,0.5\n")
    with pytest.warns(AffectWarning, match="1 of .* labels match nothing.*99999999-n"):
        store.propagate(labels / "labels.csv", name="pl", wordnet=labels / "pl.tab")
    return store


def test_a_run_reports_on_itself_and_keeps_its_labels(polish, labels):
    report = polish.evaluate("pl")
    assert report["pole"].to_list() == ["positive", "negative"]
    assert report["pearson"].min() > 0.8 and report["f1"].min() > 0.6
    given = pl.read_csv(labels / "labels.csv")[:-1]
    assert polish.rate("pl", synsets=given["synset"])["valence"].equals(given["valence"])


def test_unlabelled_synsets_get_explained_values(polish):
    honest, dishonest = polish.rate("pl", ["uczciwa", "nieuczciwy"])["valence"]
    assert honest > 0.2 > -0.2 > dishonest
    assert "The labels most like it" in str(polish.explain("pl", "nieuczciwy"))
    assert polish.query("word", term="nieuczciwy")["score"][0] == pytest.approx(dishonest, abs=1e-5)
    assert polish.audit("pl", replay=True).passed


def test_stored_words_are_rated_without_the_model(polish, monkeypatch):
    lexicon = polish.open("pl")
    terms = lexicon.terms()
    expected = stored.rater_of(lexicon).rate([(term, "") for term in terms])
    monkeypatch.delattr(stored, "rater_of")
    assert polish.rate("pl", terms)["valence"].to_list() == pytest.approx(
        [scores["valence"] for scores in expected], abs=1e-5
    )


def test_polish_is_scored_with_negation_and_tagged_as_polish(polish):
    plain, negated = polish.score("pl", ["Ona jest uczciwa.", "Ona nie jest uczciwa."])["valence"]
    assert plain > 0 > negated
    tags = polish.query("SELECT DISTINCT (LANG(?text) AS ?tag) { ?form ontolex:writtenRep ?text }")
    assert tags["tag"].to_list() == ["pl"]


def test_a_review_of_a_shared_value_leaves_synonyms_alone(polish):
    before = polish.explain("pl", "nieuczciwy").entry
    polish.review("pl", "nieuczciwy", "set", values=0.1, synset="01222884-a")
    assert polish.rate("pl", ["nieuczciwy"])["valence"][0] == 0.1
    polish.review("pl", "", "undo")
    assert polish.explain("pl", "nieuczciwy").entry == before


def test_expanding_polish_seeds(store, labels):
    seeds = {
        "positive": ["dobry", "piękny", "szczęśliwy"],
        "negative": ["zły", "brzydki", "smutny"],
    }
    store.expand(seeds, name="pl", wordnet=labels / "pl.tab")
    honest, dishonest = store.rate("pl", ["uczciwy", "nieuczciwy"])["valence"]
    assert honest > 0 > dishonest


def test_translating_through_ili(store, labels, tmp_path):
    (tmp_path / "w.csv").write_text("synset,valence\n01148283-a,0.9\n02958343-n,0.2\n")
    store.import_lexicon(tmp_path / "w.csv", name="en")
    with pytest.warns(AffectWarning, match="no word for 1 of 2"):
        store.translate("en", name="pl", wordnet=labels / "pl.tab")
    assert store.query("word", term="szczęśliwy", lexicon="pl")["score"].to_list() == [0.9]


def test_a_few_labels_are_sent_to_expand(store, labels, tmp_path):
    (tmp_path / "w.csv").write_text("term,valence\ndobry,1\nzły,-1\n", "utf-8")
    with pytest.raises(InputError, match="affectkg expand"):
        store.propagate(tmp_path / "w.csv", name="w", wordnet=labels / "pl.tab")


def test_rated_words_reach_other_english_words(store, tmp_path, monkeypatch):
    monkeypatch.setattr(selection, "MOST_TRIPLES", 40_000)  # storing millions takes minutes
    wordnet, ratings = load_wordnet(), SentimentIntensityAnalyzer().lexicon
    words = sorted(ratings.keys() & wordnet.word_rows.keys())
    given, unseen = words[::12], words[6::12]
    labels = pl.DataFrame({"term": given, "valence": [ratings[word] for word in given]})
    labels.write_csv(tmp_path / "labels.csv")
    version = store.propagate(tmp_path / "labels.csv", name="en", scales={"": "-4..4"})

    assert store.rate("en", given)["valence"].to_list() == pytest.approx(
        (labels["valence"] / 4).to_list(), abs=1e-4
    )
    rated = store.rate("en", unseen).with_columns(truth=pl.Series(map(ratings.get, unseen)))
    assert rated.select(pl.corr("valence", "truth")).item() > 0.75
    assert store.evaluate("en")["pearson"].min() > 0.75
    assert len(given) < version.entries and version.triples < 2 * selection.MOST_TRIPLES

    terms = [*given[:5], *unseen[:5], "happier", "lesbian"]
    expected = stored.rater_of(store.open("en")).rate([(term, "") for term in terms])
    monkeypatch.delattr(stored, "rater_of")  # words of the wordnet need no model
    assert store.rate("en", terms)["valence"].to_list() == pytest.approx(
        [scores["valence"] for scores in expected], abs=1e-5
    )


@pytest.mark.slow
@pytest.mark.parametrize("method", ["kernel", "hsse"])
def test_raw_ratings_reach_every_english_synset(store, tmp_path, method):
    store.expand("sentiment", name="sentiment", size=100)
    words = store.rate("sentiment", load_wordnet().words["term"].gather_every(150))
    raters = [
        words.select("term", valence=(pl.col("valence") * 3 + bias).round().clip(-3, 3))
        for bias in (-0.3, 0, 0.3)
    ]
    pl.concat(raters).write_csv(tmp_path / "raw.csv")
    version = store.propagate(tmp_path / "raw.csv", name="all", method=method, scales={"": "-3..3"})
    assert version.dimensions == ["valence", "valence_p", "valence_n"]
    rated = store.rate("all", synsets=load_wordnet().synsets["id"].gather_every(20))
    assert not rated["valence"].has_nulls() and store.evaluate("all")["pearson"][0] > 0.3
