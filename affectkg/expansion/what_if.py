"""Expanding a stored lexicon again, perhaps without some seeds or sources, or with new seeds."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import cast

from affectkg._support.progress import note
from affectkg._version import __version__
from affectkg.core.lexicon import Lexicon
from affectkg.core.provenance import CORPUS, Run
from affectkg.core.splits import EXAMPLES, RATINGS, WORDNET
from affectkg.errors import InputError, ResourceError, warn
from affectkg.expansion import expanding
from affectkg.expansion.left_out import RECORD_NAMES, seeds_and_sources
from affectkg.expansion.seed_changes import (
    changed_model,
    still_left_out,
    with_new_seeds,
    without_seeds,
)
from affectkg.expansion.seeding import check_seeds
from affectkg.expansion.settings import ExpansionSettings
from affectkg.formats.seeds.additions import read_additions
from affectkg.formats.seeds.reading import SeedSource
from affectkg.knowledge import sense_ratings
from affectkg.knowledge.run_inputs import recorded_knowledge
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.stored import StoredLexicon
from affectkg.resources.cache import is_complete

_MOST_NAMED = 5


def grow_again(
    stored: StoredLexicon,
    *,
    without: str | Sequence[str],
    with_seeds: "SeedSource | Sequence[SeedSource]",
) -> Lexicon:
    """Make what a fresh expansion would of the changed inputs, steered by the name's reviews."""
    run = stored.run
    if not run.seeds:
        raise InputError(f"{stored} was not grown from seeds, so it cannot be expanded again.")
    given = [replace(seed, place=str(stored)) for seed in run.given_seeds]
    is_list = isinstance(with_seeds, Sequence) and not isinstance(with_seeds, str)
    listed = cast("Sequence[SeedSource]", with_seeds if is_list else [with_seeds])
    added = [seed for source in listed for seed in read_additions(source, stored.model, given)]
    if _is_of_other_release(run):
        note(f"Another release made {stored}. It is expanded again with today's method.")
        run = _with_todays_method(run)
    removed, sources = seeds_and_sources(as_list(without), run, stored.model)
    run = _without_sources(run, sources)
    _require_cached_sources(stored, run)
    if run.examples and not stored.example(1).text:
        warn(f"{stored} lacks the texts of its examples, so they teach its next version nothing.")

    knowledge = recorded_knowledge(run.resources)
    seeds = without_seeds(given, removed, run, stored.model, knowledge)
    usable, unusable = check_seeds(added, knowledge)
    if added and not usable and not (removed or sources):
        problems = " ".join(f"{one.seed.label!r} {one.problem}" for one in unusable[:_MOST_NAMED])
        raise InputError(f"None of the new seeds can be used, so nothing would change. {problems}")
    seeds = with_new_seeds(seeds, usable, knowledge)
    model = stored.model
    if "min_relevance" not in stored.run.parameters:  # its release knew no topics
        model = changed_model(model, seeds, seeds_before=None, method=run.method)
    elif seeds != given:
        model = changed_model(model, seeds, seeds_before=given, method=run.method)
    return expanding.expand_in(
        knowledge,
        model,
        seeds,
        ExpansionSettings.recorded(run.parameters),
        method=run.method,
        decisions=stored.open(stored.name).decisions,
        examples=run.examples,
        left_out_before=[*still_left_out(run, removed, added), *unusable],
    )


def _require_cached_sources(stored: StoredLexicon, run: Run) -> None:
    """Refuse early if a corpus or a graph is gone, as it is for whoever was handed a lexicon."""
    for source, names in RECORD_NAMES.items():
        for record in run.resources:
            if source != RATINGS and record.name in names and not is_complete(record.key):
                raise ResourceError(
                    f"{stored} was grown with a source that is not in the cache: {record.title}. "
                    f"Expand its seeds with that afresh, or leave it out with --without {source}."
                )


def _is_of_other_release(run: Run) -> bool:
    has_other_settings = run.parameters.keys() != asdict(ExpansionSettings()).keys()
    return has_other_settings or run.software_version != __version__


def _with_todays_method(run: Run) -> Run:
    """Give another release's run the settings and the shipped ratings that it did not know."""
    resources = run.resources
    if "affect_weight" not in run.parameters:
        resources = (*resources, sense_ratings.ratings_record())
    settings = ExpansionSettings.renewed(run.parameters)
    return replace(run, parameters=asdict(settings), resources=resources)


def _without_sources(run: Run, sources: set[str]) -> Run:
    """Change a run's record so that some sources give nothing, now and in later repeats."""
    records = {name for source in sources for name in RECORD_NAMES.get(source, ())}
    parameters = dict(run.parameters)
    if CORPUS in sources:
        parameters["corpus_words_only"] = 0
    if WORDNET in sources:
        parameters["wordnet_edges"] = 0
    return replace(
        run,
        parameters=parameters,
        resources=tuple(record for record in run.resources if record.name not in records),
        examples=() if EXAMPLES in sources else run.examples,
    )
