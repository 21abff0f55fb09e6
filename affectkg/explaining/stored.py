"""Gathering the stored evidence for a term."""

from dataclasses import replace

from affectkg.core.explanation import Explanation
from affectkg.core.lexicon import Entry
from affectkg.core.model import Seed
from affectkg.core.provenance import Channel, Concept, Share
from affectkg.core.reviews import in_force
from affectkg.core.terms import normalise
from affectkg.lexicons.stored import StoredLexicon


def explain_stored(lexicon: StoredLexicon, term: str, *, private: bool) -> Explanation | None:
    """Explain the entry of a term, if it has one. This reads only the store."""
    entry = lexicon.find_entry(term)
    if entry is None:
        return None
    asked = normalise(term, lexicon.language)
    notes = () if asked == entry.term else (f'It is the entry nearest in form to "{asked}".',)
    seeds = {share.seed for share in _shares_of(entry) if share.seed}
    weights = {seed: lexicon.seed_weight(seed) for seed in seeds}
    return replace(
        with_evidence(lexicon, entry, weights, private=private),
        asked=asked,
        notes=notes,
        read_as=_seeds_read_elsewhere(lexicon, entry),
    )


def with_evidence(
    lexicon: StoredLexicon, entry: Entry, seed_weights: dict[Seed, float], *, private: bool
) -> Explanation:
    """Read what an entry cites. Unless `private`, leave out users' texts, reviewers and reasons."""
    sense_values = [value for sense in entry.senses for value in sense.values.values()]
    shares = _shares_of(entry)
    examples = {share.example: lexicon.example(share.example) for share in shares if share.example}
    nearest_labels = {key for sense in entry.senses for key in sense.concept.nearest}
    numbers = {value.review for value in (*entry.values.values(), *sense_values) if value.review}
    reviews = {number: lexicon.decision(number) for number in numbers}
    blocks = [decision for decision in in_force(lexicon.decisions) if decision.other]
    if not private:
        blocks = [block.anonymous() for block in blocks]
        senses = tuple(replace(sense, attestations=()) for sense in entry.senses)
        entry = replace(entry, senses=senses)
        reviews = {number: decision.anonymous() for number, decision in reviews.items()}
        examples = {number: replace(example, text="") for number, example in examples.items()}
    return Explanation(
        str(lexicon),
        asked=entry.term,
        entry=entry,
        model=lexicon.model,
        seed_weights=seed_weights,
        source=lexicon.source_title,
        labels={key: lexicon.label_text(key) for key in nearest_labels},
        reviews=reviews,
        examples=examples,
        blocks=tuple(blocks),
    )


def _shares_of(entry: Entry) -> list[Share]:
    """List the main shares of all senses, those of values that a review replaced too."""
    values = (value for sense in entry.senses for value in sense.values.values())
    return [share for value in values for share in (value.before or value).shares]


def _seeds_read_elsewhere(
    lexicon: StoredLexicon, entry: Entry
) -> dict[Seed, tuple[str, list[Concept]]]:
    """Find the seeds that gave a word its value, and were read in another word's senses."""
    read_as = {}
    for seed in {share.seed for value in entry.values.values() for share in value.shares}:
        if seed is None or _concepts_given_by(seed, entry):
            continue
        term = lexicon.term_read_as(seed)
        if term and (other := lexicon.entry(term)):
            read_as[seed] = term, _concepts_given_by(seed, other)
    return read_as


def _concepts_given_by(seed: Seed, entry: Entry) -> list[Concept]:
    return [
        sense.concept
        for sense in entry.senses
        if (value := sense.values.get(seed.dimension))
        and any(share.seed == seed and share.channel is Channel.GIVEN for share in value.shares)
    ]
