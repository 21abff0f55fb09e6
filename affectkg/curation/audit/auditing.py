"""Auditing a stored lexicon, and suggesting what to review."""

from collections.abc import Iterator
from itertools import zip_longest

from affectkg._support.progress import progress
from affectkg.core.lexicon import Lexicon
from affectkg.core.provenance import PROPAGATIONS, Run
from affectkg.core.ratings import ProvenanceTables
from affectkg.core.version import Version
from affectkg.curation.audit import advice, integrity
from affectkg.curation.audit.findings import CHECKS, Audit, Finding
from affectkg.errors import InputError, ResourceError, StoreError, warn
from affectkg.expansion import method
from affectkg.lexicons.applying_reviews import with_decisions
from affectkg.lexicons.overview import overview_of
from affectkg.rdf import reader, validation, writer
from affectkg.rdf.vocabulary import LIME, PROV, VARTRANS, XSD
from affectkg.sources.wordnet.other_wordnets import recorded_wordnet
from affectkg.sources.wordnet.tables import WordNet
from affectkg.storage import hashing
from affectkg.storage.database import Database
from affectkg.storage.snapshot import Snapshot, named, serialise
from affectkg.storage.tables import read_labels, read_provenance

_REPLAY_TOLERANCE = 1e-4  # processors differ in the last decimals


def audit(database: Database, lexicon: str, *, replay: bool = False) -> Audit:
    """Check a lexicon's integrity and, if that holds, give advice on it."""
    snapshot = database.snapshot()
    version = snapshot.catalog.find(lexicon)
    with progress("Checking the shapes and the hash"):
        findings, checked = list(_content_faults(snapshot, version)), {"E101", "E105"}
    try:
        run = reader.read_run(snapshot.root(version).node(PROV.wasGeneratedBy))
        model = snapshot.model(version)
    except (KeyError, StoreError, ValueError):
        if findings:  # too little is left to check anything else
            return Audit(
                str(version), version.content_hash, tuple(sorted(checked)), tuple(findings)
            )
        raise
    with progress("Following every value to its sources"):
        ledger, wordnet = read_provenance(snapshot, version), _wordnet(run)
        findings += [*integrity.ungrounded(ledger), *integrity.unbalanced(ledger, model)]
        findings += integrity.unknown_edges(ledger, wordnet) if wordnet else ()
        checked |= {"E102", "E103", "E104", *["E106"] * bool(wordnet)}
    if replay:
        findings += _replay_faults(snapshot, version, run)
        checked.add("E107")
    if not findings:
        with progress("Looking for what deserves a review"):
            for codes, found in _advice(snapshot, version, run, ledger, wordnet):
                checked.update(codes.split())
                findings += found
    findings.sort(key=lambda finding: finding.code)
    return Audit(
        str(version),
        version.content_hash,
        tuple(c for c in CHECKS if c in checked),
        tuple(findings),
    )


def _wordnet(run: Run) -> WordNet | None:
    try:
        return next((recorded_wordnet(r) for r in run.resources if r.name == "wordnet"), None)
    except ResourceError as error:
        warn(f"Some checks cannot be run. {error}")
        return None


def _advice(
    snapshot: Snapshot,
    version: Version,
    run: Run,
    ledger: ProvenanceTables,
    wordnet: WordNet | None,
) -> Iterator[tuple[str, Iterator[Finding]]]:
    model, words = snapshot.model(version), overview_of(snapshot, version).words
    yield "W202", advice.synonyms(ledger)
    yield "W207", advice.thin_poles(words, model, run)
    if snapshot.root(version).text(LIME.language) == "en":
        yield "W208", advice.group_words(words)
    if wordnet:
        yield "W201", advice.antonyms(words, model, wordnet)
    if run.seeds:
        yield "W203 W204", advice.lone_supports(ledger)
        yield "W209", advice.pending_reviews(snapshot.decisions(version), model, run)
        try:
            yield "W205 W206", advice.doubtful_seeds(method.replayed(model, run), model)
        except ResourceError as error:
            warn(f"The seeds cannot be checked. {error}")


def _content_faults(snapshot: Snapshot, version: Version) -> Iterator[Finding]:
    ntriples = snapshot.ntriples(version)
    for violation in validation.violations(ntriples.decode()):
        yield Finding("E101", violation.node, violation.message)
    lines = hashing.without_stamp(version.name, ntriples)
    del ntriples
    if version.base_hash:  # the hash of its first graph as that was, moved by what has changed
        first = named(snapshot.catalog.with_retired(version.graphs[:1]))
        base, now = (
            set(hashing.without_stamp(version.name, serialise(snapshot.holding([version]), first))),
            set(lines),
        )
        found = hashing.changed_hash(hashing.content_hash(base), base - now, now - base)
    else:
        found = hashing.content_hash(lines)
    if found != version.content_hash:
        yield Finding(
            "E105",
            snapshot.root(version).iri,
            f"Its triples hash to {found}, and the store recorded {version.content_hash}.",
        )


def _replay_faults(snapshot: Snapshot, version: Version, run: Run) -> Iterator[Finding]:
    model = snapshot.model(version)
    if run.method in PROPAGATIONS:
        from affectkg.propagation.propagating import repeat

        again: Lexicon = repeat(model, run, read_labels(snapshot, version))
    elif run.seeds:
        again = method.repeat(model, run)
    else:
        raise InputError(f"{version} was imported or translated, so it has no run to replay.")
    again = with_decisions(again, snapshot.decisions(version))
    stored, replayed = set(snapshot.lines(version)), set(writer.triples(version.name, again))
    only_stored, only_replayed = _claims(stored - replayed), _claims(replayed - stored)
    reported = set()
    for key in sorted(only_stored.keys() | only_replayed.keys()):
        for old, new in zip_longest(
            only_stored.get(key, ()), only_replayed.get(key, ()), fillvalue="nothing"
        ):
            if key[0] not in reported and not _nearly_same(old, new):
                reported.add(key[0])
                told = (term.partition("^^")[0] for term in (old, new))
                yield Finding(
                    "E107",
                    key[0],
                    "For {} the store has {}, and the replay gives {}.".format(key[1], *told),
                )


def _claims(lines: set[str]) -> dict[tuple[str, str], list[str]]:
    """Group what lines say of values, their shares, and edges. A run's own name may differ."""
    claims: dict[tuple[str, str], list[str]] = {}
    for subject, predicate, value in (line[:-3].split(" ", 2) for line in sorted(lines)):
        about_value = "/value/" in subject.partition("#")[2] and predicate != PROV.wasGeneratedBy
        if about_value or predicate in VARTRANS.terms.values():
            claims.setdefault((subject[1:-1], predicate), []).append(value)
    return claims


def _nearly_same(first: str, second: str) -> bool:
    if not all(term.endswith((XSD.double, XSD.float)) for term in (first, second)):
        return False
    return abs(float(first.split('"')[1]) - float(second.split('"')[1])) <= _REPLAY_TOLERANCE
