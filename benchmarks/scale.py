"""Every command, library call and route at three sizes, and inputs at the edge of real use."""

import random
import re
import shutil
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import polars as pl

import affectkg
from affectkg.sources.wordnet.tables import load_wordnet
from benchmarks import routes
from benchmarks.harness import Bench, reference, seconds_for
from benchmarks.text_speed import SHORT, sentences

_SIZES = (200, 2000, 20_000)
_ROWS_PER_ENTRY = 5
_BASE = "https://example.org/"
_TWEETS = "data/airline-tweets/train.csv"


def everything(bench: Bench, sizes: Sequence[int] = _SIZES) -> None:
    """Lexicons of 200, 2,000 and 20,000 entries, with five times as many terms and texts."""
    table = defaultdict(list)
    for size in sizes:
        for label, timing in _timings(bench, size):
            table[label].append(timing)
    _print_row("", [f"{size:,}" for size in sizes])
    _print_row("---", ["---"] * len(sizes))
    for label, timings in table.items():
        _print_row(label, timings)
    print(f"--help: {bench.median('--help')}")


def _timings(bench: Bench, size: int) -> routes.Timings:
    """Go through the commands, the library and the server with one lexicon."""
    shutil.rmtree(bench.store, ignore_errors=True)
    files = _inputs(bench, size)
    for label, arguments in _commands(size, files, bench.folder):
        yield f"`{label}`", str(bench.run(*arguments))
    for label, call in _calls(affectkg.Store(bench.store), files, bench.folder):
        yield f"`Store.{label}`", f"{1000 * seconds_for(call):,.0f} ms"
    with routes.visitor_of(bench) as visitor:
        over_http = [
            *routes.page_timings(visitor, "tv", "reliable"),
            *routes.job_timings(visitor, "tv", dated=files["dated"], rated=files["rated"]),
        ]
    for label, timing in over_http:
        yield f"HTTP: {label}", timing
    yield "`remove`", str(bench.run("remove", "tv", "--yes"))


def _print_row(label: str, cells: Sequence[str]) -> None:
    print(f"| {label} | {' | '.join(cells)} |")


def pages(bench: Bench) -> None:
    """Pages and reviews on the largest lexicon: Warriner's norms propagated over WordNet."""
    norms = reference("data/warriner-vad/Ratings_Warriner_et_al.csv")
    propagation = bench.run("propagate", norms, "--name=vad")
    print(propagation.errors.splitlines()[-1])
    for term in ("happy", "doomscrolling"):
        print(f"review {term}:", bench.run("review", "vad", term, "--reject"))
    with routes.visitor_of(bench) as visitor:
        for label, timing in routes.page_timings(visitor, "vad", "break"):
            print(f"{label}: {timing}")


def extremes(bench: Bench) -> None:
    """10,000 seeds; 50 dimensions; 50 lexicons with 10 million triples; a 50 MB document."""
    bench.run("expand", "sentiment")
    words = _common_words(10_000)
    _many_seeds(bench, words)
    _many_dimensions(bench, words[:500])
    _one_long_document(bench)
    shutil.rmtree(bench.store)
    _many_lexicons(bench)


def _many_seeds(bench: Bench, words: list[str]) -> None:
    seeds = bench.folder / "many.csv"
    bench.rate("sentiment", words).rename({"valence": "value"}).write_csv(seeds)
    print("10,000 seeds:", _told(bench, "expand", seeds))
    print("  explain:", bench.run("explain", "many", "good"))
    print("  rate:", bench.run("rate", "many", bench.folder / "terms.csv"))
    print("  review:", bench.run("review", "many", "good", "--accept"))


def _many_dimensions(bench: Bench, words: list[str]) -> None:
    seeds = bench.folder / "wide.csv"
    categories = [f"d{row % 50}" for row in range(len(words))]
    pl.DataFrame({"term": words, "category": categories}).write_csv(seeds)
    print("50 dimensions:", _told(bench, "expand", seeds, "--size=10000"))
    print("  score:", bench.run("score", "wide", "--mode=lexical", "--text", SHORT))


def _one_long_document(bench: Bench) -> None:
    document = bench.folder / "document.txt"
    text = " ".join(pl.read_csv(sentences(bench, 400_000))["text"])[: 50 * 10**6]
    document.write_text(text)
    out = bench.folder / "out.csv"
    result = bench.run("score", "sentiment", document, "--mode=lexical", "--out", out)
    print(f"One document of {len(text) / 1e6:.0f} MB: {result}")


def _many_lexicons(bench: Bench) -> None:
    dump = bench.folder / "l0.nt"
    bench.run("expand", "broadcaster", "--size=1650", "--name=l0")
    bench.run("export", "l0", "--out", dump)
    store = affectkg.Store(bench.store)
    writes = [seconds_for(partial(store.import_lexicon, dump, name=f"l{n}")) for n in range(1, 50)]
    print(
        f"50 lexicons, {store.list()['triples'].sum():,} triples. Adding one: median "
        f"{statistics.median(writes):.1f} s, longest {max(writes):.1f} s"
    )
    for line in (
        "list",
        "review l7 unreliable --reject",
        "explain l7 dishonest",
        "query word -p term=dishonest",
        "query strongest -l l7",
        "query strongest",
        "query link-coverage",
        "expand broadcaster --size=1650 --name=l50",
        "remove l50 --yes",
        f"backup {bench.folder / 'all.nq.gz'}",
        f"restore {bench.folder / 'all.nq.gz'} --store {bench.folder / 'restored'}",
    ):
        print(f"  {line.partition(' /')[0]}:", bench.run(*line.split()), flush=True)


