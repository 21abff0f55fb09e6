"""The jobs that start from a wordnet and many ratings: `propagate`, and `translate`."""

import json
from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from affectkg import resources
from affectkg._support.progress import note
from affectkg._version import __version__
from affectkg.core.lexicon import DECIMALS, Lexicon
from affectkg.core.model import Model
from affectkg.core.provenance import IMPORT, UNSTATED_LICENCE, Label, ResourceRecord, Run
from affectkg.core.scales import KEYS, Listing, merge_repeats
from affectkg.core.version import Version
from affectkg.errors import InputError, warn
from affectkg.exchange.importing import Source
from affectkg.formats.seeds import model_for
from affectkg.knowledge.given_entries import given_entries
from affectkg.knowledge.inventory import Inventory
from affectkg.knowledge.run_inputs import Request, gather, recall
from affectkg.lexicons.saving import store_reviewed
from affectkg.propagation.assembly import assemble
from affectkg.propagation.labels import SIDES, matched_labels, means_of_raw
from affectkg.propagation.method import Learned, Propagation
from affectkg.rdf import reader
from affectkg.rdf.models import built_in_models
from affectkg.rdf.vocabulary import LIME, PROV
from affectkg.scoring.compiling import cache_prefix
from affectkg.sources.wordnet.other_wordnets import find_wordnet
from affectkg.sources.wordnet.tables import WordNet, load_wordnet
from affectkg.storage import tables, void
from affectkg.storage.catalog import check_name
from affectkg.storage.database import Database
from affectkg.storage.snapshot import Snapshot

_MAIN_SENSE = 0.3
_LISTED = 10


def propagate(
    database: Database,
    source: Source,
    name: str,
    *,
    method: str,
    wordnet: str | None,
    encoder: str | None,
) -> Version:
    """Label a wordnet from a file of ratings, and store the result."""
    check_name(name)
    database.snapshot()  # an unusable store should fail before the long steps
    if not isinstance(listing := source.read(), Listing):
        raise InputError(f"{source.path} is a whole lexicon. Export it as CSV to use it as labels.")
    table, scales = listing.scaled(source.scales)
    bipolar = {dimension: scale.bipolar for dimension, scale in scales.items()}
    if len(table) >= 2 * table.select(*KEYS, "dimension").n_unique():
        note("Most things are rated several times, so the rows are read as single raters'")
        table, bipolar = (
            means_of_raw(table),
            bipolar | dict.fromkeys(SIDES if "valence" in bipolar else (), False),
        )
    else:
        table = merge_repeats(table)
    knowledge = gather(
        Request(wordnet=wordnet, language=source.language, encoder=encoder, plain=True)
    ).knowledge()
    labels = matched_labels(table, knowledge.wordnet)
    propagation = Propagation(method, model_for(bipolar, built_in_models()), labels, knowledge)
    learned = propagation.learn()
    parameters: dict[str, float | str] = {
        f"scale of {d}": str(scale) for d, scale in scales.items()
    }
    parameters["report"] = json.dumps(
        propagation.verdicts(learned).report(propagation.model.dimensions).rows
    )
    run = Run(
        method,
        __version__,
        0,
        parameters,
        (*knowledge.records, source.record(listing)),
        {},
        tuple(labels),
    )
    if not (entries := assemble(propagation, learned)):
        raise InputError(f"{source.path} has no ratings other than zero.")
    lexicon = Lexicon(propagation.model, run, entries, knowledge.wordnet.language)
    version = store_reviewed(database, name, lexicon)
    resources.cached(_learned_key(version), learned.save)
    return version


def recalled(snapshot: Snapshot, version: Version) -> tuple[Propagation, Learned]:
    """Set a stored propagation up again, and learn anew if the cache lost the result."""
    run = reader.read_run(snapshot.root(version).node(PROV.wasGeneratedBy))
    propagation = Propagation(
        run.method,
        snapshot.model(version),
        tables.read_labels(snapshot, version),
        recall(run.resources),
    )
    folder = resources.cached(
        _learned_key(version), lambda target: propagation.learn().save(target)
    )
    return propagation, Learned.load(folder)


