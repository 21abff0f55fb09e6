"""What an unlabelled corpus does to the scores of texts and the values of words."""

from pathlib import Path

import numpy as np
import polars as pl

from benchmarks import labelled_texts, tasks
from benchmarks.harness import Bench, reference
from benchmarks.quality import command

_SAMPLE = 500
_AIRLINE_TERMS = ["on hold", "delay", "no response", "customer service", "flight", "united"]
_BUSINESS_TERMS = ["liability", "vice", "security", "share", "crude", "loss"]


def airline(bench: Bench) -> None:
    """Pearson r on the airline tweets' test part, with the training part's texts as the corpus."""
    _expand(bench, reference("data/airline-tweets/train.csv"))
    _compare(bench, "airline tweets", labelled_texts.airline(), mode="lexical")
    _show_values(bench, _AIRLINE_TERMS)


def business_news(bench: Bench) -> None:
    """Whether Reuters-21578 as the corpus does harm: on texts, and on the finance word list."""
    corpus = reference("data/corpus-reuters21578")
    _expand(bench, corpus)
    sets = labelled_texts.sentiment_sets(_SAMPLE)
    for name in ("nytEditorialSnippets", "amazonReviewSnippets", "airline"):
        for mode in ("lexical", "contextual"):
            _compare(bench, name, sets[name], mode=mode)
    _show_values(bench, _BUSINESS_TERMS)
    without, with_corpus = command(bench), command(bench, "--corpus", corpus)
    print(f"finance words: AUC {tasks.finance(without)} -> {tasks.finance(with_corpus)}")


def _expand(bench: Bench, corpus: Path) -> None:
    bench.run("expand", "sentiment", "--name", "plain")
    print(
        "with the corpus:", bench.run("expand", "sentiment", "--name", "taught", "--corpus", corpus)
    )


def _compare(bench: Bench, name: str, texts: pl.DataFrame, *, mode: str) -> None:
    path = bench.folder / "texts.csv"
    texts.select("text").write_csv(path)
    correlations = []
    for lexicon in ("plain", "taught"):
        scores = bench.table("score", lexicon, path, "--mode", mode)["valence"].fill_null(0)
        correlations.append(np.corrcoef(scores, texts["gold"])[0, 1])
    print(f"{name:22} {mode:10} r {correlations[0]:.3f} -> {correlations[1]:.3f}", flush=True)


def _show_values(bench: Bench, terms: list[str]) -> None:
    plain, taught = (bench.rate(name, terms)["valence"] for name in ("plain", "taught"))
    for term, before, after in zip(terms, plain, taught, strict=True):
        print(f"{term:22} {before:+.2f} -> {after:+.2f}")
