"""Many shares in one literal, in a form that standard SPARQL can take apart.

A list is a run of records `KEY=AMOUNT;`. Spaces in front bring them all to one length, so that
`SUBSTR` finds the nth, and a search for " KEY=" finds one key. A main share has its channel, its
resources and its edges before its key. A split is two lists, of givers and of sources:

    " SeedPath(wordnet)[01123148-a#antonym/01125429-a] 12=-0.020000;"
    "  1=+0.310000; 12=-0.020000;| embeddings=+0.200000;    wordnet=+0.090000;"
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from affectkg.core.splits import DECIMALS

SIDES = "|"
"""What stands between the givers and the sources of a split."""
EDGE = r"\[([^\]]*)\]"
_RECORD = re.compile(
    r" (?:(?P<channel>\w+)\((?P<resources>[^)]*)\)(?P<edges>\S*) )?"
    r"(?P<key>[^ =]+)=(?P<amount>[-+][0-9.]+);"
)


class MainShare(NamedTuple):
    """A main share as a list has it. Resources and edges are named by the ends of their IRIs."""

    key: str
    amount: float
    channel: str
    resources: Sequence[str]
    edges: Sequence[str]


def spell_amounts(keys: Sequence[str], amounts: Sequence[float]) -> str:
    """Make a list of keys and their amounts. There are millions, so one operation spells all."""
    if not keys:
        return ""
    key_width = max(map(len, keys))
    amount_width = len(f"{max(max(amounts), -min(amounts)):+.{DECIMALS}f}")
    fields: list[object] = [None] * (2 * len(keys))
    fields[::2], fields[1::2] = keys, amounts
    return f" %{key_width}s=%+0{amount_width}.{DECIMALS}f;" * len(keys) % tuple(fields)


def spell_main_shares(shares: Sequence[MainShare]) -> str:
    """Make a list of main shares."""
    names = []
    for key, _, channel, resources, edges in shares:
        route = "".join([f"[{edge}]" for edge in sorted(set(edges))])
        names.append(f"{channel}({','.join(sorted(resources))}){route} {key}")
    return spell_amounts(names, [one.amount or 0.0 for one in shares])  # which is never -0.0


def read_amounts(text: str) -> list[tuple[str, float]]:
    """Give the keys and amounts of any list."""
    return [(key, float(amount)) for *_, key, amount in _RECORD.findall(text)]


def named_amounts(text: str) -> Iterator[tuple[str, float]]:
    """Give each amount of a list or a split, with all that its record says before it."""
    for found in _RECORD.finditer(text):
        yield found[0].rpartition("=")[0], float(found["amount"])


def read_main_shares(text: str) -> list[MainShare]:
    """Undo `spell_main_shares`."""
    return [
        MainShare(
            key,
            float(amount),
            channel,
            resources.split(",") if resources else [],
            re.findall(EDGE, edges),
        )
        for channel, resources, edges, key, amount in _RECORD.findall(text)
    ]
