"""How right the values are."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from sklearn.metrics import balanced_accuracy_score, precision_recall_fscore_support

import affectkg
from affectkg.embeddings.vectors import default_vectors
from affectkg.expansion.settings import SENSE_RULES
from benchmarks import gold, tasks
from benchmarks.harness import Bench, reference

# The expanded columns of Table 9 in Weichselbraun et al. (2021).
_DESIRED = """articulate businesslike captivating competent dependable dispassionate enlightening
    entertaining insightful unbiased"""
_UNDESIRED = """callous convoluted degrading demeaning groundless intolerant misguided pointless
    slanderous undignified"""
_POLAR = 20  # on the NTU corpus's scale of -100 to 100


def centroid(seeds: dict[str, float], words: Sequence[str]) -> np.ndarray:
    """Rank words as gensim's `most_similar` does, on the default word vectors."""
    vectors = default_vectors()
    return vectors.look_up(words) @ (np.array(list(seeds.values())) @ vectors.look_up(list(seeds)))


def seed_file(bench: Bench, seeds: dict[str, float]) -> Path:
    """Write the seeds of a general polarity or, if none is negative, of a category."""
    path = bench.folder / "seeds.csv"
    values = [float(value) for value in seeds.values()]
    dimension = "valence" if min(values) < 0 else "category"
    pl.DataFrame({"term": list(seeds), "dimension": dimension, "value": values}).write_csv(path)
    return path


def command(bench: Bench, *options: object) -> tasks.Method:
    """Rate through the commands. The size changes what is stored, not what `rate` gives."""

    def method(seeds: dict[str, float], words: Sequence[str]) -> np.ndarray:
        bench.run("expand", seed_file(bench, seeds), "--name", "x", "--size", 50, *options)
        return bench.rate("x", words)[:, 1].to_numpy()

    return method


def library(bench: Bench, **options: Any) -> tasks.Method:
    """Rate through the Python API, which spares each run the start of a process."""

    def method(seeds: dict[str, float], words: Sequence[str]) -> np.ndarray:
        store = affectkg.Store(bench.store)
        with warnings.catch_warnings(action="ignore"):
            store.expand(seed_file(bench, seeds), name="x", size=50, **options)
        scores = store.rate("x", words)[:, 1].to_numpy()
        store.remove("x")
        return scores

    return method


def words(bench: Bench) -> None:
    """Polarity (AUC / F1 / tau), categories (Moral Foundations / Inquirer) and finance (AUC)."""
    corpus = "--corpus", reference("data/corpus-reuters21578")
    for name, options in {"default": [], "proximity": ["--method", "proximity"]}.items():
        _print_word_figures(name, command(bench, *options))
        print(f"{'':10} finance with the corpus {tasks.finance(command(bench, *options, *corpus))}")
    _print_word_figures("centroid", centroid)


def _print_word_figures(name: str, method: tasks.Method) -> None:
    print(
        f"{name:10} polarity {tasks.polarity(method)}, categories {tasks.categories(method)}, "
        f"finance {tasks.finance(method)}",
        flush=True,
    )


def ablation(bench: Bench) -> None:
    """What each step and source adds: polarity, categories, and finance words without a corpus."""
    slices = sorted(reference("data/conceptnet-triples").glob("*.tsv"))
    (bench.folder / "conceptnet.tsv").write_bytes(b"".join(path.read_bytes() for path in slices))
    unrated = {"affect_weight": 0, "plain_shrinkage": 0}
    alone = unrated | {"bipolar_own_weight": 1, "one_sided_own_weight": 1, "gloss_weight": 0}
    corpus = reference("data/corpus-reuters21578")
    variants: dict[str, dict[str, Any]] = {
        "word vectors alone": {"senses": "all", "settings": alone | {"learned_similarity": 0}},
        "+ learned similarity": {"senses": "all", "settings": alone},
        "+ senses' definitions": {"senses": "all", "settings": unrated | {"carry": 0}},
        "+ WordNet's edges": {"senses": "all", "settings": unrated},
        "+ choice of seeds' senses": {"settings": unrated},
        "+ the sense ratings": {},
        "default + ConceptNet slices": {"sources": f"conceptnet={bench.folder / 'conceptnet.tsv'}"},
        "default + Reuters corpus": {"corpus": corpus},
    }
    for name, options in variants.items():
        method = library(bench, **options)
        figures = (task(method) for task in (tasks.polarity, tasks.categories, tasks.finance))
        print(f"{name:28}", " | ".join(figures), flush=True)


