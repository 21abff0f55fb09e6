"""A value's shares and splits as the properties that hold them, and back."""

import functools
from collections.abc import Callable, Iterable, Mapping

from affectkg.core.provenance import Share
from affectkg.core.splits import Amounts, Giver, Split
from affectkg.rdf import share_lists
from affectkg.rdf.iris import Iris, segment, unsegment
from affectkg.rdf.share_lists import MainShare


class ShareSpeller:
    """Spells the lists of one lexicon's shares as literals. Nothing in them needs escaping."""

    def __init__(self, names: Iris, key_of: Callable[[str], str]) -> None:
        """`key_of` gives the key of a giver by its IRI."""
        self._names = names
        self._key_of = key_of
        self._segment = functools.cache(segment)
        # Millions of shares name the same few objects, which are slow to hash.
        self._keys_by_id: dict[int, str] = {}
        self._kept_alive: list[Giver] = []

    def main_shares(self, shares: Iterable[Share], givers: Iterable[str]) -> str:
        """Spell a value's main shares, given the IRI of each one's giver."""
        records = [
            MainShare(
                self._key_of(giver),
                one.amount,
                one.channel,
                self._segments(one.resources),
                [self._names.edge_name(self._names.edge(edge)) for edge in one.path],
            )
            for one, giver in zip(shares, givers, strict=True)
        ]
        return f'"{share_lists.spell_main_shares(records)}"'

    def split(self, split: Split) -> str:
        """Spell both sides of a split."""
        givers, given = split.givers.unrounded()
        sources, carried = split.sources.unrounded()
        of_givers = share_lists.spell_amounts(self._keys(givers), given)
        of_sources = share_lists.spell_amounts(self._segments(sources), carried)
        return f'"{of_givers}{share_lists.SIDES}{of_sources}"'

    def _segments(self, names: Iterable[str]) -> list[str]:
        return list(map(self._segment, names))

    def _keys(self, givers: list[Giver]) -> list[str]:
        try:
            return list(map(self._keys_by_id.__getitem__, map(id, givers)))
        except KeyError:
            return [self._keys_by_id.get(id(giver)) or self._new_key(giver) for giver in givers]

    def _new_key(self, giver: Giver) -> str:
        self._kept_alive.append(giver)
        key = self._keys_by_id[id(giver)] = self._key_of(self._names.giver(giver))
        return key


def read_split(text: str | None, givers: Mapping[str, Giver]) -> Split | None:
    """Read a split, if there is one."""
    if text is None:
        return None
    of_givers, _, of_sources = text.partition(share_lists.SIDES)
    given = share_lists.read_amounts(of_givers)
    carried = share_lists.read_amounts(of_sources)
    return Split(
        Amounts([givers[key] for key, _ in given], [amount for _, amount in given]),
        Amounts.of({unsegment(source): amount for source, amount in carried}),
    )
