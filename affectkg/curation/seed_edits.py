"""Changes to a lexicon's seeds that are gathered one by one, and applied together."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from affectkg._support.atomic_files import replacing
from affectkg.core.model import Dimension, Seed
from affectkg.core.terms import normalise, synset_key
from affectkg.errors import InputError
from affectkg.expansion.left_out import sources_used
from affectkg.lexicons.stored import StoredLexicon

MAX_SEED_LENGTH = 60
_MOST_ADDED = 1000


@dataclass
class SeedEdits:
    """`without` and `with_seeds` are what `Store.diff_again` and `Store.expand_again` take."""

    added: list[Seed] = field(default_factory=list)
    """New seeds, and new values for old ones."""
    removed: list[Seed] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    """Those to go without."""

    def __len__(self) -> int:
        return len(self.added) + len(self.removed) + len(self.sources)

    @property
    def without(self) -> list[str]:
        """The seeds and sources to leave out."""
        seeds = [f"seed:{seed.dimension}:{seed.label}" for seed in self.removed]
        return seeds + [f"source:{source}" for source in self.sources]

    @property
    def with_seeds(self) -> list[str]:
        """The seeds to add or to give another value."""
        return [
            f"{seed.dimension}:{seed.term}={'about' if seed.about else seed.value}"
            for seed in self.added
        ]

    def add(self, term: str, dimension: Dimension, value: float | None) -> None:
        """Add a seed, or give one another value. With no value, it only names the topic."""
        term = normalise(term)
        lowest = -1 if dimension.bipolar else 0
        if not 0 < len(term) <= MAX_SEED_LENGTH:
            raise InputError(f"A seed is a word or a phrase of up to {MAX_SEED_LENGTH} characters.")
        if value is not None and not lowest <= value <= 1:
            raise InputError(f"{value:g} is outside {lowest}..1, the range of {dimension.name}.")
        if len(self.added) >= _MOST_ADDED:
            raise InputError(f"Up to {_MOST_ADDED:,} seeds can be added at a time.")
        self.take_back(term, dimension.name)
        self.added.append(Seed(term, dimension.name, value or 0.0, about=value is None))

    def remove(self, label: str, dimension: str) -> None:
        """Remove a seed, or one that was left out."""
        self.take_back(label, dimension)
        term, synset = ("", label) if synset_key(label) else (label, "")
        self.removed.append(Seed(term, dimension, 0.0, synset=synset))

    def take_back(self, label: str, dimension: str) -> None:
        """Forget any change to a seed."""
        self.added = [seed for seed in self.added if _key(seed) != (label, dimension)]
        self.removed = [seed for seed in self.removed if _key(seed) != (label, dimension)]

    def removes(self, seed: Seed) -> bool:
        """Tell whether a seed of the lexicon is to go."""
        return _key(seed) in map(_key, self.removed)

    def replacement(self, seed: Seed) -> Seed | None:
        """Give the seed that is to take the place of one of the lexicon's, if any is."""
        return next((new for new in self.added if _key(new) == _key(seed)), None)

    def drop_applied(self, applied: "SeedEdits") -> None:
        """Forget what has been applied, and keep what was changed meanwhile."""
        self.added = [seed for seed in self.added if seed not in applied.added]
        self.removed = [seed for seed in self.removed if seed not in applied.removed]
        self.sources = [source for source in self.sources if source not in applied.sources]

    def drop_unfit(self, lexicon: StoredLexicon) -> None:
        """Forget what would change nothing, or cannot be done, since the lexicon has changed."""
        run = lexicon.run
        given = run.given_seeds
        present = {_key(seed) for seed in [*given, *(one.seed for one in run.left_out)]}
        dimensions = lexicon.version.dimensions
        self.added = [one for one in self.added if one.dimension in dimensions and one not in given]
        self.removed = [seed for seed in self.removed if _key(seed) in present]
        self.sources = [source for source in self.sources if source in sources_used(run)]

    def save(self, path: Path) -> None:
        """Write a file or, if there is no change, delete it."""
        if not self:
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(json.dumps(asdict(self)).encode())

    @classmethod
    def load(cls, path: Path) -> "SeedEdits":
        """Read what `save` wrote."""
        try:
            fields = json.loads(path.read_bytes())
        except FileNotFoundError:
            return cls()
        return cls(
            added=[Seed(**seed) for seed in fields["added"]],
            removed=[Seed(**seed) for seed in fields["removed"]],
            sources=fields["sources"],
        )


def _key(seed: Seed) -> tuple[str, str]:
    return seed.label, seed.dimension
