"""Scored texts on a terminal, with their matches marked."""

import sys
from collections.abc import Iterable

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from affectkg.core.table import Table
from affectkg.formats.output import pretty, printable
from affectkg.scoring.scorer import Score


def show_scores(scores: Iterable[Score], *, with_matches: bool) -> None:
    """Print each text, its scores, and perhaps a table of its matches."""
    console = Console(width=None if sys.stdout.isatty() else 160)
    for score in scores:
        console.print(_marked(score))
        console.print(Text(f"  {printable(_summary(score))}", "bold"))
        if with_matches and score.matches:
            console.print(Padding(pretty(_matches(score)), (0, 0, 0, 2), expand=False))
        console.print()


def _marked(score: Score) -> Text:
    """Colour is not the only sign: each match is followed by what it adds."""
    marked, at = Text(), 0
    for match in score.matches:
        name, amount = match.leading
        colour = "green" if amount > 0 else "red" if amount < 0 else "yellow"
        notes = ["not"] * match.negated + [name] * (len(score.values) > 1) + [f"{amount:+.2f}"]
        marked.append(printable(score.text[at : match.start]))
        marked.append(printable(match.phrase), f"bold underline {colour}")
        marked.append(f"[{printable(' '.join(notes))}]", "dim")
        at = match.end
    return marked.append(printable(score.text[at:]))


def _summary(score: Score) -> str:
    if not score.matches:
        return "no matches"
    values = ", ".join(f"{name} {value:+.2f}" for name, value in score.values.items())
    notes = [score.dominant or "balanced"]
    if score.polarity is not None:
        named = {"level": score.level, "compound": score.compound}
        notes += [f"{kind} {name}" for kind, name in named.items() if name]
        notes.append(f"polarity {score.polarity:+.2f}")
    count = len(score.matches)
    return f"{values} ({'; '.join(notes)}; {count} match{'es' * (count > 1)})"


def _matches(score: Score) -> Table:
    columns = "at phrase source synset dimension base negated modifier adds"
    table = Table(columns.split(), [])
    for match in [*score.matches, *score.tones]:
        name, amount = match.leading
        is_word = match.source != "tone"
        table.rows.append(
            (
                f"{match.start}-{match.end}",
                match.phrase if is_word else "(the sentence)",
                match.source,
                match.synset,
                name,
                match.base[name] if is_word else None,
                "yes" if match.negated else None,
                match.modifier * match.clause_weight if is_word else None,
                amount,
            )
        )
    return table
