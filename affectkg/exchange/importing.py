"""Making a lexicon of somebody else's ratings, with where they came from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from affectkg import resources
from affectkg._support.progress import note
from affectkg._version import __version__
from affectkg.core.lexicon import Entry, Lexicon
from affectkg.core.provenance import IMPORT, Run
from affectkg.core.scales import FileRatings, Scale, merge_repeats
from affectkg.core.terms import language_tag
from affectkg.errors import InputError, warn
from affectkg.formats.seeds.models import model_for, with_signs_as_poles
from affectkg.knowledge.given_entries import given_entries
from affectkg.lexicons.models import built_in_models
from affectkg.sources.rating_files import RatingSource
from affectkg.sources.wikidata.shipped import shipped_record
from affectkg.sources.wordnet.tables import load_wordnet

_SHOWN_DIMENSIONS = 12
_SHOWN_ENTRIES = 4
_SHOWN_VALUES = 3


def imported_lexicon(source: RatingSource, listing: FileRatings) -> Lexicon:
    """Scale the ratings that were read from a source, and make an entry of each term."""
    table, scales = listing.scaled(source.scales)
    model = model_for({name: scale.bipolar for name, scale in scales.items()}, built_in_models())
    if listing.format == "affectkg":  # our own tables do not hold the names of poles
        model = with_signs_as_poles(model, built_in_models())
    language = language_tag(source.language or listing.language)
    if language == "und":
        warn(f"{source} does not state its language. Give it with --language.")
    has_synsets = table["synset"].ne("").any()
    wordnet = load_wordnet() if language == "en" or has_synsets else None

    entries = given_entries(merge_repeats(table), wordnet, sparse=listing.sparse)
    if not entries:
        raise InputError(f"{source} has no ratings other than zero.")
    if listing.forms:
        entries = tuple(
            replace(entry, other_forms=tuple(sorted(listing.forms.get(entry.term, ()))))
            for entry in entries
        )
    _say_what_was_read(listing.format, language, scales, entries)

    used = source.records(listing)
    if has_synsets:
        used.append(shipped_record())
    if wordnet:
        used.append(resources.resource("wordnet").record)
    parameters: dict[str, float | str] = {"format": listing.format}
    parameters |= {f"scale of {name}": str(scale) for name, scale in scales.items()}
    run = Run(IMPORT, __version__, 0, parameters, tuple(used), {})
    return Lexicon(model, run, entries, language)


def _say_what_was_read(
    file_format: str, language: str, scales: Mapping[str, Scale], entries: Sequence[Entry]
) -> None:
    """Show enough for the user to notice a wrong sign, scale or column."""
    dimensions = [f"{name} on {scale}" for name, scale in scales.items()]
    note(f"Read as {file_format}: {_first_of(dimensions, _SHOWN_DIMENSIONS)}")
    scores = [value.score for entry in entries for value in entry.values.values()]
    note(
        f"{len(entries):,} terms in the language {language}, with "
        f"{sum(score > 0 for score in scores):,} values above zero and "
        f"{sum(score < 0 for score in scores):,} below"
    )
    step = max(len(entries) // _SHOWN_ENTRIES, 1)
    examples = entries[step // 2 :: step][:_SHOWN_ENTRIES]
    note(f"For example: {'; '.join(map(_described, examples))}")


def _described(entry: Entry) -> str:
    strongest = sorted(entry.values.items(), key=lambda item: -abs(item[1].score))
    values = [f"{name} {value.score:+.2g}" for name, value in strongest]
    return f"{entry.term} ({_first_of(values, _SHOWN_VALUES)})"


def _first_of(items: Sequence[str], most: int) -> str:
    shown = ", ".join(items[:most])
    return f"{shown} and {len(items) - most} more" if len(items) > most else shown
