"""How right the scores of texts are, and the layouts of Tables 3 and 5 of Weichselbraun et al."""

import functools
import re
from collections.abc import Callable, Iterable

import numpy as np
import polars as pl
from scipy.stats import pearsonr
from sklearn.metrics import f1_score, recall_score, roc_auc_score

from affectkg.scoring.options import MODES
from benchmarks import labelled_texts as texts
from benchmarks import zero_shot
from benchmarks.harness import Bench, reference

POLES = {
    "calmness": ("temper", 1),
    "anger": ("temper", -1),
    "joy": ("introspection", 1),
    "sadness": ("introspection", -1),
    "pleasantness": ("attitude", 1),
    "disgust": ("attitude", -1),
    "eagerness": ("sensitivity", 1),
    "fear": ("sensitivity", -1),
}
_ALLOWED = {">": [1], "<": [-1], "0": [0], ">=": [0, 1], "<=": [-1, 0]}


def scores(bench: Bench, lexicon: str, table: pl.DataFrame, *options: str) -> pl.DataFrame:
    """Score the texts alone, so that the command never sees a label."""
    table.select("text").write_csv(bench.folder / "texts.csv")
    return bench.table("score", lexicon, bench.folder / "texts.csv", *options)


def right_sign(gold: pl.Series, scored: pl.DataFrame) -> np.ndarray:
    scored = scored.fill_null(0)
    return np.array([scored[POLES[g][0]][row] * POLES[g][1] > 0 for row, g in enumerate(gold)])


def mean_auc(labels: pl.Series, scored: pl.DataFrame) -> float:
    return np.mean(
        [
            roc_auc_score(labels.str.contains(str(number)), scored[name])
            for number, name in enumerate(texts.XED_EMOTIONS, 1)
        ]
    )


def classes(scored: pl.DataFrame) -> np.ndarray:
    """Take `dominant` as the class. A text with none is neutral."""
    return scored["dominant"].cast(pl.String).replace_strict(texts.CLASSES, default=0).to_numpy()


def _row(label: str, figures: Iterable[float]) -> None:
    print(f"| {label} |", " | ".join(f"{figure:.3f}" for figure in figures), "|", flush=True)


def _valence(scored: pl.DataFrame) -> pl.Series:
    return scored["valence"].fill_null(0)  # a text that is taken for another language has none


def sentiment(bench: Bench) -> None:
    """Pearson's r with people's sentiment on six sets, beside the zero-shot model and VADER"""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    bench.run("expand", "sentiment")
    sets = texts.sentiment_sets(500)
    vader = SentimentIntensityAnalyzer().polarity_scores
    scorers = {
        mode: lambda table, mode=mode: _valence(scores(bench, "sentiment", table, "--mode", mode))
        for mode in reversed(MODES)
    }
    scorers["VADER"] = lambda table: [vader(text)["compound"] for text in table["text"]]
    scorers["zero-shot"] = lambda table: zero_shot.valence(table["text"].to_list())
    print("| |", " | ".join(sets), "| mean |")
    for name, score in scorers.items():
        correlations = [pearsonr(score(table), table["gold"])[0] for table in sets.values()]
        _row(name, [*correlations, np.mean(correlations)])


def three_classes(bench: Bench) -> None:
    """Negative, neutral or positive: TweetEval's recall, the airline tweets' F1, hard sentences"""

    def figures(classify: Callable[[pl.DataFrame], np.ndarray], size: int) -> list[float]:
        tweets, airline = texts.sample(texts.tweets(), size), texts.sample(texts.airline(), size)
        hard = texts.hard_sentences()
        allowed = zip(classify(hard), hard["gold"], strict=True)
        return [
            recall_score(tweets["gold"], classify(tweets), average="macro"),
            f1_score(airline["gold"], classify(airline), average="macro"),
            np.mean([found in _ALLOWED[gold] for found, gold in allowed]),
        ]

    zero_shot_valence = functools.cache(zero_shot.valence)

    def by_zero_shot(table: pl.DataFrame, band: float) -> np.ndarray:
        valence = zero_shot_valence(tuple(table["text"]))
        return np.sign(valence) * (np.abs(valence) > band)

    bench.run("expand", "sentiment")
    for mode in ("contextual", "lexical"):
        option = f"--mode={mode}"
        _row(mode, figures(lambda t, o=option: classes(scores(bench, "sentiment", t, o)), 10**6))
    by_band = [figures(functools.partial(by_zero_shot, band=band), 500) for band in range(12)]
    _row("zero-shot, on 500 of each, at each figure's best cut", np.max(by_band, axis=0))


