"""Running a query as if the store's IRIs were under the base that its results are shown with.

IRIs are moved to where they are stored, and texts stay as they are shown. STR and IRI lead from
one to the other, so they are replaced by functions that also move what they are given.
"""

import re
from collections.abc import Callable, Collection
from typing import Any
from urllib.parse import urljoin

import pyoxigraph as ox

from affectkg.rdf import iris
from affectkg.storage.sparql_tokens import TOKEN

_SHOWN_TEXT = ox.NamedNode("urn:affectkg:shownText")
_STORED_IRI = ox.NamedNode("urn:affectkg:storedIri")
_REPLACED = {"STR": _SHOWN_TEXT, "IRI": _STORED_IRI, "URI": _STORED_IRI}
_MAY_CONVERT = re.compile(r"(?i)(?:str|iri|uri)\s*\(")
_HAS_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")


class ShownBase:
    """The address under which some lexicons are shown."""

    def __init__(self, base: str, lexicons: Collection[str]) -> None:
        self._base = base
        self._lexicons = lexicons

    def stored(self, iri: str) -> str:
        """Spell an IRI as it is stored."""
        return iris.to_stored(iri, self._base, self._lexicons) if self._base in iri else iri

    def rewritten(self, sparql: str) -> str:
        """Spell a query for the engine, which must be given `functions` too."""
        if self._base == iris.BASE:
            return sparql
        if not _MAY_CONVERT.search(sparql):
            return self.stored(sparql)
        return TOKEN.sub(self._rewritten_token, sparql)

    @property
    def functions(self) -> dict[ox.NamedNode, Callable[..., Any]]:
        """What stands for STR and for IRI. As with those, a wrong argument gives no value."""
        return {_SHOWN_TEXT: self._shown_text, _STORED_IRI: self._stored_iri}

    def _rewritten_token(self, token: re.Match[str]) -> str:
        text = token[0]
        if token.lastgroup == "iri":
            return self.stored(text)
        if token.lastgroup == "string":
            return text.replace(iris.BASE, self._base)
        if token.lastgroup == "word" and text.upper() in _REPLACED:
            return f" {_REPLACED[text.upper()]}"
        return text

    def _shown_text(self, term: object) -> ox.Literal | None:
        if isinstance(term, ox.NamedNode | ox.Literal):
            return ox.Literal(term.value.replace(iris.BASE, self._base))
        return None

    def _stored_iri(self, term: object) -> ox.NamedNode | None:
        if isinstance(term, ox.NamedNode):
            return term
        if not isinstance(term, ox.Literal) or term != ox.Literal(term.value):
            return None
        iri = term.value if _HAS_SCHEME.match(term.value) else urljoin(self._base, term.value)
        try:
            return ox.NamedNode(self.stored(iri))
        except ValueError:
            return None
