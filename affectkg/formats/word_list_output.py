"""Words and their scores, in the formats of VADER and LIWC."""

from collections import defaultdict
from collections.abc import Sequence

from affectkg.core.model import Model

Scores = Sequence[tuple[str, str, float]]
"""Terms, each with a dimension and a score on it."""


def vader_text(scores: Scores) -> str:
    """Put scores on VADER's scale of -4 to 4. It has no raters here, so their columns are empty."""
    return "".join(f"{term}\t{4 * score:.6g}\t0\t[]\n" for term, _, score in sorted(scores))


def dic_text(scores: Scores, model: Model) -> str:
    """Make a category of each pole. The format has no place for strength."""
    poles = [pole for d in model.dimensions for pole in (d.positive_pole, d.negative_pole) if pole]
    numbers = {pole: number for number, pole in enumerate(dict.fromkeys(poles), 1)}
    dimensions, members = {d.name: d for d in model.dimensions}, defaultdict(set)
    for term, dimension, score in scores:
        members[term].add(numbers[dimensions[dimension].pole(score)])
    lines = ["%", *(f"{number}\t{pole.replace(' ', '_')}" for pole, number in numbers.items()), "%"]
    lines += ["\t".join([term, *map(str, sorted(members[term]))]) for term in sorted(members)]
    return "\n".join(lines) + "\n"
