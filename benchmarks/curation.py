"""Whether suggested reviews are worth more than random ones."""

import polars as pl

import affectkg
from benchmarks.harness import Bench, reference

_REVIEWS, _DRAWS = 50, 5


def suggestions(bench: Bench) -> None:
    """50 suggested reviews beside 50 random ones, answered from Warriner's valence."""
    norms = pl.read_csv(reference("data/warriner-vad/Ratings_Warriner_et_al.csv"), null_values="NA")
    gold = norms.group_by(term=pl.col("Word").str.to_lowercase()).agg(
        value=(pl.col("V.Mean.Sum").mean() - 5) / 4
    )
    store = affectkg.Store(bench.store)
    store.expand(reference("seeds/standard.csv"), name="standard")
    # Only words with a gold value can be answered, so both kinds are drawn from those.
    ranked = store.suggest("standard", 10**6).join(
        gold, on="term", suffix="_gold", maintain_order="left"
    )
    ranked = ranked.select("term", "frequency", value="value_gold")

    def errors(answered: pl.DataFrame) -> tuple[float, ...]:
        scores = store.rate("standard", ranked["term"])["valence"]
        table = ranked.with_columns(error=(scores - ranked["value"]).abs(), score=scores)
        use, rest = 10 ** table["frequency"], table.join(answered, on="term", how="anti")
        weighed = (table["error"] * use).sum() / use.sum()
        return table["error"].mean(), weighed, rest["error"].mean()

    draws = [("suggested", ranked.head(_REVIEWS))]
    draws += [("random", ranked.sample(_REVIEWS, seed=seed)) for seed in range(_DRAWS)]
    rows = []
    for kind, answers in draws:
        before = errors(answers)
        answers.select("term", "value").write_csv(bench.folder / "answers.csv")
        store.review_file("standard", bench.folder / "answers.csv")
        reviewed = errors(answers)
        store.expand_again("standard")
        for state, after in (("reviewed", reviewed), ("expanded again", errors(answers))):
            rows.append(
                (kind, state, *(100 * (1 - a / b) for a, b in zip(after, before, strict=True)))
            )
        store.rollback("standard@1")
    columns = ["reviews", "state", "all words", "by use", "unreviewed words"]
    print(f"How much the mean absolute error on {len(ranked):,} stored words falls, in percent:")
    print(
        pl.DataFrame(rows, columns, orient="row").group_by(columns[:2], maintain_order=True).mean()
    )
