"""A lexicon that private inputs taught gives the same answers to someone who lacks them."""

import csv
from dataclasses import replace

import pytest

from affectkg import Store
from affectkg._support import bundled
from affectkg.core.lessons import as_list, rows_of
from affectkg.expansion import replaying
from affectkg.scoring.options import MODES
from tests.graphs import assertion
from tests.knowledge.helpers import DUMP, MOODS

EXAMPLES = bundled.DATA / "examples" / "labelled.csv"
SENTENCES = [
    line.format(who)
    for line in (
        "{} got stuck on hold, again and again. Awful.",
        "{} hated the gloomy carousel. What a waste.",
        "{} heard a cheerful glimp at the wedding, and the crew was wonderful.",
    )
    for who in ("I", "We", "My sister", "Our team", "Dad", "The boss")
]
TERMS = ["on hold", "glimp", "tarmac", "bummed out", "teapot"]
TEXTS = ["On hold for an hour, then the tarmac.", "A wonderful crew found my passport."]
PRIVATE_FOLDERS = ("corpus", "conceptnet", "joined", "terms", "scorer")


def answers(store):
    scorers = [store.scorer("tone", mode=mode) for mode in MODES]
    return (
        store.rate("tone", TERMS).rows(),
        [(scorer.neutral_band, scorer.explain(TEXTS)) for scorer in scorers],
        str(store.explain("tone", "tarmac")),
    )


def test_an_export_answers_the_same_without_its_corpus_examples_and_graph(
    store, real_resources, tmp_path, monkeypatch
):
    public = tmp_path / "public"
    public.mkdir()
    for folder in real_resources.iterdir():
        if folder.is_symlink() and not folder.name.startswith(PRIVATE_FOLDERS):
            (public / folder.name).symlink_to(folder.readlink())
    (tmp_path / "corpus.txt").write_text("\n".join(SENTENCES))
    (tmp_path / "graph.csv").write_text("".join(assertion(*edge) for edge in DUMP))
    store.expand(
        MOODS,
        name="tone",
        size=40,
        senses="cluster",  # which reads the seeds by the corpus's sentences
        corpus=tmp_path / "corpus.txt",
        examples=EXAMPLES,
        sources=f"conceptnet={tmp_path / 'graph.csv'}",
    )
    at_the_makers = answers(store)
    store.export("tone", tmp_path / "tone.nt")

    exported = (tmp_path / "tone.nt").read_text()
    examples = [row["text"] for row in csv.DictReader(EXAMPLES.read_text().splitlines())]
    assert not [text for text in SENTENCES + examples if text[:18] in exported]

    monkeypatch.setenv("AFFECTKG_CACHE", str(public))
    recipient = Store(tmp_path / "recipient")
    recipient.import_lexicon(tmp_path / "tone.nt", name="tone")
    assert answers(recipient) == at_the_makers

    lexicon = recipient.open("tone")
    keys = [(term, "") for term in lexicon.terms()]
    replayed = replaying.rate(lexicon.model, lexicon.run, keys)
    stored = [lexicon.word_scores(term)["valence"] for term, _ in keys]
    assert [one["valence"] for one in replayed] == pytest.approx(stored, abs=0.01)

    # Format 1 has no lessons, so the seeds alone rate what it does not store.
    (by_seeds,) = replaying.rate(lexicon.model, replace(lexicon.run, lessons={}), [("tarmac", "")])
    assert recipient.rate("tone", "tarmac")["valence"].item() < by_seeds["valence"] - 0.1


def test_any_term_can_be_in_a_lesson():
    rows = {"a;b=c,d%20": [-0.25, 0.0], "naïve one": [1e9]}
    assert rows_of({"any": as_list(rows)}, "any") == rows
