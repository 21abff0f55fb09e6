"""How fast texts are scored and tracked."""

import re
import timeit
from pathlib import Path

import polars as pl

import affectkg
from affectkg import resources
from affectkg.scoring.options import MODES
from benchmarks.harness import Bench, reference
from benchmarks.labelled_texts import RATED, rated

SHORT = "The staff were not very friendly, but the room was lovely."
_TEXTS, _ZERO_SHOT_TEXTS = 5000, 600
_VADER = """
import csv, sys
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer
score, out = SentimentIntensityAnalyzer().polarity_scores, csv.writer(open(sys.argv[2], "w"))
for row in csv.DictReader(open(sys.argv[1])):
    out.writerow([row["id"], row["text"], score(row["text"])["compound"]])
"""
_PARSE = """
import csv, sys, spacy
nlp = spacy.load(sys.argv[2], exclude=["attribute_ruler", "lemmatizer", "ner", "senter"])
for _ in nlp.pipe(row["text"] for row in csv.DictReader(open(sys.argv[1]))):
    pass
"""


def sentences(bench: Bench, count: int) -> Path:
    """Write distinct sentences of news, reviews and tweets, shuffled, and repeated as needed."""
    files = sorted(reference("data/corpus-reuters21578").glob("*.json"))
    bodies = (
        body
        for f in files
        for body in pl.read_json(f, infer_schema_length=None)["body"].drop_nulls()
    )
    news = [s for body in bodies for s in re.split(r"(?<=[a-z]\.) ", " ".join(body.split()))]
    texts = pl.concat([pl.Series("text", news), *(rated(name)["text"] for name in RATED)])
    texts = (
        texts.filter(texts.str.len_chars().is_between(20, 400))
        .unique(maintain_order=True)
        .shuffle(seed=0)
    )
    path = bench.folder / f"{count}.csv"
    texts.gather(pl.int_range(count, eager=True) % len(texts)).to_frame().with_row_index(
        "id"
    ).write_csv(path)
    print(
        f"{count:,} rows of {len(texts):,} distinct sentences, {path.stat().st_size / 1e6:,.0f} MB"
    )
    return path


def lexical(bench: Bench) -> None:
    """A million sentences from CSV to CSV in the lexical mode, beside vaderSentiment"""
    bench.run("expand", reference("seeds/standard.csv"))
    out, million = bench.folder / "out.csv", sentences(bench, 10**6)
    command = "score", "standard", "--mode", "lexical", "--out", out
    print(f"First run, which compiles the lexicon: {bench.run(*command, million)}")
    ours, vader = bench.median(*command, million), bench.python("-c", _VADER, million, out)
    print(f"affectkg {ours}; vaderSentiment {vader}; {vader.seconds / ours.seconds:.1f}x")
    print(f"Ten times the input: {bench.run(*command, sentences(bench, 10**7))}")


def other_modes(bench: Bench) -> None:
    """The syntactic mode beside spaCy's parse, and the contextual one beside zero-shot"""
    bench.run("expand", reference("seeds/standard.csv"))
    texts = sentences(bench, _TEXTS)

    def ours(mode: str) -> float:
        bench.run("score", "standard", "--mode", mode, "--text", SHORT)
        result = bench.run(
            "score", "standard", texts, "--mode", mode, "--out", bench.folder / "out.csv"
        )
        print(f"{mode}: {result}")
        return result.seconds

    seconds = ours("syntactic")
    parse = bench.python("-c", _PARSE, texts, resources.folder(resources.resource("parser")))
    print(f"spaCy's tags and parse alone: {parse}; we take {seconds / parse.seconds:.2f} of that")
    seconds = ours("contextual")
    few = sentences(bench, _ZERO_SHOT_TEXTS)
    start_up = bench.python("-m", "benchmarks.zero_shot", sentences(bench, 1)).seconds
    reading = bench.python("-m", "benchmarks.zero_shot", few).seconds - start_up
    rates = _TEXTS / seconds, _ZERO_SHOT_TEXTS / reading
    print(f"Texts a second: ours with start-up {rates[0]:.0f}, zero-shot without {rates[1]:.1f}")
    print(f"{rates[0] / rates[1]:.1f}x")


def one_text(bench: Bench) -> None:
    """One short text, with its matches, through the library and the command"""
    bench.run("expand", "sentiment")
    for mode in MODES:
        command = "score", "sentiment", "--mode", mode, "--text", SHORT
        first, scorer = (
            bench.run(*command),
            affectkg.Store(bench.store).scorer("sentiment", mode=mode),
        )
        call = min(timeit.repeat(lambda: scorer(SHORT), number=100, repeat=5)) * 10  # noqa: B023
        print(f"{mode}: library {call:.2f} ms; command {bench.median(*command)}; first {first}")


def tracking(bench: Bench) -> None:
    """`track` on two real corpora, as they are published, with a chart"""
    bench.run("expand", "broadcaster")
    for folder, pattern, brands in (
        ("corpus-wikinews", "*.csv", ["China=Chinese", "United States=US,American"]),
        ("corpus-reuters21578", "*.json", ["IBM", "General Motors=GM"]),
    ):
        files, out = sorted(reference(f"data/{folder}").glob(pattern)), bench.folder / "out.csv"
        options = *(f"--brand={brand}" for brand in brands), f"--chart={bench.folder / 'c.png'}"
        result = bench.median("track", "broadcaster", *files, *options, "--out", out)
        periods = pl.read_csv(out).group_by("brand", maintain_order=True)
        print(folder, result, result.errors)
        print(periods.agg(pl.len(), pl.sum("documents", "sentences"), pl.mean("success")))
