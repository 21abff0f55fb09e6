"""Wordnets other than the default: WN-LMF, `wn`'s own, database folders and OMW tab files."""

import json
import re
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import polars as pl

from affectkg import resources
from affectkg._support.progress import progress
from affectkg.core.provenance import UNSTATED_LICENCE, WORDNET, ResourceRecord
from affectkg.core.relations import WORDNET_RELATIONS
from affectkg.core.terms import language_tag, normalise, synset_key
from affectkg.errors import InputError, warn
from affectkg.formats.packed import unpacked
from affectkg.formats.text import read_text
from affectkg.sources.conceptnet.assertions import concept_name
from affectkg.sources.wordnet.tables import WordNet, load_wordnet, read_wordnet
from affectkg.sources.wordnet.wndb import read_sense_index, read_tables

Tables = dict[str, pl.DataFrame]
About = tuple[str, str, str]
"""A wordnet's title with its release, its licence and its language."""

_OEWN, _PRINCETON_31 = "https://en-word.net/id/", "http://wordnet-rdf.princeton.edu/id/"
_RELATIONS = {name: name for name in WORDNET_RELATIONS} | {
    "verb_group": "similar",
    "near_antonym": "antonym",
}
_SYNSETS = dict.fromkeys(["id", "definition", "pos", "ili", "link"], pl.String)
_SENSES = {
    "term": pl.String,
    "id": pl.String,
    "rank": pl.Int64,
    "count": pl.Int64,
    "is_name": pl.Boolean,
}
_EDGES = dict.fromkeys(["start", "relation", "end"], pl.String)
_FORMS = dict.fromkeys(["form", "term", "pos"], pl.String)


def find_wordnet(name: str | None, language: str | None) -> WordNet:
    """Load a file, a folder or a lexicon that `wn` has installed; with neither, the default."""
    language = language and language_tag(language)
    if name is None and language in (None, "en"):
        return load_wordnet()
    if name and (path := Path(name).expanduser()).exists():
        files = (
            sorted(p for p in path.iterdir() if re.match(r"(data|index)\.|.*\.exc", p.name))
            if path.is_dir()
            else [path]
        )
        version = resources.fingerprint(files, language or "")
        return _cached(version, lambda: _read(path, language))
    lexicon = _installed(name, language)
    return _cached(resources.fingerprint([], lexicon.specifier()), lambda: _exported(lexicon))


def recorded_wordnet(record: ResourceRecord) -> WordNet:
    """Find the wordnet that a stored run used."""
    if record.key == resources.resource("wordnet").key:
        return load_wordnet()
    folder = resources.recorded(record)
    about = json.loads((folder / "about.json").read_bytes())
    return read_wordnet(folder, ResourceRecord(**about["record"]), about["language"])


def _cached(version: str, read: Any) -> WordNet:
    blank = ResourceRecord("wordnet", "", version, "")

    def build(target: Path) -> None:
        with progress("Reading the wordnet (once)"):
            tables, (title, licence, language) = read()
        if tables["words"].is_empty():
            raise InputError(f"{title} has no words.")
        known = (
            licence if re.fullmatch(r"https?://[^\s<>\"{}|\\^`]+", licence) else UNSTATED_LICENCE
        )
        record = replace(blank, title=title, licence=known)
        (target / "about.json").write_text(
            json.dumps({"record": asdict(record), "language": language})
        )
        for name, table in tables.items():
            table.write_parquet(target / f"{name}.parquet")

    resources.cached(blank.key, build)
    return recorded_wordnet(blank)


def _read(path: Path, language: str | None) -> tuple[Tables, About]:
    if path.is_dir():
        return _database(path, language or "en")
    with unpacked(path) as plain:
        return (
            _tab(plain, language)
            if plain.suffix.lower() in (".tab", ".tsv")
            else _lmf(plain, language)
        )


def _installed(name: str | None, language: str | None) -> Any:
    import wn

    try:
        return wn.lexicons(lexicon=name or "*", lang=language)[0]
    except (IndexError, wn.Error):
        listed = ", ".join(lexicon.specifier() for lexicon in wn.lexicons()) or "none"
        raise InputError(
            f"{name or f'A wordnet for {language!r}'} is neither a file nor installed by `wn` "
            f"(which has: {listed}). Give --wordnet a WN-LMF file, an OMW .tab file or a folder."
        ) from None


def _exported(lexicon: Any) -> tuple[Tables, About]:
    import wn

    with tempfile.TemporaryDirectory() as folder:
        wn.export([lexicon], path := Path(folder) / "lexicon.xml")
        return _lmf(path, None)