def emotions(bench: Bench) -> None:
    """The Hourglass on Wikinews (right sign, right pole) and Plutchik on XED (mean AUC)"""
    bench.run("expand", reference("seeds/hourglass-triggers.csv"), "--name", "hourglass")
    bench.run("expand", "plutchik")
    news, xed = texts.wikinews(), texts.xed()
    for mode in ("contextual", "lexical"):
        scored = scores(bench, "hourglass", news, "--mode", mode).fill_null(0)
        poles = pl.DataFrame({pole: scored[name] * sign for pole, (name, sign) in POLES.items()})
        felt = scores(bench, "plutchik", xed, "--mode", mode).fill_null(0)
        _row(mode, [*_hourglass_figures(news["gold"], poles), mean_auc(xed["gold"], felt)])
    poles = zero_shot.emotions(news["text"].to_list(), list(POLES))
    few = texts.sample(xed, 400)
    felt = zero_shot.emotions(few["text"].to_list(), texts.XED_EMOTIONS)
    figures = [*_hourglass_figures(news["gold"], poles), mean_auc(few["gold"], felt)]
    _row("zero-shot, on 400 of XED", figures)


def _hourglass_figures(gold: pl.Series, poles: pl.DataFrame) -> tuple[float, float]:
    """Give how often the gold pole beats its opposite, and how often it beats all others."""
    rows = np.arange(len(gold))
    columns = np.array([poles.columns.index(pole) for pole in gold])
    strengths = poles.to_numpy()
    own, opposite = strengths[rows, columns], strengths[rows, columns ^ 1]  # they come in pairs
    return (own > opposite).mean(), ((own > opposite) & (own == strengths.max(axis=1))).mean()


def languages(bench: Bench) -> None:
    """German and French tweets with the English lexicon: AUC of positive against negative"""
    bench.run("expand", "sentiment")
    for language, tag in (("german", "de"), ("french", "fr")):
        polar = texts.tweets(language).filter(pl.col("gold") != 0)
        ours = _valence(scores(bench, "sentiment", polar, "--language", tag))
        found = ours, zero_shot.valence(polar["text"].to_list())
        _row(f"{language}: ours, zero-shot", (roc_auc_score(polar["gold"], s) for s in found))


def _per_pole(bench: Bench, runs: dict[str, tuple[str, ...]]) -> None:
    news = texts.wikinews()
    hits = {
        name: right_sign(news["gold"], scores(bench, run[0], news, *run[1:]))
        for name, run in runs.items()
    }
    print("| Pole |", " | ".join(runs), "|")
    for pole in [*POLES, "overall"]:
        rows = (news["gold"] == pole).to_numpy() | (pole == "overall")
        print(f"| {pole} |", " | ".join(f"{hit[rows].mean():.2f}" for hit in hits.values()), "|")


def static_ablation(bench: Bench) -> None:
    """The paper's Table 5: the seeds alone, with reasoning (AR), lemmas (L) and grammar (GR)"""
    seeds = reference("seeds/hourglass-triggers.csv")
    refusal = bench.run("expand", seeds, "--size", 1, check=False).errors
    bench.run(
        "expand", seeds, "--name", "seeds", "--size", re.search(r"are (\d+) entries", refusal)[1]
    )
    _per_pole(bench, _ablations("seeds"))


def senticnet(bench: Bench) -> None:
    """The paper's Table 3: OntoSenticNet, mapped to the revisited Hourglass"""
    bench.run("import", reference("data/senticnet/ontosenticnet.zip"))
    _per_pole(bench, _ablations("ontosenticnet"))


def _ablations(lexicon: str) -> dict[str, tuple[str, ...]]:
    return {
        name: (
            lexicon,
            "--reasoning" if "AR" in name else "--no-reasoning",
            "--lemmas" if "+L" in name else "--no-lemmas",
            *(("--mode", "syntactic") if "GR" in name else ("--mode", "lexical", "--no-rules")),
        )
        for name in ("plain", "+AR", "+AR+L", "+GR", "+AR+GR", "+AR+L+GR")
    }
