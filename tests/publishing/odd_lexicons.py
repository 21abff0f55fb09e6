"""Lexicons that are hard to publish."""

from dataclasses import replace

from affectkg.storage.database import Database
from tests.toy import toy_lexicon
from tests.wordlist import add_words

ODD = ["<script>", "a/b", "..", "naïve", "c++", "50%", "^_^", "index.html", "=1+1", "let down"]
ODD.append("x" * 150 + "é" * 50)
SHARE_ALIKE = "https://creativecommons.org/licenses/by-sa/4.0/"


def add_odd_lexicons(folder, *, plain_words=250):
    """Store two versions of a share-alike lexicon, and a list with odd terms in it."""
    lexicon = toy_lexicon()
    first, second = lexicon.run.resources[:2]
    run = replace(lexicon.run, resources=(first, replace(second, licence=SHARE_ALIKE)))
    for _ in range(2):
        Database(folder).add("toy", replace(lexicon, run=run))
    words = dict.fromkeys(ODD, 1) | {f"w{n}": -1 for n in range(plain_words)}
    add_words(folder, "odd.one", {"valence": words})
    return folder