def _lmf(path: Path, language: str | None) -> tuple[Tables, About]:
    from wn import Error, lmf

    try:
        lexicons: list[Any] = lmf.load(path, progress_handler=None)["lexicons"]
    except (AssertionError, Error, KeyError, ValueError) as error:
        raise InputError(f"{path} is not a WN-LMF file or an OMW .tab file ({error}).") from error
    lexicons = [
        one
        for one in lexicons
        if "extends" not in one and language in (None, language_tag(one["language"]))
    ]
    if len(lexicons) != 1:
        found = ", ".join(f"{one['id']} ({one['language']})" for one in lexicons) or "none"
        raise InputError(f"{path} must have one lexicon in the --language. It has: {found}.")
    lexicon, entries = lexicons[0], lexicons[0].get("entries", [])
    synsets = [
        (
            one["id"],
            next((definition["text"] for definition in one.get("definitions", [])), None),
            {"s": "a", "n": "n", "v": "v", "a": "a", "r": "r"}.get(one.get("partOfSpeech", "")),
            one["ili"] if re.fullmatch(r"i\d+", one.get("ili") or "") else None,
            _link(one["id"]),
        )
        for one in lexicon.get("synsets", [])
    ]
    language = language_tag(lexicon["language"])
    senses = [
        (
            normalise(written),
            sense["synset"],
            rank,
            sum(c["value"] for c in sense.get("counts", [])),
            language == "en" and written != written.lower(),
        )
        for entry in entries
        for written in [entry["lemma"]["writtenForm"]]
        for rank, sense in enumerate(entry.get("senses", []), 1)
    ]
    forms = [
        (
            normalise(form["writtenForm"]),
            normalise(entry["lemma"]["writtenForm"]),
            entry["lemma"]["partOfSpeech"].replace("s", "a"),
        )
        for entry in entries
        for form in entry.get("forms", [])
    ]
    tables = _tables(synsets, senses, list(_lmf_edges(lexicon)), forms, language)
    return tables, (f"{lexicon['label']} {lexicon['version']}", lexicon["license"], language)


def _lmf_edges(lexicon: Any) -> Iterator[tuple[str, str, str]]:
    senses = [sense for entry in lexicon.get("entries", []) for sense in entry.get("senses", [])]
    owner = {sense["id"]: sense["synset"] for sense in senses}
    for node in [*lexicon.get("synsets", []), *senses]:
        for relation in node.get("relations", []):
            if name := _RELATIONS.get(relation["relType"]):
                yield (
                    owner.get(node["id"], node["id"]),
                    name,
                    owner.get(relation["target"], relation["target"]),
                )


def _link(synset: str) -> str | None:
    """Give a synset's IRI, where its release is known to have one."""
    if found := re.fullmatch(r"(oewn|omw-en31|omw-en)-(\d{8}-[nvasr])", synset):
        return {"oewn": f"{_OEWN}oewn-", "omw-en31": _PRINCETON_31, "omw-en": WORDNET}[
            found[1]
        ] + found[2]
    return None


def _tab(path: Path, language: str | None) -> tuple[Tables, About]:
    """OMW's files give words for the synsets of WordNet 3.0."""
    lines, english = read_text(path).splitlines(), load_wordnet()
    header = [*lines[0].removeprefix("#").strip().split("\t"), "", "", ""] if lines else [""] * 4
    lemmas, lacking = [], set()
    for synset, kind, *rest in (line.split("\t") for line in lines if line.count("\t") > 1):
        if kind.endswith("lemma") and not synset.startswith("#"):
            row = english.synset_rows.get(synset_key(synset) or "")
            lacking |= {synset} if row is None else set()
            lemmas += [] if row is None else [(normalise(rest[0]), row)]
            language = language or language_tag(
                kind.partition(":")[0] if ":" in kind else header[1]
            )
    if lacking:
        warn(f"{path}: left out {len(lacking):,} synsets that WordNet 3.0 lacks.")
    ids = english.synsets["id"].to_list()
    senses = [(term, ids[row], 1, 0, False) for term, row in lemmas]
    return _tables([], senses, [], [], language or "und"), (
        header[0] or path.name,
        header[3],
        language or "und",
    )


