"""Reading a wordnet in WN-LMF: from a file, or as `wn` has it installed."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import wn
import wn.lmf

from affectkg.core.provenance import WORDNET
from affectkg.core.relations import WORDNET_RELATIONS
from affectkg.core.terms import language_tag, normalise
from affectkg.errors import InputError
from affectkg.sources.wordnet.layout import ParsedWordnet, SenseRow, SynsetRow, lay_out
from affectkg.sources.wordnet.tables import OEWN, WORDNET_31

_Element = dict[str, Any]
"""An element of the XML, as `wn.lmf` gives it."""

_RELATIONS = {name: name for name in WORDNET_RELATIONS} | {
    "verb_group": "similar",
    "near_antonym": "antonym",
}
_PARTS_OF_SPEECH = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
_IRI_PREFIXES = {"oewn": OEWN, "omw-en31": WORDNET_31, "omw-en": WORDNET}


def find_installed(name: str | None, language: str | None) -> wn.Lexicon:
    """Find a lexicon that `wn` has installed, by its name, its language or both."""
    try:
        return wn.lexicons(lexicon=name or "*", lang=language)[0]
    except (IndexError, wn.Error):
        wanted = name or f"A wordnet for {language!r}"
        installed = ", ".join(lexicon.specifier() for lexicon in wn.lexicons()) or "none"
        raise InputError(
            f"{wanted} is neither a file nor installed by `wn` (which has: {installed}). "
            "Give --wordnet a WN-LMF file, an OMW .tab file or a folder."
        ) from None


def read_installed(lexicon: wn.Lexicon) -> ParsedWordnet:
    """Read a lexicon that `wn` has installed, by way of its export."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "lexicon.xml"
        wn.export([lexicon], path)
        return read_lmf(path, None)


def read_lmf(path: Path, language: str | None) -> ParsedWordnet:
    """Read a file's only lexicon, or its only one in a language."""
    lexicon = _only_lexicon(path, language)
    language = language_tag(lexicon["language"])
    synsets, entries = lexicon.get("synsets", []), lexicon.get("entries", [])
    tables = lay_out(
        list(_senses(entries, language)),
        language=language,
        synsets=[_synset(synset) for synset in synsets],
        relations=list(_relations(synsets, entries)),
        forms=list(_forms(entries)),
    )
    title = f"{lexicon['label']} {lexicon['version']}"
    return ParsedWordnet(tables=tables, title=title, licence=lexicon["license"], language=language)


def _only_lexicon(path: Path, language: str | None) -> _Element:
    try:
        lexicons: list[Any] = wn.lmf.load(path, progress_handler=None)["lexicons"]
    except (AssertionError, KeyError, ValueError, wn.Error) as error:
        raise InputError(f"{path} is not a WN-LMF file or an OMW .tab file ({error}).") from error
    matching: list[_Element] = [
        lexicon
        for lexicon in lexicons
        if "extends" not in lexicon and language in (None, language_tag(lexicon["language"]))
    ]
    if len(matching) != 1:
        found = ", ".join(f"{one['id']} ({one['language']})" for one in matching) or "none"
        raise InputError(f"{path} must have one lexicon in the --language. It has: {found}.")
    return matching[0]


def _synset(synset: _Element) -> SynsetRow:
    definitions = synset.get("definitions")
    ili = synset.get("ili") or ""
    return SynsetRow(
        id=synset["id"],
        definition=definitions[0]["text"] if definitions else None,
        pos=_PARTS_OF_SPEECH.get(synset.get("partOfSpeech", "")),
        ili=ili if re.fullmatch(r"i\d+", ili) else None,  # "in" only proposes a new id
        link=_iri(synset["id"]),
    )


def _iri(synset_id: str) -> str | None:
    """Give a synset's IRI, where its release is known to have one."""
    found = re.fullmatch(r"(?P<release>.+)-(?P<offset>\d{8}-[nvasr])", synset_id)
    if found and found["release"] in _IRI_PREFIXES:
        return _IRI_PREFIXES[found["release"]] + found["offset"]
    return None


def _senses(entries: list[_Element], language: str) -> Iterator[SenseRow]:
    for entry in entries:
        written = entry["lemma"]["writtenForm"]
        # Other languages capitalise more than names, as German does its nouns.
        is_name = language == "en" and written != written.lower()
        for rank, sense in enumerate(entry.get("senses", []), 1):
            tag_count = sum(count["value"] for count in sense.get("counts", []))
            yield SenseRow(normalise(written), sense["synset"], rank, tag_count, is_name)


def _forms(entries: list[_Element]) -> Iterator[tuple[str, str, str]]:
    for entry in entries:
        lemma = entry["lemma"]
        for form in entry.get("forms", []):
            pos = lemma["partOfSpeech"].replace("s", "a")
            yield normalise(form["writtenForm"]), normalise(lemma["writtenForm"]), pos


def _relations(synsets: list[_Element], entries: list[_Element]) -> Iterator[tuple[str, str, str]]:
    """List the relations between synsets. One between senses is given to their synsets."""
    senses = [sense for entry in entries for sense in entry.get("senses", [])]
    synset_of: dict[str, str] = {sense["id"]: sense["synset"] for sense in senses}
    for node in [*synsets, *senses]:
        node_id: str = node["id"]
        start = synset_of.get(node_id, node_id)
        for relation in node.get("relations", []):
            if name := _RELATIONS.get(relation["relType"]):
                yield start, name, synset_of.get(relation["target"], relation["target"])
