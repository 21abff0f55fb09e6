"""What differs between two versions or lexicons, and why."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

import polars as pl

from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Seed
from affectkg.core.provenance import Run
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.lexicons.overview import overview_of
from affectkg.lexicons.stored import StoredLexicon

_MOST_SEEDS_LISTED = 3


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
        return dict(self.changes["change"].value_counts().sort("change").iter_rows())


def version_before(lexicon: StoredLexicon) -> StoredLexicon:
    """Open the version that a lexicon is compared with by default."""
    earlier = [version for version in lexicon.history if version.number < lexicon.version.number]
    if not earlier:
        raise InputError(
            f"{lexicon} has no earlier version. Name another lexicon to compare it with."
        )
    return lexicon.open(earlier[-1])


def changed_scores(old: StoredLexicon, new: StoredLexicon, *, least: float) -> pl.DataFrame:
    """List the scores that differ by at least some amount, largest change first."""
    before = overview_of(old).words.select("term", "dimension", old="score")
    after = overview_of(new).words.select("term", "dimension", new="score")
    if len(old.version.dimensions) == len(new.version.dimensions) == 1:
        # The only dimension may have another name, such as valence beside desirability.
        before = before.with_columns(dimension=pl.lit(new.version.dimensions[0]))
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
    )


def cause_of_change(old: StoredLexicon, new: StoredLexicon) -> pl.Expr:
    """Say why each `term` changed: by its review, else by a seed, else by how the runs differ."""
    causes = dict(_seed_causes(old, new, state="gone"))
    causes.update(_seed_causes(new, old, state="new"))
    causes.update((term, f"without {review}") for term, review in _reviews_only_in(old, new))
    causes.update(_reviews_only_in(new, old))
    general = "; ".join(_run_causes(old.run, new.run)) or "the same run gave another result"
    return pl.col("term").replace_strict(causes, default=general, return_dtype=pl.String)


def _reviews_only_in(lexicon: StoredLexicon, other: StoredLexicon) -> Iterator[tuple[str, str]]:
    """Give the term and the wording of each review of a word that only one version has."""
    shared = set(map(str, other.decisions))
    for decision in lexicon.decisions:
        if not decision.other and str(decision) not in shared:
            yield decision.term, str(decision)


def _seed_causes(
    lexicon: StoredLexicon, other: StoredLexicon, *, state: str
) -> Iterator[tuple[str, str]]:
    """Name each seed that only one version has, for the terms that it gave a large share to."""
    for seed in sorted(lexicon.run.seeds.keys() - other.run.seeds.keys(), key=Seed.sort_key):
        for term in lexicon.terms_derived_from(seed):
            yield term, f'a large share from a {seed.kind} that is {state}: "{seed.label}"'


def _run_causes(old: Run, new: Run) -> Iterator[str]:
    if old.method != new.method:
        yield f"the method is {new.method}, not {old.method}"
        return
    if added := new.seeds.keys() - old.seeds.keys():
        yield f"now steered by {_first_labels(added)}"
    if removed := old.seeds.keys() - new.seeds.keys():
        yield f"no longer steered by {_first_labels(removed)}"
    if old.examples != new.examples:
        yield "other examples"
    if set(old.blocked.values()) != set(new.blocked.values()):
        yield "other edges are blocked"
    settings = {name for name, _ in old.parameters.items() ^ new.parameters.items()}
    resources = {record.name for record in set(old.resources) ^ set(new.resources)}
    for name in sorted(settings | resources):
        yield f"another {name}"
    if old.software_version != new.software_version:
        yield f"made by affectkg {new.software_version}, not {old.software_version}"


def _first_labels(seeds: Set[Seed]) -> str:
    labels = sorted({seed.label for seed in seeds})
    listed = ", ".join(labels[:_MOST_SEEDS_LISTED])
    unlisted = len(labels) - _MOST_SEEDS_LISTED
    return f"{listed} and {unlisted} more" if unlisted > 0 else listed
