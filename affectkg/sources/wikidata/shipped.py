"""The links from synsets to Wikidata items that come with the package."""

import csv
import functools
import gzip
from dataclasses import replace

from affectkg import resources
from affectkg._support import bundled
from affectkg.core.provenance import Concept, ResourceRecord

RECORD_NAME = "wikidata items"
FILE = bundled.DATA / "wikidata" / "items.csv.gz"
"""Rows of an ILI id, its items and its related items, as training/link_synsets.py wrote them."""


def with_shipped_items(concept: Concept) -> Concept:
    """Add the items of a concept's ILI id to those that it has from other sources."""
    if concept.ili not in _items_by_ili():
        return concept
    own, related = _items_by_ili()[concept.ili]
    items = {*concept.items, *own.split()}
    related_items = set(related.split()) - items
    return replace(concept, items=tuple(sorted(items)), related_items=tuple(sorted(related_items)))


def shipped_record() -> ResourceRecord:
    """Credit the links in a run's provenance."""
    return replace(resources.resource("wikidata").record, name=RECORD_NAME)


@functools.cache
def _items_by_ili() -> dict[str | None, tuple[str, str]]:
    with gzip.open(FILE, "rt", encoding="ascii") as lines:
        next(lines)  # the header
        return {ili: (own, related) for ili, own, related in csv.reader(lines)}
