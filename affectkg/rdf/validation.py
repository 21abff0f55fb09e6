"""Checking RDF against the SHACL shapes."""

import functools
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import pyoxigraph as ox

from affectkg._support import bundled
from affectkg._support.spelling import counted
from affectkg.errors import ValidationError, unknown
from affectkg.rdf.vocabulary import RDF, local_name

_SH = "http://www.w3.org/ns/shacl#"
_FAULTS_SHOWN = 5


@dataclass(frozen=True, order=True)
class Violation:
    """One broken constraint on one node."""

    node: str
    message: str
    constraint: str
    value: str = ""


@dataclass(frozen=True, repr=False)
class Report:
    """The verdict on a graph. One with nothing to check does not conform."""

    violations: tuple[Violation, ...]
    """Each has a `node`, a `message`, a `constraint` and perhaps a `value`."""
    nodes_checked: int
    """How many nodes have a class that the shapes target."""

    @property
    def conforms(self) -> bool:
        """Whether there was something to check, and all of it keeps the shapes."""
        return self.nodes_checked > 0 and not self.violations

    def __repr__(self) -> str:
        verdict = "conforms" if self.conforms else "does not conform"
        found = counted(len(self.violations), "violation")
        return f"<Report: {verdict}, {self.nodes_checked:,} nodes checked, {found}>"


def validate(ntriples: str, engine: str = "fast") -> Report:
    """Check N-Triples, and count what there was to check."""
    return Report(violations(ntriples, engine), _count_targets(ntriples))


def violations(ntriples: str, engine: str = "fast") -> tuple[Violation, ...]:
    """Check N-Triples with the `fast` engine, where it is installed, or with `pyshacl`."""
    if engine not in ("fast", "pyshacl"):
        raise unknown("engine", engine, ["fast", "pyshacl"])
    fast = engine == "fast" and find_spec("shacl") is not None
    found = _fast_violations(ntriples) if fast else _reference_violations(ntriples)
    return tuple(sorted(set(found)))


def require_valid(name: str, ntriples: str, *, nodes: Container[str] | None = None) -> None:
    """Refuse to store triples that break the shapes at any node, or at one of some nodes."""
    found = [one for one in violations(ntriples) if nodes is None or one.node in nodes]
    refuse_violations(name, found)


def refuse_violations(name: str, found: Sequence[Violation]) -> None:
    """Refuse to store a lexicon that has any violation, and show the first few."""
    if found:
        faults = "".join(f"\n  {one.node}: {one.message}" for one in found[:_FAULTS_SHOWN])
        raise ValidationError(
            f"{name} was not stored. It breaks the shapes {len(found)} times:{faults}"
        )


def _count_targets(ntriples: str) -> int:
    """Count the subjects of each targeted class; searching text beats parsing it again."""
    subjects = set()
    for found in _target_statements().finditer(ntriples):
        line_start = ntriples.rfind("\n", 0, found.start()) + 1
        subjects.add(ntriples[line_start : found.start()])
    return len(subjects)


@functools.cache
def _target_statements() -> re.Pattern[str]:
    shapes = ox.parse(path=bundled.SHAPES)
    classes = {str(quad.object) for quad in shapes if quad.predicate.value == f"{_SH}targetClass"}
    return re.compile(rf" {re.escape(RDF.type)} (?:{'|'.join(map(re.escape, classes))}) \.\n")


@functools.cache
def _fast_shapes() -> Any:
    import shacl

    return shacl.Shapes.from_turtle(bundled.SHAPES.read_text(encoding="utf-8"))


def _fast_violations(ntriples: str) -> list[Violation]:
    return [
        Violation(
            result.focus_node.strip("<>"),
            result.message,
            result.component.removesuffix("ConstraintComponent"),
            result.value_plain or "",
        )
        for result in _fast_shapes().validate_text(ntriples, "ntriples").results
    ]


def _reference_violations(ntriples: str) -> list[Violation]:
    import pyshacl
    from rdflib import SH, Graph

    data = Graph().parse(data=ntriples, format="nt")
    _, results, _ = pyshacl.validate(data, shacl_graph=Graph().parse(bundled.SHAPES))
    found = []
    for result in results.objects(None, SH.result):
        component = local_name(results.value(result, SH.sourceConstraintComponent))
        found.append(
            Violation(
                node=str(results.value(result, SH.focusNode)),
                message=str(results.value(result, SH.resultMessage)),
                constraint=component.removesuffix("ConstraintComponent"),
                value=str(results.value(result, SH.value, default="")),
            )
        )
    return found
