"""The named queries as examples for one lexicon: filled in with its own words, and tried out."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from affectkg.core.table import Table
from affectkg.lexicons.stored import StoredLexicon
from affectkg.querying.templates import Parameters, named_queries

RunQuery = Callable[[StoredLexicon, str, Parameters], Table]

_TITLES = {
    "strongest": "The strongest words",
    "word": "A word's value",
    "senses": "A word's senses",
    "synonyms": "A word's synonyms",
    "synset": "The words of one meaning",
    "search": "Words that contain some text",
    "attestations": "A word in the corpus",
    "chain": "From a word to its seeds",
    "shares": "All shares of a word's value",
    "from-seed": "What one seed reaches",
    "from-source": "What one source gave",
    "weak-evidence": "The least certain words",
    "disagreeing-senses": "Words with opposite senses",
    "seeds": "The seeds",
    "examples": "The labelled texts",
    "labels": "The ratings learned from",
    "report": "The cross-validation",
    "reviews": "The reviews",
    "word-values": "All words",
    "sense-values": "All senses",
    "links": "A word's outside links",
    "link-coverage": "How much is linked",
    "resources": "Resources and licences",
    "parameters": "The method and settings",
}
"""`unbalanced-shares` is not among them, since it is meant to find nothing."""

_FINDS_ROWS_IF = {
    "seeds": "?seed a akg:Seed",
    "examples": "?example akg:exampleScore ?score",
    "labels": "?label a akg:Label",
    "reviews": "?root akg:review ?review",
    "link-coverage": "?entry ontolex:sense ?sense",
    "word-values": "?node akg:score ?score",
    "sense-values": "?sense a ontolex:LexicalSense ; akg:value ?value",
    "weak-evidence": (
        "?value a akg:WordValue OPTIONAL { ?value akg:confidence ?sure } FILTER (?sure < 0.8)"
    ),
    "from-seed": "",  # its candidates are seeds that have given a share
    "from-source": '?value akg:split ?split FILTER (CONTAINS(?split, " wordnet="))',
}
"""A pattern that tells whether a query finds rows, for those that would take long to try."""

_FINDS_NOTHING_WITHOUT = {"shares": "?value akg:split|akg:relevanceSplit ?split"}
"""A pattern that saves trying every candidate in vain, where each try scans the lexicon."""

_TERM_OF_ENTRY = "OPTIONAL { ?entry ontolex:canonicalForm/ontolex:writtenRep ?found }"
_FIRST_FOUND = {
    "term": f"{{ SELECT ?entry {{ ?entry a ontolex:LexicalEntry }} LIMIT 20 }} {_TERM_OF_ENTRY}",
    "attested term": (
        "{ SELECT ?sense { ?sense akg:attestation ?sentence } LIMIT 20 } "
        f"OPTIONAL {{ ?entry ontolex:sense ?sense {_TERM_OF_ENTRY} }}"
    ),
    "seed": (
        "?seed a akg:Seed ; rdfs:label ?found ; akg:key ?key "
        "FILTER EXISTS { ?value prov:wasDerivedFrom ?seed }"
    ),
    "synset": "?concept skos:notation ?found",
}
_PREFIX_LINE = re.compile(r"^PREFIX .*\n", re.MULTILINE)
_CANDIDATES = 20
_KEPT_LEXICONS = 32


class QueryExample(NamedTuple):
    """A named query that is ready to run."""

    name: str
    title: str
    sparql: str


_KNOWN: dict[tuple[str, str], list[QueryExample]] = {}


def examples_for(lexicon: StoredLexicon, run: RunQuery) -> list[QueryExample]:
    """List the examples that give at least one row on a lexicon."""
    key = str(lexicon), lexicon.version.content_hash
    examples = _KNOWN.get(key)
    if examples is None:
        examples = list(_Trial(lexicon, run).examples())
        if len(_KNOWN) >= _KEPT_LEXICONS:
            _KNOWN.clear()
        _KNOWN[key] = examples
    return list(examples)


def _for_editing(sparql: str) -> str:
    """Leave out the prefixes, which are predeclared. A filled-in parameter is not required."""
    return _PREFIX_LINE.sub("", sparql).replace(" (required):", ":")


class _Trial:
    """Tries each query with one candidate after another, until it finds a row."""

    def __init__(self, lexicon: StoredLexicon, run: RunQuery) -> None:
        self._lexicon = lexicon
        self._run = run
        pleasant = self._column("strongest", "term", sign=1)
        self._terms = pleasant + self._first_found("term")

    def examples(self) -> Iterator[QueryExample]:
        for name, title in _TITLES.items():
            parameters = self._parameters_with_rows(name)
            if parameters is not None:
                sparql = named_queries()[name].bind(parameters, languages=[self._lexicon.language])
                yield QueryExample(name, title, _for_editing(sparql))

    def _parameters_with_rows(self, name: str) -> Parameters | None:
        candidates = self._candidates(name)
        if name in _FINDS_ROWS_IF:
            return candidates[0] if self._has(_FINDS_ROWS_IF[name]) and candidates else None
        if name in _FINDS_NOTHING_WITHOUT and not self._has(_FINDS_NOTHING_WITHOUT[name]):
            return None
        return next((one for one in candidates if self._run(self._lexicon, name, one).rows), None)

    def _has(self, pattern: str) -> bool:
        [[is_there]] = self._run(self._lexicon, f"ASK {{ {pattern} }}", {}).rows
        return bool(is_there)

    def _candidates(self, name: str) -> list[Parameters]:
        parameters = named_queries()[name].parameters
        if name == "attestations":
            return [{"term": term} for term in self._terms + self._first_found("attested term")]
        if "term" in parameters:
            return [{"term": term} for term in self._terms]
        if "text" in parameters:
            return [{"text": term[:3].strip()} for term in self._terms[:1]]
        if "synset" in parameters:
            own = self._column("senses", "synset", term=self._terms[0]) if self._terms else []
            return [{"synset": synset} for synset in own + self._first_found("synset")]
        if "seed" in parameters:
            return [{"seed": seed} for seed in self._first_found("seed")]
        if "source" in parameters:
            return [{"source": "wordnet"}]
        return [{}]

    def _column(self, query: str, column: str, **parameters: str | float) -> list[str]:
        """List the first different values in a column of a query."""
        table = self._run(self._lexicon, query, parameters)
        values = (row[table.columns.index(column)] for row in table.rows)
        return list(dict.fromkeys(filter(None, values)))[:_CANDIDATES]

    def _first_found(self, kind: str) -> list[str]:
        query = f"SELECT ?found {{ {_FIRST_FOUND[kind]} }} LIMIT {_CANDIDATES}"
        return self._column(query, "found")
