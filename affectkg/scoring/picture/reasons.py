"""Saying in words why marks add what they do on one dimension."""

from collections.abc import Sequence
from statistics import fmean

from affectkg._support.rounding import round_to_total
from affectkg._support.spelling import signed
from affectkg.scoring.match import Match

_SOURCES = {
    "given": "A given word, stored with the value",
    "lexicon": "Stored with the value",
    "reasoned": "Not stored, and estimated at",
}
_FULL_REACH = 0.995
_NOISE = 5e-6  # what is left of an amount after taking away its rounded parts


def reasons(matches: Sequence[Match], dimension: str, shown: float, decimals: int) -> str:
    """Explain one mark, or all the marks of one word, which are shown as adding `shown`."""
    first = matches[0]
    sentences = [_origin(first, dimension)]
    if len(matches) == 1:
        sentences += _grammar(first, dimension)
    elif negated := sum(match.negated for match in matches):
        sentences.append(f"Negated in {negated:,} of them")
    sentences.append(_reading(matches, dimension))
    if len(matches) == 1:
        sentences.append(_tie(first, dimension))
    sentences.append(_parts(matches, dimension, shown, decimals))
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def _reading(matches: Sequence[Match], dimension: str) -> str:
    """Say what the encoder made of marks, if that counted."""
    values = [one.in_context[dimension] for one in matches if one.from_context.get(dimension)]
    if not values:
        return ""
    if len(matches) == 1:
        return f"In this sentence it reads as {signed(values[0])}"
    return f"In its sentences it reads as {signed(fmean(values))} on average"


def _parts(matches: Sequence[Match], dimension: str, shown: float, decimals: int) -> str:
    """Split what marks add among the lexicon, the context and the examples."""
    if not matches[0].from_context:
        return ""
    amounts = {
        "its value": sum(_from_lexicon(match, dimension) for match in matches),
        "the context": sum(match.from_context[dimension] for match in matches),
        "the vote of the examples": sum(match.from_examples.get(dimension, 0) for match in matches),
    }
    amounts = {giver: amount for giver, amount in amounts.items() if amount}
    rounded = round_to_total(list(amounts.values()), shown, decimals)
    givers = {giver: amount for giver, amount in zip(amounts, rounded, strict=True) if amount}
    if givers.keys() <= {"the context"}:  # the usual case, which the note under the picture tells
        return ""
    shares = (f"{signed(amount, decimals)} from {giver}" for giver, amount in givers.items())
    return f"Adds {', '.join(shares)}"


def _quoted(words: str) -> str:
    """Quote a user's words, so that right-to-left ones do not reorder the sentence around them."""
    if not words.isascii():
        words = f"\N{FIRST STRONG ISOLATE}{words}\N{POP DIRECTIONAL ISOLATE}"
    return f"\N{LEFT DOUBLE QUOTATION MARK}{words}\N{RIGHT DOUBLE QUOTATION MARK}"


def _origin(match: Match, dimension: str) -> str:
    base = match.base[dimension]
    if match.entry is None and not match.from_context:
        return f"A negation that turns no other word counts as {signed(base)}"
    if match.entry is None:
        return "Not in the lexicon"
    if not round(base, 2):
        return f"No value of its own on {dimension}"
    return f"{_SOURCES[match.source]} {signed(base)}"


def _grammar(match: Match, dimension: str) -> list[str]:
    """The rules' factors act on the lexicon's value alone. The encoder reads the words itself."""
    by_rules = not match.from_context or bool(_from_lexicon(match, dimension))
    sentences = []
    if match.negated:
        outcome = "" if match.amounts[dimension] else ", so it adds nothing"
        sentences.append(f"Negated{_by(match.negated_by)}{outcome}")
    if by_rules and match.modifier != 1:
        factor = min(match.modifier, 1 / match.modifier) if match.negated else match.modifier
        effect = "Strengthened" if factor > 1 else "Softened"
        sentences.append(f"{effect}{_by(match.modified_by)}{_times(factor)}")
    elif match.modified_by:
        sentences.append(f"Modified{_by(match.modified_by)}")
    if by_rules and match.clause_weight != 1:
        sentences.append(_clause(match.clause_weight))
    return sentences


def _clause(weight: float) -> str:
    if weight == 0:
        return "Only wished for, or no longer so: its value does not count"
    if weight > 1:
        return f"Counts more after a contrast{_times(weight)}"
    return f"Counts less before a contrast, or as a concession{_times(weight)}"


def _tie(match: Match, dimension: str) -> str:
    if dimension not in match.tied_to:
        return ""
    word = match.tied_to[dimension]
    reach = match.relevance[dimension]
    extent = "" if reach >= _FULL_REACH else f" ({reach:.0%})"
    if word == match.phrase:
        return f"Speaks of {dimension} itself{extent}"
    return f"Tied to {dimension} by {_quoted(word)}{extent}"


def _from_lexicon(match: Match, dimension: str) -> float:
    others = match.from_context[dimension] + match.from_examples.get(dimension, 0)
    own = match.amounts[dimension] - others
    return own if abs(own) > _NOISE else 0


def _by(words: str | None) -> str:
    return f" by {_quoted(words)}" if words else ""


def _times(factor: float) -> str:
    return f" (\N{MULTIPLICATION SIGN}{round(factor, 2):g})"
