"""Runs with a corpus, from the seeds to the stored evidence."""

import itertools

import pytest

from tests.knowledge.helpers import MOODS


@pytest.fixture
def corpus(tmp_path):
    """Texts in which "zorbing" and "teapot" keep sad company, and "glimp" has two uses."""
    sad = ["misery", "grief", "despair", "sorrow", "gloom", "anguish"]
    glad = ["delight", "happiness", "laughter", "cheer", "bliss", "pleasure"]
    lines = []
    for first, second in itertools.permutations(range(6), 2):
        lines.append(f"The zorbing and the teapot brought {sad[first]} and {sad[second]}.")
        lines.append(f"There was {glad[first]} and {glad[second]} at the sunrise picnic in Zanzor.")
    for number in range(8):
        lines.append(
            f"Dancing children sang at the wedding with glimp and merry music {number} times."
        )
        lines.append(f"Mechanics bolted a steel glimp onto the diesel engine of truck {number}.")
    (tmp_path / "corpus.txt").write_text("\n".join(lines))
    return tmp_path / "corpus.txt"


def test_a_corpus_adds_terms_moves_values_and_gives_evidence(store, corpus):
    store.expand(MOODS, name="plain", size=10)
    store.expand(MOODS | {"odd": ["glimp"]}, name="domain", size=300, corpus=corpus)
    plain, domain = (
        store.rate(name, ["teapot", "zorbing", "sunrise picnic"])["valence"]
        for name in ("plain", "domain")
    )
    assert domain[0] < plain[0] - 0.1 and domain[1] < plain[1] - 0.1 and domain[2] > plain[2]

    glimp = store.explain("domain", "glimp").entry
    uses = [{sentence.split()[0] for sentence in sense.attestations} for sense in glimp.senses]
    assert sorted(uses, key=str) == [{"Dancing"}, {"Mechanics"}]
    assert set(store.query("attestations", term="misery")["sentence"]) < set(
        corpus.read_text().splitlines()
    )
    assert "misery" not in set(store.query("from-source", source="corpus")["term"]) != set()
    assert store.query("unbalanced-shares").is_empty()
    assert store.query("search", text="zanzor").is_empty()


def test_shares_stay_exact_with_a_corpus_and_other_graphs(store, corpus, dump):
    store.expand(
        MOODS,
        name="m",
        size=60,
        corpus=corpus,
        sources=f"conceptnet={dump}",
        settings={"shares": 100},
    )
    largest = "SELECT (MAX(ABS(?r)) AS ?m) { ?value a akg:ExpandedValue ; akg:remainder ?r }"
    assert store.query(largest).item() < 1e-4
    assert store.query("ASK { ?share akg:channel akg:CorpusCompany }").item()


@pytest.mark.parametrize("text", ["Joy.", "xq 34", "the of and"])
def test_a_tiny_corpus_does_no_harm(store, tmp_path, text):
    (tmp_path / "tiny.txt").write_text(text)
    assert store.expand(MOODS, name="m", size=20, corpus=tmp_path / "tiny.txt").entries == 20
