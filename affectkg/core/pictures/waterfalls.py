"""Waterfall charts: each bar starts where the last one ended, and the printed numbers add up."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from math import fsum
from typing import NamedTuple

from affectkg._support.rounding import apportion, in_last_digits
from affectkg._support.spelling import signed
from affectkg.core.accounts import FAINTEST
from affectkg.core.parts import Part

_THINNEST_BAR = 0.6  # in per cent of the chart's width
_escaped = functools.lru_cache(maxsize=1024)(escape)  # the same labels are in every chart


class Remark(NamedTuple):
    """What stands under a row's label, and where the label leads."""

    text: str = ""
    address: str = ""


_NO_REMARK = Remark()


@dataclass(slots=True)
class Row:
    """A part or a total. It is counted in hundredths, as it is printed."""

    label: str
    start: int
    amount: int
    kind: str
    """That of its `Part`, or `total`."""
    remark: Remark = _NO_REMARK
    parts: list["Row"] = field(default_factory=list)


class Waterfall:
    """Stages of parts, each of which ends in a total.

    >>> chart = Waterfall()
    >>> chart.add([Part("seed", name, 1 / 3) for name in "abc"], total=Part("total", "All", 1))
    >>> [(row.label, row.start, row.amount) for row in chart.rows]
    [('a', 0, 34), ('b', 34, 33), ('c', 67, 33), ('All', 0, 100)]
    """

    def __init__(self, *, most_in_group: int | None = None) -> None:
        self.rows: list[Row] = []
        self._most_in_group = most_in_group
        self._total = 0
        self._reached = [0]

    def add(self, parts: Sequence[Part], *, total: Part, remarks: Sequence[Remark] = ()) -> None:
        """Add the parts that lead from the last total to a new one.

        Parts that have `remarks`, one each, are all kept. Otherwise the faint ones are folded.
        """
        new_total = hundredths(total.amount)
        rows = self._rows(parts if remarks else _folded(parts, None), self._total, new_total)
        for row, remark in zip(rows, remarks, strict=False):
            row.remark = remark
        self.rows += [*rows, Row(total.label, 0, new_total, "total")]
        self._total = new_total
        self._reached.append(new_total)

    def add_change(self, kind: str, label: str, *, total: Part) -> None:
        """Add one part that makes up the whole difference to a new total."""
        change = Part(kind, label, total.amount - self._total / 100)
        self.add([change], total=total, remarks=[_NO_REMARK])

    def html(self, colour_of: Callable[[float], str], *, per_cent: bool = False) -> str:
        """Draw it. The labels are text and only the bars are SVG, so that it fits any width."""
        lowest = min(self._reached)
        scale = 100 / (max(self._reached) - lowest or 1)
        zero = -lowest * scale
        axis = f'<line x1="{zero:.0f}%" x2="{zero:.0f}%" y2="100%"/>'
        colours = {sign: colour_of(sign) for sign in (-1, 0, 1)}

        def draw(row: Row) -> str:
            amount = row.amount
            sign = 0 if row.kind == "calibration" else (amount > 0) - (amount < 0)
            left = zero + min(row.start, row.start + amount) * scale
            width = max(abs(amount) * scale, _THINNEST_BAR)
            cells = (
                f"<span>{_label_html(row)}</span><b>{_printed(amount, per_cent=per_cent)}</b>"
                f'<svg>{axis}<rect x="{left:.1f}%" width="{width:.1f}%" height="100%"/></svg>'
            )
            if not row.parts:
                role = "total" if row.kind == "total" else "part"
                return f'<li class="{role} {colours[sign]}">{cells}</li>\n'
            summary = f'<summary class="part {colours[sign]}">{cells}</summary>'
            inner = "".join(map(draw, row.parts))
            return f"<li><details>{summary}<ul>\n{inner}</ul></details></li>\n"

        return f'<ul class="waterfall">\n{"".join(map(draw, self.rows))}</ul>\n'

    def _rows(self, parts: Sequence[Part], start: int, end: int) -> list[Row]:
        rows = []
        amounts = apportion([100 * part.amount for part in parts], end - start)
        for part, amount in zip(parts, amounts, strict=True):
            row = Row(part.label, start, amount, part.kind)
            if part.parts:
                inner = _folded(part.parts, self._most_in_group)
                row.parts = self._rows(inner, start, start + amount)
            rows.append(row)
            start += amount
            self._reached.append(start)
        return rows


def hundredths(amount: float) -> int:
    """Round as printing with two decimals does."""
    return in_last_digits(amount, 2)


@functools.cache
def _printed(amount: int, *, per_cent: bool) -> str:
    return f"{signed(amount, 0)}%" if per_cent else signed(amount / 100)


def _folded(parts: Sequence[Part], most: int | None) -> list[Part]:
    """Put together the parts that would be printed as zero, and any beyond the `most` largest."""
    kept: list[Part] = []
    small: list[Part] = []
    for part in parts:
        if part.kind == "rounding":
            continue
        is_faint = -FAINTEST < part.amount < FAINTEST
        if is_faint or part.kind.startswith("small-") or len(kept) == most:
            small.append(part)
        else:
            kept.append(part)
    if len(small) <= 1:
        return kept + small
    is_countable = not any(part.parts or part.kind.startswith("small-") for part in small)
    label = f"{len(small) if is_countable else 'the'} smaller ones together"
    return [*kept, Part("folded", label, fsum(part.amount for part in small))]


def _label_html(row: Row) -> str:
    label = _escaped(row.label)
    text, address = row.remark
    if address:
        label = f'<a href="{escape(address)}">{label}</a>'
    return f"{label}<small>{escape(text)}</small>" if text else label
