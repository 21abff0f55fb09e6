"""T1 to T4, and the layouts of Tables 5 and 7 of Weichselbraun et al."""

import re

import numpy as np
import polars as pl
from scipy.stats import pearsonr
from sklearn.metrics import roc_auc_score

from affectkg.scoring.options import MODES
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
XED = ["anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust"]
RATED = ["nytEditorialSnippets", "amazonReviewSnippets", "movieReviewSnippets", "tweets"]


def unquoted(path: str, *columns: str) -> pl.DataFrame:
    options = {"has_header": not columns, "new_columns": columns or None, "infer_schema": False}
    return pl.read_csv(reference(f"data/{path}"), separator="\t", quote_char=None, **options)


def wikinews() -> pl.DataFrame:
    table = unquoted("weichselbraun-wikinews/affective-expansion-wikinews-corpora.tsv")
    return table.filter(AGREEMENT="1").select(text="SENTENCE", gold="DOMINANT")


def rated(name: str) -> pl.DataFrame:
    table = unquoted(f"vader-ground-truth/{name}_GroundTruth.txt", "id", "gold", "text")
    return table.select("text", pl.col("gold").cast(pl.Float64))


def scores(bench: Bench, lexicon: str, table: pl.DataFrame, *options: str) -> pl.DataFrame:
    """Score the texts alone, so that the command never sees a label."""
    table.select("text").write_csv(bench.folder / "texts.csv")
    return bench.table("score", lexicon, bench.folder / "texts.csv", *options)


def right_sign(gold: pl.Series, scored: pl.DataFrame) -> np.ndarray:
    return np.array([scored[POLES[g][0]][row] * POLES[g][1] > 0 for row, g in enumerate(gold)])


def mean_auc(labels: pl.Series, scored: pl.DataFrame) -> float:
    gold = (labels.str.contains(str(number)) for number in range(1, len(XED) + 1))
    return np.mean([roc_auc_score(has, scored[name]) for has, name in zip(gold, XED, strict=True)])


def targets(bench: Bench) -> None:
    """T1 to T4 in each mode, beside VADER and NRCLex"""
    from nrclex import NRCLex
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    bench.run("expand", reference("seeds/hourglass-triggers.csv"), "--name", "hourglass")
    bench.run("expand", reference("seeds/standard.csv"))
    bench.run("expand", "plutchik")
    news, sets = wikinews(), [rated(name) for name in RATED]
    xed = unquoted("xed/en-annotated.tsv", "text", "gold")
    print("| Mode | T1 | T2 | T3: NYT | Amazon | movies | tweets | T4 |")
    for mode in MODES:
        for reasoning in ("--no-reasoning", "--reasoning"):
            options = "--mode", mode, reasoning
            scored = scores(bench, "hourglass", news, *options)
            figures = [
                right_sign(news["gold"], scored).mean(),
                scored["dominant"].eq_missing(news["gold"]).mean(),
                *(
                    pearsonr(scores(bench, "standard", s, *options)["valence"], s["gold"])[0]
                    for s in sets
                ),
                mean_auc(xed["gold"], scores(bench, "plutchik", xed, *options)),
            ]
            print(
                f"| {mode} {reasoning} |", " | ".join(f"{f:.3f}" for f in figures), "|", flush=True
            )
    vader = SentimentIntensityAnalyzer()
    compounds = ([vader.polarity_scores(text)["compound"] for text in s["text"]] for s in sets)
    print(
        "VADER:",
        *(f"{pearsonr(c, s['gold'])[0]:.3f}" for c, s in zip(compounds, sets, strict=True)),
    )

    from affectkg.sources.wordnet.tables import load_wordnet

    # TextBlob would download its tokeniser and lemmatiser. Lower case and all lemmas help NRCLex.
    nrc, wordnet, rows = NRCLex(), load_wordnet(), []
    for text in xed["text"]:
        found = [(word, wordnet.lemma(word)) for word in re.findall(r"[\w']+", text.lower())]
        nrc.load_token_list(
            [wordnet.words["term"][lemma[0]] if lemma else word for word, lemma in found]
        )
        rows.append(nrc.affect_frequencies)
    print(f"NRCLex: {mean_auc(xed['gold'], pl.DataFrame(rows)):.3f}")


def _per_pole(bench: Bench, runs: dict[str, tuple[str, ...]]) -> None:
    news = wikinews()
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


def encoders(bench: Bench) -> None:
    """The paper's Table 7: BERT and DistilBERT, with and without grammar (GR), and the default"""
    bench.run("expand", reference("seeds/hourglass-triggers.csv"), "--name", "hourglass")
    models = {
        "BERT": ("--encoder", "google-bert/bert-base-uncased"),
        "DistilBERT": ("--encoder", "distilbert/distilbert-base-uncased"),
        "MiniLM": (),
    }
    runs = {
        name + label: ("hourglass", rules, *encoder)
        for label, rules in (("", "--no-rules"), ("+GR", "--rules"))
        for name, encoder in models.items()
    }
    _per_pole(bench, runs)