def _database(folder: Path, language: str) -> tuple[Tables, About]:
    """Offsets differ between releases, and sense keys do not, so those give the ILI."""
    english, keys = (
        load_wordnet(),
        read_sense_index(resources.folder(resources.resource("wordnet"))),
    )
    try:
        tables, own_keys = read_tables(folder), read_sense_index(folder)
        notice = (folder / "data.adv").read_text("utf-8")[:6000]
    except (IndexError, KeyError, OSError, ValueError) as error:
        raise InputError(
            f"{folder} is not a WordNet database with index.sense ({error})."
        ) from error
    known = english.synsets["ili"].to_list()
    pairs = [
        (own, known[english.synset_rows[str(synset_key(keys[key]))]])
        for key, own in own_keys.items()
        if key in keys
    ]
    # A synset that was split or merged is no longer the same concept.
    same = pl.DataFrame(pairs, {"id": pl.String, "ili": pl.String}, orient="row").unique()
    same = same.filter(pl.col("id").is_unique() & pl.col("ili").is_unique())
    release = re.search(r"(Open English Wordnet \d{4})|WordNet \d\.\d", notice, re.IGNORECASE)
    title = release[0] if release else folder.resolve().name
    base = (
        f"{_OEWN}oewn-"
        if release and release[1]
        else _PRINCETON_31
        if title.endswith("3.1")
        else None
    )
    tables["synsets"] = (
        tables["synsets"]
        .drop("ili")
        .join(same, on="id", how="left", maintain_order="left")
        .with_columns(link=pl.lit(base, pl.String) + pl.col("id"))
    )
    tables["words"] = _with_names(tables["words"], language)
    licence = (
        "https://creativecommons.org/licenses/by/4.0/"
        if release and release[1]
        else english.record.licence
        if release
        else ""
    )
    return tables, (title, licence, language)


def _with_names(words: pl.DataFrame, language: str) -> pl.DataFrame:
    names = [concept_name(term) if language == "en" else None for term in words["term"]]
    return words.with_columns(conceptnet=pl.Series(names, dtype=pl.String))


def _tables(
    synsets: list[Any], senses: list[Any], edges: list[Any], forms: list[Any], language: str
) -> Tables:
    """Lay a wordnet out as the default one is. One in another language borrows from that."""
    own = pl.DataFrame(synsets, _SYNSETS, orient="row").unique(
        "id", keep="first", maintain_order=True
    )
    own = own.with_columns(definition_language=pl.lit(None, pl.String))
    relations, words = (
        pl.DataFrame(edges, _EDGES, orient="row"),
        pl.DataFrame(senses, _SENSES, orient="row"),
    )
    if language != "en" or relations.is_empty():
        own, relations, words = _with_english(own, relations, words)
    rows = own.select("id").with_row_index("concept").cast({"concept": pl.Int64})
    words = (
        words.filter(pl.col("term") != "")
        .unique(["term", "id"], keep="first", maintain_order=True)
        .join(rows, on="id", maintain_order="left")
    )
    labels = words.group_by("id").agg(own_label=pl.col("term").str.join(", "))
    own = own.join(labels, on="id", how="left", maintain_order="left")
    terms = words.select(pl.col("term").unique().sort())
    place = dict(rows.select("id", "concept").iter_rows())
    return {
        "synsets": own.select(
            "id",
            "definition",
            "pos",
            "ili",
            "link",
            "definition_language",
            label=pl.coalesce("own_label", "^label$", "id"),
            label_language=pl.when(pl.col("own_label").is_null()).then(pl.lit("en")),
            examples=pl.lit([], pl.List(pl.String)),
        ),
        "words": _with_names(terms, language),
        "senses": words.join(terms.with_row_index("word"), on="term")
        .drop("term", "id")
        .sort("word", "concept"),
        "relations": relations.with_columns(
            pl.col("start", "end").replace_strict(place, default=None, return_dtype=pl.Int64)
        ).drop_nulls(),
        "irregular": pl.DataFrame(forms, _FORMS, orient="row").filter(
            pl.col("pos").is_in(list("nvar")), pl.col("form") != pl.col("term")
        ),
    }


def _with_english(
    own: pl.DataFrame, relations: pl.DataFrame, words: pl.DataFrame
) -> tuple[pl.DataFrame, ...]:
    """Add English relations by ILI, the synsets that they pass through, and what own ones lack."""
    english = load_wordnet()
    theirs = english.synsets.with_columns(
        definition_language=pl.lit("en"),
        use=english.senses.group_by("concept").agg(pl.col("count").sum()).sort("concept")["count"],
    ).drop("examples")
    by_ili = theirs.select("ili", borrowed="definition", use="use")
    own = own.join(by_ili, on="ili", how="left", maintain_order="left").with_columns(
        definition=pl.coalesce("definition", "borrowed"),
        definition_language=pl.when(pl.col("definition").is_null()).then(pl.lit("en")),
    )
    both = pl.concat(
        [own.drop("borrowed"), theirs.join(own, on="ili", how="anti", maintain_order="left")],
        how="diagonal",
    )
    firsts = both.drop_nulls("ili").unique("ili", keep="first")
    ids = english.synsets["ili"].replace_strict(firsts["ili"], firsts["id"])
    borrowed = english.relations.select(
        start=ids.gather(english.relations["start"]),
        relation="relation",
        end=ids.gather(english.relations["end"]),
    )
    if not words["count"].sum():
        use = words["id"].replace_strict(both["id"], both["use"], default=0).fill_null(0)
        words = words.with_columns(
            count=use
        )  # how much English uses a sense is better than nothing
    return both, pl.concat([relations, borrowed]), words
