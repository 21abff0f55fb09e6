"""Lexicons of emotions: those of the NRC, and DepecheMood."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from affectkg.core.scales import FileRatings, Scale
from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.errors import InputError
from affectkg.formats.lexicons.file import LexiconFile
from affectkg.formats.lexicons.ratings import VAD, Rating

DEPECHEMOOD_COLUMNS = ("afraid", "amused", "angry", "annoyed", "inspired")
_MOODS = (*DEPECHEMOOD_COLUMNS, "dont care", "happy", "sad")
_NRC_SENSE_NAMES = {"positive": "valence", "negative": "valence", "anticip": "anticipation"}


def read_nrc(file: LexiconFile) -> Iterator[Rating]:
    """Read a term, an emotion or pole, and 0, 1 or an intensity."""
    for (term, emotion, value, *_), place in file.tabbed_lines(3):
        if emotion.lower() != "emotion":
            yield Rating(term, emotion, value, place)


def read_nrc_senses(file: LexiconFile) -> Iterator[Rating]:
    """Read `term--near synonyms`, which is no WordNet sense, so a word gets its senses' mean."""
    senses: dict[str, set[str]] = defaultdict(set)
    sums: dict[tuple[str, str], int] = defaultdict(int)
    places: dict[str, str] = {}
    for (sense, category, flag, *_), place in file.tabbed_lines(3):
        if flag not in ("0", "1"):
            raise InputError(f"{place}: {flag[:60]!r} is neither 0 nor 1.")
        term = sense.partition("--")[0]
        senses[term].add(sense)
        places.setdefault(term, place)
        name = category.lower()
        sums[term, _NRC_SENSE_NAMES.get(name, name)] += (
            -int(flag) if name == "negative" else int(flag)
        )
    for (term, name), total in sums.items():
        yield Rating(term, name, f"{total / len(senses[term]):g}", places[term])


def read_nrc_vad(file: LexiconFile) -> Iterator[Rating]:
    """Read a term with its valence, arousal and dominance."""
    for (term, *values), place in file.tabbed_lines(4):
        if values[0].lower() != "valence":
            for dimension, value in zip(VAD, values, strict=False):
                yield Rating(term, dimension, value, place)


def with_nrc_vad_scale(listing: FileRatings, _file: LexiconFile) -> FileRatings:
    """Add the scale, which is 0..1 in the first release and -1..1 in the second."""
    scale = Scale(-1, 0, 1) if listing.table["number"].lt(0).any() else Scale(0, 0.5, 1)
    return replace(listing, scales=dict.fromkeys(VAD, scale))


def read_depechemood(file: LexiconFile) -> Iterator[Rating]:
    """Read `lemma#pos`, or a plain word, with a column for each mood."""
    heading, rows = file.table_with(*DEPECHEMOOD_COLUMNS)
    moods = {column: name for column, name in enumerate(heading.names) if name in _MOODS}
    words = next((column for column in range(len(heading.cells)) if column not in moods), 0)
    for row in rows:
        term, _, pos = row.cell(words).rpartition("#")
        if not term or pos.lower() not in PARTS_OF_SPEECH:
            term = row.cell(words)
            pos = ""
        for column, mood in moods.items():
            yield Rating(term, mood, row.cell(column), row.place, pos)
