"""Finding the wordnet that a user names or a run recorded. Each is read once, into the cache."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from affectkg import resources
from affectkg._support.progress import progress
from affectkg.core.provenance import UNSTATED_LICENCE, ResourceRecord
from affectkg.core.terms import language_tag
from affectkg.errors import InputError
from affectkg.formats.packed import unpacked
from affectkg.sources.wordnet.database_folder import database_files, read_database
from affectkg.sources.wordnet.layout import ParsedWordnet
from affectkg.sources.wordnet.omw import read_tab
from affectkg.sources.wordnet.tables import WordNet, load_wordnet, read_wordnet, write_tables

_WEB_IRI = re.compile(r"https?://[^\s<>\"{}|\\^`]+")


def find_wordnet(name: str | None, language: str | None) -> WordNet:
    """Load a file, a folder or a lexicon that `wn` has installed; with neither, the default."""
    language = language and language_tag(language)
    if name is None and language in (None, "en"):
        return load_wordnet()
    if name and (path := Path(name).expanduser()).exists():
        files = database_files(path) if path.is_dir() else [path]
        return _cached(resources.fingerprint(files, language or ""), lambda: _read(path, language))

    from affectkg.sources.wordnet import lmf  # defers wn

    lexicon = lmf.find_installed(name, language)
    version = resources.fingerprint([], lexicon.specifier())
    return _cached(version, lambda: lmf.read_installed(lexicon))


def recorded_wordnet(record: ResourceRecord) -> WordNet:
    """Find the wordnet that a stored run used."""
    if record.key == resources.resource("wordnet").key:
        return load_wordnet()
    folder = resources.recorded(record)
    about = json.loads((folder / "about.json").read_bytes())
    return read_wordnet(folder, ResourceRecord(**about["record"]), about["language"])


def _cached(version: str, read: Callable[[], ParsedWordnet]) -> WordNet:
    # The version is enough to find it in the cache, which knows the title and licence.
    untitled = ResourceRecord("wordnet", title="", version=version, licence="")

    def build(target: Path) -> None:
        with progress("Reading the wordnet (once)"):
            parsed = read()
        if parsed.tables["words"].is_empty():
            raise InputError(f"{parsed.title} has no words.")
        licence = parsed.licence if _WEB_IRI.fullmatch(parsed.licence) else UNSTATED_LICENCE
        record = replace(untitled, title=parsed.title, licence=licence)
        about = {"record": asdict(record), "language": parsed.language}
        (target / "about.json").write_text(json.dumps(about))
        write_tables(parsed.tables, target)

    resources.cached(untitled.key, build)
    return recorded_wordnet(untitled)


def _read(path: Path, language: str | None) -> ParsedWordnet:
    if path.is_dir():
        return read_database(path, language or "en")
    with unpacked(path) as plain:
        if plain.suffix.lower() in (".tab", ".tsv"):
            return read_tab(plain, language)

        from affectkg.sources.wordnet import lmf  # defers wn

        return lmf.read_lmf(plain, language)
