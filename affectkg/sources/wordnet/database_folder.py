"""Reading another release in Princeton's database format, and matching it with the default."""

import re
from pathlib import Path

import polars as pl

from affectkg import resources
from affectkg.core.terms import synset_key
from affectkg.errors import InputError
from affectkg.sources.wordnet.layout import ParsedWordnet
from affectkg.sources.wordnet.tables import OEWN, WORDNET_31, load_wordnet, with_conceptnet_names
from affectkg.sources.wordnet.wndb import read_sense_index, read_tables

_NOTICE_LENGTH = 6000  # characters at the top of a data file, where it names its release
_RELEASE = re.compile(r"(?P<oewn>Open English Wordnet \d{4})|WordNet \d\.\d", re.IGNORECASE)
_OEWN_LICENCE = "https://creativecommons.org/licenses/by/4.0/"


def database_files(folder: Path) -> list[Path]:
    """List the files of a folder that make up the wordnet."""
    return sorted(
        path for path in folder.iterdir() if re.match(r"(data|index)\.|.*\.exc", path.name)
    )


def read_database(folder: Path, language: str) -> ParsedWordnet:
    """Read a database folder, which must have an `index.sense`."""
    try:
        tables = read_tables(folder)
        sense_index = read_sense_index(folder)
        notice = (folder / "data.adv").read_text("utf-8")[:_NOTICE_LENGTH]
    except (IndexError, KeyError, OSError, ValueError) as error:
        raise InputError(
            f"{folder} is not a WordNet database with index.sense ({error})."
        ) from error
    release = _RELEASE.search(notice)
    title = release[0] if release else folder.resolve().name
    iri_prefix = WORDNET_31 if title.endswith("3.1") else None
    if release is None:
        licence = ""
    elif release["oewn"]:
        licence = _OEWN_LICENCE
        iri_prefix = OEWN
    else:
        licence = load_wordnet().record.licence
    tables["synsets"] = (
        tables["synsets"]
        .drop("ili")
        .join(_ili_ids(sense_index), on="id", how="left", maintain_order="left")
        .with_columns(link=pl.lit(iri_prefix, pl.String) + pl.col("id"))
    )
    tables["words"] = with_conceptnet_names(tables["words"], language)
    return ParsedWordnet(tables=tables, title=title, licence=licence, language=language)


def _ili_ids(sense_index: dict[str, str]) -> pl.DataFrame:
    """List each synset `id` with its `ili`, by sense keys: unlike offsets, those never change."""
    default = load_wordnet()
    default_index = read_sense_index(resources.folder(resources.resource("wordnet")))
    ili_ids = default.synsets["ili"].to_list()
    pairs = []
    for sense_key, synset in sense_index.items():
        if sense_key in default_index:
            row = default.synset_rows[str(synset_key(default_index[sense_key]))]
            pairs.append((synset, ili_ids[row]))
    matches = pl.DataFrame(pairs, {"id": pl.String, "ili": pl.String}, orient="row").unique()
    # A synset that was split or merged is no longer the same concept.
    return matches.filter(pl.col("id").is_unique() & pl.col("ili").is_unique())
