"""Whether reviews converge: acceptances change nothing, and corrections teach the other words."""

from pathlib import Path

import polars as pl

import affectkg
from benchmarks.harness import Bench, reference

_SIZE, _ACCEPTANCES, _ANSWERS = 1500, 15, 100


def suggestions(bench: Bench) -> None:
    """Accept 15 suggestions; answer 100 from Warriner's valence, beside 100 random words."""
    store = affectkg.Store(bench.store)
    sheet = bench.folder / "decisions.csv"
    for seeds in ("broadcaster", "sentiment"):
        _accept_suggestions(store, seeds, sheet)
    norms = pl.read_csv(reference("data/warriner-vad/Ratings_Warriner_et_al.csv"), null_values="NA")
    gold = norms.group_by(term=pl.col("Word").str.to_lowercase()).agg(
        value=(pl.col("V.Mean.Sum").mean() - 5) / 4
    )
    for seeds in (reference("seeds/standard.csv"), "sentiment"):
        _answer_suggestions(store, seeds, gold.sort("term"), sheet)


def _accept_suggestions(store: affectkg.Store, seeds: str, sheet: Path) -> None:
    store.expand(seeds, name=seeds, size=_SIZE)
    suggested = store.suggest(seeds, _ACCEPTANCES)
    suggested.select("term", decision=pl.lit("accept")).write_csv(sheet)
    store.review_file(seeds, sheet)
    store.expand_again(seeds)
    counts = store.compare(f"{seeds}@1", seeds).counts
    print(
        f"{seeds}, after {_ACCEPTANCES} acceptances: {counts.get('removed', 0)} of {_SIZE:,} "
        f"entries replaced, {counts.get('changed', 0)} values changed"
    )


def _answer_suggestions(
    store: affectkg.Store, seeds: str | Path, gold: pl.DataFrame, sheet: Path
) -> None:
    """Print how far the error on unreviewed words falls. `gold` has a `term` and its `value`."""
    name = f"answered-{Path(seeds).stem}"
    first = store.expand(seeds, name=name)
    # Only words with a gold value can be answered, so both kinds are drawn from those.
    stored = store.suggest(name, 10**6).select("term").join(gold, on="term", maintain_order="left")

    def errors() -> pl.Series:
        return (store.rate(name, gold["term"])["valence"] - gold["value"]).abs()

    table = gold.with_columns(before=errors())
    draws = {"suggested": stored.head(_ANSWERS), "random": stored.sample(_ANSWERS, seed=0)}
    for kind, answers in draws.items():
        answers.write_csv(sheet)
        store.review_file(name, sheet)
        again = store.expand_again(name)
        unreviewed = table.with_columns(after=errors()).join(answers, on="term", how="anti")
        print(
            f"{Path(seeds).stem}, {_ANSWERS} {kind} answers: the mean absolute error goes from "
            f"{_fall(unreviewed)}, and from "
            f"{_fall(unreviewed.join(stored, on='term', how='semi'))} that were stored. "
            f"The entries go from {first.entries:,} to {again.entries:,}."
        )
        store.rollback(first)


def _fall(errors: pl.DataFrame) -> str:
    before, after = errors.select("before", "after").mean().row(0)
    return f"{before:.3f} to {after:.3f} ({after / before - 1:+.1%}) on {len(errors):,} words"
