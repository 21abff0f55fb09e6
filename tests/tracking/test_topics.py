import random
from dataclasses import replace

import pytest

from affectkg import Store
from affectkg.core.lexicon import Entry, Lexicon, Sense
from affectkg.core.model import Dimension, Model, Seed
from affectkg.core.provenance import Concept, ResourceRecord, Run
from affectkg.storage.database import Database
from tests.toy import given
from tests.tracking.corpora import dated
from tests.wordlist import WORDS, add_words

TOPICS = {
    "service": {"crew": 0.0, "agent": 0.0, "friendly": 1.0, "rude": -1.0},
    "comfort": {"seat": 0.0, "legroom": 0.0, "comfortable": 1.0, "cramped": -1.0},
    "price": {"fare": 0.0, "cheap": 1.0, "overpriced": -1.0},
}


@pytest.fixture(scope="module")
def track(real_resources, tmp_path_factory):
    seeds = [
        Seed(term, name, value, about=not value)
        for name, words in TOPICS.items()
        for term, value in words.items()
    ]
    entries = []
    for seed in sorted(seeds, key=Seed.sort_key):
        values = {seed.dimension: replace(given(seed), relevance=1.0)}
        sense = Sense(Concept(f"term-{seed.term}", seed.term), 1.0, values)
        entries.append(Entry(seed.term, (sense,), values))
    model = Model(
        tuple(Dimension(name, "good", "bad", is_polarity=True, is_topical=True) for name in TOPICS)
    )
    source = ResourceRecord("list", "A list", "1", "https://example.org/licence")
    run = Run("import", "0", 0, {"scale": 1.0}, (source,), dict.fromkeys(seeds, 1.0))
    folder = tmp_path_factory.mktemp("topics")
    Database(folder).add("air", Lexicon(model, run, tuple(entries)))
    add_words(folder, "words", {"valence": WORDS})

    def summary(*texts, mode):
        result = Store(folder).track(
            "air", dated(*texts), brands="Acme", sentiment="words", mode=mode
        )
        return {row["dimension"]: row for row in result.summary.to_dicts()}

    return summary


@pytest.mark.parametrize("mode", ["lexical", "contextual"])
def test_volume_is_what_is_about_a_topic_with_an_opinion_or_without(track, mode):
    service, comfort, price = track(
        "The Acme crew was friendly but the seats were cramped.",
        "My Acme seat was 12A.",
        "Acme is excellent!",
        mode=mode,
    ).values()
    assert (service["volume"], comfort["volume"], price["volume"]) == (1, 2, 0)
    assert service["mean"] > 0 > comfort["mean"] and price["mean"] is None
    assert (service["raised_by"], comfort["lowered_by"]) == ("friendly", "cramped")


@pytest.mark.parametrize(
    ("text", "dimension", "column", "reason"),
    [
        ("Acme has a really rude crew.", "service", "lowered_by", "rude"),
        ("Acme's crew wasn't very friendly.", "service", "lowered_by", "not friendly"),
        ("On Acme the Crew was wonderful.", "service", "raised_by", "crew was wonderful"),
        ("A wonderful Acme crew.", "service", "raised_by", "wonderful \u2026 crew"),
        ("Acme has terrible seats.", "comfort", "lowered_by", "terrible seats"),
        ("Acme has no legroom.", "comfort", "lowered_by", "no legroom"),
        ("On Acme the seats weren't good.", "comfort", "lowered_by", "seats weren't good"),
    ],
)
def test_a_reason_says_what_was_good_or_bad(track, text, dimension, column, reason):
    assert track(text, mode="contextual")[dimension][column] == reason


def test_any_jumble_of_words_can_be_tracked(track):
    pieces = [
        "not",
        "n't",
        "too",
        "rude",
        "crew",
        "great",
        "Acme",
        ",",
        "but",
        "<b>",
        "\n\n",
        ":-(",
    ]
    chance = random.Random(0)
    texts = [" ".join(["Acme", *chance.choices(pieces, k=size % 9)]) for size in range(60)]
    service = track(*texts, mode="contextual")["service"]
    assert "rude" in service["lowered_by"] and "acme" not in service["lowered_by"]
    assert track("Acme.", mode="contextual")["service"]["volume"] == 0
