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
    "targets": quality.targets,
    "ablation": quality.ablation,
    "senses": quality.senses,
    "calibration": quality.calibration,
    "broadcaster": quality.broadcaster,
    "topics": topics.moral_foundations,
    "aspects": aspects.accuracy,
    "corpus": corpus.airline,
    "business-news": corpus.business_news,
    "examples": examples.airline_tweets,
    "sentiment": text_quality.sentiment,
    "classes": text_quality.three_classes,
    "emotions": text_quality.emotions,
    "languages": text_quality.languages,
    "wsd": sense_choice.accuracy,
    "table5": text_quality.static_ablation,
    "w45": propagation.words_and_senses,
    "w6": propagation.categories,
    "s7": propagation.speed,
    "s1": speed.first_run,
    "s2": speed.expansion,
    "hourglass": speed.large_expansion,
    "s3": text_speed.lexical,
    "s4": text_speed.other_modes,
    "short": text_speed.one_text,
    "track": text_speed.tracking,
    "s5": speed.validation,
    "s6": speed.queries,
    "server": serving.point_queries,
    "import": serving.importing,
    "table3": text_quality.senticnet,
    "dump": dump.indexing,
    "suggestions": curation.suggestions,
    "pages": scale.pages,
    "scale": scale.everything,
    "extremes": scale.extremes,
}

os.environ["AFFECTKG_QUIET"] = "1"
for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"There is no benchmark {name!r}. Choose from: {', '.join(BENCHMARKS)}.")
    print(f"\n## {name}: {BENCHMARKS[name].__doc__}\n", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name](Bench(Path(folder)))
