"""Turning the triples of store format 1 into those of format 2. Nothing else reads format 1.

Format 1 had a node for each share, and JSON for reviews' scores, labels and reports. It kept only
a value's largest shares, so an upgraded value has no split, and its remainder stays unnamed.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import filterfalse
from typing import Any

from affectkg.core.provenance import Label, ReportRow
from affectkg.errors import InputError
from affectkg.rdf import iris
from affectkg.rdf.givers import numbered
from affectkg.rdf.iris import Iris
from affectkg.rdf.labels import rating_triples, report_triples
from affectkg.rdf.reviews import fixed_score_triples, review_number
from affectkg.rdf.share_lists import MainShare, spell_main_shares
from affectkg.rdf.triples import line, terms_of
from affectkg.rdf.vocabulary import AKG, DCT, PROV, RDF, RDFS, SKOS, WN, local_name, number, text
from affectkg.rdf.writer import FORMAT_VERSION

_SCORES = f"<{AKG.iri}scores>"
_RATINGS = f"<{AKG.iri}ratings>"
_REVIEW = re.compile(rf"{re.escape(iris.BASE)}[^/]+/review/\d+")
_ZERO = number(0)

_Properties = dict[str, list[str]]
"""The objects of one subject by their predicate, all as N-Triples spells them."""


def upgraded_lines(name: str, lines: list[str]) -> list[str]:
    """Give a version's lines as format 2 has them, each once. Lines of format 2 stay as they are.

    What becomes of an entry, a concept or a review depends only on its own lines and the seeds.
    A list of format 1 is emptied, to spare memory.

    Raises:
        InputError: A share or a piece of JSON is damaged.
    """
    format_stated = f"<{Iris(name).lexicon}> {AKG.formatVersion} "
    if any(one.startswith(format_stated) for one in lines):
        return lines
    lines.append(line(f"<{Iris(name).lexicon}>", *FORMAT_VERSION))
    graph = _Graph(name, lines)
    graph.upgrade()
    return graph.take_lines()


class _Graph:
    """One version's triples by their subject."""

    def __init__(self, name: str, lines: list[str]) -> None:
        self._names = Iris(name)
        self._nodes: dict[str, _Properties] = defaultdict(dict)
        self._add(lines.pop() for _ in range(len(lines)))

    def take_lines(self) -> list[str]:
        lines = []
        while self._nodes:
            subject, properties = self._nodes.popitem()
            for predicate, objects in properties.items():
                lines += [f"{subject} {predicate} {one} .\n" for one in dict.fromkeys(objects)]
        return lines

    def upgrade(self) -> None:
        keys = self._give_seeds_keys()
        for subject, properties in list(self._nodes.items()):
            try:
                self._upgrade_node(subject, properties, keys)
            except (LookupError, TypeError, ValueError, AttributeError) as error:
                raise InputError(
                    f"{subject} is not as affectkg wrote it, so it cannot be upgraded ({error!r}). "
                    "Use a copy that has not been edited."
                ) from error

    def _add(self, lines: Iterable[str]) -> None:
        for subject, predicate, value in map(terms_of, lines):
            # Few predicates and few classes and resources are named by very many lines.
            self._nodes[subject].setdefault(sys.intern(predicate), []).append(sys.intern(value))

    def _give_seeds_keys(self) -> dict[str, str]:
        seeds = [node for node, own in self._nodes.items() if AKG.Seed in own.get(RDF.type, ())]
        keys = numbered(sorted(seed[1:-1] for seed in seeds))
        for iri, key in keys.items():
            self._nodes[f"<{iri}>"][AKG.key] = [text(key)]
        return keys

    def _upgrade_node(self, subject: str, own: _Properties, keys: dict[str, str]) -> None:
        classes = [*own.get(RDF.type, ()), *own.get(AKG.origin, ())]
        if AKG.score in own and AKG.confidence in own:
            self._list_shares(subject, own, keys)
            _drop_what_is_implied(own, is_mean=AKG.WordValue in classes)
        elif AKG.Seed in classes:
            _move(own, PROV.wasDerivedFrom, PROV.wasGeneratedBy, _is_review)
            _move(own, WN.partOfSpeech, AKG.partOfSpeech, lambda _: True)
        elif AKG.Run in classes:
            _move(own, PROV.used, PROV.wasInformedBy, _is_review)
            self._unpack_report(subject, own)
        elif _SCORES in own:
            scores = _json(own.pop(_SCORES)[0])
            self._add(fixed_score_triples(self._names, review_number(subject[1:-1]), scores))
        elif _RATINGS in own:
            self._add(rating_triples(self._names, [Label(**_json(own.pop(_RATINGS)[0]))]))
        else:
            _add_cili_spellings(own)

    def _list_shares(self, value: str, own: _Properties, keys: dict[str, str]) -> None:
        """Replace a value's derivations by one list, and link it to their edges."""
        by_rank = {}
        for node in _take(
            own, PROV.qualifiedDerivation, lambda node: AKG.channel in self._nodes.get(node, ())
        ):
            derivation = self._nodes[node]
            _take(derivation, RDF.type, lambda kind: kind == PROV.Derivation)
            [giver], [amount], [channel] = map(
                derivation.pop, (PROV.entity, AKG.share, AKG.channel)
            )
            resources = [local_name(one[1:-1]) for one in derivation.pop(DCT.source, ())]
            if channel == AKG.SenseMean:  # the sense's score times its weight says the same
                continue
            edges = derivation.pop(AKG.via, [])
            own.setdefault(AKG.via, []).extend(edges)
            by_rank[int(node[:-1].rpartition("/")[2])] = MainShare(
                keys[giver[1:-1]],
                float(_text_of(amount)),
                local_name(channel[1:-1]),
                resources,
                [self._names.edge_name(edge[1:-1]) for edge in edges],
            )
        if by_rank:
            shares = [by_rank[rank] for rank in range(1, len(by_rank) + 1)]
            own[AKG.mainShares] = [text(spell_main_shares(shares))]

    def _unpack_report(self, run: str, own: _Properties) -> None:
        def is_report(parameter: str) -> bool:
            return self._nodes[parameter].get(RDFS.label) == [text("report")]

        for parameter in _take(own, AKG.parameter, is_report):
            rows = _json(self._nodes[parameter][RDF.value][0])
            self._nodes[parameter].clear()
            self._add(report_triples(self._names, run[1:-1], map(ReportRow._make, rows)))


