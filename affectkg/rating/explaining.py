"""Gathering the stored evidence for a term."""

import difflib
from dataclasses import replace

from affectkg.core.explanation import Explanation
from affectkg.core.lexicon import Entry
from affectkg.core.model import Seed
from affectkg.core.provenance import Channel, Concept
from affectkg.core.terms import normalise
from affectkg.errors import InputError
from affectkg.lexicons.stored import StoredLexicon

_LEAST_SIMILARITY = 0.85  # of a term that is suggested for a misspelt one


def explain(lexicon: StoredLexicon, term: str, *, private: bool) -> Explanation:
    """Explain a term. Unless `private`, that leaves out users' texts, reviewers and reasons."""
    entry = lexicon.find_entry(term)
    if entry is None:
        raise _not_found(lexicon, term)
    sense_values = [value for sense in entry.senses for value in sense.values.values()]
    shares = [share for value in sense_values for share in value.shares]
    seeds = {share.seed for share in shares if share.seed}
    examples = {share.example: lexicon.example(share.example) for share in shares if share.example}
    nearest_labels = {key for sense in entry.senses for key in sense.concept.nearest}
    numbers = {value.review for value in (*entry.values.values(), *sense_values) if value.review}
    reviews = {number: lexicon.decision(number) for number in numbers}
    if not private:
        senses = tuple(replace(sense, attestations=()) for sense in entry.senses)
        entry = replace(entry, senses=senses)
        reviews = {number: decision.anonymous() for number, decision in reviews.items()}
        examples = {number: replace(example, text="") for number, example in examples.items()}
    return Explanation(
        str(lexicon),
        asked=normalise(term, lexicon.language),
        entry=entry,
        model=lexicon.model,
        seed_weights={seed: lexicon.seed_weight(seed) for seed in seeds},
        source=lexicon.source_title,
        labels={key: lexicon.label_text(key) for key in nearest_labels},
        reviews=reviews,
        examples=examples,
        read_as=_seeds_read_elsewhere(lexicon, entry),
    )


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


def _not_found(lexicon: StoredLexicon, term: str) -> InputError:
    asked = normalise(term, lexicon.language)
    # A prefix makes an antonym, so a suggestion is of nearly the same length.
    candidates = [other for other in lexicon.terms() if abs(len(other) - len(asked)) <= 1]
    if close := difflib.get_close_matches(asked, candidates, n=1, cutoff=_LEAST_SIMILARITY):
        problem = f"{term!r} is not in {lexicon}. Did you mean {close[0]!r}?"
    else:
        problem = f"{term!r} is not in {lexicon}: it is unknown, or was not among the strongest."
    return InputError(f"{problem} `affectkg rate` gives a value for any term.")
