"""Synset-to-item links with no network: a table, or Open English WordNet's sources."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import yaml

from affectkg import resources
from affectkg.errors import InputError
from affectkg.formats.tables.reading import read_rows
from affectkg.sources.graph_facts import GraphFacts, cache_facts

NAME = "wikidata-links"
_ILI = re.compile(r"\bi[0-9]+\b")
_ITEM = re.compile(r"\bQ[0-9]+\b")


def read_links(path: Path) -> GraphFacts:
    """Read a table whose rows have an ILI id and items, or a zip file of the wordnet's sources."""
    from_sources = path.suffix.lower() == ".zip"
    links = list(_from_sources(path) if from_sources else _from_table(path))
    if not links:
        raise InputError(f"{path} has no row with both an ILI id (i35553) and an item (Q7239).")
    resource = resources.resource("wikidata")
    title = resource.title if from_sources else "Links to Wikidata, from a file"
    return cache_facts(NAME, title=title, licence=resource.licence, links=links)


def _from_table(path: Path) -> Iterator[tuple[str, str]]:
    for row in read_rows(path, {"ili", "wikidata"}):
        cells = " ".join(row.cells)
        if ili := _ILI.search(cells):
            yield from ((ili[0], item) for item in _ITEM.findall(cells))


def _from_sources(path: Path) -> Iterator[tuple[str, str]]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # the one in C, where PyYAML has it
    try:
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                if PurePosixPath(name).match("src/yaml/*.*.yaml"):  # such as noun.feeling.yaml
                    for synset in yaml.load(archive.read(name), loader).values():
                        items = _ITEM.findall(str(synset.get("wikidata", "")))
                        if _ILI.fullmatch(synset.get("ili", "")):
                            yield from ((synset["ili"], item) for item in items)
    except (AttributeError, OSError, yaml.YAMLError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is not an archive of Open English WordNet ({error}).") from error
