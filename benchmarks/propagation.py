"""How well and how fast a whole wordnet is labelled from many ratings."""

import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from affectkg import resources
from affectkg._support.arrays import Flags
from affectkg.core.scales import FileRatings, merge_repeats
from affectkg.formats.seeds.models import model_for
from affectkg.knowledge.run_inputs import RequestedInputs, load_inputs
from affectkg.lexicons.models import built_in_models
from affectkg.propagation import hsse, kernel
from affectkg.propagation.cross_validation import (
    FOLDS,
    CrossValidation,
    folds_of,
    precision_recall_f1,
)
from affectkg.propagation.features import load_features, mean_over_synsets
from affectkg.propagation.labels import matched_labels
from affectkg.propagation.method import Propagation
from affectkg.sources.rating_files import RatingSource
from affectkg.sources.wordnet.tables import load_wordnet
from benchmarks import gold
from benchmarks.harness import Bench, reference

_WARRINER = "data/warriner-vad/Ratings_Warriner_et_al.csv"
_EMOTIONS = ("Happiness", "Anger", "Sadness", "Fear", "Disgust")


def words_and_senses(bench: Bench) -> None:
    """Correlation with people's ratings of held-out words and synsets."""
    names = ("valence", "arousal", "dominance")
    columns = [f"--column={name}={name[0].upper()}.Mean.Sum" for name in names]
    report = bench.table("propagate", reference(_WARRINER), *columns, "--scale=1..9", "--name=vad")
    print(report.unique("dimension", maintain_order=True).select("dimension", "labels", "pearson"))

    test = gold.micro_wnop().unique("synset", maintain_order=True)
    labels = _ntu_labels(bench, without=test)
    bench.run("propagate", labels, "--scale=-100..100", "--name=senses")
    rated = bench.rate("senses", test["synset"], "synset")["valence"]
    print(f"synsets: r = {np.corrcoef(rated, test['gold'])[0, 1]:.3f} on {len(test):,} synsets")


def categories(bench: Bench) -> None:
    """Precision, recall and F1 of each category, the paper's method beside the default."""
    emotions = {name.lower(): f"mean {name}" for name in _EMOTIONS}
    tasks = [
        (RatingSource([_ntu_labels(bench)], scales={"": "-100..100"}), None),
        (
            RatingSource(
                [reference(_WARRINER)], columns={"aroused": "A.Mean.Sum"}, scales={"": "1..9"}
            ),
            None,
        ),
        (
            RatingSource(
                [reference("data/nawl-polish/nawl-analysis.csv")],
                columns=emotions,
                scales={"": "1..7"},
            ),
            str(reference("data/omw-wordnets/wn-data-pol.tab")),
        ),
    ]
    rows = [row for task in tasks for row in _cross_validate(_propagation(*task))]
    figures = [f"{method} {figure}" for method in ("hsse", "default") for figure in "PRF"]
    table = pl.DataFrame(rows, ["category", "labels", *figures], orient="row")
    with pl.Config(tbl_rows=-1, tbl_cols=-1, float_precision=1):
        print(pl.concat([table, table.mean()], how="vertical_relaxed"))


