"""Word sense disambiguation on the Senseval and SemEval sets of Raganato et al. (2017)."""

from collections.abc import Iterator
from xml.etree import ElementTree

import polars as pl

from affectkg import resources
from affectkg.sources.wordnet.tables import load_wordnet
from affectkg.sources.wordnet.wndb import read_sense_index
from benchmarks.harness import Bench, reference

_PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_DEVELOPMENT_SET = "semeval2007"


def labelled_words() -> tuple[list[str], pl.DataFrame]:
    """Give the sentences, and each labelled word's place, lemma, part of speech and synsets."""
    gold = dict(_gold_synsets())
    texts, words = [], []
    for row, sentence in enumerate(
        ElementTree.parse(reference("data/wsd/ALL.data.xml")).iter("sentence")
    ):
        text = ""
        for token in sentence:
            written = token.text.replace("_", " ")
            if text and not written.startswith(("n't", "'s", "'re", "'ve", "'ll", "'d", "'m")):
                text += " "
            if token.tag == "instance":
                words.append(
                    {
                        "row": row,
                        "start": len(text),
                        "end": len(text) + len(written),
                        "set": token.get("id").partition(".")[0],
                        "term": token.get("lemma").replace("_", " "),
                        "pos": _PARTS_OF_SPEECH[token.get("pos")],
                        "gold": gold[token.get("id")],
                    }
                )
            text += written
        texts.append(text)
    return texts, pl.DataFrame(words)


def _gold_synsets() -> Iterator[tuple[str, list[str]]]:
    synsets = read_sense_index(resources.folder(resources.resource("wordnet")))
    for line in reference("data/wsd/ALL.gold.key.txt").read_text().splitlines():
        word, *keys = line.split()
        yield word, [synsets[key] for key in keys]


def first_senses() -> pl.DataFrame:
    """Give WordNet's first synset for each lemma and part of speech."""
    wordnet = load_wordnet()
    senses = wordnet.senses.filter(rank=1)
    return pl.DataFrame(
        {
            "term": wordnet.words["term"].gather(senses["word"]),
            "pos": wordnet.synsets["pos"].gather(senses["concept"]),
            "first_sense": wordnet.synsets["id"].gather(senses["concept"]),
        }
    ).unique(["term", "pos"], keep="first", maintain_order=True)


def accuracy(bench: Bench) -> None:
    """The senses of `sentiment`'s matches, beside WordNet's first for the gold part of speech"""
    bench.run("expand", "sentiment")
    texts, words = labelled_words()
    pl.DataFrame({"id": range(len(texts)), "text": texts}).write_csv(bench.folder / "texts.csv")
    matches = bench.table("score", "sentiment", bench.folder / "texts.csv", "--by", "match")
    matches = matches.select("start", "end", "synset", row="id").drop_nulls("synset")
    judged = words.join(matches, on=["row", "start", "end"])
    judged = judged.join(first_senses(), on=["term", "pos"], how="left")
    print(f"{len(judged):,} of {len(words):,} labelled words get a sense.\n")
    print("| Words | Number | Chosen sense | First sense | Chosen part of speech |")
    print("|---|---|---|---|---|")
    _print_row("all", judged)
    _print_row(f"all but {_DEVELOPMENT_SET}", judged.filter(pl.col("set") != _DEVELOPMENT_SET))
    _print_row(_DEVELOPMENT_SET, judged.filter(set=_DEVELOPMENT_SET))
    for name, pos in _PARTS_OF_SPEECH.items():
        _print_row(name.lower(), judged.filter(pos=pos))


def _print_row(name: str, words: pl.DataFrame) -> None:
    shares = words.select(
        pl.col("synset").is_in("gold").mean(),
        pl.col("first_sense").is_in("gold").fill_null(False).mean(),
        (pl.col("synset").str.tail(1).replace("s", "a") == pl.col("pos")).mean().alias("pos"),
    ).row(0)
    print(f"| {name} | {len(words):,} |", *(f"{share:.3f} |" for share in shares))
