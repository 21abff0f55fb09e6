"""Growing."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from affectkg.core.model import Model, Seed
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.lexicons import saving
from affectkg.rdf import reader
from affectkg.rdf.models import built_in_models
from affectkg.rdf.vocabulary import PROV
from affectkg.storage.catalog import check_name
from affectkg.storage.database import Database

if TYPE_CHECKING:
    from affectkg.formats.seeds import SeedSource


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

    from affectkg.expansion.method import expand as grow
    from affectkg.knowledge.run_inputs import Request

    decisions = saving.decisions_on(database.snapshot(), name)
    lexicon = grow(
        model, given, chosen, method=method, request=Request(**request), decisions=decisions
    )
    return saving.store_reviewed(database, name, lexicon)


def expand_again(database: Database, lexicon: str) -> Version:
    """Repeat a lexicon's expansion from its own record, steered by all of its reviews."""
    from affectkg.expansion.method import repeat, steered

    snapshot = database.snapshot()
    version = snapshot.catalog.find(lexicon)
    run = reader.read_run(snapshot.root(version).node(PROV.wasGeneratedBy))
    if not run.seeds:
        raise InputError(f"{version} was not grown from seeds, so it cannot be expanded again.")
    model = snapshot.model(version)
    run = steered(model, run, saving.decisions_on(snapshot, version.name))
    return saving.store_reviewed(database, version.name, repeat(model, run))


def _borrowed_seeds(database: Database, seeds: object) -> tuple[Model, list[Seed]] | None:
    """Take seeds from a stored lexicon, unless a file or built-in model has that name."""
    snapshot = database.snapshot()
    if not isinstance(seeds, str | Version) or (name := str(seeds)) in built_in_models():
        return None
    if name.partition("@")[0] not in snapshot.catalog.current or Path(name).is_file():
        return None

    from affectkg.expansion.lexicon_seeds import strongest_seeds
    from affectkg.storage.tables import read_ratings

    version = snapshot.catalog.find(name)
    model = snapshot.model(version)
    return model, strongest_seeds(read_ratings(snapshot, version), model, str(version))
