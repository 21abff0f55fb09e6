"""What people call the columns of term and seed files."""

from collections.abc import Container

_SPELLINGS = {
    "term": "term, terms, word, words, seed, seeds, seed word, seed term, lemma, phrase, "
    "phrases, keyword, keywords, seed words, seed terms",
    "synset": "synset, synsets, synset id, sense",
    "pos": "pos, part of speech, part-of-speech",
    "dimension": "dimension, dimensions, axis",
    "category": "category, categories, pole, label, class, emotion, polarity, sentiment",
    "value": "value, values, score, rating, weight",
    "note": "note, notes, comment, comments, remark, remarks, definition, description, example, "
    "source, id, no, no., nr, nr., index, owner, author, date, status, reason",
}

ROLES = {name: role for role, names in _SPELLINGS.items() for name in names.split(", ")}
"""The role of each column name."""

KEY_HEADINGS = frozenset(name for name, role in ROLES.items() if role in ("term", "synset"))
"""The names of the columns that say what a row is about."""

POLES = {
    "positive": ("valence", 1),
    "negative": ("valence", -1),
    "pos": ("valence", 1),
    "neg": ("valence", -1),
    "desired": ("desirability", 1),
    "undesired": ("desirability", -1),
    "desirable": ("desirability", 1),
    "not desired": ("desirability", -1),
    "undesirable": ("desirability", -1),
}
"""The dimension and sign of each category that is a pole."""

OPPOSITES = {
    ("good", "bad"): ("positive", "negative"),
    ("wanted", "unwanted"): ("desired", "undesired"),
}
"""Categories that are poles only if a file has both."""

POLE_PAIRS = (
    ("positive", "negative"),
    ("pos", "neg"),
    ("desired", "undesired"),
    ("desirable", "undesirable"),
    ("high", "low"),
    *OPPOSITES,
)
"""The usual names for the two poles of any dimension, the positive one first."""

POLE_SIGNS = {name: sign for name, (_, sign) in POLES.items()} | {
    name: sign for pair in POLE_PAIRS for name, sign in zip(pair, (1, -1), strict=True)
}
"""The sign of each usual name for a pole, where it stands beside a dimension."""

JUDGEMENTS = POLE_SIGNS.keys() - {"high", "low"}
"""The poles that say good or bad. They may stand for a value, where "low" could be a small one."""

ABOUT = "about"
"""The category or value of a word that only names a dimension's topic."""

SEED_KINDS = frozenset([*POLES, ABOUT])
"""The categories that say what kind of seed a term is, and so are no dimensions."""

BLANKS = frozenset(["-", "n/a", "#n/a", "#ref!", "#value!", "#name?"])
"""What spreadsheets and people put in a cell that has nothing."""

POLARITIES = {"valence": ("positive", "negative"), "desirability": ("desired", "undesired")}
"""The dimensions that run from bad to good, with the names of their poles."""


def is_relevance(name: str, names: Container[str]) -> bool:
    """Tell whether a column is the relevance that `rate` writes beside a dimension's values."""
    return name.endswith(" relevance") and name.removesuffix(" relevance") in names
