"""The two jobs of every method: expanding seeds, and rating any term from a stored run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np
import polars as pl

from affectkg._support.arrays import Floats
from affectkg._support.progress import note, progress
from affectkg._version import __version__
from affectkg.core.lexicon import DECIMALS, Lexicon
from affectkg.core.model import Model, Seed
from affectkg.core.provenance import Run
from affectkg.core.ratings import Ratings, Standing, score_columns
from affectkg.core.reviews import Decision, as_seeds, blocked_edges, in_force
from affectkg.core.terms import Key
from affectkg.errors import unknown
from affectkg.expansion.assembly import assemble
from affectkg.expansion.diffusion import Diffusion
from affectkg.expansion.proximity import Proximity
from affectkg.expansion.rater import RANDOM_SEED, Rater
from affectkg.expansion.seeding import anchor, require_poles, usable_seeds
from affectkg.expansion.selection import Outcome, assess, choose
from affectkg.expansion.senses import read_senses
from affectkg.expansion.settings import METHODS, Settings
from affectkg.expansion.steering import can_steer, heard, without_edges
from affectkg.knowledge.inventory import Inventory
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.run_inputs import Request, RunInputs, gather, recall


def expand(
    model: Model,
    seeds: Sequence[Seed],
    settings: Settings,
    *,
    method: str = "diffusion",
    request: Request | None = None,
    decisions: Sequence[Decision] = (),
) -> Lexicon:
    """Grow seeds into a lexicon. The same seeds, in any order, give the same lexicon."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    materials = gather(request or Request())
    knowledge = materials.knowledge()
    usable = dict.fromkeys(usable_seeds(model, seeds, knowledge), 0.0)
    plan = Run(method, __version__, RANDOM_SEED, asdict(settings), (), usable)
    return _grow(model, steered(model, plan, decisions), knowledge, materials)


def repeat(model: Model, run: Run) -> Lexicon:
    """Make a lexicon again from the record of its run, with no network."""
    return _grow(model, run, recall(run.resources), None)


def steered(model: Model, run: Run, decisions: Sequence[Decision]) -> Run:
    """Put some decisions in the place of any that steered a run."""
    own = [seed for seed in run.seeds if not seed.review]
    fitted = [one for decision in in_force(decisions) if (one := decision.fitted(model))]
    more = as_seeds(fitted, [dimension.name for dimension in model.dimensions])
    return replace(run, seeds=dict.fromkeys(own + more, 0.0), blocked=blocked_edges(decisions))


def _grow(model: Model, plan: Run, knowledge: Knowledge, materials: RunInputs | None) -> Lexicon:
    seeds = [seed for seed in plan.seeds if not seed.review or can_steer(seed, knowledge)]
    plan = replace(plan, seeds=dict.fromkeys(sorted(seeds, key=Seed.sort_key), 0.0))
    note(_summary(model, [seed for seed in seeds if not seed.review]))
    rater = _rater(model, plan, knowledge)
    outcomes = _assess(rater, model)
    if materials and materials.remote:  # the first pass has shown what is worth asking about
        more = materials.ask_remote(*_focus(rater, outcomes))
        rater = _rater(model, plan, materials.knowledge(more))
        outcomes = _assess(rater, model)
    with progress("Tracing values to their seeds"):
        entries = assemble(rater, outcomes, choose(outcomes, rater.settings.size))
    weights = np.sum([outcome.rating.seed_weights for outcome in outcomes], axis=0).round(DECIMALS)
    run = replace(
        plan,
        software_version=__version__,
        parameters=asdict(rater.settings),
        resources=tuple(sorted(rater.knowledge.records, key=lambda record: record.name)),
        seeds=plan.seeds
        | {a.seed: w for a, w in zip(rater.anchors, weights.tolist(), strict=True)},
    )
    return Lexicon(model, run, entries, knowledge.wordnet.language)


def rate(model: Model, run: Run, items: Sequence[Key]) -> list[dict[str, float]]:
    """Rate (term, synset) pairs on each dimension as a stored run would have.

    A term alone is rated as a word, a synset alone by the mean of its senses, and both
    together as one sense. A synset or sense that WordNet lacks gets no scores.
    """
    rater = replayed(model, run, [term for term, synset in items if not synset])
    knowledge = rater.knowledge
    rows = [_row(knowledge, term, synset) for term, synset in items]
    found = [row for row in rows if row is not None]
    columns = []
    for dimension in model.dimensions:
        senses, words = rater.scores(rater.rate(dimension)[0])
        columns.append(np.r_[words, senses, knowledge.inventory.concept_means @ senses][found])
    names = [dimension.name for dimension in model.dimensions]
    scores = iter(np.column_stack(columns).tolist())
    return [{} if row is None else dict(zip(names, next(scores), strict=True)) for row in rows]


