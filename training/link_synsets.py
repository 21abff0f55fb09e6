"""Write the shipped links to Wikidata: `python -m training.link_synsets FILE`.

FILE is a zip of Open English WordNet's repository at the commit that data/resources.toml names, or
a table of its ILI ids and items. Only nouns have items there. docs/sources.md says which relations
carry an item to other parts of speech, and why.
"""

import gzip
import sys
from pathlib import Path

import polars as pl

from affectkg.sources.wikidata import shipped
from affectkg.sources.wikidata.links import read_links
from affectkg.sources.wordnet.tables import WordNet, load_wordnet

# The synsets "abstraction" and "physical process". Below them are acts, states and feelings.
_ABSTRACT_ROOTS = ("00002137-n", "00029677-n")


def related_nouns(wordnet: WordNet) -> pl.DataFrame:
    """Pair the `ili` id of adjectives, verbs and adverbs with that of their `noun`."""
    synsets, relations = wordnet.synsets, wordnet.relations
    edges = relations.select(
        "relation",
        ili=synsets["ili"].gather(relations["start"]),
        pos=synsets["pos"].gather(relations["start"]),
        target=synsets["ili"].gather(relations["end"]),
        target_pos=synsets["pos"].gather(relations["end"]),
    )
    is_pertainym = pl.col("relation") == "pertainym"
    is_derivation = pl.col("relation") == "derivation"
    is_abstract = pl.col("target").is_in(_abstract_nouns(wordnet, edges))
    direct = edges.filter(
        pl.col("pos").is_in(["a", "v"]),
        is_pertainym | (is_derivation & is_abstract),
        target_pos="n",
    ).select("ili", noun="target")
    adverbs = edges.filter(is_pertainym, pos="r").join(direct, left_on="target", right_on="ili")
    return pl.concat([direct, adverbs.select("ili", "noun")]).unique()


def _abstract_nouns(wordnet: WordNet, edges: pl.DataFrame) -> list[str]:
    hypernyms = edges.filter(relation="hypernym")
    level = wordnet.synsets.filter(pl.col("id").is_in(_ABSTRACT_ROOTS))["ili"].to_list()
    found = []
    while level:
        found += level
        level = hypernyms.filter(pl.col("target").is_in(level))["ili"].unique().to_list()
    return found


def main(source: Path) -> None:
    """Replace the file that ships with the package."""
    links = read_links(source).links()
    related = related_nouns(load_wordnet()).join(links, left_on="noun", right_on="ili")
    both = pl.concat([links, related.select("ili", related="item")], how="diagonal")
    table = (
        both.group_by("ili")
        .agg(pl.col("item", "related").drop_nulls().unique().sort().str.join(" ").replace("", None))
        .sort(pl.col("ili").str.strip_prefix("i").cast(int))
    )
    shipped.FILE.write_bytes(gzip.compress(table.write_csv().encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
