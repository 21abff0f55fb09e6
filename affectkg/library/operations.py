"""What the commands and the Python API do, written once. Heavy imports wait until needed."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs

from affectkg.errors import InputError, unknown
from affectkg.explanation import Explanation
from affectkg.graph import iris, lookup, reader, sparql, validation
from affectkg.graph.catalog import Version, check_name
from affectkg.graph.database import Database
from affectkg.graph.models import built_in_models
from affectkg.graph.queries import find_query, named_queries
from affectkg.graph.reviews import read_decision
from affectkg.graph.snapshot import Snapshot
from affectkg.graph.vocabulary import AKG, DCT, LIME, PROV
from affectkg.library import versioning
from affectkg.model import Model, Seed
from affectkg.table import Table
from affectkg.terms import normalise

if TYPE_CHECKING:
    from affectkg.formats.seeds import SeedSource
    from affectkg.library.scorer import Scorer
    from affectkg.scoring.options import Options


_FEW = 3


def open_database(folder: str | os.PathLike[str] | None) -> Database:
    """Open the given folder or server, else `AFFECTKG_STORE`, else the user's default store."""
    place = str(folder or os.environ.get("AFFECTKG_STORE") or "")
    if place.startswith(("http://", "https://")):
        from affectkg.graph.remote import RemoteDatabase

        return RemoteDatabase(place)
    default = platformdirs.user_data_path("affectkg") / "store"
    return Database(Path(place or default).expanduser().absolute())


def expand(
    database: Database,
    seeds: "SeedSource",
    name: str,
    *,
    size: int | None = None,
    method: str = "diffusion",
    senses: str | None = None,
    settings: Mapping[str, str | float] | None = None,
    sheet: str | None = None,
    **request: Any,
) -> Version:
    """Grow seeds into a lexicon, and store it. `request` has the fields of `Request`."""
    from affectkg.expansion.settings import Settings
    from affectkg.formats.seeds import read_seeds

    check_name(name)
    if size is not None and size < 1:
        raise InputError(f"The size must be at least 1, not {size}.")
    rule = senses or ("fixed" if method == "proximity" else Settings.senses)
    if {"size", "senses"} & set(settings or ()):
        raise InputError("Give the size and the senses by their own options, not as settings.")
    chosen = Settings.parse({"size": size or 0, "senses": rule, **(settings or {})})
    database.snapshot()  # an unusable store should fail before the long steps
    model, given = _borrowed_seeds(database, seeds) or read_seeds(
        seeds, built_in_models(), encoding=request.get("encoding"), sheet=sheet
    )

    from affectkg.expansion.materials import Request
    from affectkg.expansion.method import expand as grow

    decisions = versioning.decisions_on(database.snapshot(), name)
    lexicon = grow(
        model, given, chosen, method=method, request=Request(**request), decisions=decisions
    )
    return versioning.store_reviewed(database, name, lexicon)


def expand_again(database: Database, lexicon: str) -> Version:
    """Repeat a lexicon's expansion from its own record, steered by all of its reviews."""
    from affectkg.expansion.method import repeat, steered

    snapshot = database.snapshot()
    version = snapshot.catalog.find(lexicon)
    run = reader.read_run(snapshot.root(version).node(PROV.wasGeneratedBy))
    if not run.seeds:
        raise InputError(f"{version} was not grown from seeds, so it cannot be expanded again.")
    model = snapshot.model(version)
    run = steered(model, run, versioning.decisions_on(snapshot, version.name))
    return versioning.store_reviewed(database, version.name, repeat(model, run))


def _borrowed_seeds(database: Database, seeds: object) -> tuple[Model, list[Seed]] | None:
    """Take seeds from a stored lexicon, unless a file or built-in model has that name."""
    snapshot = database.snapshot()
    if not isinstance(seeds, str | Version) or (name := str(seeds)) in built_in_models():
        return None
    if name.partition("@")[0] not in snapshot.catalog.current or Path(name).is_file():
        return None

    from affectkg.expansion.borrowing import strongest_seeds
    from affectkg.graph.tables import read_ratings

    version = snapshot.catalog.find(name)
    model = snapshot.model(version)
    return model, strongest_seeds(read_ratings(snapshot, version), model, str(version))


def explain(database: Database, lexicon: str, term: str) -> Explanation:
    """Gather the stored evidence for a term."""
    snapshot = database.snapshot()
    return explanation(snapshot, snapshot.catalog.find(lexicon), term, private=True)


