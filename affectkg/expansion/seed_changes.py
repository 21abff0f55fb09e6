"""Taking seeds from a stored run and adding others, and what that makes of its model."""

import difflib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from affectkg._support.progress import report_progress
from affectkg.core.model import Model, Seed
from affectkg.core.provenance import LeftOutSeed, Run
from affectkg.core.terms import normalise, spellings, synset_id
from affectkg.errors import InputError, unknown
from affectkg.expansion.general_words import without_false_topics
from affectkg.expansion.seeding import word_key
from affectkg.formats.seeds.additions import dimension_and_term
from affectkg.formats.seeds.models import model_of_seeds
from affectkg.knowledge.knowledge import Knowledge
from affectkg.lexicons.models import built_in_models


def without_seeds(
    given: Sequence[Seed], names: Sequence[str], run: Run, model: Model, knowledge: Knowledge
) -> list[Seed]:
    """Take out the seeds that are named as `TERM`, on every dimension, or as `DIMENSION:TERM`."""
    dimensions = [dimension.name for dimension in model.dimensions]
    removed = set()
    for name in names:
        dimension, term = dimension_and_term(name)
        if dimension and dimension not in dimensions:
            raise unknown("dimension", dimension, dimensions)
        candidates = [seed for seed in given if dimension in ("", seed.dimension)]
        found = _seeds_named(term, candidates, knowledge)
        if not found and not any(_is_named(one.seed, name) for one in run.left_out):
            raise _no_such_seed(term, dimension, run, knowledge)
        removed.update(found)
    return [seed for seed in given if seed not in removed]


def still_left_out(run: Run, removed: Sequence[str], added: Sequence[Seed]) -> list[LeftOutSeed]:
    """List the seeds that a run could not use, less those that are now removed or given anew."""
    given_anew = {(seed.dimension, seed.label) for seed in added}
    return [
        one
        for one in run.left_out
        if (one.seed.dimension, one.seed.label) not in given_anew
        and not any(_is_named(one.seed, name) for name in removed)
    ]


def with_new_seeds(seeds: list[Seed], added: Sequence[Seed], knowledge: Knowledge) -> list[Seed]:
    """Add usable seeds. One that is there already gets the new value, and keeps a pinned sense."""
    by_word = defaultdict(list)
    for seed in seeds:
        by_word[seed.dimension, word_key(seed, knowledge)].append(seed)
    changed = {seed: seed for seed in seeds}
    for new in added:
        same = [
            old
            for old in by_word[new.dimension, word_key(new, knowledge)]
            if new.pos in ("", old.pos) and new.synset in ("", old.synset)
        ]
        for old in same or [new]:
            changed[old] = replace(old, value=new.value, about=new.about)
    return list(changed.values())


def changed_model(
    model: Model, seeds: Sequence[Seed], *, seeds_before: Sequence[Seed] | None, method: str
) -> Model:
    """Work out again which dimensions have a topic. They keep their order and their names.

    Where `seeds_before` do not account for a dimension's having a topic or not, that came with a
    model or a lexicon, and stays.
    """
    _require_seeds(model, seeds)
    derived = model_of_seeds(seeds, {}, built_in_models())
    derived_before = model
    if seeds_before is not None:
        with report_progress(lambda _: None):  # its notes would be about the old seeds
            derived_before = model_of_seeds(seeds_before, {}, built_in_models())
            derived_before = without_false_topics(derived_before, seeds_before, method)
    dimensions = []
    built_in = model.built_in
    for old in model.dimensions:
        own = [seed for seed in seeds if seed.dimension == old.name]
        new = derived.dimension(old.name)
        if not old.bipolar and any(seed.value < 0 for seed in own):
            dimensions.append(new)
            built_in = None
        elif derived_before.dimension(old.name).is_topical == old.is_topical:
            dimensions.append(replace(old, is_topical=new.is_topical))
        else:
            has_topic = old.is_topical or any(seed.about for seed in own)
            dimensions.append(replace(old, is_topical=has_topic))
    return Model(tuple(dimensions), built_in)


def _require_seeds(model: Model, seeds: Sequence[Seed]) -> None:
    """Refuse to empty a pole, unless general praise or blame can fill it."""
    filled = {(seed.dimension, seed.value > 0) for seed in seeds if seed.value}
    with_topic_words = {seed.dimension for seed in seeds if seed.about}
    for dimension in model.dimensions:
        if dimension.bipolar and dimension.name in with_topic_words:
            continue
        for sign in (1, -1) if dimension.bipolar else (1,):
            if (dimension.name, sign > 0) not in filled:
                raise InputError(
                    f"That would leave the pole {dimension.pole(sign)!r} of {dimension.name} with "
                    "no seed. Keep one, or add another."
                )


def _is_named(seed: Seed, name: str) -> bool:
    dimension, term = dimension_and_term(name)
    return dimension in ("", seed.dimension) and normalise(term) == seed.label


def _seeds_named(typed: str, seeds: Sequence[Seed], knowledge: Knowledge) -> list[Seed]:
    """Find the seeds of a synset or of a term, or else those of another form of its word."""
    term = normalise(typed)
    synset = synset_id(typed)
    exact = [seed for seed in seeds if seed.term == term or seed.synset == synset]
    if exact or not term:
        return exact
    word = word_key(Seed(term, "", 0), knowledge)
    return [
        seed for seed in seeds if seed.term in spellings(term) or word_key(seed, knowledge) == word
    ]


def _no_such_seed(term: str, dimension: str, run: Run, knowledge: Knowledge) -> InputError:
    """Say what a term is, if it is something like a seed."""
    for seed in _seeds_named(term, list(run.seeds), knowledge):
        if seed.review:
            return InputError(
                f"{term!r} steers the lexicon through review {seed.review}, and is not among its "
                "own seeds. Take that back with `review --undo`."
            )
        if seed.sign_only:
            return InputError(
                f"{term!r} is a general seed, which stands in while a pole of {seed.dimension} "
                "has no seed of yours. Give that pole one with --with."
            )
        return InputError(f"{term!r} is a seed of {seed.dimension}, and not of {dimension}.")
    labels = {seed.label for seed in run.given_seeds}
    close = difflib.get_close_matches(normalise(term), sorted(labels), n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return InputError(
        f"The lexicon has no seed or source {term!r}.{hint} `affectkg query seeds` lists its seeds."
    )
