"""Explaining what a lexicon does not store, from the same computation that rates it.

The methods are imported late, since explaining a stored word needs none of their libraries.
"""

from dataclasses import asdict, replace

from affectkg.core.explanation import Basis, Explanation
from affectkg.core.lexicon import DECIMALS, Entry, Origin, Value
from affectkg.core.provenance import PROPAGATIONS
from affectkg.core.terms import Key
from affectkg.expansion.settings import ExpansionSettings
from affectkg.explaining.stored import with_evidence
from affectkg.lexicons.stored import StoredLexicon
from affectkg.rating import estimates


def explain_unstored(lexicon: StoredLexicon, key: Key) -> Explanation | None:
    """Explain a term or a synset on every dimension, if the lexicon can estimate it."""
    _, synset = key
    if lexicon.method in PROPAGATIONS:
        return _predicted(lexicon, key)
    if synset and not lexicon.is_computed and (scores := lexicon.sense_scores(*key)):
        values = {name: Value(Origin.SENSES, one, 1.0, one) for name, one in scores.items()}
        return with_evidence(lexicon, Entry(synset, (), values), {}, private=True)
    return _replayed(lexicon, key)


def completed(stored: Explanation, computed: Explanation) -> Explanation:
    """Add to a stored entry the values that it lacks, on any dimension and for any sense."""
    if computed.entry.term != stored.entry.term and computed.entry.senses:
        return stored  # a wildcard, or a form that the wordnet reads as another word
    own = {sense.concept.id: sense for sense in stored.entry.senses}
    for sense in computed.entry.senses:
        known = own.get(sense.concept.id, sense)
        own[sense.concept.id] = replace(known, values=sense.values | known.values)
    values = computed.entry.values | stored.entry.values
    return replace(
        stored,
        entry=replace(stored.entry, senses=tuple(own.values()), values=values),
        seed_weights=computed.seed_weights | stored.seed_weights,
        labels=computed.labels | stored.labels,
        examples=computed.examples | stored.examples,
        notes=(*stored.notes, f"The values that it does not store were {computed.basis} now."),
    )


def _replayed(lexicon: StoredLexicon, key: Key) -> Explanation | None:
    found = estimates.replay_of(lexicon).entry(key)
    if found is None:
        return None
    notes = ["It names a group of people, so it stays neutral."] if found.names_group else []
    if lexicon.is_computed and lexicon.run.parameters.keys() != asdict(ExpansionSettings()).keys():
        notes.append(
            "Another release made the lexicon, so these values may not match those that it stores."
        )
    return replace(
        with_evidence(lexicon, found.entry, found.seed_weights, private=True),
        basis=Basis.REPLAYED if lexicon.is_computed else Basis.ESTIMATED,
        notes=tuple(notes),
        sense_terms=found.sense_terms,
    )


def _predicted(lexicon: StoredLexicon, key: Key) -> Explanation | None:
    from affectkg.propagation.stored import rater_of

    rater = rater_of(lexicon)
    (scores,) = rater.rate([key])
    if not scores:
        return None
    term, senses = rater.senses(key)
    rounded = {name: round(score, DECIMALS) for name, score in scores.items()}
    values = {name: Value(Origin.PROPAGATED, one, 0.0, one) for name, one in rounded.items()}
    notes: tuple[str, ...] = ()
    if not senses:
        notes = ("The wordnet lacks it, so a regression on common words' embeddings rates it.",)
    explanation = with_evidence(lexicon, Entry(term, tuple(senses), values), {}, private=True)
    return replace(explanation, basis=Basis.PREDICTED, notes=notes)
