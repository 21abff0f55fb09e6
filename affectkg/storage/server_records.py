"""What a SPARQL server has beside each version's graph, in the place of a catalog file.

VERSION/record    the version's catalog entry; adding it makes the version visible
VERSION/archive   its exact triples, compressed and in parts
LEXICON/claims    the version numbers that writers have taken, and the last removed review
LEXICON/renaming  for a moment: all its versions under a new name; adding it makes the change
"""

import base64
import gzip
import json
import random
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from affectkg.core.version import Version
from affectkg.errors import StoreError
from affectkg.rdf import triples
from affectkg.rdf.iris import BASE, Iris
from affectkg.rdf.stamps import without_stamp
from affectkg.rdf.vocabulary import AKG, text
from affectkg.storage.catalog import FORMAT, READABLE_FORMATS, STORE_TERMS, Catalog
from affectkg.storage.hashing import content_hash, format_1_hash
from affectkg.storage.sparql_server import Server
from affectkg.storage.turns import ready_writers

_RECORD = f"<{STORE_TERMS}record>"
_LAST_REVIEW = f"<{STORE_TERMS}lastReview>"
_RENAMING = f"<{STORE_TERMS}renaming>"
_CLAIM = f"<{STORE_TERMS}claim>"
_PART = f"<{STORE_TERMS}part>"

_PART_LENGTH = 500_000  # characters
_CLAIM_ATTEMPTS = 20
_CLAIM_PAUSE = 0.05  # seconds at most, times the number of attempts so far


