"""What a run keeps of inputs that others may lack: a corpus, examples' texts and added graphs.

A lesson is a list of terms, each with some numbers, under a name. It stays in the form in which
it is stored, since most readers of a run need none of it.
"""

from collections.abc import Iterable, Mapping
from urllib.parse import quote, unquote

Lessons = Mapping[str, str]
"""The list of each lesson, by its name."""

SENSE_WEIGHTS = "sense-weights"
"""The weight of each sense of a term. A term that WordNet lacks is added, with that many senses."""
FREQUENCIES = "frequencies"
"""The Zipf frequency that a word counts as having, since the corpus uses it often."""
SEED_SENSES = "seed-senses"
"""Which senses each seed was read in, where the corpus's sentences had a say in that."""
BANDS = "bands"
"""The neutral band that suits the examples, for each mode of scoring."""
VOTES = "votes"
"""How the examples vote on texts."""


def shifts_lesson(source: str, dimension: str) -> str:
    """Name the lesson of what a source adds to the raw score of each sense of some terms."""
    return f"shifts/{source}/{dimension}"


def as_list(rows: Mapping[str, Iterable[float]]) -> str:
    """Spell rows as `;bad=-0.2,0;on hold=0.4;`, in an order that tells nothing of any text."""
    records = (
        f"{quote(key, safe=' ')}={','.join(f'{number:z.6g}' for number in rows[key])};"
        for key in sorted(rows)
    )
    return ";" + "".join(records)


def rows_of(lessons: Lessons, name: str) -> dict[str, list[float]]:
    """Read what `as_list` wrote. A lesson that is not there has no rows."""
    records = (record.split("=") for record in lessons.get(name, "").split(";") if record)
    return {unquote(key): [*map(float, numbers.split(","))] for key, numbers in records}