def _drop_what_is_implied(value: _Properties, *, is_mean: bool) -> None:
    for predicate in (AKG.remainder, AKG.baseline):
        _take(value, predicate, lambda amount: amount == _ZERO)
    if is_mean:
        _take(value, AKG.rawScore, lambda raw: raw in value[AKG.score])
    _take(value, PROV.wasGeneratedBy, lambda maker: not _is_review(maker))


def _add_cili_spellings(concept: _Properties) -> None:
    links = [*concept.get(WN.ili, ()), *concept.get(SKOS.exactMatch, ())]
    for spelling in filter(None, (iris.cili_spelling(link[1:-1]) for link in links)):
        concept.setdefault(SKOS.exactMatch, []).append(f"<{spelling}>")


def _take(own: _Properties, predicate: str, is_wanted: Callable[[str], bool]) -> list[str]:
    """Remove some of the objects under a predicate, and give them."""
    objects = own.get(predicate, [])
    taken = list(filter(is_wanted, objects))
    if taken:
        own[predicate] = list(filterfalse(is_wanted, objects))
    return taken


def _move(own: _Properties, old: str, new: str, is_wanted: Callable[[str], bool]) -> None:
    own[new] = own.get(new, []) + _take(own, old, is_wanted)


def _is_review(node: str) -> bool:
    return bool(_REVIEW.fullmatch(node[1:-1]))


def _text_of(literal: str) -> str:
    return literal.split('"')[1]


def _json(literal: str) -> Any:
    """Read the JSON in a plain literal, whose own escapes are those of JSON too."""
    return json.loads(json.loads(literal))
