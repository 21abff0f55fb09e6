"""Many shares in one literal, in a form that standard SPARQL can take apart.

A list is a run of records `KEY=AMOUNT;`. Spaces in front bring them all to one length, so that
`SUBSTR` finds the nth, and a search for " KEY=" finds one key. A main share has its channel and
its resources before its key. A split is two lists, of givers and of sources, with a bar between.

    "   1=0.310000; 12=-0.020000;| vectors=0.200000; wordnet=0.090000;"
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from affectkg.core.splits import DECIMALS

SIDES = "|"
"""What stands between the givers and the sources of a split."""
_RECORD = re.compile(
    r" (?:(?P<channel>\w+)\((?P<resources>[^)]*)\) )?(?P<key>[^ =]+)=(?P<amount>-?[0-9.]+);"
)
_AMOUNT = f"%s=%.{DECIMALS}f;"


class MainShare(NamedTuple):
    """A main share as a list has it. Resources are named as in their IRIs."""

    key: str
    amount: float
    channel: str
    resources: Sequence[str]


def spell_amounts(amounts: Iterable[tuple[str, float]]) -> str:
    """Make a list of keys and their amounts."""
    return _aligned([_AMOUNT % pair for pair in amounts])


def spell_main_shares(shares: Iterable[MainShare]) -> str:
    """Make a list of main shares."""
    return _aligned(
        [
            f"{channel}({','.join(sorted(resources))}) " + _AMOUNT % (key, amount or 0.0)
            for key, amount, channel, resources in shares
        ]
    )


def _aligned(records: list[str]) -> str:
    width = 1 + max(map(len, records), default=0)
    return "".join([record.rjust(width) for record in records])


def read_amounts(text: str) -> list[tuple[str, float]]:
    """Give the keys and amounts of any list."""
    return [(key, float(amount)) for _, _, key, amount in _RECORD.findall(text)]


def named_amounts(text: str) -> Iterator[tuple[str, float]]:
    """Give each amount of a list or a split, with all that its record says before it."""
    for found in _RECORD.finditer(text):
        yield found[0].rpartition("=")[0], float(found["amount"])


def read_main_shares(text: str) -> list[MainShare]:
    """Undo `spell_main_shares`."""
    return [
        MainShare(key, float(amount), channel, resources.split(",") if resources else [])
        for channel, resources, key, amount in _RECORD.findall(text)
    ]
