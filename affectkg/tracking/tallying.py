"""Scoring a corpus for its brands, batch by batch, here or on workers."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from affectkg.errors import warn
from affectkg.scoring.batch_runner import batch_runner
from affectkg.scoring.languages import report_other_languages
from affectkg.tracking.attribution import attribute, brands_named
from affectkg.tracking.brands import without_names
from affectkg.tracking.dated_texts import DatedBatch, DatedTexts
from affectkg.tracking.measures import Measures
from affectkg.tracking.sentence_scores import score_sentences, tally_sentences
from affectkg.tracking.sentences import ScoredSentences
from affectkg.tracking.tally import Tallies

NearMisses = dict[str, Counter[str]]
"""For each brand, the spellings like its name in texts that do not count for it."""

_ODD_SPACES = r"\s{2,}|[\s&&[^ ]]"  # replacing every plain space too would be slow
_MOST_UNMERGED_TALLIES = 20
_MANY_NEAR_MISSES = 0.1  # as a share of the texts that count
_EXAMPLES = 5
_LONGEST_EXAMPLE = 40


def tally_corpus(
    corpus: DatedTexts, tallier: "BatchTallier", *, scheduler: str | None
) -> tuple[Tallies, ScoredSentences | None]:
    """Tally the whole corpus, and report the brands that it seems to call otherwise."""
    unmerged: list[Tallies] = []
    kept: list[ScoredSentences] = []
    near_misses: NearMisses = defaultdict(Counter)
    other_languages: Counter[str] = Counter()
    with batch_runner(corpus.texts, tallier.measures.scorer.options, scheduler) as runner:
        for first_row, result in corpus.map(tallier, runner):
            other_languages += result.other_languages
            unmerged.append(result.tallies)
            if len(unmerged) > _MOST_UNMERGED_TALLIES:
                unmerged = [Tallies.merged(unmerged)]
            if result.sentences:
                kept.append(result.sentences.from_row(first_row))
            for brand, spellings in result.near_misses.items():
                near_misses[brand].update(spellings)
    report_other_languages(other_languages)
    whole = Tallies.merged(unmerged)
    for brand in corpus.columns.given_labels:
        counted = int(whole.success.sums.filter(brand=brand)["documents"].sum())
        _report_misses(brand, counted, near_misses[brand])
    return whole, ScoredSentences.joined(kept) if kept else None


class BatchResult(NamedTuple):
    """What is left of a batch once it is scored."""

    tallies: Tallies
    sentences: ScoredSentences | None
    near_misses: NearMisses
    other_languages: Counter[str]
    """How many texts each other language has."""


@dataclass(frozen=True, kw_only=True)
class BatchTallier:
    """The work on one batch, as an object that can be sent to a worker."""

    measures: Measures
    weights: Mapping[str, float]
    by_dimension: bool
    keep_sentences: bool

    def __call__(self, batch: DatedBatch) -> BatchResult:
        """Find the sentences about each brand, score them, and add them up."""
        documents, near_misses = _with_brands(batch)
        documents = documents.filter(pl.col("brands").list.len() > 0)
        sentences = self._sentences(documents)
        foreign = self.measures.scorer.other_languages(documents["text"].to_list())
        is_foreign = pl.col("document").is_in(documents["document"].gather(list(foreign)).implode())
        sentences = attribute(sentences.filter(~is_foreign), batch.brands)
        scored = score_sentences(
            sentences.with_columns(without_names=_texts_without_names(sentences, batch)),
            self.measures,
            weights=self.weights,
            by_dimension=self.by_dimension,
            with_places=self.keep_sentences,
        )
        return BatchResult(
            tally_sentences(scored, self.measures, by_dimension=self.by_dimension),
            scored if self.keep_sentences else None,
            near_misses,
            Counter(foreign.values()),
        )

    def _sentences(self, documents: pl.DataFrame) -> pl.DataFrame:
        rows, sentences = self.measures.scorer.sentences(documents["text"].to_list() or [""])
        texts = pl.Series(sentences, dtype=pl.String).str.replace_all(_ODD_SPACES, " ")
        return documents.drop("text")[rows].with_columns(text=texts)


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


def _texts_without_names(sentences: pl.DataFrame, batch: DatedBatch) -> pl.Series:
    if not batch.has_brand_column:
        return without_names(sentences["text"], batch.brands)
    # Later rows may bring more brands, so a text loses only the names of its own.
    texts = sentences["text"].clone()
    for brand in batch.brands:
        rows = (sentences["brand"] == brand.label).arg_true()
        if len(rows):
            texts.scatter(rows, without_names(texts.gather(rows), [brand]))
    return texts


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
