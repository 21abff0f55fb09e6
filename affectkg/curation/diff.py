"""What differs between two versions or lexicons, and why."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

import polars as pl

from affectkg.core.lexicon import DECIMALS, Lexicon
from affectkg.core.model import Seed
from affectkg.core.provenance import Run
from affectkg.core.reviews import Decision
from affectkg.core.version import Version
from affectkg.curation.wording import Wording
from affectkg.errors import InputError
from affectkg.lexicons.stored import StoredLexicon
from affectkg.lexicons.word_table import words_of

_MOST_SEEDS_LISTED = 3
_SCORE_COLUMNS = {"term": pl.String, "dimension": pl.String, "score": pl.Float64}


@dataclass(frozen=True)
class Comparison:
    """Two versions, and what differs between them."""

    old: Version
    new: Version
    changes: pl.DataFrame
    """`term`, `dimension`, `change`, `old`, `new` and `why`, with the largest change first."""

    @property
    def counts(self) -> dict[str, int]:
        """How many values were `added`, `changed` and `removed`, where any were."""
        return count_changes(self.changes)

    def __repr__(self) -> str:
        return f"<Comparison from {self.old} to {self.new}: {len(self.changes):,} changes>"


@dataclass(frozen=True)
class Side:
    """What is compared of a lexicon, whether or not it is stored."""

    scores: pl.DataFrame
    """`term`, `dimension` and `score`."""
    dimensions: Sequence[str]
    run: Run
    decisions: Sequence[Decision]
    terms_derived_from: Callable[[Seed], Iterable[str]]
    """Gives the terms that have one of their main shares from a seed."""
    wording: Wording

    @classmethod
    def of_stored(cls, lexicon: StoredLexicon) -> "Side":
        """Read a version."""
        return cls(
            words_of(lexicon),
            lexicon.version.dimensions,
            lexicon.run,
            lexicon.decisions,
            lexicon.terms_derived_from,
            Wording(lexicon),
        )

    @classmethod
    def of_run(cls, lexicon: Lexicon, wording: Wording) -> "Side":
        """Take what a run has just made, with the wording of the version whose reviews it has."""
        rows = []
        derived = defaultdict(list)
        for entry in lexicon.entries:
            rows += [(entry.term, name, value.score) for name, value in entry.word_values.items()]
            for values in (entry.values, *(sense.values for sense in entry.senses)):
                for value in values.values():
                    for share in (value.before or value).shares:
                        derived[share.seed].append(entry.term)
        return cls(
            pl.DataFrame(rows, _SCORE_COLUMNS, orient="row"),
            [dimension.name for dimension in lexicon.model.dimensions],
            lexicon.run,
            lexicon.decisions,
            lambda seed: derived[seed],
            wording,
        )


def count_changes(table: pl.DataFrame) -> dict[str, int]:
    """Count the values that were `added`, `changed` and `removed`, where any were."""
    return dict(table["change"].value_counts().sort("change").iter_rows())


def visible_changes(table: pl.DataFrame) -> pl.DataFrame:
    """Leave out the changes that do not show in two decimals."""
    # Python rounds as numbers are printed, which polars does not always do.
    shows = [
        old is None or new is None or round(old, 2) != round(new, 2)
        for old, new in table.select("old", "new").iter_rows()
    ]
    return table.filter(pl.Series(shows, dtype=pl.Boolean))


def version_before(lexicon: StoredLexicon) -> StoredLexicon:
    """Open the version that a lexicon is compared with by default."""
    earlier = [version for version in lexicon.history if version.number < lexicon.version.number]
    if not earlier:
        raise InputError(
            f"{lexicon} has no earlier version. Name another lexicon to compare it with."
        )
    return lexicon.open(earlier[-1])


def changes(old: Side, new: Side, *, least: float) -> pl.DataFrame:
    """List the scores that differ by at least some amount, and why, largest change first."""
    before = old.scores.select("term", "dimension", old="score")
    after = new.scores.select("term", "dimension", new="score")
    if len(old.dimensions) == len(new.dimensions) == 1:
        # The only dimension may have another name, such as valence beside desirability.
        before = before.with_columns(dimension=pl.lit(new.dimensions[0]))
    size = (pl.col("new").fill_null(0) - pl.col("old").fill_null(0)).abs().round(DECIMALS)
    change = (
        pl.when(pl.col("old").is_null())
        .then(pl.lit("added"))
        .when(pl.col("new").is_null())
        .then(pl.lit("removed"))
        .otherwise(pl.lit("changed"))
    )
    return (
        before.join(after, on=["term", "dimension"], how="full", coalesce=True)
        .filter(pl.col("old").ne_missing(pl.col("new")), size >= least)
        .sort(-size, "term", "dimension")
        .select("term", "dimension", change.alias("change"), "old", "new")
        .with_columns(why=_cause_of_change(old, new))
    )


def _cause_of_change(old: Side, new: Side) -> pl.Expr:
    """Say why each `term` changed: by its review, else by a seed, else by how the runs differ."""
    causes = dict(_seed_causes(old, new, state="gone"))
    causes.update(_seed_causes(new, old, state="new"))
    causes.update((term, f"without {review}") for term, review in _reviews_only_in(old, new))
    causes.update(_reviews_only_in(new, old))
    general = "; ".join(_run_causes(old.run, new.run)) or "the same run gave another result"
    return pl.col("term").replace_strict(causes, default=general, return_dtype=pl.String)


def _reviews_only_in(lexicon: Side, other: Side) -> Iterator[tuple[str, str]]:
    """Give the term and the wording of each review of a word that only one version has."""
    shared = set(map(str, other.decisions))
    for decision in lexicon.decisions:
        if not decision.other and str(decision) not in shared:
            yield decision.term, lexicon.wording.sentence(decision)


def _seed_causes(lexicon: Side, other: Side, *, state: str) -> Iterator[tuple[str, str]]:
    """Name each seed that only one version has, for the terms that it gave a large share to."""
    revalued = _revalued(lexicon.run, other.run)
    for seed in sorted(lexicon.run.seeds.keys() - other.run.seeds.keys(), key=Seed.sort_key):
        how = "has another value" if seed in revalued else f"is {state}"
        for term in lexicon.terms_derived_from(seed):
            yield term, f'a large share from a {seed.kind} that {how}: "{seed.label}"'


def _revalued(run: Run, other: Run) -> set[Seed]:
    """Find the seeds of both runs that they give different values."""
    keys = {seed.sort_key() for seed in run.seeds} & {seed.sort_key() for seed in other.seeds}
    return {seed for seed in run.seeds.keys() ^ other.seeds.keys() if seed.sort_key() in keys}


def _run_causes(old: Run, new: Run) -> Iterator[str]:
    if old.method != new.method:
        yield f"the method is {new.method}, not {old.method}"
        return
    if old.parameters.keys() != new.parameters.keys():
        yield "another release's method"
    yield from _steering_causes(old, new)
    yield from _input_causes(old, new)


def _steering_causes(old: Run, new: Run) -> Iterator[str]:
    if revalued := _revalued(old, new):
        yield f"another value for {_first_labels(revalued)}"
    if added := new.seeds.keys() - old.seeds.keys() - revalued:
        yield f"now steered by {_first_labels(added)}"
    if removed := old.seeds.keys() - new.seeds.keys() - revalued:
        yield f"no longer steered by {_first_labels(removed)}"
    if old.examples and not new.examples:
        yield "without the examples"
    elif old.examples != new.examples:
        yield "other examples"
    if set(old.blocked.values()) != set(new.blocked.values()):
        yield "other edges are blocked"


def _input_causes(old: Run, new: Run) -> Iterator[str]:
    settings = {
        name for name, value in new.parameters.items() if old.parameters.get(name, value) != value
    }
    resources = {record.name for record in set(old.resources) ^ set(new.resources)}
    gone = resources - {record.name for record in new.resources}
    if "wordnet_edges" in settings and not new.parameters["wordnet_edges"]:
        settings.remove("wordnet_edges")
        yield "without WordNet's edges"
    for name in sorted(settings | resources):
        yield f"without {name}" if name in gone else f"another {name}"
    if old.software_version != new.software_version:
        yield f"made by affectkg {new.software_version}, not {old.software_version}"


def _first_labels(seeds: Set[Seed]) -> str:
    labels = sorted({seed.label for seed in seeds})
    listed = ", ".join(labels[:_MOST_SEEDS_LISTED])
    unlisted = len(labels) - _MOST_SEEDS_LISTED
    return f"{listed} and {unlisted} more" if unlisted > 0 else listed