class ServerRecords:
    """Reads and writes them. `RemoteDatabase` decides in which order."""

    def __init__(self, server: Server) -> None:
        self._server = server

    # The catalog

    def catalog(self) -> Catalog:
        """Put the catalog together, with each version as the release that wrote it described it."""
        records = self._read(_RECORD, _LAST_REVIEW, _RENAMING)
        with self._reading():
            versions = [_version_in(record) for record in records if "number" in record]
            for record in records:
                if "renamed" in record:
                    old, new = _renaming_in(record)
                    replaced = {_origin(version) for version in old + new}
                    versions = [one for one in versions if _origin(one) not in replaced] + new
            catalog = Catalog(versions=sorted(versions, key=lambda one: (one.number, one.name)))
            for record in records:
                if "review" in record:
                    catalog = catalog.with_removed_review(record["name"], record["review"])
        return catalog

    def add_version(self, version: Version) -> None:
        """Make an uploaded version visible."""
        self._add_record(f"{version.graphs[0]}/record", _RECORD, vars(version))

    def has_number_of(self, version: Version) -> bool:
        """Tell whether any version with the same name and number is visible."""
        return any(str(stored) == str(version) for stored in self.catalog().versions)

    def remember_review(self, name: str, number: int, catalog: Catalog) -> None:
        """Record the number that a name's reviews have reached, unless the catalog knows it."""
        if number > catalog.last_removed_review(name):
            self._add_record(_claims_graph(name), _LAST_REVIEW, {"name": name, "review": number})

    def last_stored_review(self, versions: list[Version]) -> int:
        """Ask for the highest number of a review in some versions of a name, and fetch none."""
        if not versions:
            return 0
        graphs = ", ".join(f"<{version.graphs[0]}>" for version in versions)
        lexicon = Iris(versions[0].name).lexicon
        numbers = self._server.values(
            f"{{ SELECT ?value WHERE {{ GRAPH ?g {{ <{lexicon}> {AKG.review} ?review . "
            f"?review {AKG.position} ?value }} FILTER (?g IN ({graphs})) }} "
            "ORDER BY DESC(?value) LIMIT 1 }"
        )
        return int(numbers[0]) if numbers else 0

    def _read(self, *predicates: str) -> list[dict[str, Any]]:
        """Read all records of some kinds, in one query so that they are of one moment."""
        patterns = (f"{{ GRAPH ?g {{ ?g {predicate} ?value }} }}" for predicate in predicates)
        written = self._server.values(" UNION ".join(patterns))
        with self._reading():
            records = list(map(json.loads, written))
            if any(record["format"] not in READABLE_FORMATS for record in records):
                raise StoreError(f"{self._server.address} is of a newer format. Upgrade affectkg.")
        return records

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (KeyError, TypeError, ValueError) as error:
            raise StoreError(f"{self._server.address} has a damaged record ({error}).") from error

    def _add_record(self, graph: str, predicate: str, fields: dict[str, Any]) -> None:
        record = json.dumps({"format": FORMAT, **fields})
        self._server.add(graph, triples.line(f"<{graph}>", predicate, text(record)))

    # Renaming

    def add_renaming(self, name: str, renamed: list[Version], *, last_review: int) -> None:
        """In one step, show uploaded versions in the place of those with their numbers."""
        fields = {
            "renamed": name,
            "versions": [vars(version) for version in renamed],
            # As in a record of the last removed review, which is so carried over in the same step.
            "name": renamed[0].name,
            "review": last_review,
        }
        self._add_record(_renaming_graph(name), _RENAMING, fields)

    def settle_renamings(self) -> None:
        """Put plain records in the place of each renaming, a killed writer's too.

        No step changes what readers see, and each can be repeated.
        """
        for record in self._read(_RENAMING):
            with self._reading():
                old, new = _renaming_in(record)
                name = record["renamed"]
                self.remember_review(record["name"], record["review"], Catalog())
            for version in new:
                self.add_version(version)
            for version in old:
                self.delete_version(version)
            self.delete_graphs(_renaming_graph(name))
            if name not in self.catalog().current:  # only now may its numbers be used again
                self.forget_name(name)

    # Version numbers

    def claim_next_number(self, name: str) -> int:
        """Take a number that no other writer has: claim it, and see that the claim is alone."""
        for attempt in range(1, _CLAIM_ATTEMPTS + 1):
            wanted = self.last_number(name) + 1
            own = self.claim(name, wanted)
            if [token for number, token in self._claims(name) if number == wanted] == [own]:
                return wanted
            time.sleep(random.uniform(0, _CLAIM_PAUSE * attempt))
        raise StoreError(f"Too many writers are adding {name} at once. Try again.")

    def last_number(self, name: str) -> int:
        """Give the highest number that a version of a name has, or that has been claimed."""
        current = self.catalog().current.get(name)
        claimed = [number for number, _ in self._claims(name)]
        return max([current.number if current else 0, *claimed])

    def claim(self, name: str, number: int) -> str:
        """Claim a number, and give the token that tells this claim from any other."""
        graph = _claims_graph(name)
        token = uuid.uuid4().hex
        self._server.add(graph, triples.line(f"<{graph}>", _CLAIM, text(f"{number} {token}")))
        return token

    def _claims(self, name: str) -> list[tuple[int, str]]:
        found = self._server.values(f"GRAPH <{_claims_graph(name)}> {{ ?s {_CLAIM} ?value }}")
        return [(int(number), token) for number, token in map(str.split, found)]

    # Archives

    def add_archive(self, version: Version, packed: str) -> None:
        """Upload what `pack` made of a version's triples."""
        graph = _archive_graph(version)
        for index, start in enumerate(range(0, len(packed), _PART_LENGTH)):
            part = f'"{packed[start : start + _PART_LENGTH]}"'  # base 64 needs no escaping
            self._server.add(graph, triples.line(f"<{graph}/{index}>", _PART, part))

    def archive(self, version: Version) -> str:
        """Download a version's archive, part by part."""
        graph = _archive_graph(version)
        parts: list[str] = []
        while found := self._server.values(
            f"GRAPH <{graph}> {{ <{graph}/{len(parts)}> {_PART} ?value }}"
        ):
            parts.append(found[0])
        return "".join(parts)

    def download(self, version: Version) -> list[str]:
        """Give a version's triples from its archive, less its stamp, if they have its hash."""
        with suppress(EOFError, OSError, ValueError, zlib.error):
            ntriples = gzip.decompress(base64.b64decode(self.archive(version)))
            lines = list(without_stamp(version.name, [ntriples]))
            if awaits_upgrade(version):
                is_whole = format_1_hash(lines) == version.former_hash
            else:
                is_whole = content_hash(version.name, lines) == version.content_hash
            if is_whole:
                return lines
        raise StoreError(
            f"{version} on {self._server.address} is damaged, or has just been removed."
        )

    # Deleting

    def delete_version(self, version: Version) -> None:
        """Delete first a version's record, which hides it, and then its triples."""
        self.delete_graphs(f"{version.graphs[0]}/record")
        self.delete_upload(version)

    def delete_upload(self, version: Version) -> None:
        """Delete a version's graph and its archive."""
        self.delete_graphs(version.graphs[0], _archive_graph(version))

    def forget_name(self, name: str) -> None:
        """Delete the claims and the dead writers' marks of a name that has no version left."""
        self.delete_graphs(_claims_graph(name), *ready_writers(self._server, name).values())

    def delete_graphs(self, *graphs: str) -> None:
        """Delete graphs of affectkg's own. A forged record cannot have any other deleted."""
        for graph in graphs:
            if graph.startswith(BASE):
                self._server.delete(graph)


def awaits_upgrade(version: Version) -> bool:
    """Tell whether a version is of format 1, so that only its former hash is known so far."""
    return not version.content_hash


def _version_in(record: dict[str, Any]) -> Version:
    fields = {key: value for key, value in record.items() if key != "format"}
    if record["format"] != FORMAT:
        fields |= {"content_hash": "", "former_hash": fields["content_hash"]}
    return Version(**fields)


def _renaming_in(record: dict[str, Any]) -> tuple[list[Version], list[Version]]:
    """Give a renaming's versions, under the old name and under the new one."""
    name = record["renamed"]
    new = [Version(**fields) for fields in record["versions"]]
    old = [replace(one, name=name, graphs=[Iris(name).graph(one.number)]) for one in new]
    return old, new


def _origin(version: Version) -> tuple[str, int, str]:
    """Tell versions apart without their hash, which a record of format 1 lacks."""
    return version.name, version.number, version.created


def pack(lines: list[str]) -> str:
    """Make an archive of lines of N-Triples."""
    return base64.b64encode(gzip.compress("".join(lines).encode(), compresslevel=2)).decode()


def _archive_graph(version: Version) -> str:
    return f"{version.graphs[0]}/archive"


def _renaming_graph(name: str) -> str:
    return f"{Iris(name).lexicon}/renaming"


def _claims_graph(name: str) -> str:
    return f"{Iris(name).lexicon}/claims"
