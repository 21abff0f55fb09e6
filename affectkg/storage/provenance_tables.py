"""Reading where all of a version's values come from.

Each property is read alone and joined afterwards, so a node that lacks one still has its row.
"""

import polars as pl

from affectkg.core.lexicon import Origin
from affectkg.core.ratings import ProvenanceTables
from affectkg.core.version import Version
from affectkg.rdf.vocabulary import AKG, DCT, PROV, RDFS, VARTRANS
from affectkg.storage.frames import SENSE_OR_VALUE, of_classes, select_each, with_iri_parts
from affectkg.storage.snapshot import Snapshot

_Frames = dict[str, pl.DataFrame]

_NUMBERS = {
    "score": AKG.score,
    "raw": AKG.rawScore,
    "remainder": AKG.remainder,
    "baseline": AKG.baseline,
    "share": AKG.share,
    "weight": AKG.weight,
}
_LINKS = {
    "entity": PROV.entity,
    "edge": AKG.via,
    "source": PROV.wasDerivedFrom,
    "start": VARTRANS.source,
    "end": VARTRANS.target,
    "relation": VARTRANS.category,
}
_GROUNDS = of_classes({kind: kind for kind in ("Seed", "Example", "Resource", "Label", "Review")})
_PATTERNS = {
    **{name: f"?node {predicate} ?{name}" for name, predicate in (_NUMBERS | _LINKS).items()},
    "origin": of_classes({origin: origin for origin in Origin}),
    "value": f"?value {PROV.qualifiedDerivation} ?node",
    "resource": f"?node a {VARTRANS.ConceptualRelation} ; {DCT.source} ?resource",
    "review": f"?node a {AKG.ReviewedValue} ; {PROV.wasGeneratedBy} ?source",
    "near": f"?concept {AKG.nearLabel} ?source",
    "ground": f"{{ {_GROUNDS} }} OPTIONAL {{ ?node {RDFS.label} ?label }}",
}


def read_provenance(snapshot: Snapshot, version: Version) -> ProvenanceTables:
    """Read where every value comes from."""
    found = select_each(snapshot, version, **_PATTERNS)
    for name in _NUMBERS:  # a damaged number becomes null, for the audit to report
        found[name] = found[name].cast({name: pl.Float64}, strict=False)
    return ProvenanceTables(
        values=_values(found),
        shares=_joined(found, "value", "entity", "share"),
        steps=_steps(found),
        sources=_sources(found),
        grounds=found["ground"].select("node", "label", kind="origin"),
    )


def _joined(found: _Frames, first: str, *others: str) -> pl.DataFrame:
    frame = found[first]
    for name in others:
        frame = frame.join(found[name], on="node", how="left")
    return frame


def _values(found: _Frames) -> pl.DataFrame:
    values = _joined(found, "origin", "score", "raw", "remainder", "baseline")
    weights = with_iri_parts(found["weight"], SENSE_OR_VALUE).select("term", "concept", "weight")
    owners = with_iri_parts(values.select("node"), SENSE_OR_VALUE)
    owners = owners.join(weights, on=["term", "concept"], how="left")
    return values.join(owners.unique("node"), on="node", how="left")


def _steps(found: _Frames) -> pl.DataFrame:
    local_names = pl.exclude("node").str.extract("([^/#]*)$")
    edges = _joined(found, "start", "relation", "end", "resource").select(local_names, edge="node")
    return found["edge"].join(edges, on="edge", how="left")


def _sources(found: _Frames) -> pl.DataFrame:
    """A value comes from what it is derived from, its review, or the labels near its concept."""
    propagated = found["origin"].filter(origin=Origin.PROPAGATED.value)
    on_concepts = propagated.select("node", concept=pl.col("node").str.extract("^([^#]*)"))
    near_labels = on_concepts.join(found["near"], on="concept")
    return pl.concat(
        frame.select("node", "source") for frame in (found["source"], found["review"], near_labels)
    )
