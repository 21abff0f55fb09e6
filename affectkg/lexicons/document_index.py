"""One version's triples in a scratch file, by document.

Asking the store for each IRI in turn takes several times as long as reading all of it once.
"""

import functools
import io
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from affectkg._support.progress import progress
from affectkg.errors import StoreError
from affectkg.lexicons.stored import StoredLexicon
from affectkg.rdf import iris, triples
from affectkg.rdf.documents import Document, statements_of, value_of
from affectkg.rdf.nodes import LargeNode, Node
from affectkg.rdf.vocabulary import PRIVATE
from affectkg.storage.documents import LINKS_PER_PAGE

_DOCUMENTS_IN_MEMORY = 500
_END = " .\n"
_OWN = f"<{iris.BASE}"
_TABLES = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE triple (name TEXT, target TEXT, line TEXT);
"""
_GROUPING = """
    CREATE TABLE document AS SELECT name, group_concat(line, '') AS lines FROM triple GROUP BY name;
    CREATE INDEX by_name ON document (name);
    CREATE TABLE link AS SELECT target, line FROM triple WHERE target NOT IN ('', name);
    CREATE INDEX by_target ON link (target, line);
"""
_Objects = dict[str, list[str]]
"""The values under each predicate of one subject."""


def write_index(lexicon: StoredLexicon, path: Path, *, private: bool) -> None:
    """Copy a version's triples to a new file."""
    size = lexicon.graph.as_given_out(private=private).triples
    pieces = lexicon.snapshot.pieces(lexicon.version, without=() if private else PRIVATE)
    with closing(sqlite3.connect(path)) as file, progress(f"Reading {lexicon}", size) as advance:
        try:
            file.executescript(_TABLES)
            for piece in pieces:
                added = file.executemany("INSERT INTO triple VALUES (?, ?, ?)", _rows(piece))
                advance(added.rowcount)
            file.executescript(_GROUPING)
        except sqlite3.OperationalError as error:  # such as a full disk
            raise StoreError(f"Could not write in {path.parent}: {error}.") from error


def _rows(ntriples: bytes) -> Iterator[tuple[str, str, str]]:
    """Give each line with the document that it is in, and the one that it links to, if any."""
    start = len(_OWN)
    for spelled in io.BytesIO(ntriples):
        line = spelled.decode()
        subject, _, value = line.split(" ", 2)
        document = subject[start:-1].partition("#")[0] if subject.startswith(_OWN) else subject
        is_link = value.startswith(_OWN) and "#" not in value
        yield document, value[start : value.index(">")] if is_link else "", line


def _sorted_lines(ntriples: str) -> list[str]:
    return sorted(ntriples.split(_END)[:-1])


def _statements_in(ntriples: str) -> list[Any]:
    return [line.split(" ", 2) for line in _sorted_lines(ntriples)]


class DocumentIndex:
    """Reads what `write_index` wrote."""

    def __init__(self, path: Path) -> None:
        self._file = sqlite3.connect(path)
        self._statements = functools.lru_cache(_DOCUMENTS_IN_MEMORY)(self._read_statements)
        self._subjects = functools.lru_cache(_DOCUMENTS_IN_MEMORY)(self._read_subjects)

    def close(self) -> None:
        """Let go of the file."""
        self._file.close()

    def document(self, iri: str) -> Document:
        """Give the first page of the document of an IRI that has no fragment."""
        query = "SELECT line FROM link WHERE target = ? ORDER BY line LIMIT ?"
        rows = self._file.execute(query, (iri.removeprefix(iris.BASE), LINKS_PER_PAGE + 1))
        inbound = statements_of(line for (line,) in rows)
        has_more = len(inbound) > LINKS_PER_PAGE
        return Document(iri, self._statements(iri), inbound[:LINKS_PER_PAGE], has_more)

    def objects(self, iri: str) -> _Objects:
        """Give all that is said of one subject."""
        return self._subjects(iri.partition("#")[0]).get(f"<{iri}>", {})

    def ntriples(self) -> Iterator[str]:
        """Give all of it in pieces, with the lines of each subject together."""
        rows = self._file.execute("SELECT lines FROM document ORDER BY name")
        while batch := rows.fetchmany(_DOCUMENTS_IN_MEMORY):
            yield "".join(f"{line}{_END}" for (lines,) in batch for line in _sorted_lines(lines))

    def _read_statements(self, iri: str) -> list[triples.Statement]:
        query = "SELECT lines FROM document WHERE name = ?"
        found = self._file.execute(query, (iri.removeprefix(iris.BASE),)).fetchone()
        return _statements_in(found[0]) if found else []

    def _read_subjects(self, iri: str) -> dict[str, _Objects]:
        subjects: dict[str, _Objects] = defaultdict(dict)
        for subject, predicate, value in self._statements(iri):
            subjects[subject].setdefault(predicate, []).append(value_of(value))
        return subjects


class IndexedLexicon(StoredLexicon):
    """A version that reads its entries from an index, and all else from the store."""

    def __init__(self, lexicon: StoredLexicon, index: DocumentIndex) -> None:
        super().__init__(lexicon.snapshot, lexicon.version)
        self._root = _IndexedRoot(lexicon.snapshot.root(lexicon.version), index)


class _IndexedNode(Node):
    def __init__(self, root: "_IndexedRoot", iri: str) -> None:
        super().__init__(root._store, root._graphs, iri)
        self._root = root
        self._objects = root.index.objects(iri)

    def at(self, iri: str) -> Node:
        return _IndexedNode(self._root, iri)


class _IndexedRoot(LargeNode):
    """The lexicon's own node has a link to every entry, so it is left in the store."""

    def __init__(self, stored: Node, index: DocumentIndex) -> None:
        super().__init__(stored._store, stored._graphs, stored.iri)
        self.index = index

    def at(self, iri: str) -> Node:
        return _IndexedNode(self, iri)