def explanation(snapshot: Snapshot, version: Version, term: str, *, private: bool) -> Explanation:
    """Explain a term. Unless `private`, that leaves out what is published only on request."""
    root, names = snapshot.root(version), iris.Iris(version.name)
    asked = normalise(term, root.text(LIME.language))
    entry = lookup.find_entry(root, names, term)
    if entry is None:
        import difflib

        # A prefix makes an antonym, so a suggestion is of nearly the same length.
        near = [other for other in reader.terms(root) if abs(len(other) - len(asked)) <= 1]
        close = difflib.get_close_matches(asked, near, n=1, cutoff=0.85)
        raise InputError(
            f"{term!r} is not in {version}"
            + (
                f". Did you mean {close[0]!r}?"
                if close
                else ": it is unknown, or was not among the strongest."
            )
            + " `affectkg rate` gives a value for any term."
        )
    if not private:
        entry = replace(entry, senses=tuple(replace(s, attestations=()) for s in entry.senses))
    seeds = {s.seed for sense in entry.senses for v in sense.values.values() for s in v.shares}
    weights = {seed: root.at(names.seed(seed)).number(AKG.weight) for seed in seeds}
    model, source = snapshot.model(version), root.at(names.resource("source"))
    keys = {key for sense in entry.senses for key in sense.concept.nearest}
    labels = {key: reader.label_text(root, names, key) for key in keys}
    title = source.optional(DCT.title)
    owned = [entry.values, *(sense.values for sense in entry.senses)]
    numbers = {value.review for values in owned for value in values.values()} - {0}
    reviews = {number: read_decision(root.at(names.review(number))) for number in numbers}
    if not private:
        reviews = {number: d.anonymous() for number, d in reviews.items()}
    return Explanation(str(version), asked, entry, model, weights, title, labels, reviews)


def scorer(database: Database, lexicon: str, options: "Options") -> "Scorer":
    """Make a lexicon ready to score texts."""
    from affectkg.library.compiling import Compilation
    from affectkg.library.scorer import Scorer

    snapshot = database.snapshot()
    return Scorer(Compilation(snapshot, snapshot.catalog.find(lexicon), options))


def remove(database: Database, lexicon: str) -> list[Version]:
    """Delete a lexicon or one version, with what the cache holds of it."""
    from affectkg.library.compiling import forget

    removed = database.remove(lexicon)
    for version in removed:
        forget(version)
    return removed


def query(
    database: Database,
    source: str | Path,
    parameters: Mapping[str, str | float],
    lexicons: Sequence[str] = (),
    *,
    federate: bool = False,
) -> Table:
    """Run a named query, a query file or SPARQL text, on all lexicons or on some."""
    snapshot = database.snapshot()
    versions = list({str(v): v for v in map(snapshot.catalog.find, lexicons)}.values())
    if len({version.name for version in versions}) < len(versions):
        raise InputError("Name one version of each lexicon. GRAPH can compare two versions.")
    asked = versions or snapshot.catalog.current.values() if "term" in parameters else []
    text = find_query(source).bind(
        parameters, {snapshot.root(v).text(LIME.language) for v in asked}
    )
    if source in named_queries() and "dimension" in parameters:
        dimensions = {d for v in versions or snapshot.catalog.versions for d in v.dimensions}
        if (name := str(parameters["dimension"]).lower()) not in dimensions:
            raise unknown("dimension", name, dimensions)
    chosen = versions or list(snapshot.catalog.current.values())
    if (
        source in named_queries()
        and len(chosen) > _FEW
        and (versions or "default_graph" in snapshot.usual_dataset)
    ):
        return sparql.run_apart(snapshot, text, chosen)
    return sparql.run(snapshot, text, sparql.Dataset(versions, federate=federate))


def validate(database: Database, target: str | Path, engine: str) -> validation.Report:
    """Check an RDF file or a stored lexicon against the shapes."""
    if isinstance(target, Path) or Path(target).is_file():
        from affectkg.formats.packed import unpacked
        from affectkg.graph.files import read_rdf

        with unpacked(Path(target)) as path:
            return validation.validate(read_rdf(path).decode(), engine)
    snapshot = database.snapshot()
    if Path(target).suffix and target.partition("@")[0] not in snapshot.catalog.current:
        raise InputError(f"{target} is neither a file nor a lexicon in the store.")
    triples = snapshot.ntriples(snapshot.catalog.find(target))
    return validation.validate(triples.decode(), engine)


def listing(database: Database, *, versions: bool = False) -> Table:
    """List the current version of each lexicon, or all versions."""
    catalog = database.snapshot().catalog
    shown = catalog.versions if versions else catalog.current.values()
    table = Table(["name", "version", "dimensions", "entries", "triples", "created"], [])
    table.columns.extend(["content_hash"] if versions else [])
    for v in sorted(shown, key=lambda version: version.name):
        row = v.name, v.number, ", ".join(v.dimensions), v.entries, v.triples, v.created
        table.rows.append((*row, v.content_hash) if versions else row)
    return table
