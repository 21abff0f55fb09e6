"""Every command, library call and route at three sizes, and inputs at the edge of real use."""

import random
import re
import shutil
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import polars as pl
import requests

import affectkg
from affectkg.sources.wordnet.tables import load_wordnet
from benchmarks.harness import Bench, reference, seconds_for
from benchmarks.text_speed import SHORT, sentences
from tests.servers import affectkg_server

_SIZES = (200, 2000, 20_000)
_ROWS_PER_ENTRY = 5
_BASE = "https://example.org/"


def everything(bench: Bench) -> None:
    """Lexicons of 200, 2,000 and 20,000 entries, with five times as many terms and texts."""
    table = defaultdict(list)
    for size in _SIZES:
        shutil.rmtree(bench.store, ignore_errors=True)
        files = _inputs(bench, size)
        for label, arguments in _commands(size, files, bench.folder):
            table[f"`{label}`"].append(str(bench.run(*arguments)))
        store = affectkg.Store(bench.store)
        for label, call in _calls(store, files, bench.folder):
            table[f"`Store.{label}`"].append(f"{1000 * seconds_for(call):,.0f} ms")
        for label, milliseconds in _routes(bench, "tv", "reliable", files["dated"]):
            table[f"`{label}`"].append(milliseconds)
        table["`remove`"].append(str(bench.run("remove", "tv", "--yes")))
    print("| |", " | ".join(f"{size:,}" for size in _SIZES), "|\n|---|---|---|---|")
    for label, cells in table.items():
        print(f"| {label} | {' | '.join(cells)} |")
    print(f"--help: {bench.median('--help')}")


def pages(bench: Bench) -> None:
    """Pages and reviews on the largest lexicon: Warriner's norms propagated over WordNet."""
    print(
        bench.run(
            "propagate", reference("data/warriner-vad/Ratings_Warriner_et_al.csv"), "--name=vad"
        ).errors.splitlines()[-1]
    )
    for term in ("happy", "doomscrolling"):
        print(f"review {term}:", bench.run("review", "vad", term, "--reject"))
    for label, milliseconds in _routes(bench, "vad", "break", None):
        print(f"{label}: {milliseconds}")


def extremes(bench: Bench) -> None:
    """10,000 seeds; 50 dimensions; 50 lexicons with 10 million triples; a 50 MB document."""
    bench.run("expand", "sentiment")
    words = _common_words(10_000)
    bench.rate("sentiment", words).rename({"valence": "value"}).write_csv(
        many := bench.folder / "many.csv"
    )
    print("10,000 seeds:", _told(bench, "expand", many))
    for line in (
        ["explain", "many", "good"],
        ["rate", "many", bench.folder / "terms.csv"],
        ["review", "many", "good", "--accept"],
    ):
        print(f"  {line[0]}:", bench.run(*line))
    groups = pl.DataFrame({"term": words[:500], "category": [f"d{row % 50}" for row in range(500)]})
    groups.write_csv(wide := bench.folder / "wide.csv")
    print("50 dimensions:", _told(bench, "expand", wide, "--size=10000"))
    print("  score:", bench.run("score", "wide", "--mode=lexical", "--text", SHORT))

    text = " ".join(pl.read_csv(sentences(bench, 400_000))["text"])[: 50 * 10**6]
    (document := bench.folder / "document.txt").write_text(text)
    line = "score", "sentiment", document, "--mode=lexical", "--out", bench.folder / "out.csv"
    print(f"One document of {len(text) / 1e6:.0f} MB:", bench.run(*line))

    shutil.rmtree(bench.store)
    bench.run("expand", "broadcaster", "--size=1650", "--name=l0")
    bench.run("export", "l0", "--out", dump := bench.folder / "l0.nt")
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
    rows, dice = size * _ROWS_PER_ENTRY, random.Random(size)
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


def _routes(bench: Bench, name: str, term: str, dated: Path | None) -> Iterator[tuple[str, str]]:
    """Give each route's median time, and its first, which may fill caches."""
    with affectkg_server(bench.store) as server, requests.Session() as session:

        def ask(path: str, **fields: str) -> requests.Response:
            send = session.post if fields else session.get
            upload = {"texts": ("d.csv", dated.read_bytes())} if dated and "track" in path else None
            reply = send(
                server + path, data=fields, files=upload, headers={"Accept": "text/html,*/*;q=0.1"}
            )
            reply.raise_for_status()
            if upload:  # it is a job, whose progress has no content once it has ended
                while session.get(f"{reply.url}/progress").content:
                    pass
                reply = session.get(reply.url)
            return reply

        token = re.findall('name="token" value="(.*?)"', ask("/-/expand").text)[0]
        point = "/sparql?query=SELECT * {<NAME/entry/TERM> ?p ?o FILTER (RAND() < 2)}"
        paths = (
            "/ /lexicon/NAME /lexicon/NAME/entry/TERM /lexicon/NAME/entry/TERM.ttl "
            "/-/browse/NAME /-/browse/NAME?q=un&page=9 /-/browse/NAME?order=worth+a+review "
            "/-/seeds/NAME /-/reviews/NAME /-/diff/NAME /-/void.ttl /-/query?query=ASK{} "
            "/api/lexicons/NAME/explain?term=TERM /api/lexicons/NAME/score?text=TERM"
            " /-/score"
        )
        requested: dict[str, dict[str, str]] = {path: {} for path in [*paths.split(), point]}
        requested["/-/score"] = {"lexicon": name, "text": SHORT}
        if dated and dated.stat().st_size < 2 * 10**7:
            requested["/-/track"] = {"token": token, "lexicon": name, "mode": "lexical"}
        back = f"/lexicon/{name}"
        requested["/-/reviews/NAME?"] = {
            "token": token,
            "term": "good",
            "decision": "reject",
            "back": back,
        }
        for path, fields in requested.items():
            call = partial(ask, path.replace("NAME", name).replace("TERM", term), **fields)
            first, *later = (1000 * seconds_for(call) for _ in range(2 if "track" in path else 6))
            label = f"{'POST' if fields else 'GET'} {path.partition('?query')[0].rstrip('?')}"
            yield (
                label,
                f"{statistics.median(later):,.0f} ms" + f" (first {first:,.0f})" * (first > 200),
            )
