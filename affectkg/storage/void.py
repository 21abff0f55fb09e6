"""Moved to `rdf.void` and `lexicons.graph`."""

from affectkg.rdf.void import DUMPS, dataset_lines, version_lines
from affectkg.rdf.void import DatasetFacts as Facts
from affectkg.storage.links import count_links

__all__ = ["DUMPS", "Facts", "count_links", "dataset_lines", "version_lines"]
