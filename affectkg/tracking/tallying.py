"""Scoring a corpus for its brands, batch by batch, here or on workers."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from affectkg._support.parallel import in_order
from affectkg.errors import warn
from affectkg.scoring.batches import BATCH_BYTES
from affectkg.scoring.languages import report_other_languages
from affectkg.tracking.attribution import attribute, brands_named
from affectkg.tracking.brands import without_names
from affectkg.tracking.dated_texts import DatedBatch, DatedTexts
from affectkg.tracking.measures import Measures
from affectkg.tracking.sentence_scores import tally_sentences
from affectkg.tracking.tally import Tallies

NearMisses = dict[str, Counter[str]]
"""For each brand, the spellings like its name in texts that do not count for it."""

_MOST_UNMERGED_TALLIES = 20
_MANY_NEAR_MISSES = 0.1  # as a share of the texts that count
_EXAMPLES = 5
_LONGEST_EXAMPLE = 40


def tally_corpus(
    corpus: DatedTexts,
    measures: Measures,
    *,
    weights: Mapping[str, float],
    by_dimension: bool,
    scheduler: str | None,
) -> Tallies:
    """Tally the whole corpus, and report the brands that it seems to call otherwise."""
    options = measures.scorer.options
    jobs = ((None, batch) for batch in corpus.batches(BATCH_BYTES[str(options.mode)]))
    tallier = _BatchTallier(measures, weights, by_dimension)
    unmerged: list[Tallies] = []
    near_misses: NearMisses = defaultdict(Counter)
    other_languages: Counter[str] = Counter()
    results = in_order(tallier, jobs, scheduler, spread=not options.uses_encoder)
    for _, (tallies, missed, languages) in results:
        other_languages += languages
        unmerged.append(tallies)
        if len(unmerged) > _MOST_UNMERGED_TALLIES:
            unmerged = [Tallies.merged(unmerged)]
        for brand, spellings in missed.items():
            near_misses[brand].update(spellings)
    report_other_languages(other_languages)
    whole = Tallies.merged(unmerged)
    for brand in corpus.given_labels:
        counted = int(whole.success.sums.filter(brand=brand)["documents"].sum())
        _report_misses(brand, counted, near_misses[brand])
    return whole


@dataclass(frozen=True)
class _BatchTallier:
    """The work on one batch, as an object that can be sent to a worker."""

    measures: Measures
    weights: Mapping[str, float]
    by_dimension: bool

    def __call__(self, batch: DatedBatch) -> tuple[Tallies, NearMisses, Counter[str]]:
        """Give the tallies, the near misses, and how many texts each other language has."""
        documents, near_misses = _with_brands(batch)
        documents = documents.filter(pl.col("brands").list.len() > 0)
        foreign = self.measures.scorer.other_languages(documents["text"].to_list())
        sentences = self._sentences(documents.filter(~pl.int_range(pl.len()).is_in(list(foreign))))
        sentences = attribute(sentences, batch.brands)
        tallies = tally_sentences(
            sentences,
            _texts_without_names(sentences, batch),
            self.measures,
            weights=self.weights,
            by_dimension=self.by_dimension,
        )
        return tallies, near_misses, Counter(foreign.values())

    def _sentences(self, documents: pl.DataFrame) -> pl.DataFrame:
        scorer = self.measures.scorer
        rows, sentences = scorer.sentences(documents["text"].to_list() or [""])
        return (
            documents.drop("text")
            .with_row_index("document")[rows]
            .with_columns(text=pl.Series(sentences, dtype=pl.String).str.replace_all(r"\s+", " "))
        )


def _with_brands(batch: DatedBatch) -> tuple[pl.DataFrame, NearMisses]:
    """List each document's `brands`: that of its row, or else those that it names."""
    if batch.has_brand_column:
        return batch.documents.with_columns(brands=pl.concat_list("brand")), {}
    documents = batch.documents.with_columns(brands_named(batch.documents["text"], batch.brands))
    near_misses = {}
    for brand in batch.brands:
        others = documents.filter(~pl.col("brands").list.contains(pl.lit(brand.label)))
        near_misses[brand.label] = brand.lookalikes(others["text"])
    return documents, near_misses


def _texts_without_names(sentences: pl.DataFrame, batch: DatedBatch) -> list[str]:
    if not batch.has_brand_column:
        return without_names(sentences["text"], batch.brands).to_list()
    # Later rows may bring more brands, so a text loses only the names of its own.
    texts = sentences["text"].clone()
    for brand in batch.brands:
        rows = (sentences["brand"] == brand.label).arg_true()
        if len(rows):
            texts.scatter(rows, without_names(texts.gather(rows), [brand]))
    return texts.to_list()


def _report_misses(brand: str, counted: int, near_misses: Counter[str]) -> None:
    if near_misses.total() > _MANY_NEAR_MISSES * counted:
        commonest = [
            (spelling[:_LONGEST_EXAMPLE], count)
            for spelling, count in near_misses.most_common(_EXAMPLES)
        ]
        examples = ", ".join(f"{spelling!r} ({count:,})" for spelling, count in commonest)
        likeliest, _ = commonest[0]
        warn(
            f"Texts that count for {brand!r}: {counted:,}. Texts that do not, but have something "
            f"like its name: {near_misses.total():,}, with {examples}. If one of those means the "
            f"brand, give it as another name: {brand}={likeliest}."
        )
    elif not counted:
        warn(f"No text names {brand!r}. Check its spelling, or give more names for it.")
