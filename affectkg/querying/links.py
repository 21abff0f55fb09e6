"""Finding which cells of a result have a page, so that no link from it leads nowhere."""

import functools

from affectkg.core.sparql_results import Cell, ResultPreview
from affectkg.lexicons.state import StoreState
from affectkg.rdf.iris import BASE, Iris

_Row = tuple[Cell | None, ...]


def with_links(preview: ResultPreview, state: StoreState, asked: str | None) -> ResultPreview:
    """Give each word and each IRI of the store its `lexicon`, if one has a page on it.

    Args:
        preview: Rows of a query.
        state: The store that the query ran on.
        asked: The only lexicon or version that it ran on, if it did not run on all.
    """
    finder = _PageFinder(state, [asked] if asked else list(state.current))
    return preview._replace(rows=[finder.linked(preview.columns, row) for row in preview.rows])


class _PageFinder:
    def __init__(self, state: StoreState, references: list[str]) -> None:
        self._open = functools.cache(state.open)
        self._reference_of_name = {one.partition("@")[0]: one for one in references}
        self._reference_of_iri = {
            Iris(name).lexicon: reference for name, reference in self._reference_of_name.items()
        }

    def linked(self, columns: list[str], row: _Row) -> _Row:
        candidates = self._lexicons_of(row)
        return tuple(
            cell._replace(lexicon=self._lexicon_with(cell, column, candidates)) if cell else None
            for column, cell in zip(columns, row, strict=True)
        )

    def _lexicons_of(self, row: _Row) -> list[str]:
        """List the lexicons that a row may be about: those that it names, or else all."""
        named = (
            self._reference_around(cell.value)
            if cell.is_iri
            else self._reference_of_name.get(cell.value)
            for cell in row
            if cell and not cell.language
        )
        return list(filter(None, named)) or list(self._reference_of_name.values())

    def _reference_around(self, iri: str) -> str | None:
        if not iri.startswith(BASE):
            return None
        return self._reference_of_iri.get(Iris.around(iri).lexicon)

    def _lexicon_with(self, cell: Cell, column: str, candidates: list[str]) -> str | None:
        if cell.is_iri:
            reference = self._reference_around(cell.value)
            is_described = reference and self._open(reference).graph.mentions(cell.value)
            return reference if is_described else None
        if not cell.language:
            return None
        if column == "seed" and len(candidates) == 1:  # it may be a form, or stored in no entry
            return candidates[0]
        holding = [reference for reference in candidates if self._has_entry(reference, cell.value)]
        return holding[0] if len(holding) == 1 else None

    def _has_entry(self, reference: str, term: str) -> bool:
        lexicon = self._open(reference)
        return lexicon.graph.mentions(Iris(lexicon.name).entry(term))
