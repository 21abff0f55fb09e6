"""Reading a tab file of the Open Multilingual Wordnet: words for the synsets of WordNet 3.0."""

from pathlib import Path

from affectkg.core.terms import language_tag, normalise, synset_key
from affectkg.errors import warn
from affectkg.formats.decoding import read_text
from affectkg.sources.wordnet.layout import ParsedWordnet, SenseRow, lay_out
from affectkg.sources.wordnet.tables import load_wordnet


def read_tab(path: Path, language: str | None) -> ParsedWordnet:
    """Read a header and rows of a synset, a kind such as `pol:lemma`, and a word."""
    lines = read_text(path).splitlines() or [""]
    header = lines[0].removeprefix("#").strip().split("\t")
    title, header_language, _address, licence, *_ = [*header, "", "", ""]
    english = load_wordnet()
    english_ids = english.synsets["id"].to_list()
    senses, lacking = [], set()
    for line in lines:
        if line.startswith("#") or line.count("\t") < 2:
            continue
        synset, kind, word, *_ = line.split("\t")
        if not kind.endswith("lemma"):
            continue
        if not language:
            language = language_tag(kind.partition(":")[0] if ":" in kind else header_language)
        row = english.synset_rows.get(synset_key(synset) or "")
        if row is None:
            lacking.add(synset)
        else:
            senses.append(SenseRow(normalise(word), english_ids[row]))
    if lacking:
        warn(f"{path}: left out {len(lacking):,} synsets that WordNet 3.0 lacks.")
    language = language or "und"
    tables = lay_out(senses, language=language)
    return ParsedWordnet(
        tables=tables, title=title or path.name, licence=licence, language=language
    )
