"""Deciding what each written form stands for, and building the glossary."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from affectkg._support import bundled
from affectkg._support.arrays import Floats
from affectkg.core.grammar import FACTORS, Role, Rule
from affectkg.core.model import Model
from affectkg.core.ratings import Ratings, Standing
from affectkg.scoring.compiled_lexicon import HASH_BASE, VIEWS, CompiledLexicon
from affectkg.scoring.tokens import MARKS, Splitter, is_symbolic
from affectkg.sources.wordnet.tables import WordNet, load_wordnet

_FAINTEST = {
    True: 0.25,
    False: 0.3,
}  # the least that a reasoned word counts with, if bipolar or not
_STRUCTURAL = int(
    Role.FUNCTION_WORD | Role.IDIOM | Role.BREAK | Role.CONTRAST | Role.CONCESSION | Role.MUTED
)
_OPERATORS = int(Role.NEGATOR | Role.INTENSIFIER | Role.DOWNTONER | Role.CONTRAST | Role.MUTED)

Phrase = tuple[str, ...]


@dataclass(slots=True)
class _Meaning:
    reading: int = -1
    standing: int = Standing.REASONED
    roles: int = 0
    factor: float = 1.0


def compile_glossary(
    ratings: Ratings, model: Model, rules: Sequence[Rule], language: str, *, lemmas: bool
) -> CompiledLexicon:
    """Compile ratings and a grammar. With `lemmas`, inflected forms match too."""
    scores = ratings.words.select(ratings.columns).fill_null(0).to_numpy()
    faintest = [_FAINTEST[dimension.bipolar] for dimension in model.dimensions]
    is_stored = ratings.words["standing"].to_numpy() > Standing.REASONED
    counts = (np.abs(scores) >= faintest).any(axis=1) | (is_stored & scores.any(axis=1))
    counts |= ratings.words["standing"].to_numpy() == Standing.REJECTED
    entries = ratings.words.filter(counts).with_row_index("entry")

    abbreviations = sorted(
        {rule.term.strip(".") for rule in rules if rule.role is Role.ABBREVIATION}
    )
    suffixes = {"-" + rule.term.lstrip("-") for rule in rules if rule.role is Role.SUFFIX_NEGATOR}
    splitter = Splitter(suffixes, abbreviations, language)
    meanings = _grammar(rules, splitter)
    if language == "en":
        for name in bundled.word_list("group-names.txt"):
            for form in (name, f"{name}s", name.removesuffix("y") + "ies"):
                meanings[_phrase(form, splitter)].roles |= Role.MUTED
    forms = _forms(entries, ratings.forms, load_wordnet() if lemmas and language == "en" else None)
    negators = {rule.term for rule in rules if rule.role in Role.NEGATOR | Role.PREFIX_NEGATOR}
    terms = entries["term"].to_list()
    for form, reading, standing in forms.iter_rows():
        if (
            standing >= Standing.GIVEN
            or form not in negators
            or form != terms[reading // len(VIEWS)]
        ):
            _claim(meanings, _phrase(form, splitter), reading, standing)
    _shield(meanings, (_phrase(term, splitter) for term in ratings.words["term"].filter(~counts)))
    for phrase, meaning in meanings.items():  # "lacks" is itself a match if it negates nothing
        if meaning.roles & Role.NEGATOR and meaning.reading < 0 and phrase[:1] in meanings:
            meaning.reading = meanings[phrase[:1]].reading

    return CompiledLexicon(
        language=language,
        lemmatised=lemmas and language not in ("en", "und"),
        abbreviations=abbreviations,
        **_keys(meanings),
        **_entries(entries, ratings),
    )


def _phrase(term: str, splitter: Splitter) -> Phrase:
    forms: list[str] = []
    for part in term.split():
        whole = not part.isalpha() and is_symbolic(part)
        forms += [part] if whole else [form for form, _, _ in splitter.split(part)]
    return tuple(forms)


def _grammar(rules: Sequence[Rule], splitter: Splitter) -> dict[Phrase, _Meaning]:
    meanings: dict[Phrase, _Meaning] = defaultdict(_Meaning)
    for mark, roles in MARKS.items():
        meanings[(mark,)].roles = int(roles)
    for rule in rules:
        phrase = _phrase(rule.term, splitter)
        if rule.role is Role.SUFFIX_NEGATOR:
            phrase = ("-" + rule.term.lstrip("-"),)
        elif rule.term.startswith("'"):
            phrase = (rule.term,)
        if phrase:
            meanings[phrase].roles |= int(rule.role)
            if rule.role in FACTORS:
                meanings[phrase].factor = rule.factor
    return meanings


def _forms(entries: pl.DataFrame, listed: pl.DataFrame, wordnet: WordNet | None) -> pl.DataFrame:
    """List each form with its reading and standing, the best claim to a form last."""
    terms = entries["term"]
    sources = [listed.with_columns(pos=pl.lit(""))]
    if wordnet:
        inflected = wordnet.inflected_forms(terms)
        # Entries list WordNet's irregular forms too, but the morphology has judged those.
        typed = sources[0].join(wordnet.irregular, on=["form", "term"], how="anti")
        overruled = inflected.join(typed, on="form", how="semi").join(
            typed, on=["form", "term"], how="anti"
        )
        sources = [typed, inflected.join(overruled, on="form", how="anti")]
    sources.append(pl.DataFrame({"form": terms, "term": terms, "pos": ""}))
    view = pl.col("pos").replace_strict(VIEWS, range(len(VIEWS)), default=0)
    is_stored, is_exact = pl.col("standing") > Standing.REASONED, pl.col("form") == pl.col("term")
    return (
        pl.concat(sources)
        .join(entries, on="term")
        .sort(is_stored, is_exact, "standing", "term", "form", "pos")
        .select("form", pl.col("entry") * len(VIEWS) + view, "standing")
    )


def _claim(meanings: dict[Phrase, _Meaning], phrase: Phrase, reading: int, standing: int) -> None:
    """Give a phrase to an entry, unless it is grammar and nobody stated otherwise."""
    if not phrase or (len(phrase) == 1 and phrase[0] in MARKS):
        return
    roles = meanings[phrase].roles if phrase in meanings else 0
    if standing < Standing.GIVEN:
        if roles & _STRUCTURAL or (len(phrase) == 1 and len(phrase[0]) < 3):
            return
        if standing == Standing.REASONED and (roles or _holds_grammar(meanings, phrase)):
            return
    if len(phrase) == 1 and (
        is_symbolic(phrase[0].rstrip("*")) or (not phrase[0][-1].isalnum() and phrase[0][-1] != "*")
    ):
        roles |= int(Role.BREAK)  # "Not good :-(" negates no face
    meaning = meanings[phrase]
    meaning.reading, meaning.standing, meaning.roles = reading, standing, roles & ~int(Role.MUTED)
    if standing == Standing.REJECTED:  # it matches nothing, and the encoder does not hear it
        meaning.reading = -1
        meaning.roles |= int(Role.MUTED)


def _holds_grammar(meanings: dict[Phrase, _Meaning], phrase: Phrase) -> bool:
    """Tell whether a phrase would swallow a word that acts on others, or is all function words."""
    roles = [meanings[(word,)].roles if (word,) in meanings else 0 for word in phrase]
    return all(roles) or any(role & _OPERATORS for role in roles)


def _shield(meanings: dict[Phrase, _Meaning], neutral: Iterable[Phrase]) -> None:
    """List the neutral phrases that hold a match, such as "great britain", so that they hide it."""
    matching = {phrase[0] for phrase, m in meanings.items() if len(phrase) == 1 and m.reading >= 0}
    for phrase in neutral:
        if len(phrase) > 1 and not matching.isdisjoint(phrase) and phrase not in meanings:
            first = meanings.get(phrase[:1], _Meaning())
            if not first.roles and not _holds_grammar(meanings, phrase):
                meanings[phrase] = _Meaning()


def _keys(meanings: dict[Phrase, _Meaning]) -> dict[str, Any]:
    words = ["", *sorted({word for phrase in meanings for word in phrase})]
    ids = {word: index for index, word in enumerate(words)}
    phrases = sorted(phrase for phrase in meanings if len(phrase) > 1)
    opens, continues = np.zeros((2, len(words)), bool)
    hashes: dict[int, int] = {}
    for key, (first, *rest) in enumerate(phrases, len(words)):
        opens[ids[first]] = continues[ids[rest[0]]] = True
        running = ids[first]
        for word in rest:
            running = (running * HASH_BASE + ids[word]) % 2**64
            hashes.setdefault(running, 0)
        hashes[running] = key
    hashes[2**64 - 1] = 0  # so that a search never runs off the end
    nothing = _Meaning()
    keyed = [meanings.get(phrase, nothing) for phrase in [*((word,) for word in words), *phrases]]
    return {
        "words": words,
        "key_reading": np.array([meaning.reading for meaning in keyed], np.int32),
        "key_roles": np.array([meaning.roles for meaning in keyed], np.int32),
        "key_factor": np.array([meaning.factor for meaning in keyed]),
        "opens_phrase": opens,
        "continues_phrase": continues,
        "phrase_hashes": np.array(sorted(hashes), np.uint64),
        "phrase_keys": np.array([hashes[value] for value in sorted(hashes)], np.int32),
    }


def _entries(entries: pl.DataFrame, ratings: Ratings) -> dict[str, Any]:
    """Score each entry in each view: by its word's value, or by the senses in that view."""
    senses = ratings.senses.join(entries.select("term", "entry"), on="term").sort(
        "entry", "concept"
    )
    owner, weight = senses["entry"].to_numpy().astype(np.int64), senses["weight"].to_numpy()
    word_scores = entries.select(ratings.columns).fill_null(0).to_numpy()
    scores = senses.select(ratings.columns).fill_null(0).to_numpy()
    is_seed = senses["standing"].to_numpy() == Standing.GIVEN
    say = weight * (np.abs(scores).max(axis=1, initial=0) + 1e-9)

    def total(amounts: Floats) -> Floats:
        return np.bincount(owner, amounts, len(entries)).astype(float)

    readings = np.repeat(word_scores[:, None], len(VIEWS), axis=1)
    strongest = np.full((len(entries), len(VIEWS)), -1, np.int32)
    views = np.zeros(len(senses), np.int8)
    for index, view in enumerate(VIEWS):
        inside = (senses["pos"].is_in(list(view)) | (not view)).fill_null(False).to_numpy()
        inside = inside | (total(inside * 1.0) == 0)[owner]
        views |= inside.astype(np.int8) << index
        order = np.argsort(say * inside, kind="stable")
        strongest[owner[order], index] = order
        whole = total(~inside * 1.0) == 0
        whole |= (entries["standing"].to_numpy() == Standing.GIVEN) & (total(inside * is_seed) > 0)
        means = np.column_stack([total(weight * inside * column) for column in scores.T])
        readings[~whole, index] = (
            means[~whole] / np.maximum(total(weight * inside), 1e-9)[~whole, None]
        )
    return {
        "terms": entries["term"].to_list(),
        "standing": entries["standing"].to_numpy(),
        "reading_scores": readings.reshape(-1, len(ratings.columns)).astype(np.float32),
        "reading_sense": strongest.ravel(),
        "first_sense": np.searchsorted(owner, np.arange(len(entries) + 1)),
        "sense_concepts": senses["concept"].to_list(),
        "sense_views": views,
        "sense_weight": weight.astype(np.float32),
        "sense_scores": scores.astype(np.float32),
    }
