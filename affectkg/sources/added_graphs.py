"""ConceptNet and the Wikidata links as resources: once added, every run uses them."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from affectkg import resources
from affectkg.core.provenance import ResourceRecord
from affectkg.errors import InputError, ResourceError
from affectkg.sources.conceptnet.dump import index_dump
from affectkg.sources.graph_facts import GraphFacts
from affectkg.sources.wikidata.links import read_links


def read_file(name: str, path: Path, languages: Sequence[str] = ()) -> GraphFacts:
    """Index a file of `conceptnet` edges or `wikidata` links."""
    if name == "conceptnet":
        return index_dump(path, languages)
    return read_links(path)


def add(
    resource: resources.Resource, path: Path | None = None, languages: Sequence[str] = ()
) -> GraphFacts:
    """Index a download or a file, and remember it for later runs."""

    def index(source: Path, target: Path) -> None:
        record = read_file(resource.name, source, languages).record
        (target / "record.json").write_text(json.dumps(asdict(record)))

    def index_download(source: Path, target: Path) -> None:
        if resource.sha256 and resources.fingerprint([source]) != f"sha256:{resource.sha256}":
            raise ResourceError("the download has another checksum")
        try:
            index(source, target)
        except InputError as error:
            raise ResourceError(str(error)) from error

    def build(target: Path) -> None:
        if path:
            index(path, target)
        else:
            resources.fetch(resource, lambda source: index_download(source, target))

    folder = resources.cached(resource.key, build, rebuild=bool(path or languages))
    return GraphFacts(ResourceRecord(**json.loads((folder / "record.json").read_bytes())))
