"""The steps of an expansion, from seeds to a lexicon."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from affectkg._support.progress import note, progress
from affectkg._version import __version__
from affectkg.core.examples import Example
from affectkg.core.lexicon import DECIMALS, Lexicon
from affectkg.core.model import Model, Seed
from affectkg.core.provenance import LeftOutSeed, Run
from affectkg.core.reviews import Decision
from affectkg.errors import unknown
from affectkg.expansion.assembly import assemble
from affectkg.expansion.building import build_rater
from affectkg.expansion.general_words import with_general_poles, without_false_topics
from affectkg.expansion.rater import RANDOM_SEED, Rater
from affectkg.expansion.recording import with_lessons
from affectkg.expansion.seeding import check_seeds
from affectkg.expansion.selection import Outcome, assess, choose
from affectkg.expansion.settings import METHODS, ExpansionSettings
from affectkg.expansion.steering import (
    can_steer,
    steered,
    with_kept_words,
)
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.run_inputs import (
    RequestedInputs,
    RunInputs,
    load_inputs,
    recorded_knowledge,
)


def expand(
    model: Model,
    seeds: Sequence[Seed],
    settings: ExpansionSettings,
    *,
    method: str = "diffusion",
    requested: RequestedInputs | None = None,
    decisions: Sequence[Decision] = (),
    examples: Sequence[Example] = (),
) -> Lexicon:
    """Grow seeds into a lexicon. The same seeds, in any order, give the same lexicon."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    inputs = load_inputs(requested or RequestedInputs())
    return expand_in(
        inputs.knowledge(),
        model,
        seeds,
        settings,
        method=method,
        decisions=decisions,
        examples=examples,
        inputs=inputs,
    )


def expand_in(
    knowledge: Knowledge,
    model: Model,
    seeds: Sequence[Seed],
    settings: ExpansionSettings,
    *,
    method: str,
    decisions: Sequence[Decision],
    examples: Sequence[Example],
    inputs: RunInputs | None = None,
    left_out_before: Sequence[LeftOutSeed] = (),
) -> Lexicon:
    """Grow seeds in knowledge that is loaded. Remote sources among any `inputs` are asked too."""
    usable, left_out = check_seeds(seeds, knowledge)
    left_out = sorted({*left_out_before, *left_out}, key=LeftOutSeed.sort_key)
    model = without_false_topics(model, usable, method)
    # The resources and the seeds' weights are filled in once the run is done.
    unweighted = dict.fromkeys(with_general_poles(model, usable, knowledge), 0.0)
    plan = Run(
        method,
        __version__,
        RANDOM_SEED,
        asdict(settings),
        resources=(),
        seeds=unweighted,
        examples=tuple(examples),
        left_out=tuple(left_out),
    )
    return _grow(model, steered(model, plan, decisions), knowledge, inputs)


def repeat(model: Model, run: Run) -> Lexicon:
    """Make a lexicon again from the record of its run, with no network."""
    return _grow(model, run, recorded_knowledge(run.resources))


def repeat_steered(model: Model, run: Run, decisions: Sequence[Decision]) -> Lexicon:
    """Repeat a run, with some decisions in the place of any that steered it."""
    return repeat(model, steered(model, run, decisions))


def _grow(
    model: Model, plan: Run, knowledge: Knowledge, inputs: RunInputs | None = None
) -> Lexicon:
    seeds = [seed for seed in plan.seeds if not seed.review or can_steer(seed, knowledge)]
    plan = replace(plan, seeds=dict.fromkeys(sorted(seeds, key=Seed.sort_key), 0.0))
    note(_count_by_pole(model, seeds))
    rater = build_rater(model, plan, knowledge)
    outcomes = _assess_dimensions(rater, model)
    if inputs and inputs.remote:  # the first pass has shown what is worth asking about
        seed_terms, best_terms = _kept_terms(rater, outcomes)
        answers = inputs.ask_remote(seed_terms, best_terms)
        rater = build_rater(model, plan, inputs.knowledge(answers))
        outcomes = _assess_dimensions(rater, model)
    chosen = [
        with_kept_words(words, outcome, plan.seeds, rater.knowledge)
        for words, outcome in zip(choose(outcomes, rater.settings.size), outcomes, strict=True)
    ]
    with progress("Tracing values to their seeds"):
        entries = assemble(rater, outcomes, chosen)
    ratings = [outcome.rating for outcome in outcomes]
    run = with_lessons(model, _finished_run(plan, rater, outcomes), rater, ratings)
    return Lexicon(model, run, entries, knowledge.wordnet.language)


def _count_by_pole(model: Model, seeds: Sequence[Seed]) -> str:
    """Count the user's seeds of each pole, so that a misread file shows at once."""
    given = [seed for seed in seeds if not seed.review and not seed.sign_only]
    poles = Counter(_pole_name(model, seed) for seed in given)
    return "Seeds: " + ", ".join(f"{count} {pole}" for pole, count in poles.items())


def _pole_name(model: Model, seed: Seed) -> str:
    if seed.about:
        return f"about {seed.dimension}"
    if not seed.value:
        return "neutral"
    return model.pole_label(model.dimension(seed.dimension), seed.value)


def _assess_dimensions(rater: Rater, model: Model) -> list[Outcome]:
    outcomes = []
    with progress("Rating every sense", len(model.dimensions)) as advance:
        for dimension in model.dimensions:
            outcomes.append(assess(rater, dimension))
            advance(1)
    return outcomes


def _kept_terms(rater: Rater, outcomes: Sequence[Outcome]) -> tuple[list[str], list[str]]:
    """List the seeds' terms, and then the other terms that would be kept, best first."""
    kept = np.unique(np.concatenate(choose(outcomes, rater.settings.size)))
    merit = np.max([outcome.merit[kept] for outcome in outcomes], axis=0)
    ranked = [rater.inventory.terms[word] for word in kept[np.argsort(-merit, kind="stable")]]
    seed_count = int(np.isinf(merit).sum())
    return ranked[:seed_count], ranked[seed_count:]


def _finished_run(plan: Run, rater: Rater, outcomes: Sequence[Outcome]) -> Run:
    """Record what the run used, and the weight that each seed got."""
    weights = np.sum([outcome.rating.seed_weights for outcome in outcomes], axis=0).round(DECIMALS)
    seeds = [placed.seed for placed in rater.placed_seeds]
    return replace(
        plan,
        software_version=__version__,
        parameters=asdict(rater.settings),
        resources=tuple(sorted(rater.knowledge.records, key=lambda record: record.name)),
        seeds=plan.seeds | dict(zip(seeds, weights.tolist(), strict=True)),
    )
