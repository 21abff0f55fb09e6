"""Values for any terms: those that a lexicon stores, and those that its run would give."""

import functools
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Seed
from affectkg.core.provenance import PROPAGATIONS, Run
from affectkg.core.reviews import as_seeds, in_force
from affectkg.core.table import Table
from affectkg.core.terms import Key, normalise, synset_id
from affectkg.core.version import Version
from affectkg.errors import InputError, unknown, warn
from affectkg.lexicons.applying_reviews import blanks_for
from affectkg.rdf import iris, reader
from affectkg.rdf.vocabulary import LIME, PROV
from affectkg.storage import lookup
from affectkg.storage.database import Database
from affectkg.storage.snapshot import Snapshot

if TYPE_CHECKING:
    from affectkg.core.ratings import Ratings

Scores = dict[str, float]
_REPORTED = 5


def rate(database: Database, lexicon: str, items: Table) -> Table:
    """Add a column for each dimension to a table of terms, synsets or both."""
    snapshot = database.snapshot()
    version = snapshot.catalog.find(lexicon)
    root = snapshot.root(version)
    headwords = lookup.Headwords(root, iris.Iris(version.name))
    typed = [_key(dict(zip(items.columns, row, strict=True))) for row in items.rows]
    read = {key: _read_as(headwords, *key) for key in dict.fromkeys(typed)}
    keys = [read[key][0] for key in typed]
    wanted = {key: entry for key, entry in read.values() if any(key)}
    # What is stored has the last word, and spares the computation where it is complete.
    scores = _stored_scores(snapshot, version, wanted)
    if decided := {decision.term for decision in in_force(snapshot.decisions(version))}:
        senses = [key for key in wanted if all(key)]
        for key, fixed in _reviewed_senses(snapshot, version, senses, decided):
            scores[key] = scores[key] | fixed
    if missing := [key for key in wanted if len(scores[key]) < len(version.dimensions)]:
        for key, computed in zip(
            missing, _computed_scores(snapshot, version, missing), strict=True
        ):
            scores[key] = {
                name: round(score, DECIMALS) for name, score in computed.items()
            } | scores[key]
    if lacking := [" ".join(key).strip() for key in wanted if not scores[key]]:
        warn(
            f"No value for {len(lacking):,} that the lexicon can neither find nor estimate: "
            f"{_some(lacking)}"
        )
    rows = [
        (*row, *map(scores.get(key, {}).get, version.dimensions))
        for row, key in zip(items.rows, keys, strict=True)
    ]
    return Table([*items.columns, *version.dimensions], rows)


def with_reasoning(snapshot: Snapshot, version: Version, stored: "Ratings") -> "Ratings":
    """Add the scores of all the words and senses that a lexicon does not store."""
    from affectkg.expansion.method import rate_everything

    run = _replayable(snapshot, version)
    model = snapshot.model(version)
    if run and run.method in PROPAGATIONS:
        from affectkg.propagation.propagating import recalled

        propagation, learned = recalled(snapshot, version)
        return stored.over(propagation.ratings(learned))
    return stored.over(rate_everything(model, run)) if run else stored


