"""A lexicon's triples in batches, each of which can be validated and loaded on its own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from affectkg.rdf.iris import Iris
from affectkg.rdf.triples import subject_of
from affectkg.rdf.validation import Violation, violations
from affectkg.rdf.vocabulary import LIME

BATCH_TRIPLES = 50_000


@dataclass(frozen=True)
class Batch:
    """Lines of N-Triples. Each triple of a lexicon is among the `lines` of exactly one batch."""

    lines: list[str]
    context: list[str] = field(default_factory=list)
    """What the shapes read of nodes in other batches. Those are not whole, so not checked, here."""
    repeated: list[str] = field(default_factory=list)
    """Whole nodes of other batches, which are checked again beside these lines."""

    def violations(self) -> list[Violation]:
        """Check it against the shapes."""
        found = violations("".join([*self.lines, *self.context, *self.repeated]))
        checked_elsewhere = set(map(subject_of, self.context)) if found else set()
        return [one for one in found if one.node not in checked_elsewhere]


class Parts:
    """A lexicon's lines, grouped into the parts that are never split.

    A part is an entry with all of its fragments and its place in the lexicon, or any other node.
    Parts are named by their IRIs.
    """

    def __init__(self, name: str, lines: Iterable[str]) -> None:
        self._lexicon = lexicon = Iris(name).lexicon
        self._entry_start = f"{lexicon}/entry/"
        self._listing = f"<{lexicon}> {LIME.entry} "
        self._link = re.compile(rf"> <({re.escape(lexicon)}/[^>]*)> \.\n")
        self._lines: defaultdict[str, list[str]] = defaultdict(list)
        self.add(lines)

    def name_of(self, line: str) -> str:
        """Give the part that a line belongs to."""
        about = line.removeprefix(self._listing)
        return self._part_with(about[1 : about.find(">")])

    def add(self, lines: Iterable[str]) -> None:
        """Add lines that it lacks."""
        for line in lines:
            self._lines[self.name_of(line)].append(line)

    def remove(self, lines: set[str]) -> None:
        """Take lines out."""
        for name in set(map(self.name_of, lines)):
            self._lines[name] = [line for line in self._lines[name] if line not in lines]

    def lines(self, names: Iterable[str] | None = None) -> list[str]:
        """List the lines of some parts, or of all."""
        chosen = self._lines if names is None else names
        return [line for name in chosen for line in self._lines.get(name, ())]

    def around(self, names: Iterable[str]) -> set[str]:
        """Give some parts, the lexicon's own node, and all parts that they lead to by links."""
        found: set[str] = set()
        self._reach([self._lexicon, *names], found)
        return found

    def batches(self, size: int = BATCH_TRIPLES) -> Iterator[Batch]:
        """Cut all lines into batches, each of which is a small lexicon with no loose link."""
        # Entries come first, so that each other node is checked beside what links to it.
        names = sorted(self._lines, key=lambda name: (not name.startswith(self._entry_start), name))
        head = self.around(names[:1])  # a lexicon is not valid without an entry
        given_out: set[str] = set()
        reached = set(head)
        length = 0
        for name in names:
            if name not in given_out:
                length += self._reach([name], reached)
            if length >= size:
                yield self._batch(reached, given_out)
                given_out |= reached
                reached = set(head)
                length = 0
        if length or not given_out:
            yield self._batch(reached, given_out)

    def _batch(self, names: set[str], given_out: set[str]) -> Batch:
        return Batch(self.lines(names - given_out), repeated=self.lines(names & given_out))

    def _reach(self, start: list[str], found: set[str]) -> int:
        """Add to `found` the parts that some others lead to, and count the lines that are new."""
        waiting = list(start)
        length = 0
        while waiting:
            name = waiting.pop()
            if name not in found:
                found.add(name)
                lines = self._lines.get(name, ())
                length += len(lines)
                waiting += map(self._part_with, set(self._link.findall("".join(lines))))
        return length

    def _part_with(self, node: str) -> str:
        return node.partition("#")[0] if node.startswith(self._entry_start) else node