def repeat(model: Model, run: Run, labels: list[Label]) -> Lexicon:
    """Make a lexicon again from the record of its run."""
    propagation = Propagation(run.method, model, labels, recall(run.resources))
    entries, language = (
        assemble(propagation, propagation.learn()),
        propagation.knowledge.wordnet.language,
    )
    return Lexicon(model, replace(run, labels=tuple(labels)), entries, language)


def translate(
    database: Database, lexicon: str, name: str, wordnet: str | None, language: str | None
) -> Version:
    """Carry a lexicon's senses to another wordnet, or another release, through ILI."""
    check_name(name)
    snapshot = database.snapshot()
    version, target = snapshot.catalog.find(lexicon), find_wordnet(wordnet, language)
    by_ili = _scores_by_ili(snapshot, version)
    senses = _senses(target)
    if lacking := by_ili.join(senses, on="ili", how="anti")["ili"].unique().sort().to_list():
        listed = ", ".join(lacking[:_LISTED]) + ", ..." * (len(lacking) > _LISTED)
        warn(
            f"{target.record.title} has no word for {len(lacking):,} of "
            f"{by_ili['ili'].n_unique():,} concepts: {listed}"
        )
    # A word's other senses are listed as neutral, so that they weigh in its value.
    reached = senses.filter(pl.col("ili").is_in(by_ili["ili"].implode()).any().over("term"))
    table = reached.join(by_ili, on="ili", how="left").select(
        "term",
        "synset",
        pl.col("dimension").fill_null(version.dimensions[0]),
        pl.col("score").fill_null(0),
        pos=pl.lit(""),
        original=pl.format("{} at {}", "score", "ili"),
    )
    if not (entries := given_entries(table, target, sparse=True)):
        raise InputError(f"{target.record.title} has none of the concepts of {version}.")
    used = reader.read_resources(snapshot.root(version).node(PROV.wasGeneratedBy))
    licences = void.Facts({}, used, None).licences
    strictest = min(
        licences, key=lambda licence: ("-sa/" not in licence, licence), default=UNSTATED_LICENCE
    )
    origin = ResourceRecord("source", str(version), f"sha256:{version.content_hash}", strictest)
    earlier = [replace(r, name="source wordnet") for r in used if r.name == "wordnet"]
    run = Run(IMPORT, __version__, 0, {"format": "ili"}, (origin, *earlier, target.record), {})
    return store_reviewed(
        database, name, Lexicon(snapshot.model(version), run, entries, target.language)
    )


def _learned_key(version: Version) -> str:
    return f"{cache_prefix(version.first_hash)}learned"


def _senses(wordnet: WordNet) -> pl.DataFrame:
    inventory = Inventory.of(wordnet)
    columns: Mapping[str, object] = {
        "term": pl.Series(inventory.terms).gather(inventory.sense_word),
        "synset": wordnet.synset_keys.gather(inventory.sense_concept),
        "ili": wordnet.synsets["ili"].gather(inventory.sense_concept),
        "weight": inventory.sense_weight,
    }
    return pl.DataFrame(dict(columns)).filter(~inventory.is_name)


def _scores_by_ili(snapshot: Snapshot, version: Version) -> pl.DataFrame:
    """Average a concept's senses. An English word with none speaks for its main senses."""
    ratings = tables.read_ratings(snapshot, version)
    rated = ratings.senses.join(tables.read_ili(snapshot, version), on="concept")
    if snapshot.root(version).text(LIME.language) == "en":
        main = _senses(load_wordnet()).filter(
            pl.col("weight") >= pl.col("weight").max().over("term").clip(upper_bound=_MAIN_SENSE)
        )
        plain = ratings.words.join(rated, on="term", how="anti").join(main, on="term")
        rated = pl.concat([part.select("ili", *ratings.columns) for part in (rated, plain)])
    named = rated.rename(
        dict(zip(ratings.columns, (f"+{name}" for name in version.dimensions), strict=True))
    )
    long = named.unpivot(
        [f"+{name}" for name in version.dimensions],
        index="ili",
        variable_name="dimension",
        value_name="score",
    )
    means = (
        long.drop_nulls()
        .group_by("ili", pl.col("dimension").str.slice(1))
        .agg(pl.col("score").mean().round(DECIMALS))
    )
    return means.sort("ili", "dimension")