def speed(bench: Bench) -> None:
    """27,000 labelled synsets on 11 dimensions, made from two built-in models with noise."""
    synsets = load_wordnet().synsets["id"].sample(27_000, seed=0)
    for model in ("plutchik", "vad"):
        bench.run("expand", model, "--size=600")
    emotions = bench.rate("plutchik", synsets, "synset").drop("valence", strict=False)
    table = emotions.hstack(bench.rate("vad", synsets, "synset").drop("synset"))
    noise = np.random.default_rng(0).normal(0, 0.1, (table.width, len(table)))
    table.with_columns(
        (pl.col(name) + row).clip(-1 * (name not in emotions.columns), 1)
        for name, row in zip(table.columns[1:], noise, strict=False)
    ).write_csv(labels := bench.folder / "labels.csv")

    seconds = {}
    for method, prepared in (("kernel", "features*"), ("hsse", "hsse+*")):
        resources.prune(prepared, 0)
        for state in ("first", "later"):
            propagation, start = (
                _propagation(RatingSource([labels]), None, method),
                time.perf_counter(),
            )
            propagation.learn()
            seconds[method, state] = time.perf_counter() - start
            print(f"Learning by {method}, {state} time: {seconds[method, state]:.0f} s")
    for state in ("first", "later"):
        print(f"Ratio, {state} time: {seconds['hsse', state] / seconds['kernel', state]:.1f}")
    result = bench.run("propagate", labels, "--name=all")
    print(result, result.errors.splitlines()[-3:])
    (terms := bench.folder / "few.csv").write_text("term\nhappy\nchair\n")
    for line in (
        ("explain", "all", "happy"),
        ("query", "word", "-p", "term=happy", "-l", "all"),
        ("query", "strongest", "-l", "all"),
        ("rate", "all", terms),
        ("score", "all", "--mode=lexical", "--text=A happy day."),
    ):
        print(*line[:2], "first:", bench.run(*line), "again:", bench.run(*line))


def _ntu_labels(bench: Bench, without: pl.DataFrame | None = None) -> Path:
    senses = gold.ntu_senses().rename({"gold": "valence"})
    kept = senses if without is None else senses.join(without, on="synset", how="anti")
    kept.write_csv(path := bench.folder / "ntu.csv")
    return path


def _propagation(source: RatingSource, wordnet: str | None, method: str = "kernel") -> Propagation:
    listing = source.read()
    assert isinstance(listing, FileRatings)
    table, scales = listing.scaled(source.scales)
    knowledge = load_inputs(RequestedInputs(wordnet=wordnet, plain=True)).knowledge()
    model = model_for({name: scale.bipolar for name, scale in scales.items()}, built_in_models())
    labels = matched_labels(merge_repeats(table), knowledge.wordnet)
    return Propagation(method, model, labels, knowledge)


def _strict_folds(task: Propagation) -> Iterator[tuple[Flags, Flags]]:
    """Give training and test rows that share no word and no synset."""
    training, inventory, wordnet = task.training, task.knowledge.inventory, task.knowledge.wordnet
    terms = defaultdict(set)
    for label in task.labels:
        terms[wordnet.synset_rows.get(label.synset)].add(label.term)
    things = [
        set(inventory.sense_concept[inventory.senses_of_word(row)].tolist())
        if is_word
        else terms[row]
        for row, is_word in zip(training.rows.tolist(), training.is_word, strict=True)
    ]
    folds = folds_of(len(training))
    for fold in range(FOLDS):
        tested = set().union(*(things[index] for index in np.flatnonzero(folds == fold)))
        yield np.array([own.isdisjoint(tested) for own in things]), folds == fold


def _cross_validate(task: Propagation) -> Iterator[tuple[object, ...]]:
    training, knowledge, kinds = task.training, task.knowledge, task.categories
    vectors, features = hsse.synset_vectors(knowledge), load_features(knowledge)
    chosen = np.zeros((2, len(kinds), len(training)), bool)
    for train, test in _strict_folds(task):
        labelled = training[train].on_synsets(knowledge.inventory)
        wanted = training[test].on_synsets(knowledge.inventory).rows
        papers = hsse.classify(vectors, labelled, kinds, [wanted])
        papers = (mean_over_synsets(knowledge) @ papers if training.is_word.all() else papers)[
            training.rows[test]
        ]
        fitted, held_out = kernel.fit(training[train], features)
        ours = fitted.predict(features.of(training[test]))
        validation = CrossValidation(kinds, training.scores[train], held_out)
        for index, kind in enumerate(kinds):
            chosen[0, index, test] = papers[:, kind.column] * kind.sign > 0.5
            chosen[1, index, test] = ours[:, kind.column] * kind.sign > validation.cut(kind)
    for index, kind in enumerate(kinds):
        members = kind.members(training.scores)
        figures = (100 * f for said in chosen[:, index] for f in precision_recall_f1(members, said))
        yield task.model.dimensions[kind.column].pole(kind.sign), len(training), *figures
