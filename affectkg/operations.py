"""What the commands and the Python API do, written once. Heavy imports wait until needed."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs

from affectkg.errors import InputError, unknown, warn
from affectkg.explanation import Explanation
from affectkg.graph import iris, reader, sparql, validation
from affectkg.graph.catalog import Version, check_name
from affectkg.graph.database import Database
from affectkg.graph.models import built_in_models
from affectkg.graph.nodes import Node
from affectkg.graph.queries import find_query, named_queries
from affectkg.graph.vocabulary import AKG, PROV
from affectkg.lexicon import DECIMALS
from affectkg.progress import progress
from affectkg.table import Table
from affectkg.terms import Key, normalise, synset_key

if TYPE_CHECKING:
    from affectkg.formats.seeds import SeedSource
    from affectkg.scorer import Scorer
    from affectkg.scoring.options import Options


def open_database(folder: str | os.PathLike[str] | None) -> Database:
    """Open the given folder, else `AFFECTKG_STORE`, else the user's default store."""
    default = platformdirs.user_data_path("affectkg") / "store"
    return Database(
        Path(folder or os.environ.get("AFFECTKG_STORE") or default).expanduser().absolute()
    )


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
    model, given = read_seeds(
        seeds, built_in_models(), encoding=request.get("encoding"), sheet=sheet
    )

    from affectkg.expansion.materials import Request
    from affectkg.expansion.method import expand as grow

    lexicon = grow(model, given, chosen, method=method, request=Request(**request))
    with progress("Validating and storing"):
        return database.add(name, lexicon)


def rate(database: Database, lexicon: str, items: Table) -> Table:
    """Add a column for each dimension to a table of terms, synsets or both."""
    snapshot = database.snapshot()
    version = snapshot.catalog.find(lexicon)
    root = snapshot.root(version)
    keys = [_key(dict(zip(items.columns, row, strict=True))) for row in items.rows]
    wanted = [key for key in dict.fromkeys(keys) if any(key)]
    names = iris.Iris(version.name)
    # What is stored has the last word, and spares the computation where it is complete.
    scores = {key: {} if key[1] else reader.word_scores(root, names, key[0]) for key in wanted}
    if missing := [key for key in wanted if len(scores[key]) < len(version.dimensions)]:
        for key, computed in zip(missing, _computed_scores(root, missing), strict=True):
            scores[key] = computed | scores[key]
    rows = [
        (*row, *map(scores.get(key, {}).get, version.dimensions))
        for row, key in zip(items.rows, keys, strict=True)
    ]
    return Table([*items.columns, *version.dimensions], rows)


def _key(cells: dict[str, str | None]) -> Key:
    synset = cells.get("synset") or ""
    if synset and not synset_key(synset):
        raise InputError(f"{synset!r} is not a synset id such as 01148283-a.")
    return normalise(cells.get("term") or ""), synset_key(synset) or ""


def _computed_scores(root: Node, keys: list[Key]) -> list[dict[str, float]]:
    from affectkg.expansion import method

    model = reader.read_model(root.node(AKG.model))
    ratings = method.rate(model, reader.read_run(root.node(PROV.wasGeneratedBy)), keys)
    if lacking := [
        " ".join(key).strip() for key, row in zip(keys, ratings, strict=True) if not row
    ]:
        warn(
            f"No value for {len(lacking)} synsets or senses that WordNet 3.0 lacks: "
            f"{', '.join(lacking[:5])}{', ...' if lacking[5:] else '.'}"
        )
    return [{name: round(score, DECIMALS) for name, score in row.items()} for row in ratings]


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
    from affectkg.expansion import evaluation
    from affectkg.formats.gold import read_gold

    snapshot = database.snapshot()
    version = snapshot.catalog.find(lexicon)
    root = snapshot.root(version)
    run = reader.read_run(root.node(PROV.wasGeneratedBy))
    if gold_file is None:
        return evaluation.leaving_seeds_out(reader.read_model(root.node(AKG.model)), run)
    if strays := columns.keys() - set(version.dimensions):
        raise unknown("dimension", min(strays), version.dimensions)
    gold = read_gold(gold_file, version.dimensions, columns, encoding=encoding, sheet=sheet)
    keys = sorted({key for values in gold.values() for key in values})
    rated = rate(database, str(version), Table(["term", "synset"], list(keys)))
    scores = {row[:2]: dict(zip(version.dimensions, row[2:], strict=True)) for row in rated.rows}
    names = iris.Iris(version.name)
    stored = {key: reader.word_scores(root, names, key[0]) for key in keys}
    tables = [
        evaluation.against_gold(name, values, scores, stored, list(run.seeds))
        for name, values in gold.items()
    ]
    return Table(tables[0].columns, [table.rows[0] for table in tables])


def explain(database: Database, lexicon: str, term: str) -> Explanation:
    """Gather the stored evidence for a term."""
    snapshot = database.snapshot()
    version = snapshot.catalog.find(lexicon)
    root, names, asked = snapshot.root(version), iris.Iris(version.name), normalise(term)
    entry = reader.find_entry(root, names, asked)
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
    seeds = {s.seed for sense in entry.senses for v in sense.values.values() for s in v.shares}
    weights = {seed: root.at(names.seed(seed)).number(AKG.weight) for seed in seeds}
    return Explanation(str(version), asked, entry, reader.read_model(root.node(AKG.model)), weights)


def scorer(database: Database, lexicon: str, options: "Options") -> "Scorer":
    """Make a lexicon ready to score texts."""
    from affectkg.compiling import Compilation
    from affectkg.scorer import Scorer

    snapshot = database.snapshot()
    return Scorer(Compilation(snapshot, snapshot.catalog.find(lexicon), options))


def remove(database: Database, lexicon: str) -> list[Version]:
    """Delete a lexicon or one version, with what the cache holds of it."""
    from affectkg.compiling import forget

    removed = database.remove(lexicon)
    for version in removed:
        forget(version)
    return removed


def query(
    database: Database,
    source: str | Path,
    parameters: Mapping[str, str | float],
    lexicons: Sequence[str] = (),
) -> Table:
    """Run a named query, a query file or SPARQL text, on all lexicons or on some."""
    text = find_query(source).bind(parameters)
    snapshot = database.snapshot()
    versions = list({str(v): v for v in map(snapshot.catalog.find, lexicons)}.values())
    if len({version.name for version in versions}) < len(versions):
        raise InputError("Name one version of each lexicon. GRAPH can compare two versions.")
    if source in named_queries() and "dimension" in parameters:
        dimensions = {d for v in versions or snapshot.catalog.versions for d in v.dimensions}
        if (name := str(parameters["dimension"]).lower()) not in dimensions:
            raise unknown("dimension", name, dimensions)
    return sparql.run(snapshot, text, versions)


def validate(database: Database, target: str | Path, engine: str) -> validation.Report:
    """Check an RDF file or a stored lexicon against the shapes."""
    if isinstance(target, Path) or Path(target).is_file():
        return validation.validate(validation.read_rdf(Path(target)), engine)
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
