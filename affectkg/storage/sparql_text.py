"""What is checked in a query's text, or changed in it, before the engine gets it.

Oxigraph parses and runs a query in one step and shows no syntax tree, so there is only the text to
work on.
"""

import re
from collections.abc import Callable, Iterable
from itertools import accumulate

import pyoxigraph as ox

from affectkg.core.sparql_results import MAX_QUERY_CHARACTERS
from affectkg.errors import InputError
from affectkg.rdf.iris import BASE
from affectkg.rdf.vocabulary import PREFIXES

MAX_NESTING = 100  # the parser recurses, and would crash the process some way beyond this
_OPENING_BRACKETS = "{(["
_BRACKET = re.compile(r"[{}()\[\]]")
_PREFIX_USED = re.compile(r"(?<![a-z])([a-z]+):")  # the look-behind keeps a long word linear
_AFTER_FROM = re.compile(rf"(?i:FROM)\s*<({re.escape(BASE)}[^>]*)>")
_AFTER_GRAPH = re.compile(rf"(?i:GRAPH)\s*<({re.escape(BASE)}[^>]*)>")
_OUTER_ORDER = re.compile(r"^ORDER BY .*", re.MULTILINE)
_LIMIT = re.compile(r"^ *LIMIT \d+ *$", re.MULTILINE)


def check_size(sparql: str) -> None:
    """Refuse a query that is too long or too deeply nested to be parsed safely."""
    if len(sparql) > MAX_QUERY_CHARACTERS:
        raise InputError(
            f"The query is longer than the limit of {MAX_QUERY_CHARACTERS:,} characters."
        )
    if sum(map(sparql.count, _OPENING_BRACKETS)) <= MAX_NESTING:
        return
    steps = (1 if bracket in _OPENING_BRACKETS else -1 for bracket in _BRACKET.findall(sparql))
    if max(accumulate(steps)) > MAX_NESTING:
        raise InputError(f"The query nests brackets deeper than the limit of {MAX_NESTING}.")


def prefixes_used(sparql: str) -> dict[str, str]:
    """Pick the predeclared prefixes that a query may use. Declaring all would slow a small one."""
    return {name: PREFIXES[name] for name in _PREFIX_USED.findall(sparql) if name in PREFIXES}


def error_if_misspelt(sparql: str, keyword: str) -> SyntaxError | None:
    """Give an error if a word occurs as a keyword, not only in strings, IRIs, names or comments.

    A tokenizer of our own could disagree with the engine's, and so let SERVICE through. The
    engine's parser is asked instead: misspelling the word breaks the query only where it is a
    keyword. A query that is broken anyway gives one too, if it has the word.
    """
    if keyword not in sparql.lower():
        return None
    inside_the_word = re.compile(f"(?<={keyword[:2]})(?={keyword[2:]})", re.IGNORECASE)
    try:
        ox.Store().query(inside_the_word.sub("q", sparql), prefixes=PREFIXES, base_iri=BASE)
    except SyntaxError as error:
        return error
    except RuntimeError:  # it was parsed, and calls a function that this store lacks
        pass
    return None


def may_use_graph(sparql: str) -> bool:
    """Tell, without parsing, whether GRAPH may occur."""
    return "graph" in sparql.lower()


def iris_after_graph(sparql: str) -> list[str]:
    """List the store's IRIs that follow GRAPH."""
    return _AFTER_GRAPH.findall(sparql)


def expand_from(sparql: str, graphs_of: Callable[[str], Iterable[str]]) -> str:
    """Put one FROM for each of its graphs in place of a FROM that names one of the store's IRIs."""
    return _AFTER_FROM.sub(
        lambda match: " ".join(f"FROM <{graph}>" for graph in graphs_of(match[1])), sparql
    )


def merging_query(
    named_query: str, variables: Iterable[object], rows: Iterable[Iterable[object]]
) -> str:
    """Write a query that orders and limits some rows as a named query does its own.

    In a named query, the outer ORDER BY is not indented, and a LIMIT has a line of its own.
    """
    columns = " ".join(map(str, variables))
    values = "".join(f"({' '.join(map(_data_value, row))})" for row in rows)
    modifiers = " ".join(_OUTER_ORDER.findall(named_query) + _LIMIT.findall(named_query))
    return f"SELECT {columns} {{ VALUES ({columns}) {{ {values} }} }} {modifiers}"


def _data_value(term: object) -> str:
    return "UNDEF" if term is None else str(term)
