"""The named queries in `queries/`, and filling in a query's parameters."""

import functools
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import NamedNode

from affectkg._support import bundled
from affectkg.core.terms import normalise, synset_key
from affectkg.errors import InputError, unknown
from affectkg.rdf.vocabulary import number, text

_PARAMETER = re.compile(r"(?P<head>VALUES\s+\$(?P<name>\w+)\s*\{)(?P<example>[^{}]*)\}")
_DECLARATION = re.compile(r"^# \$(\w+)( \(required\))?:", re.MULTILINE)
_LIMIT = re.compile(r"^(\s*)LIMIT +\d+ *$", re.MULTILINE)
_NUMBER = re.compile(r"[-+0-9.e]+")


@dataclass(frozen=True)
class Query:
    """SPARQL text. Each `VALUES $name { example }` in it is a parameter."""

    sparql: str

    @property
    def summary(self) -> str:
        """The first line of the opening comment."""
        return self.sparql.partition("\n")[0].removeprefix("# ")

    @property
    def parameters(self) -> list[str]:
        """The names that `bind` takes. A LIMIT on a line of its own is the parameter `limit`."""
        names = [match["name"] for match in _PARAMETER.finditer(self.sparql)]
        return [*dict.fromkeys(names), *["limit"] * bool(_LIMIT.search(self.sparql))]

    def bind(self, values: Mapping[str, str | float], languages: Collection[str] = ()) -> str:
        """Put values in place of the examples, as literals of the same kind.

        A term is put in each of some languages, if any are given.
        """
        if strays := values.keys() - set(self.parameters):
            raise unknown("parameter", min(strays), self.parameters)
        for name, required in _DECLARATION.findall(self.sparql):
            if required and name not in values:
                raise InputError(f"This query needs the parameter {name!r}: --param {name}=...")

        def fill(match: re.Match[str]) -> str:
            name = match["name"]
            if name not in values:
                return match[0]
            literal = _literal(name, values[name], match["example"].strip(), languages)
            return f"{match['head']} {literal} }}"

        sparql = _PARAMETER.sub(fill, self.sparql)
        if "limit" in values:
            if not re.fullmatch("[0-9]{1,9}", limit := str(values["limit"])):
                raise InputError(f"The parameter 'limit' must be a whole number, not {limit!r}.")
            sparql = _LIMIT.sub(rf"\1LIMIT {limit}", sparql)
        return sparql


@functools.cache
def named_queries() -> dict[str, Query]:
    """Read the queries that ship with affectkg, by name."""
    paths = sorted(bundled.QUERIES.glob("*.rq"))
    return {path.stem: Query(path.read_text(encoding="utf-8")) for path in paths}


def find_query(query: str | Path) -> Query:
    """Take a name from `queries/`, a path to a file, or SPARQL text."""
    if isinstance(query, str) and query in named_queries():
        return named_queries()[query]
    if isinstance(query, Path) or re.fullmatch(r"[^{\n]*\.(rq|sparql)", query, re.IGNORECASE):
        from affectkg.formats.text import read_text

        return Query(read_text(Path(query)))
    if re.fullmatch(r"[\w./-]*", query):
        raise unknown("named query", query, named_queries())
    return Query(query)


def _literal(name: str, value: str | float, example: str, languages: Collection[str]) -> str:
    if _NUMBER.fullmatch(example):
        try:
            return number(float(value))
        except ValueError:
            raise InputError(f"The parameter {name!r} must be a number, not {value!r}.") from None
    if language := re.fullmatch(r'".*"@([A-Za-z-]+)', example):
        tags = sorted(languages) if languages and name == "term" else [language[1]]
        return " ".join(text(normalise(str(value)), tag) for tag in tags)
    if example.startswith("<"):
        try:
            return str(NamedNode(str(value).strip("<>")))
        except ValueError:
            raise InputError(f"The parameter {name!r} must be an IRI, not {value!r}.") from None
    if synset_key(example.strip('"')) and (key := synset_key(str(value))):
        return " ".join(map(text, sorted({key, key.replace("-a", "-s")})))  # it may be a satellite
    # The names of dimensions and resources are stored in lower case.
    return text(str(value).lower() if name in ("dimension", "source") else str(value))
