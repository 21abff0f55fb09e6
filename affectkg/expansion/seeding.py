"""From seeds as they were typed to the senses that they can stand for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

import numpy as np

from affectkg._support.arrays import Ints
from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Model, Seed
from affectkg.core.provenance import LeftOutSeed
from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.errors import InputError, warn
from affectkg.expansion.spelling import likely_spelling, unknown_term_problem
from affectkg.knowledge.knowledge import Knowledge
from affectkg.sources.wordnet.morphology import ANY_POS


@dataclass(frozen=True)
class PlacedSeed:
    """A seed, placed on rows of the inventory."""

    seed: Seed
    senses: Ints
    word: int | None
    """The word whose own value is the seed's; None if the seed is pinned to some senses."""
    passed_over: dict[int, float] = field(default_factory=dict)
    """The senses that it was not read in, each with the part of its score that it keeps."""


def check_seeds(
    seeds: Sequence[Seed], knowledge: Knowledge
) -> tuple[list[Seed], list[LeftOutSeed]]:
    """Give the usable seeds, with repeated ones merged, and the others. Each case is reported."""
    same_seeds = defaultdict(list)
    left_out = []
    for seed in seeds:
        if problem := _problem(seed, knowledge):
            warn(f"{seed.place}: left out, as {seed.label!r} {problem}")
            left_out.append(LeftOutSeed(_unpinned(seed), problem, _respelling(seed, knowledge)))
        else:
            key = seed.dimension, word_key(seed, knowledge), seed.pos, seed.synset
            same_seeds[key].append(seed)
    usable = []
    for group in same_seeds.values():
        if merged := _merge(group):
            usable.append(merged)
        else:
            problem = f"is on both poles of {group[0].dimension}."
            left_out += [LeftOutSeed(_unpinned(seed), problem) for seed in group]
    return sorted(usable, key=Seed.sort_key), left_out


def place_seeds(seeds: Sequence[Seed], knowledge: Knowledge) -> list[PlacedSeed]:
    """Place usable seeds. A sense that one seed pins is not open to the others."""
    candidates = [(seed, _senses(seed, knowledge)) for seed in seeds]
    pinned = {
        (seed.dimension, sense)
        for seed, senses in candidates
        if (seed.pos or seed.synset) and not seed.sign_only
        for sense in senses.tolist()
    }
    placed_seeds = []
    for seed, senses in candidates:
        if seed.pos or seed.synset:
            placed_seeds.append(PlacedSeed(seed, senses, None))
        else:
            word = int(knowledge.inventory.sense_word[senses[0]])
            free = senses[[(seed.dimension, sense) not in pinned for sense in senses.tolist()]]
            placed_seeds.append(PlacedSeed(seed, free if free.size else senses, word))
    return placed_seeds


def word_key(seed: Seed, knowledge: Knowledge) -> int | str:
    """Give what all forms of a seed's word share: its row in the inventory, else its term."""
    word = knowledge.word(seed.term) if seed.term else None
    return word[0] if word else seed.term


def is_usable(seed: Seed, knowledge: Knowledge) -> bool:
    """Tell whether a seed can be placed."""
    return _problem(seed, knowledge) is None


def _problem(seed: Seed, knowledge: Knowledge) -> str | None:
    """Say why a seed cannot be placed, as the rest of a sentence about it."""
    wordnet = knowledge.wordnet
    if seed.synset and seed.synset not in wordnet.synset_rows:
        return f"names the synset {seed.synset}, which {wordnet.record.title} does not have."
    if seed.term and knowledge.word(seed.term) is None and not seed.synset:
        if wordnet.language == "en":
            return unknown_term_problem(seed.term, knowledge)
        if knowledge.places_terms:
            return None
        return (
            f"is not in {wordnet.record.title}. "
            "Use another word, or name a multilingual model with --encoder."
        )
    if _senses(seed, knowledge).size:
        return None
    if seed.synset:
        return f"does not match the synset {seed.synset}. Check the id, term and part of speech."
    return f"is no {PARTS_OF_SPEECH[seed.pos]} in WordNet. Change or clear its part of speech."


def _unpinned(seed: Seed) -> Seed:
    return Seed(seed.label, seed.dimension, round(seed.value, DECIMALS), about=seed.about)


def _respelling(seed: Seed, knowledge: Knowledge) -> str:
    can_be_misspelt = knowledge.wordnet.language == "en" and not seed.synset
    return likely_spelling(seed.term, knowledge) if can_be_misspelt else ""


def _senses(seed: Seed, knowledge: Knowledge) -> Ints:
    """List the senses that fit a seed's term, synset and part of speech."""
    inventory = knowledge.inventory
    concept = knowledge.wordnet.synset_rows.get(seed.synset) if seed.synset else None
    found = knowledge.word(seed.term) if seed.term else None
    if found:
        word, possible_pos = found
        senses = inventory.senses_of_word(word)
    elif concept is not None and not seed.term:
        possible_pos = ANY_POS
        senses = inventory.senses_of_concept(concept)
    else:
        return np.array([], np.int64)
    if concept is not None:
        senses = senses[inventory.sense_concept[senses] == concept]
    allowed_pos = seed.pos or possible_pos
    sense_pos = (inventory.concept_pos[row] for row in inventory.sense_concept[senses])
    return np.compress([pos is None or pos in allowed_pos for pos in sense_pos], senses)


def senses_of_verb(seed: Seed, knowledge: Knowledge) -> Ints:
    """List the senses of the verb behind a participle that is a word too, such as "delayed"."""
    wordnet = knowledge.wordnet
    is_participle = wordnet.language == "en" and seed.term.endswith("ed")
    found = wordnet.morphology.lemma(seed.term) if is_participle else None
    if found is None or seed.term not in wordnet.word_rows:
        return np.array([], np.int64)
    verb, _ = found
    return _senses(replace(seed, term=verb, pos="v"), knowledge)


def _merge(group: list[Seed]) -> Seed | None:
    """Make one seed of those that name the same thing, or None if they contradict each other."""
    # A pole's seed is part of the topic anyway.
    group = [seed for seed in group if not seed.about] or group
    first = min(group, key=lambda seed: (len(seed.term), seed.term))
    if len(group) == 1 or first.about:
        return first
    listing = " and ".join(f"{seed.place} ({seed.label}, {seed.value:g})" for seed in group)
    values = [seed.value for seed in group]
    if min(values) < 0 < max(values):
        warn(f"{listing}: left out, as {first.label!r} is on both poles of {first.dimension}.")
        return None
    mean = round(fmean(values), DECIMALS)
    warn(f"{listing}: {first.label!r} is listed more than once; the mean, {mean:g}, is used.")
    return replace(first, value=mean)


def require_poles(model: Model, seeds: list[Seed]) -> None:
    """Refuse seeds that leave a pole empty."""
    filled = {(seed.dimension, seed.value > 0) for seed in seeds if seed.value}
    for dimension in model.dimensions:
        for positive, pole in ((True, dimension.positive_pole), (False, dimension.negative_pole)):
            if pole and (dimension.name, positive) not in filled:
                raise InputError(
                    f"The pole {pole!r} of {dimension.name} has no usable seed. Add at least one "
                    f"term with a value {'above' if positive else 'below'} zero."
                )
