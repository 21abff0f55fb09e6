"""What a reviewer needs to see of a word to decide on it at a glance."""

import re
from dataclasses import dataclass

from affectkg.core.explanation import Explanation
from affectkg.core.lexicon import Entry, Origin, Sense, Value
from affectkg.core.model import Dimension
from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.sources.wordnet.morphology import regular_forms

_MOST_SENTENCES = 3


@dataclass(frozen=True)
class ReviewCard:
    """A word on one dimension, as its run left it."""

    term: str
    dimension: Dimension
    value: Value
    part_of_speech: str
    definition: str
    """Of the sense that counts most for the value. The reason is that sense's too."""
    other_senses: int
    reason: str
    """The rest of a sentence that starts with "It"."""
    sentences: list[list[str]]
    """From the corpus. Each is cut into pieces, of which every second is a form of the word."""
    usual_definition: str
    """Of the sense that the word is mostly used in, if its value comes from another."""

    @classmethod
    def of(cls, explanation: Explanation, dimension_name: str) -> "ReviewCard":
        """Pick the main points of a word's explanation."""
        entry = explanation.entry
        dimension = explanation.model.dimension(dimension_name)
        senses = sorted(entry.senses, key=lambda sense: -_influence(sense, dimension_name))
        main = senses[0]
        by_use = sorted(senses, key=lambda sense: (not sense.attestations, -sense.weight))
        usual = by_use[0]
        sentences = dict.fromkeys(sentence for sense in by_use for sentence in sense.attestations)
        forms = _forms_pattern(entry)
        return cls(
            entry.term,
            dimension,
            entry.word_values[dimension_name],
            part_of_speech=PARTS_OF_SPEECH.get(main.concept.pos or "", ""),
            definition=main.concept.definition or "",
            other_senses=len(senses) - 1,
            reason=_reason(explanation, main, dimension),
            sentences=[forms.split(sentence) for sentence in list(sentences)[:_MOST_SENTENCES]],
            usual_definition="" if usual is main else usual.concept.definition or "",
        )


def _influence(sense: Sense, dimension: str) -> float:
    return abs(sense.share(dimension)) if dimension in sense.values else -1


def _reason(explanation: Explanation, sense: Sense, dimension: Dimension) -> str:
    value = sense.values.get(dimension.name)
    if value is None:
        return "has no value in any one sense"
    if value.origin is Origin.EXPANDED:
        return explanation.account(sense, dimension).gist
    if value.origin is Origin.SEED:
        seeds = " and ".join(f'"{share.giver}"' for share in value.shares)
        return f"is given by the seed {seeds}"
    return f"is {explanation.origin(value)}"


def _forms_pattern(entry: Entry) -> re.Pattern[str]:
    parts_of_speech = {sense.concept.pos for sense in entry.senses} & {"n", "v", "a"}
    forms = {entry.term, *entry.other_forms}
    forms.update(form for pos in parts_of_speech if pos for form in regular_forms(entry.term, pos))
    longest_first = sorted(forms, key=len, reverse=True)
    choices = "|".join(re.escape(form).replace(r"\ ", r"[\s-]") for form in longest_first)
    return re.compile(rf"(?<!\w)({choices})(?!\w)", re.IGNORECASE)
