"""Reading the outside gold data."""

from collections import defaultdict
from statistics import fmean

import polars as pl

from affectkg.core.terms import normalise
from affectkg.sources.wordnet.tables import load_wordnet
from benchmarks.harness import reference

_INQUIRER_CATEGORIES = "Hostile Affil Strong Weak Power Submit Pleasur Pain Virtue Vice Arousal"


def inquirer() -> tuple[dict[str, set[str]], set[str]]:
    """Give the words of each tested category of the General Inquirer, and all of its words."""
    path = reference("data/general-inquirer/inqtabs.txt")
    table = pl.read_csv(path, separator="\t", quote_char=None, infer_schema=False)
    table = table.with_columns(word=pl.col("Entry").str.replace("#.*", "").str.to_lowercase())
    members = {
        name: set(table.filter(pl.col(name).is_not_null())["word"])
        for name in _INQUIRER_CATEGORIES.split()
    }
    return members, set(table["word"])


def moral_foundations() -> dict[str, set[str]]:
    """Give the words of each category of the Moral Foundations Dictionary 2.0."""
    _, header, body = reference("data/moral-foundations/mfd2.0.dic").read_text().split("%")
    names = dict(line.split("\t") for line in header.strip().splitlines())
    members = defaultdict(set)
    for line in body.strip().splitlines():
        word, number = line.split("\t")
        members[names[number]].add(word.lower())
    return members


def ntu_senses() -> pl.DataFrame:
    """Give the mean rating of each WordNet 3.0 sense in the NTU Multilingual Corpus."""
    path = reference("data/ntumc-sense-sentiment/ntumc-NTUMC-senti.tsv")
    rows = [line.split("\t") for line in path.read_text().splitlines()]
    ratings = [(normalise(term), synset, float(mean)) for synset, term, mean, _ in rows]
    table = pl.DataFrame(ratings, ["term", "synset", "gold"], orient="row")
    return _senses().join(table, on=["term", "synset"]).sort("term", "synset")


def micro_wnop() -> pl.DataFrame:
    """Give each sense of Micro-WNOp's synsets, with the mean of positive less negative."""
    ratings = []
    for line in reference("data/micro-wnop/Micro-WNop-WN3.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            *numbers, synset = line.split()
            polarity = fmean(map(float, numbers[::2])) - fmean(map(float, numbers[1::2]))
            ratings.append((f"{synset[1:]}-{synset[0]}", polarity))
    table = pl.DataFrame(ratings, ["synset", "gold"], orient="row").group_by("synset").mean()
    return _senses().join(table, on="synset").sort("term", "synset")


def _senses() -> pl.DataFrame:
    wordnet = load_wordnet()
    synsets = wordnet.synsets["id"].str.replace("-s", "-a").gather(wordnet.senses["concept"])
    return pl.DataFrame(
        {"term": wordnet.words["term"].gather(wordnet.senses["word"]), "synset": synsets}
    )
