"""Lexicons that hold exactly the words that a test gives."""

from affectkg.core.lexicon import Entry, Lexicon, Sense
from affectkg.core.model import Model, Seed
from affectkg.core.provenance import Concept, ResourceRecord, Run
from affectkg.storage.database import Database
from tests.toy import VALENCE, given

WORDS = {
    **dict.fromkeys(["reliable", "friendly", "delight", "cheerful", "😀", "❤", "👍", "naïve"], 1),
    **dict.fromkeys(["rude", "flimsy", "delay", "disappoint", "beating", "let down", ":-("], -1),
    **{"down": -0.5, "fiable": 1, "trust*": 1, "c++": 0.5, "new": 0.5, "hop": 0.5},
}


def add_words(folder, name, dimensions, model=None):
    """Store a lexicon from a mapping of dimensions to words and their scores."""
    seeds = [Seed(t, d, float(v)) for d, words in dimensions.items() for t, v in words.items()]
    entries = []
    for term in sorted({seed.term for seed in seeds}):
        values = {seed.dimension: given(seed) for seed in seeds if seed.term == term}
        entries.append(Entry(term, (Sense(Concept(f"term-{term}", term), 1.0, values),), values))
    source = ResourceRecord("list", "A list", "1", "https://example.org/licence")
    run = Run("import", "0", 0, {"scale": 1.0}, (source,), dict.fromkeys(seeds, 1.0))
    Database(folder).add(name, Lexicon(model or Model((VALENCE,)), run, tuple(entries)))
