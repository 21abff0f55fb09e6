"""Queries with parameters: the named ones in `queries/`, and a user's own."""

import functools
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import NamedNode

from affectkg._support import bundled
from affectkg.core.terms import normalise, synset_key
from affectkg.errors import InputError, unknown
from affectkg.rdf import vocabulary

Parameters = Mapping[str, str | float]

_PARAMETER = re.compile(r"(?P<head>VALUES\s+\$(?P<name>\w+)\s*\{)(?P<example>[^{}]*)\}")
_REQUIRED_PARAMETER = re.compile(r"^# \$(\w+) \(required\):", re.MULTILINE)
_LIMIT = re.compile(r"^(\s*)LIMIT +\d+ *$", re.MULTILINE)
_NUMBER = re.compile(r"[-+0-9.e]+")
_TAGGED_TEXT = re.compile(r'".*"@(?P<language>[A-Za-z-]+)')
_FILE_NAME = re.compile(r"[^{\n]*\.(rq|sparql)", re.IGNORECASE)
_BARE_NAME = re.compile(r"[\w./-]*")
_STORED_IN_LOWER_CASE = ("dimension", "source")


@dataclass(frozen=True)
class QueryTemplate:
    """SPARQL text. Each `VALUES $name { example }` in it is a parameter."""

    sparql: str

    @property
    def summary(self) -> str:
        """The first line of the opening comment."""
        return self.sparql.partition("\n")[0].removeprefix("# ")

    @property
    def parameters(self) -> list[str]:
        """The names that `bind` takes. A LIMIT on a line of its own is the parameter `limit`."""
        names = list(dict.fromkeys(match["name"] for match in _PARAMETER.finditer(self.sparql)))
        if _LIMIT.search(self.sparql):
            names.append("limit")
        return names

    def bind(self, values: Parameters, *, languages: Collection[str] = ()) -> str:
        """Put values in place of the examples, as literals of the same kind.

        Args:
            values: By parameter. One that is left out keeps its example, unless it is required.
            languages: The tags to look for `term` under, in place of its example's.
        """
        if unknown_names := values.keys() - set(self.parameters):
            raise unknown("parameter", min(unknown_names), self.parameters)
        for name in _REQUIRED_PARAMETER.findall(self.sparql):
            if name not in values:
                raise InputError(f"This query needs the parameter {name!r}: --param {name}=...")

        def fill(match: re.Match[str]) -> str:
            name = match["name"]
            if name not in values:
                return match[0]
            terms = _terms_like(match["example"].strip(), name, values[name], languages)
            return f"{match['head']} {' '.join(terms)} }}"

        sparql = _PARAMETER.sub(fill, self.sparql)
        return _with_limit(sparql, str(values["limit"])) if "limit" in values else sparql


@functools.cache
def named_queries() -> dict[str, QueryTemplate]:
    """Read the queries that ship with affectkg, by name."""
    paths = sorted(bundled.QUERIES.glob("*.rq"))
    return {path.stem: QueryTemplate(path.read_text(encoding="utf-8")) for path in paths}


def find_query(query: str | Path) -> QueryTemplate:
    """Take a name from `queries/`, a path to a file, or SPARQL text."""
    if isinstance(query, str) and query in named_queries():
        return named_queries()[query]
    if isinstance(query, Path) or _FILE_NAME.fullmatch(query):
        from affectkg.formats.decoding import read_text

        return QueryTemplate(read_text(Path(query)))
    if _BARE_NAME.fullmatch(query):
        raise unknown("named query", query, named_queries())
    return QueryTemplate(query)


def _with_limit(sparql: str, limit: str) -> str:
    if not re.fullmatch("[0-9]{1,9}", limit):
        raise InputError(f"The parameter 'limit' must be a whole number, not {limit!r}.")
    return _LIMIT.sub(rf"\1LIMIT {limit}", sparql)


def _terms_like(
    example: str, name: str, value: str | float, languages: Collection[str]
) -> list[str]:
    """Spell a value in SPARQL as the same kind of term as the example, in each form it may have."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise InputError(f"The parameter {name!r} takes one value. Run the query for each.")
    typed = str(value)
    if _NUMBER.fullmatch(example):
        try:
            return [vocabulary.number(float(value))]
        except ValueError:
            raise InputError(f"The parameter {name!r} must be a number, not {value!r}.") from None
    if tagged := _TAGGED_TEXT.fullmatch(example):
        tags = sorted(languages) if languages and name == "term" else [tagged["language"]]
        return [vocabulary.text(normalise(typed), tag) for tag in tags]
    if example.startswith("<"):
        try:
            return [str(NamedNode(typed.strip("<>")))]
        except ValueError:
            raise InputError(f"The parameter {name!r} must be an IRI, not {value!r}.") from None
    if synset_key(example.strip('"')) and (key := synset_key(typed)):
        as_satellite = key.replace("-a", "-s")
        return [vocabulary.text(form) for form in sorted({key, as_satellite})]
    return [vocabulary.text(typed.lower() if name in _STORED_IN_LOWER_CASE else typed)]
