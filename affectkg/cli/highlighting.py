"""Scored texts on a terminal, with their matches marked."""

import sys
from collections.abc import Iterable

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from affectkg.core.table import Table
from affectkg.formats.output import pretty, printable
from affectkg.scoring.results import Match, Score

_WIDTH_IN_A_PIPE = 160


def show_scores(scores: Iterable[Score], *, with_matches: bool) -> None:
    """Print each text, its scores, and perhaps a table of its matches."""
    console = Console(width=None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE)
    for score in scores:
        console.print(_marked(score))
        console.print(Text(f"  {printable(_summary(score))}", "bold"))
        if with_matches and score.matches:
            console.print(Padding.indent(pretty(_match_table(score)), 2))
        console.print()


def _marked(score: Score) -> Text:
    """Colour the matches. Colour is not the only sign: each is followed by what it adds."""
    marked = Text()
    shown_up_to = 0
    for match in score.matches:
        dimension, amount = match.leading
        notes = ["not"] if match.negated else []
        if len(score.values) > 1:
            notes.append(dimension)
        notes.append(f"{amount:+.2f}")
        marked.append(printable(score.text[shown_up_to : match.start]))
        marked.append(printable(match.phrase), f"bold underline {_colour(amount)}")
        marked.append(f"[{printable(' '.join(notes))}]", "dim")
        shown_up_to = match.end
    return marked.append(printable(score.text[shown_up_to:]))


def _colour(amount: float) -> str:
    if amount == 0:
        return "yellow"
    return "green" if amount > 0 else "red"


def _summary(score: Score) -> str:
    if score.other_language:
        return f"not scored: not in English (likely {score.other_language})"
    if not score.matches and not score.relevance:
        return "no matches"
    silent = [name for name in score.relevance if _is_silent(score, name)]
    values = ", ".join(_value(score, name) for name in score.values if name not in silent)
    notes = [score.dominant or "neutral"]
    if score.level:
        notes.append(f"level {score.level}")
    if score.compound:
        notes.append(f"compound {score.compound}")
    if score.polarity is not None:
        notes.append(f"polarity {score.polarity:+.2f}")
    count = len(score.matches)
    notes.append("1 match" if count == 1 else f"{count} matches")
    if silent:
        notes.append(f"silent on {', '.join(silent)}")
    return f"{values} ({'; '.join(notes)})".lstrip()


def _is_silent(score: Score, topic: str) -> bool:
    figures = score.relevance[topic], score.values[topic]
    return all(round(figure or 0, 2) == 0 for figure in figures)


def _value(score: Score, dimension: str) -> str:
    shown = f"{dimension} {score.values[dimension]:+.2f}"
    if dimension in score.relevance:
        return f"{shown} [relevance {score.relevance[dimension]:.2f}]"
    return shown


def _match_table(score: Score) -> Table:
    rows = [_match_row(match) for match in score.matches]
    return Table(list(rows[0]), [tuple(row.values()) for row in rows])


def _match_row(match: Match) -> dict[str, object]:
    """Give no more than fits 80 columns."""
    dimension, amount = match.leading
    factor = f"x{match.modifier * match.clause_weight:.2f}"
    return {
        "phrase": match.phrase,
        "source": match.source,
        "synset": match.synset,
        "dimension": dimension,
        "base": match.base[dimension],
        "grammar": f"not {factor}" if match.negated else factor,
        "adds": amount,
    }