def senses(bench: Bench) -> None:
    """Senses against words alone, and the rules for choosing a seed's senses."""
    store, standard = affectkg.Store(bench.store), tasks.seeds_of("standard")
    store.expand(seed_file(bench, standard), name="x", size=50)
    labelled = gold.ntu_senses()
    opinions = gold.micro_wnop()
    for name, table in (("NTU senses", labelled), ("Micro-WNOp synsets", opinions)):
        by_sense = store.rate("x", table["term"], synsets=table["synset"])["valence"]
        table = table.with_columns(sense=by_sense, word=store.rate("x", table["term"])["valence"])
        if name.endswith("synsets"):
            table = table.group_by("synset").agg(pl.col("gold", "sense", "word").mean())
        sense, word = table.select(
            pl.corr("gold", "sense").alias("s"), pl.corr("gold", "word")
        ).row(0)
        print(f"{name}, n = {len(table):,}: r = {sense:.3f} by sense, {word:.3f} by word")

    store.expand("sentiment", name="sentiment", size=50)
    synsets = opinions.unique("synset", maintain_order=True)
    rated = bench.rate("sentiment", synsets["synset"], "synset")["valence"]
    correlation = np.corrcoef(rated, synsets["gold"])[0, 1]
    print(f"Synsets from the sentiment model alone: r = {correlation:.3f}")

    # Words with a polar sense and another that is neutral or opposite, as seeds, 20 at a time.
    side = pl.col("gold").get(pl.col("gold").abs().arg_max()).sign().over("term")
    cases = labelled.with_columns(side=side).with_columns(
        meant=pl.col("gold") * pl.col("side") >= _POLAR
    )
    cases = cases.filter(
        pl.col("meant") | (pl.col("gold") * pl.col("side") <= 0),
        ~pl.col("term").is_in(list(standard)),
    )
    cases = cases.filter(pl.col("meant").n_unique().over("term") == 2)
    words = cases.select("term", "side").unique().sort("term")
    print(f"\n{len(words)} seed words with {len(cases)} labelled senses")
    for rule in SENSE_RULES:
        taken = set()
        for batch in words.iter_slices(20):
            store.expand(
                seed_file(bench, standard | dict(batch.rows())), name="y", size=50, senses=rule
            )
            read = store.query("seeds", lexicon="y")
            taken |= set(read.select("seed", pl.col("synset").str.replace("-s", "-a")).rows())
            store.remove("y")
        chosen = [pair in taken for pair in cases.select("term", "synset").rows()]
        precision, recall, f1, _ = precision_recall_fscore_support(
            cases["meant"], chosen, average="binary"
        )
        balanced = balanced_accuracy_score(cases["meant"], chosen)
        print(
            f"{rule:10} precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}, "
            f"balanced accuracy {balanced:.3f}"
        )


def calibration(bench: Bench) -> None:
    """Whether confidence predicts error, neutral words stay out, and emotions are distinct."""
    bench.run("expand", reference("seeds/standard.csv"), "--name", "x")
    signs = tasks.socialsent("inquirer")
    labels = pl.DataFrame({"term": list(signs), "gold": list(signs.values())})
    stored = bench.table("export", "x", "--words").filter(origin="expanded").join(labels, on="term")
    for low, high in ((0, 0.75), (0.75, 0.9), (0.9, 0.99), (0.99, 1.01)):
        band = stored.filter(pl.col("confidence").is_between(low, high, closed="left"))
        agreement = band["value"].sign() * band["gold"]
        print(
            f"confidence from {low:.2f}: {len(band):5} words, {(agreement == 0).mean():.1%} "
            f"neutral in the gold list, {(agreement < 0).mean():.1%} on the wrong side"
        )
    rated = labels.with_columns(bench.rate("x", signs)["valence"])
    for name, group in (
        ("neutral", rated.filter(gold=0)),
        ("polar", rated.filter(pl.col("gold") != 0)),
    ):
        share = group["term"].is_in(stored["term"].implode()).mean()
        print(
            f"{name} words: median size {group['valence'].abs().median():.2f}, {share:.0%} stored"
        )

    for label, options in (("default", []), ("dimensions apart", ["--set", "foreign_ridge=1000"])):
        bench.run("expand", "plutchik", "--size", 200, *options)
        emotions = bench.rate("plutchik", signs).join(rated, on="term")
        negative = emotions.select("fear", "anger", "sadness", "disgust").to_numpy()
        between = np.corrcoef(negative.T)[np.triu_indices(4, 1)].mean()
        fear = emotions.select(pl.corr("fear", "valence")).item()
        print(f"{label}: r of negative emotions {between:.2f}; of fear and valence {fear:.2f}")


def broadcaster(bench: Bench) -> None:
    """The signs of the paper's expanded words, and the top 100 of each pole for reading."""
    bench.run("expand", "broadcaster")
    signs = dict.fromkeys(_DESIRED.split(), 1) | dict.fromkeys(_UNDESIRED.split(), -1)
    rated = dict(bench.rate("broadcaster", signs).select("term", "desirability").rows())
    stored = set(bench.table("export", "broadcaster", "--words")["term"])
    print(f"Right sign: {sum(rated[word] * sign > 0 for word, sign in signs.items())} of 20")
    print("Too weak to be stored:", {word: rated[word] for word in signs if word not in stored})
    for sign in (1, -1):
        top = bench.table("query", "strongest", "-p", f"sign={sign}", "-p", "limit=100")
        print(f"\n{sign:+}: {', '.join(top['term'])}")
    print(f"\nValues that do not add up: {len(bench.table('query', 'unbalanced-shares'))}")
