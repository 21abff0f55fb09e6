"""How the values and edges of a stored lexicon differ from those of its replay."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from affectkg.rdf import share_lists
from affectkg.rdf.triples import terms_of
from affectkg.rdf.vocabulary import AKG, VARTRANS, XSD, number

_ABSENT = "nothing"
_LISTS = (AKG.mainShares, AKG.split, AKG.relevanceSplit)


@dataclass(frozen=True)
class Discrepancy:
    """What each side says of one node under one predicate, without datatypes, or `nothing`."""

    node: str
    predicate: str
    stored: str
    replayed: str


def discrepancies(stored: set[str], replayed: set[str], tolerance: float) -> Iterator[Discrepancy]:
    """Compare two sets of lines of N-Triples, and give the first discrepancy of each node."""
    only_stored = _claims(stored - replayed)
    only_replayed = _claims(replayed - stored)
    reported = set()
    for key in sorted(only_stored.keys() | only_replayed.keys()):
        node, predicate = key
        for old, new in zip_longest(only_stored[key], only_replayed[key], fillvalue=_ABSENT):
            if node not in reported and not _are_close_numbers(old, new, tolerance):
                reported.add(node)
                yield Discrepancy(node, predicate, old.partition("^^")[0], new.partition("^^")[0])


def _claims(lines: set[str]) -> defaultdict[tuple[str, str], list[str]]:
    """Group what lines say of values, their shares, and edges."""
    claims = defaultdict(list)
    for subject, predicate, value in map(terms_of, sorted(lines)):
        about_value = "/value/" in subject.partition("#")[2]
        if predicate in _LISTS:
            for name, amount in share_lists.named_amounts(value):
                claims[subject[1:-1], f"{predicate} {name}"].append(number(amount))
        elif about_value or predicate in VARTRANS.terms.values():
            claims[subject[1:-1], predicate].append(value)
    return claims


def _are_close_numbers(first: str, second: str, tolerance: float) -> bool:
    """A share or a remainder of 0 is not stored, so a small number is close to nothing."""
    first, second = (number(0) if term == _ABSENT else term for term in (first, second))
    if not all(term.endswith((XSD.double, XSD.float)) for term in (first, second)):
        return False
    return abs(float(first.split('"')[1]) - float(second.split('"')[1])) <= tolerance
