"""Run benchmarks by name, or all of them: `python -m benchmarks [NAME ...]`."""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks import (
    aspects,
    corpus,
    curation,
    dump,
    examples,
    propagation,
    quality,
    scale,
    sense_choice,
    serving,
    speed,
    text_quality,
    text_speed,
    topics,
)
from benchmarks.harness import Bench

BENCHMARKS = {
    # Words and senses
    "words": quality.words,
    "word-ablation": quality.ablation,
    "senses": quality.senses,
    "calibration": quality.calibration,
    "broadcaster": quality.broadcaster,
    "propagation": propagation.words_and_senses,
    "propagation-categories": propagation.categories,
    # Texts
    "sentiment": text_quality.sentiment,
    "classes": text_quality.three_classes,
    "emotions": text_quality.emotions,
    "languages": text_quality.languages,
    "sense-choice": sense_choice.accuracy,
    "grammar-ablation": text_quality.static_ablation,
    "senticnet-ablation": text_quality.senticnet,
    # The user's own dimensions and domain
    "topics": topics.moral_foundations,
    "aspects": aspects.accuracy,
    "corpus": corpus.airline,
    "business-news": corpus.business_news,
    "examples": examples.airline_tweets,
    "reviews": curation.suggestions,
    # Speed
    "first-run": speed.first_run,
    "expansion-speed": speed.expansion,
    "large-expansion": speed.large_expansion,
    "propagation-speed": propagation.speed,
    "lexical-speed": text_speed.lexical,
    "scoring-speed": text_speed.other_modes,
    "one-text": text_speed.one_text,
    "tracking-speed": text_speed.tracking,
    "validation-speed": speed.validation,
    "query-speed": speed.queries,
    "server-speed": serving.point_queries,
    "import-speed": serving.importing,
    "conceptnet-index": dump.indexing,
    "every-feature": scale.everything,
    "largest-lexicon": scale.pages,
    "extremes": scale.extremes,
}

os.environ["AFFECTKG_QUIET"] = "1"
for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"There is no benchmark {name!r}. Choose from: {', '.join(BENCHMARKS)}.")
    print(f"\n## {name}: {BENCHMARKS[name].__doc__}\n", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name](Bench(Path(folder)))
