"""The ConceptNet indexer on generated files of the real format."""

import gzip
import random
from pathlib import Path

from affectkg import resources
from affectkg.sources.wordnet.tables import load_wordnet
from benchmarks.harness import Bench

_RELATIONS = ["RelatedTo"] * 5 + [
    "FormOf",
    "DerivedFrom",
    "IsA",
    "Synonym",
    "HasContext",
    "Antonym",
]
_LANGUAGES = ["en", "fr", "de", "it", "es", "ru", "pt", "ja", "nl", "zh"]  # a tenth is English
_ABOUT = (
    '{"dataset": "/d/wiktionary/en", "license": "cc:by-sa/4.0", "sources": [{"contributor": '
    '"/s/resource/wiktionary/en", "process": "/s/process/wikiparsec/2"}], "weight": 1.0}'
)


def generate(path: Path, rows: int) -> None:
    words = [word.replace(" ", "_") for word in load_wordnet().word_rows if "/" not in word]
    choose = random.Random(0).choices
    with gzip.open(path, "wt", compresslevel=1, encoding="utf-8") as stream:
        for _ in range(rows // 100_000):
            columns = (choose(items, k=100_000) for items in (_RELATIONS, _LANGUAGES, words, words))
            stream.writelines(
                f"/a/[/r/{r}/,/c/{lang}/{a}/,/c/{lang}/{b}/]\t/r/{r}\t/c/{lang}/{a}\t/c/{lang}/{b}\t{_ABOUT}\n"
                for r, lang, a, b in zip(*columns, strict=True)
            )


def indexing(bench: Bench) -> None:
    """Indexing 1 and 10 million assertions, and then expanding with the larger index."""
    path, cache = bench.folder / "assertions.csv.gz", bench.folder / "cache"
    cache.mkdir()
    for folder in resources.cache_folder().iterdir():  # all but ConceptNet is shared
        if "conceptnet" not in folder.name:
            (cache / folder.name).symlink_to(folder)
    for rows in (1_000_000, 10_000_000):
        generate(path, rows)
        result = bench.run("resources", "add", "conceptnet", path, AFFECTKG_CACHE=str(cache))
        print(f"{rows:,} rows: {result}, {rows / result.seconds:,.0f} rows/s", flush=True)
    for run in ("first", "later"):
        result = bench.run("expand", "broadcaster", "--size", 2000, AFFECTKG_CACHE=str(cache))
        print(f"{run} expand with it: {result}", flush=True)
