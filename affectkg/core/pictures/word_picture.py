"""The parts of a word's picture: its senses add up to its value, and shares to each sense's."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from html import escape
from math import fsum
from pathlib import Path

from affectkg._support.spelling import signed
from affectkg.core.accounts import FAINTEST, Account
from affectkg.core.colours import pole_colour
from affectkg.core.evidence import (
    EntryEvidence,
    influence,
    only_names_topic,
    place_among_labels,
)
from affectkg.core.lexicon import Origin, Sense, Value
from affectkg.core.model import Dimension, Seed
from affectkg.core.parts import SOURCE_NAMES, Part
from affectkg.core.pictures.waterfalls import Remark, Waterfall, hundredths
from affectkg.core.provenance import Channel, Concept, Edge, Share
from affectkg.core.reasons import Reason, route_of
from affectkg.core.reviewed_entries import apply_decisions
from affectkg.core.terms import PARTS_OF_SPEECH

STYLE_SHEET = Path(__file__).with_name("explanation.css")
_OPEN_AT_FIRST = 2  # values of senses; the reader opens the others
_TAUGHT = (Channel.CORPUS_USE, Channel.EXAMPLE, Channel.CORRECTION)
_CALIBRATION = "calibration, which puts the sum on the scale"


@dataclass(frozen=True)
class WordPicture:
    """Gives pieces of HTML in which all text is escaped. They go inside `class="explanation"`."""

    evidence: EntryEvidence
    sense_address: Callable[[Concept], str] = lambda _: ""
    seed_address: Callable[[Seed], str] = lambda _: ""
    most_in_group: int | None = None
    """How many shares of a group are named. The others are shown together."""

    @property
    def values(self) -> list[tuple[Dimension, Value]]:
        """The word's values, in the order of the dimensions."""
        return self.evidence.in_order(self.evidence.entry.word_values)

    @property
    def senses(self) -> list[tuple[str, Sense]]:
        """The senses that have something to show, those that count most first, as `sense` takes."""
        evidence = self.evidence
        named = [pair for pair in evidence.named_senses() if not evidence.is_word(pair[1])]
        return sorted(named, key=lambda pair: -influence(pair[1]))

    def word_value(self, dimension: Dimension, value: Value) -> str:
        """Draw one of the word's values, and how its senses and any review add up to it."""
        origin = self.evidence.origin(value, with_ids=False)
        chart = self._chart_of_senses(dimension, value)
        return (
            f"<h2>{self._headline(dimension, value)}</h2>\n"
            f'<p class="origin">{escape(_as_sentence(origin))}</p>\n'
            f"{_drawn(chart, dimension) if chart else ''}"
        )

    def sense(self, term: str, sense: Sense) -> str:
        """Draw a sense with its values. `term` is its word, if a synset is explained."""
        concept = sense.concept
        use = f'in the word "{term}"' if term else f"{sense.weight:.0%} of its use"
        synonyms = f" · {concept.label}" if concept.definition and "," in concept.label else ""
        pieces = [
            f"<h3>{escape(_title(concept))}</h3>\n",
            f'<p class="origin">{escape(use + synonyms)}</p>\n',
        ]
        pieces += [
            f"<blockquote>{escape(sentence)} <small>in the corpus</small></blockquote>\n"
            for sentence in sense.attestations
        ]
        pieces += [
            self._sense_value(sense, dimension, value)
            for dimension, value in self.evidence.in_order(sense.values)
        ]
        if not sense.values:
            pieces.append("<p>It has no value in this sense.</p>\n")
        if any(_of_run(value).origin is Origin.PROPAGATED for value in sense.values.values()):
            pieces.append(self._nearest_labels(concept))
        return "".join(pieces)

    # From the senses to the word

    def _chart_of_senses(self, dimension: Dimension, value: Value) -> Waterfall | None:
        evidence = self.evidence
        name = dimension.name
        is_reviewed = value.origin is Origin.REVIEWED
        if is_reviewed:
            evidence = _before_reviews(evidence)
        mean = evidence.entry.word_values.get(name)
        chart = Waterfall()
        if mean and (parts := evidence.sense_parts(dimension, mean)):
            rated = [pair for pair in evidence.named_senses() if name in pair[1].values]
            rows = [self._row_of_sense(term, sense, name) for term, sense in rated]
            rows.sort(key=lambda row: -abs(row[0].amount))
            faint = [part.amount for part, _ in rows if abs(part.amount) < FAINTEST]
            rest = [part for part in parts if part.kind == "unstored-senses"]
            if mean.review and rest:  # the mean was cut off at an end of the scale, perhaps
                rest = [rest[0]._replace(label="senses that are not stored, and the scale's limit")]
            if len(faint) == len(rows) and not hundredths(mean.score) and not is_reviewed:
                return None
            if len(faint) > 1:
                rows = rows[: -len(faint)]
                rest.append(Part("folded", f"{len(faint)} fainter senses together", fsum(faint)))
            chart.add(
                [part for part, _ in rows] + rest,
                total=_total("Before the review" if is_reviewed else "The word", mean.score),
                remarks=[remark for _, remark in rows],
            )
        elif mean and is_reviewed:
            self._add_given(chart, mean)
        else:
            return None
        if is_reviewed:
            chart.add_change("review", f"review {value.review}", total=_total("Now", value.score))
        return chart

    def _row_of_sense(self, term: str, sense: Sense, dimension: str) -> tuple[Part, Remark]:
        score = signed(sense.values[dimension].score)
        remark = f"{sense.weight:.0%} of its use \N{MULTIPLICATION SIGN} {score}"
        part = Part("sense", term or _title(sense.concept), sense.share(dimension))
        is_drawn = not self.evidence.is_word(sense)
        return part, Remark(remark, self.sense_address(sense.concept) if is_drawn else "")

    def _add_given(self, chart: Waterfall, value: Value) -> None:
        origin = self.evidence.origin(value, with_ids=False)
        chart.add_change("given", origin, total=_total("Before the review", value.score))

    # From the shares to a sense

    def _sense_value(self, sense: Sense, dimension: Dimension, value: Value) -> str:
        headline = self._headline(dimension, value)
        of_run = _of_run(value)
        if of_run.origin is not Origin.EXPANDED:
            return f"<p>{headline}: {escape(self._given_by(value))}</p>\n"
        unreviewed = replace(sense, values={dimension.name: of_run})
        account = self.evidence.account(unreviewed, dimension)
        review = f"<p>{escape(_as_sentence(self._given_by(value)))}</p>\n" if value.review else ""
        state = " open" if id(value) in self._open_values else ""
        opening = f'<details class="value"{state}><summary>{headline}</summary>\n{review}'
        if all(abs(part.amount) < FAINTEST for part in account.givers) and not value.review:
            why = escape(account.why_neutral or "has no share to speak of")
            return f"{opening}<p>It {why}.</p>\n{self._relevance(account)}</details>\n"
        return (
            f'{opening}<div class="charts"><div>{self._by_giver(account, value)}</div>\n'
            f"<div>{self._by_source(account)}{self._relevance(account)}</div></div>\n"
            f"{self._ties(account, sense.concept)}</details>\n"
        )

    @functools.cached_property
    def _open_values(self) -> set[int]:
        """The identities of the senses' values that add most to the word's."""
        sizes = {
            id(value): sense.weight * abs(_of_run(value).score)
            for sense in self.evidence.entry.senses
            for value in sense.values.values()
        }
        return set(sorted(sizes, key=lambda key: -sizes[key])[:_OPEN_AT_FIRST])

    def _given_by(self, value: Value) -> str:
        if value.origin is not Origin.SEED:
            return self.evidence.origin(value, with_ids=False)
        seeds = " and ".join(f'"{share.giver}"' for share in value.shares)
        if only_names_topic(value):
            return f"the seed {seeds} names the topic"
        return f"given by the seed {seeds}"

    def _by_giver(self, account: Account, value: Value) -> str:
        of_run = account.value
        chart = Waterfall(most_in_group=self.most_in_group)
        chart.add(account.givers, total=_total("Sum of the shares", of_run.raw_score))
        name = "Before the review" if value.review else "This sense"
        chart.add_change("calibration", _CALIBRATION, total=_total(name, of_run.score))
        if value.review:
            chart.add_change("review", f"review {value.review}", total=_total("Now", value.score))
        return f"<h4>What gave the value</h4>\n{_drawn(chart, account.dimension)}"

    def _by_source(self, account: Account) -> str:
        if not account.sources:
            return ""
        chart = Waterfall()
        chart.add(account.sources, total=_total("Sum of the shares", account.value.raw_score))
        return f"<h4>The same sum, by source</h4>\n{_drawn(chart, account.dimension)}"

    def _relevance(self, account: Account) -> str:
        relevance = account.value.relevance
        if relevance is None:
            return ""
        charts = []
        for parts in filter(None, (account.relevance_givers, account.relevance_sources)):
            chart = Waterfall(most_in_group=self.most_in_group)
            chart.add(parts, total=_total("Relevance", relevance))
            charts.append(chart.html(lambda _: "neither", per_cent=True))
        topic = escape(account.dimension.name)
        return (
            f"<details><summary>It is {hundredths(relevance)}% about {topic}, and the seeds' "
            f"shares are scaled by that</summary>\n{'<h4>By source</h4>'.join(charts)}</details>\n"
        )

    def _ties(self, account: Account, concept: Concept) -> str:
        """Say by which routes the main shares came. Amounts would repeat parts of the charts'."""
        shares: list[Share | None] = [*account.value.shares, None]  # ratings may add a reason
        pairs = sorted(
            zip(account.reasons, shares, strict=False),
            key=lambda pair: not account.supports(pair[0]),
        )
        items = "".join(self._tie(account, reason, share, concept) for reason, share in pairs)
        neutral = f"<p>It {escape(account.why_neutral)}.</p>\n" if account.why_neutral else ""
        if not items:
            return neutral
        return f'<h4>Its closest ties</h4>\n{neutral}<ul class="ties">\n{items}</ul>\n'

    def _tie(self, account: Account, reason: Reason, share: Share | None, concept: Concept) -> str:
        is_taught = share is not None and share.channel in _TAUGHT
        text = f"{'a part' if is_taught else 'it'} {reason.text}"
        text = escape(_as_sentence(text if account.supports(reason) else f"against that, {text}"))
        if share is None:
            return f"<li>{text}</li>\n"
        if share.seed and (address := self.seed_address(share.seed)):
            seed = escape(f'"{share.seed.label}"')
            text = text.replace(seed, f'<a href="{escape(address)}">{seed}</a>', 1)
        if share.path:
            steps = "".join(self._step(edge, reading) for edge, reading in route_of(share, concept))
            text += f'<ol class="route">{steps}</ol>'
        quotes = reason.evidence[len(share.path) :]
        text += "".join(f"<blockquote>{escape(quote)}</blockquote>" for quote in quotes)
        return f"<li>{text}</li>\n"

    def _step(self, edge: Edge, reading: str) -> str:
        source = f"<small>{SOURCE_NAMES[edge.resource]}</small>"
        if block := self.evidence.block_of(edge):
            mark = f'<strong class="blocked">blocked by review {block.number}</strong>'
            return f"<li><s>{escape(reading)}</s> {source} {mark}</li>"
        return f"<li>{escape(reading)} {source}</li>"

    def _nearest_labels(self, concept: Concept) -> str:
        items = "".join(f"<li>{escape(text)}</li>" for text in self._label_texts(concept))
        place = place_among_labels(concept)
        return f'<p>This meaning {place}. The labels most like it:</p><ul class="ties">{items}</ul>'

    def _label_texts(self, concept: Concept) -> Iterator[str]:
        for term, synset in concept.nearest:
            text = self.evidence.labels[term, synset]
            if synset:  # its id follows its words, if those are stored
                text = text.replace(f'" {synset}:', '":').replace(synset, "a labelled meaning")
            yield text

    def _headline(self, dimension: Dimension, value: Value) -> str:
        if value.score and not hundredths(value.score):  # what is printed as 0.00 has no pole
            value = replace(value, score=0.0)
        colour = pole_colour(dimension, value.score)
        score = f'<b class="{colour}">{signed(value.score)}</b>'
        meaning = self.evidence.meaning(dimension, value)
        return f"{escape(dimension.name)} {score} <small>{escape(meaning)}</small>"


def _of_run(value: Value) -> Value:
    """Give what the run made of a value that a review may have replaced."""
    return value.before or value


def _before_reviews(evidence: EntryEvidence) -> EntryEvidence:
    entry = apply_decisions(evidence.entry, decisions=(), dimensions=())
    return replace(evidence, entry=entry)


def _drawn(chart: Waterfall, dimension: Dimension) -> str:
    return chart.html(functools.partial(pole_colour, dimension))


def _total(label: str, amount: float) -> Part:
    return Part("total", label, amount)


def _title(concept: Concept) -> str:
    if not concept.pos:
        return "a term that the dictionary lacks"
    return f"{PARTS_OF_SPEECH[concept.pos]}: {concept.definition or concept.label}"


def _as_sentence(phrase: str) -> str:
    return f"{phrase[:1].upper()}{phrase[1:].removesuffix('.')}."
