"""What differs between two versions or lexicons, and why."""

from collections.abc import Iterator

import polars as pl

from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Seed
from affectkg.core.provenance import Run
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.lexicons.overview import overview_of
from affectkg.rdf import reader
from affectkg.rdf.iris import Iris, unsegment
from affectkg.rdf.vocabulary import PROV
from affectkg.storage.snapshot import Snapshot

_LISTED = 3


def pair(snapshot: Snapshot, first: str, second: str | None) -> tuple[Version, Version]:
    """Find the old and the new version. One alone is compared with that before it."""
    version = snapshot.catalog.find(first)
    if second:
        return version, snapshot.catalog.find(second)
    earlier = [
        v for v in snapshot.catalog.versions if v.name == version.name and v.number < version.number
    ]
    if not earlier:
        raise InputError(
            f"{version} has no earlier version. Name another lexicon to compare it with."
        )
    return earlier[-1], version


def differences(
    snapshot: Snapshot, old: Version, new: Version, least: float = 0, *, private: bool = True
) -> pl.DataFrame:
    """List each word's `change` on each `dimension`, from `old` to `new`, largest first."""
    before, after = (
        overview_of(snapshot, version).words.select("term", "dimension", **{name: "score"})
        for name, version in (("old", old), ("new", new))
    )
    if len(old.dimensions) == len(new.dimensions) == 1:  # such as valence beside desirability
        before = before.with_columns(dimension=pl.lit(new.dimensions[0]))
    size = (pl.col("new").fill_null(0) - pl.col("old").fill_null(0)).abs().round(DECIMALS)
    change = (
        pl.when(pl.col("old").is_null())
        .then(pl.lit("added"))
        .when(pl.col("new").is_null())
        .then(pl.lit("removed"))
    )
    table = (
        before.join(after, on=["term", "dimension"], how="full", coalesce=True)
        .filter(pl.col("old").ne_missing(pl.col("new")), size >= least)
        .sort(-size, "term", "dimension")
    )
    runs = [reader.read_run(snapshot.root(v).node(PROV.wasGeneratedBy)) for v in (old, new)]
    causes = dict(_by_seeds(snapshot, old, new, *runs)) | dict(
        _by_reviews(snapshot, old, new, private)
    )
    why = pl.col("term").replace_strict(
        causes,
        default="; ".join(_by_run(*runs)) or "the same run gave another result",
        return_dtype=pl.String,
    )
    return table.select(
        "term",
        "dimension",
        change.otherwise(pl.lit("changed")).alias("change"),
        "old",
        "new",
        why.alias("why"),
    )


def _by_reviews(
    snapshot: Snapshot, old: Version, new: Version, private: bool
) -> Iterator[tuple[str, str]]:
    had, has = (
        {str(d if private else d.anonymous()): d for d in snapshot.decisions(version)}
        for version in (old, new)
    )
    yield from (
        (d.term, f"without {said}") for said, d in had.items() if said not in has and not d.other
    )
    yield from ((d.term, said) for said, d in has.items() if said not in had and not d.other)


def _by_seeds(
    snapshot: Snapshot, old: Version, new: Version, before: Run, after: Run
) -> Iterator[tuple[str, str]]:
    """Name a seed that only one version has, for the words that it gave a large share to."""
    for version, own, others, state in (
        (old, before, after, "that is gone"),
        (new, after, before, "that is new"),
    ):
        root, names = snapshot.root(version), Iris(version.name)
        for seed in own.seeds.keys() - others.seeds.keys():
            kind = "a reviewed word" if seed.review else "a seed"
            for value in root.at(names.seed(seed)).subjects(PROV.wasDerivedFrom):
                term = unsegment(
                    value.iri.removeprefix(f"{names.lexicon}/entry/").partition("#")[0]
                )
                yield term, f'a large share from {kind} {state}: "{seed.label}"'


def _by_run(before: Run, after: Run) -> Iterator[str]:
    def listed(seeds: set[Seed]) -> str:
        labels = sorted({seed.label for seed in seeds})
        return ", ".join(labels[:_LISTED]) + f" and {len(labels) - _LISTED} more" * (
            len(labels) > _LISTED
        )

    if before.method != after.method:
        yield f"the method is {after.method}, not {before.method}"
        return
    for name, seeds in (
        ("now", after.seeds.keys() - before.seeds.keys()),
        ("no longer", before.seeds.keys() - after.seeds.keys()),
    ):
        if seeds:
            yield f"{name} steered by {listed(seeds)}"
    if set(before.blocked.values()) != set(after.blocked.values()):
        yield "other edges are blocked"
    settings = {name for name, _ in before.parameters.items() ^ after.parameters.items()} - {
        "report"
    }
    resources = {record.name for record in set(before.resources) ^ set(after.resources)}
    yield from (f"another {name}" for name in sorted(settings | resources))
    if before.software_version != after.software_version:
        yield f"made by affectkg {after.software_version}, not {before.software_version}"
