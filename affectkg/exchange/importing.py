"""Storing other people's lexicons, with where they came from."""

from affectkg import resources
from affectkg._support.progress import note, progress
from affectkg._version import __version__
from affectkg.core.lexicon import Lexicon
from affectkg.core.provenance import IMPORT, Run
from affectkg.core.scales import merge_repeats
from affectkg.core.terms import language_tag
from affectkg.core.version import Version
from affectkg.errors import InputError, warn
from affectkg.formats.seeds import model_for
from affectkg.knowledge.given_entries import given_entries
from affectkg.lexicons.saving import store_export, store_reviewed
from affectkg.rdf import own_exports
from affectkg.rdf.models import built_in_models
from affectkg.sources.rating_files import INPUT_FORMATS, RatingSource  # noqa
from affectkg.sources.wordnet.tables import load_wordnet
from affectkg.storage.catalog import check_name
from affectkg.storage.database import Database


class Source(RatingSource):
    """Goes once its callers use `RatingSource`."""

    def __init__(self, path, *given, **named):  # noqa
        names = [
            "format",
            "columns",
            "scales",
            "language",
            "title",
            "licence",
            "member",
            "encoding",
            "sheet",
        ]
        super().__init__([path], **dict(zip(names, given, strict=False)), **named)

    @property
    def path(self):  # noqa
        return self.paths[0]


def import_lexicon(database: Database, source: Source, name: str) -> Version:
    """Store a file's lexicon as the next version of a name."""
    check_name(name)
    database.snapshot()  # an unusable store should fail before the long steps
    with progress(f"Reading {source.path.name}"):
        listing = source.read()
    if isinstance(listing, bytes):
        lines, dimensions = own_exports.adopted(listing, name, str(source.path))
        del listing
        return store_export(database, name, lines, dimensions)
    table, scales = listing.scaled(source.scales)
    read = ", ".join(f"{dimension} on {scale}" for dimension, scale in scales.items())
    note(f"Read as {listing.format}: {read}")
    language = language_tag(source.language or listing.language)
    if language == "und":
        warn(f"{source.path} does not state its language. Give it with --language.")
    wordnet = load_wordnet() if language == "en" or table["synset"].ne("").any() else None
    if not (entries := given_entries(merge_repeats(table), wordnet, sparse=listing.sparse)):
        raise InputError(f"{source.path} has no ratings other than zero.")
    used = [source.record(listing), *([resources.resource("wordnet").record] if wordnet else [])]
    parameters: dict[str, float | str] = {"format": listing.format}
    parameters |= {f"scale of {name}": str(scale) for name, scale in scales.items()}
    model = model_for({name: scale.bipolar for name, scale in scales.items()}, built_in_models())
    run = Run(IMPORT, __version__, 0, parameters, tuple(used), {})
    return store_reviewed(database, name, Lexicon(model, run, entries, language))