def _told(bench: Bench, *arguments: object) -> str:
    result = bench.run(*arguments)
    return f"{result}. {re.sub(' on .*, in', ' in', result.output.strip())}"


def _common_words(count: int) -> list[str]:
    wordnet = load_wordnet()
    tagged = wordnet.senses.filter(pl.col("count") > 0, ~pl.col("is_name"))["word"].unique()
    return random.Random(0).sample(sorted(wordnet.words["term"].gather(tagged)), count)


def _inputs(bench: Bench, size: int) -> dict[str, Path]:
    rows = size * _ROWS_PER_ENTRY
    dice = random.Random(size)
    terms = dice.sample(sorted(load_wordnet().word_rows), rows)
    texts = pl.read_csv(sentences(bench, rows))
    tables = {
        "terms": pl.DataFrame({"term": terms}),
        "rated": pl.DataFrame({"term": terms, "valence": [dice.uniform(-1, 1) for _ in terms]}),
        "reviews": pl.DataFrame({"term": terms[: size // 10], "value": 0.5}),
        "dated": texts.with_columns(
            date=pl.date(2020, 1, 1) + pl.duration(days=pl.col("id") % 300)
        ),
        "few": texts.head(size // 4),
        "examples": pl.read_csv(reference(_TWEETS)).select("text", "label").head(size // 4),
    }
    tables["labels"] = tables["rated"].head(size)
    for name, table in tables.items():
        table.write_csv(bench.folder / f"{name}.csv")
    return {name: bench.folder / f"{name}.csv" for name in tables}


def _commands(size: int, files: dict[str, Path], folder: Path) -> Iterator[tuple[str, list[str]]]:
    other = f"--store={folder / f'other{size}'}"
    polish = reference("data/omw-wordnets/wn-data-pol.tab")
    for label, line in {
        "expand": f"expand broadcaster --name=tv --size={size}",
        "expand --examples, a twentieth": (
            f"expand sentiment --size={size} --examples={files['examples']} {other}"
        ),
        "explain": "explain tv reliable",
        "query senses": "query senses -p term=reliable",
        "query strongest": "query strongest",
        "rate": f"rate tv {files['terms']}",
        "evaluate": f"evaluate tv {files['rated']}",
        "validate": "validate tv",
        "audit": "audit tv",
        "audit --replay": "audit tv --replay",
        "export, CSV": "export tv --format=csv",
        "export, Turtle": f"export tv --out={folder / 'tv.ttl'}",
        "publish": f"publish tv --base={_BASE} --out={folder / f'site{size}'}",
        "score, lexical": f"score tv {files['dated']} --mode=lexical",
        "score, syntactic, a twentieth": f"score tv {files['few']} --mode=syntactic",
        "score, contextual, a twentieth": f"score tv {files['few']}",
        "track": f"track tv {files['dated']} --mode=lexical",
        "review": "review tv reliable --accept",
        "review --file, a tenth": f"review tv --file={files['reviews']}",
        "review --suggest": "review tv --suggest=50",
        "diff": "diff tv",
        "rollback": "rollback tv@1",
        "list": "list",
        "backup": f"backup {folder / 'all.nq.gz'}",
        "restore": f"restore {folder / 'all.nq.gz'} {other}",
        "import, Turtle": f"import {folder / 'tv.ttl'} --name=copy {other}",
        "import, CSV": f"import {files['rated']} {other}",
        "translate": f"translate tv --name=pl --wordnet={polish} {other}",
        "propagate, a fifth": f"propagate {files['labels']} {other}",
        "resources": "resources",
    }.items():
        yield label, line.split()


def _calls(
    store: affectkg.Store, files: dict[str, Path], folder: Path
) -> Iterator[tuple[str, Callable[[], object]]]:
    """The calls that a program repeats. The others run just the code of their commands."""
    scorer = store.scorer("tv", mode="lexical")
    yield from {
        "explain": partial(store.explain, "tv", "reliable"),
        "query": partial(store.query, "senses", term="reliable"),
        "rate, one term that is not stored": partial(store.rate, "tv", "table"),
        "scorer, 100 texts in turn": lambda: [scorer(SHORT) for _ in range(100)],
        "score": partial(store.score, "tv", files["dated"], mode="lexical"),
        "track": partial(store.track, "tv", files["dated"], mode="lexical"),
        "review": lambda: store.review("tv", "fake", "set", values=-random.random()),
        "suggest": partial(store.suggest, "tv"),
        "diff": partial(store.diff, "tv"),
        "export, CSV by word": partial(store.export, "tv", folder / "words.csv", words=True),
        "list": store.list,
    }.items()
