"""Explaining."""

from dataclasses import replace
from typing import TYPE_CHECKING

from affectkg.core.explanation import Explanation
from affectkg.core.terms import normalise
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.rdf import iris, reader
from affectkg.rdf.reviews import read_decision
from affectkg.rdf.vocabulary import AKG, DCT, LIME
from affectkg.storage import lookup
from affectkg.storage.database import Database
from affectkg.storage.snapshot import Snapshot

if TYPE_CHECKING:
    pass


def explain(database: Database, lexicon: str, term: str) -> Explanation:
    """Gather the stored evidence for a term."""
    snapshot = database.snapshot()
    return explanation(snapshot, snapshot.catalog.find(lexicon), term, private=True)


def explanation(snapshot: Snapshot, version: Version, term: str, *, private: bool) -> Explanation:
    """Explain a term. Unless `private`, that leaves out what is published only on request."""
    root, names = snapshot.root(version), iris.Iris(version.name)
    asked = normalise(term, root.text(LIME.language))
    entry = lookup.find_entry(root, names, term)
    if entry is None:
        import difflib

        # A prefix makes an antonym, so a suggestion is of nearly the same length.
        near = [other for other in reader.terms(root) if abs(len(other) - len(asked)) <= 1]
        close = difflib.get_close_matches(asked, near, n=1, cutoff=0.85)
        raise InputError(
            f"{term!r} is not in {version}"
            + (
                f". Did you mean {close[0]!r}?"
                if close
                else ": it is unknown, or was not among the strongest."
            )
            + " `affectkg rate` gives a value for any term."
        )
    if not private:
        entry = replace(entry, senses=tuple(replace(s, attestations=()) for s in entry.senses))
    seeds = {s.seed for sense in entry.senses for v in sense.values.values() for s in v.shares}
    weights = {seed: root.at(names.seed(seed)).number(AKG.weight) for seed in seeds}
    model, source = snapshot.model(version), root.at(names.resource("source"))
    keys = {key for sense in entry.senses for key in sense.concept.nearest}
    labels = {key: reader.label_text(root, names, key) for key in keys}
    title = source.optional(DCT.title)
    owned = [entry.values, *(sense.values for sense in entry.senses)]
    numbers = {value.review for values in owned for value in values.values()} - {0}
    reviews = {number: read_decision(root.at(names.review(number))) for number in numbers}
    if not private:
        reviews = {number: d.anonymous() for number, d in reviews.items()}
    return Explanation(str(version), asked, entry, model, weights, title, labels, reviews)