def evaluate(
    database: Database,
    lexicon: str,
    gold_file: Path | None,
    columns: Mapping[str, str],
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Measure a lexicon against a gold file, less its seeds, or by leaving seeds out."""
    from affectkg.formats.gold import read_gold
    from affectkg.rating import evaluation

    snapshot = database.snapshot()
    version = snapshot.catalog.find(lexicon)
    root = snapshot.root(version)
    run = reader.read_run(root.node(PROV.wasGeneratedBy))
    if gold_file is None and run.method in PROPAGATIONS:
        from affectkg.propagation.categories import REPORT_COLUMNS

        return Table(REPORT_COLUMNS, list(map(tuple, json.loads(str(run.parameters["report"])))))
    if gold_file is None and not run.seeds:
        raise InputError(f"{version} has no seeds to leave out. Give a gold file.")
    if gold_file is None:
        return evaluation.leaving_seeds_out(snapshot.model(version), run)
    if strays := columns.keys() - set(version.dimensions):
        raise unknown("dimension", min(strays), version.dimensions)
    gold = read_gold(gold_file, version.dimensions, columns, encoding=encoding, sheet=sheet)
    keys = sorted({key for values in gold.values() for key in values})
    rated = rate(database, str(version), Table(["term", "synset"], list(keys)))
    scores = {row[:2]: dict(zip(version.dimensions, row[2:], strict=True)) for row in rated.rows}
    names = iris.Iris(version.name)
    stored = {key: reader.word_scores(root, names, key[0]) for key in keys}
    seeds = list(run.seeds)
    if run.method in PROPAGATIONS:
        from affectkg.storage.tables import read_labels

        labels = read_labels(snapshot, version)
        seeds = [
            Seed(one.term, name, 0, synset=one.synset) for one in labels for name in one.scores
        ]
    seeds += as_seeds(snapshot.decisions(version), version.dimensions)
    tables = [
        evaluation.against_gold(name, values, scores, stored, seeds)
        for name, values in gold.items()
    ]
    return Table(tables[0].columns, [table.rows[0] for table in tables])


def _key(cells: dict[str, str | None]) -> Key:
    synset = cells.get("synset") or ""
    if synset and not synset_id(synset):
        raise InputError(f"{synset!r} is not a synset id such as 01148283-a.")
    return cells.get("term") or "", synset_id(synset) or ""


def _read_as(headwords: lookup.Headwords, typed: str, synset: str) -> tuple[Key, str | None]:
    """Give the key to rate a typed row by, and the entry that its word belongs to."""
    term = normalise(typed, headwords.language)
    entry = headwords.find(typed) if term and not synset else None
    # A wildcard gives what it stores, but the rest is estimated for the word itself.
    return (entry if entry and not entry.endswith("*") else term, synset), entry


def _stored_scores(
    snapshot: Snapshot, version: Version, entries: Mapping[Key, str | None]
) -> dict[Key, Scores]:
    """Read what is stored. In an imported lexicon, a dimension that an entry lacks is neutral."""
    root, names = snapshot.root(version), iris.Iris(version.name)
    is_imported = not reader.is_computed(root.node(PROV.wasGeneratedBy))
    found = {}
    for (term, synset), entry in entries.items():
        scores = reader.word_scores(root, names, entry) if entry else {}
        if is_imported and synset:
            scores = reader.sense_scores(root, names, term, synset)
        if is_imported and scores:
            scores = dict.fromkeys(version.dimensions, 0.0) | scores
        found[term, synset] = scores
    return found


def _reviewed_senses(
    snapshot: Snapshot, version: Version, keys: list[Key], decided: set[str]
) -> Iterator[tuple[Key, Scores]]:
    """Give what reviews fixed for senses, which the run would rate afresh."""
    root, names = snapshot.root(version), iris.Iris(version.name)
    blanks = functools.cache(
        lambda: blanks_for(reader.read_resources(root.node(PROV.wasGeneratedBy)))
    )
    entry_for = functools.cache(functools.partial(reader.exact_entry, root, names))
    for term, synset in keys:
        lemma = term if root.at(names.entry(term)) else blanks().lemma(term)
        if lemma not in decided or not (entry := entry_for(lemma)):
            continue
        own = [sense.values for sense in entry.senses if sense.concept.is_called(synset)]
        if not own:
            continue
        # A word that is set to zero has no need to store that for each sense.
        values = {name: value for name, value in entry.values.items() if not value.score} | own[0]
        yield (term, synset), {name: value.score for name, value in values.items() if value.review}


def _computed_scores(snapshot: Snapshot, version: Version, keys: list[Key]) -> list[Scores]:
    from affectkg.expansion import method

    root = snapshot.root(version)
    if (run := _replayable(snapshot, version)) is None:
        return [{} for _ in keys]
    if run.method in PROPAGATIONS:
        from affectkg.propagation.propagating import recalled

        propagation, learned = recalled(snapshot, version)
        return propagation.rate(learned, keys)
    if not reader.is_computed(root.node(PROV.wasGeneratedBy)):
        terms = [" ".join(key).strip() for key in keys]
        warn(f"{len(keys):,} are not in {version}, and are estimated from it: {_some(terms)}")
    return method.rate(snapshot.model(version), run, keys)


def _replayable(snapshot: Snapshot, version: Version) -> Run | None:
    root = snapshot.root(version)
    if reader.is_computed(run := root.node(PROV.wasGeneratedBy)):
        return reader.read_run(run)
    if root.text(LIME.language) != "en":
        return None

    from affectkg.expansion.lexicon_seeds import imagined_run
    from affectkg.storage.tables import read_ratings

    return imagined_run(read_ratings(snapshot, version), snapshot.model(version))


def _some(items: list[str]) -> str:
    return ", ".join(items[:_REPORTED]) + (", ..." if items[_REPORTED:] else ".")
