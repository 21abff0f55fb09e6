"""What labelled examples add to the scoring of texts."""

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import f1_score
from sklearn.preprocessing import StandardScaler

from affectkg._support.arrays import unit_rows
from affectkg.embeddings.affect_encoder import AffectEncoder
from affectkg.scoring.plain_texts import PlainTexts
from benchmarks import labelled_texts as texts
from benchmarks.harness import Bench, reference
from benchmarks.text_quality import classes, scores

_COUNTS = (10, 200, 1000)


def airline_tweets(bench: Bench) -> None:
    """Macro F1 on airline tweets by the number of examples, beside logistic regression"""
    train = pl.read_csv(reference("data/airline-tweets/train.csv")).head(max(_COUNTS))
    train_gold = train["label"].replace_strict(texts.CLASSES).to_numpy()
    test = texts.airline()
    train_vectors = _vectors(train)
    test_vectors = _vectors(test)

    def f1(found: np.ndarray) -> str:
        return f"{f1_score(test['gold'], found, average='macro'):.3f}"

    print("| Examples | Default mode | Its own estimate | Lexical mode | Logistic regression |")
    print("|---|---|---|---|---|")
    for count in (0, *_COUNTS):
        estimate = baseline = ""
        if count:
            train.head(count).select("text", "label").write_csv(bench.folder / "examples.csv")
            output = bench.run("expand", "sentiment", "--examples", bench.folder / "examples.csv")
            estimate = output.output.partition("macro F1 ")[2].partition(",")[0]
        else:
            bench.run("expand", "sentiment")
        if count > min(_COUNTS):  # the fewest are too few to choose its penalty on
            baseline = f1(_regression(train_vectors[:count], train_gold[:count], test_vectors))
        default = f1(classes(scores(bench, "sentiment", test)))
        lexical = f1(classes(scores(bench, "sentiment", test, "--mode", "lexical")))
        print(f"| {count:,} | {default} | {estimate} | {lexical} | {baseline} |", flush=True)


def _vectors(table: pl.DataFrame) -> np.ndarray:
    return unit_rows(AffectEncoder().read(PlainTexts(table["text"]).texts).text_vectors)


def _regression(vectors: np.ndarray, gold: np.ndarray, unlabelled: np.ndarray) -> np.ndarray:
    """Classify with balanced classes, and the penalty that cross-validation finds best."""
    scaler = StandardScaler().fit(vectors)
    model = LogisticRegressionCV(class_weight="balanced", scoring="f1_macro", max_iter=1000)
    return model.fit(scaler.transform(vectors), gold).predict(scaler.transform(unlabelled))