def rate_everything(model: Model, run: Run) -> Ratings:
    """Rate every word and sense that a stored run knew of."""
    rater = replayed(model, run)
    senses, words = zip(*(rater.scores(rater.rate(d)[0]) for d in model.dimensions), strict=True)
    return as_ratings(rater.inventory, senses, words)


def as_ratings(inventory: Inventory, senses: Sequence[Floats], words: Sequence[Floats]) -> Ratings:
    """Lay out scores for every sense and word, dimension by dimension. Names get no score."""
    columns = score_columns(len(words))
    terms, standing = pl.Series(inventory.terms), pl.lit(Standing.REASONED, pl.Int8)
    is_word = inventory.word_means @ inventory.is_name < 0.5
    concepts = inventory.concepts[inventory.sense_concept]
    return Ratings(
        terms.to_frame("term").with_columns(
            standing=standing, **dict(zip(columns, np.multiply(words, is_word), strict=True))
        ),
        concepts.select(
            term=terms.gather(inventory.sense_word),
            concept="id",
            pos="pos",
            weight=inventory.sense_weight.astype(np.float64),
            standing=standing,
            **dict(zip(columns, senses, strict=True)),
        ).filter(~inventory.is_name),
        pl.DataFrame(),
    )


def replayed(model: Model, run: Run, terms: Sequence[str] = ()) -> Rater:
    """Set a stored run up again, perhaps with more terms to rate."""
    knowledge = recall(run.resources).with_terms(seed.term for seed in run.seeds if seed.term)
    return _rater(model, run, knowledge.with_terms(terms))


def _summary(model: Model, seeds: Sequence[Seed]) -> str:
    """Count the seeds of each pole, so that a misread file shows at once."""
    poles = Counter(
        model.dimension(s.dimension).pole(s.value) if s.value else "neutral" for s in seeds
    )
    return "Seeds: " + ", ".join(f"{count} {pole}" for pole, count in poles.items())


def _rater(model: Model, run: Run, knowledge: Knowledge) -> Rater:
    knowledge = knowledge.with_terms(seed.term for seed in run.seeds if seed.term)
    knowledge, settings = (
        without_edges(knowledge, run.blocked.values()),
        Settings.parse(run.parameters),
    )
    require_poles(model, seeds := heard(list(run.seeds), knowledge))
    rater = Diffusion(anchor(seeds, knowledge), knowledge, settings)
    rater.anchors = read_senses(rater, model.dimensions)
    return Proximity(rater.anchors, knowledge, settings) if run.method == "proximity" else rater


def _assess(rater: Rater, model: Model) -> list[Outcome]:
    outcomes = []
    with progress("Rating every sense", len(model.dimensions)) as advance:
        for dimension in model.dimensions:
            outcomes.append(assess(rater, dimension))
            advance(1)
    return outcomes


def _focus(rater: Rater, outcomes: Sequence[Outcome]) -> tuple[list[str], list[str]]:
    """List the seeds' terms, and then the other terms that would be kept, best first."""
    kept = np.unique(np.concatenate(choose(outcomes, rater.settings.size)))
    merit = np.max([outcome.merit[kept] for outcome in outcomes], axis=0)
    ranked = [rater.inventory.terms[word] for word in kept[np.argsort(-merit, kind="stable")]]
    seeds = int(np.isinf(merit).sum())
    return ranked[:seeds], ranked[seeds:]


def _row(knowledge: Knowledge, term: str, synset: str) -> int | None:
    """Place an item among all words, followed by all senses, followed by all concepts."""
    inventory = knowledge.inventory
    word = knowledge.word(term) if term else None
    if word and not synset:
        return word[0]
    if (concept := knowledge.wordnet.synset_rows.get(synset)) is None:
        return None
    for sense in inventory.senses_of_word(word[0]).tolist() if word else ():
        if inventory.sense_concept[sense] == concept:
            return len(inventory.terms) + int(sense)
    return None if term else len(inventory.terms) + len(inventory.sense_word) + concept
