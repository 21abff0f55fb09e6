"""Scoring one batch of dated texts for their brands, here or on a worker."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from affectkg.core.lexicon import DECIMALS
from affectkg.tracking.attribution import attribute, brands_named
from affectkg.tracking.brands import without_names
from affectkg.tracking.dated_texts import Batch
from affectkg.tracking.direction import Measure
from affectkg.tracking.success import Tally


@dataclass(frozen=True)
class Tallier:
    """Tallies a batch, and counts for each brand the near misses in its other texts."""

    measures: Mapping[str, Measure]
    """For association and for sentiment."""
    weights: Mapping[str, float]

    def __call__(self, batch: Batch) -> tuple[Tally, dict[str, Counter[str]]]:
        """Give the tally, and the near misses by their spelling."""
        documents, near_misses = batch.documents, {}
        if "brand" in documents.columns:
            documents = documents.with_columns(brands=pl.concat_list("brand"))
        else:
            documents = documents.with_columns(brands_named(documents["text"], batch.brands))
            for brand in batch.brands:
                others = documents.filter(~pl.col("brands").list.contains(pl.lit(brand.label)))
                near_misses[brand.label] = brand.lookalikes(others["text"])
        sentences = self._sentences(documents.filter(pl.col("brands").list.len() > 0))
        sentences = attribute(sentences, batch.brands)

        texts = _anonymous_texts(sentences, batch)
        terms = []
        for score, measure in self.measures.items():
            scores, matches = _scored(texts, measure)
            sentences = sentences.with_columns(scores.alias(score))
            owners = sentences.select("brand", "day")[matches["row"]]
            terms.append(owners.hstack(matches).with_columns(score=pl.lit(score)))
        return Tally.of(sentences, pl.concat(terms), self.weights), near_misses

    def _sentences(self, documents: pl.DataFrame) -> pl.DataFrame:
        scorer = self.measures["association"].scorer
        owners, sentences = scorer.sentences(documents["text"].to_list() or [""])
        return (
            documents.drop("text")
            .with_row_index("document")[owners]
            .with_columns(text=pl.Series(sentences, dtype=pl.String).str.replace_all(r"\s+", " "))
        )


def _anonymous_texts(sentences: pl.DataFrame, batch: Batch) -> list[str]:
    if "brand" not in batch.documents.columns:
        return without_names(sentences["text"], batch.brands).to_list()
    # Later rows may bring more brands, so a text loses only the names of its own.
    texts = sentences["text"].clone()
    for brand in batch.brands:
        rows = (sentences["brand"] == brand.label).arg_true()
        if len(rows):
            texts.scatter(rows, without_names(texts.gather(rows), [brand]))
    return texts.to_list()


def _scored(texts: list[str], measure: Measure) -> tuple[pl.Series, pl.DataFrame]:
    """Give each text's score, and the `row`, `text` and `amount` of each term that adds to it."""
    engine = measure.scorer.engine
    analysis = engine.analyse(texts or [""])
    matches, totals = analysis.matches, analysis.totals
    amounts = totals.match_amounts[:, measure.index] * totals.sentence_weights[matches.sentence]
    is_entry = matches.entry >= 0
    entries = pl.Series(
        [engine.glossary.terms[e] for e in matches.entry[is_entry].tolist()], dtype=pl.String
    )
    terms = pl.DataFrame(
        {
            "row": analysis.units.sentence_text[matches.sentence[is_entry]],
            "text": ("not " + entries).zip_with(pl.Series(matches.negated[is_entry]), entries),
            "amount": (measure.sign * amounts[is_entry]).round(DECIMALS),
        }
    )
    scores = measure.sign * totals.text_scores[: len(texts), measure.index]
    return pl.Series(scores.round(DECIMALS)), terms
