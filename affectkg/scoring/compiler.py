"""Compiling a lexicon's ratings and a grammar into the arrays of a `CompiledLexicon`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from affectkg._support import bundled
from affectkg._support.arrays import Flags, Floats
from affectkg.core.grammar import Rule
from affectkg.core.model import Model
from affectkg.core.paraphrases import paraphrases
from affectkg.core.ratings import Ratings, Standing, relevance_column
from affectkg.scoring.compiled_lexicon import HASH_BASE, VIEWS, CompiledLexicon
from affectkg.scoring.languages import common_words, telling_words
from affectkg.scoring.phrase_table import Meaning, Phrase, PhraseTable
from affectkg.scoring.plain_senses import feeling_factors
from affectkg.sources.wordnet.tables import WordNet, load_wordnet

GROUP_NAMES = "group-names.txt"
# The least score that a reasoned word counts with.
_FAINTEST_BIPOLAR = 0.25
_FAINTEST_ONE_SIDED = 0.3
# A computed value counts in full from the second size on, and not at all up to the first. A noun or
# verb with a positive value needs more, since mere topics such as "service" lean that way.
_DOUBTFUL = (0.15, 0.35)
_DOUBTFUL_TOPIC = (0.35, 0.6)
_FAINTEST_RELEVANCE = 0.1
_IS_STORED = pl.col("standing") > Standing.REASONED
_TINY = 1e-9
_HASH_LIMIT = 2**64


def compile_lexicon(
    ratings: Ratings, model: Model, rules: Sequence[Rule], *, language: str, lemmas: bool
) -> CompiledLexicon:
    """Compile ratings and a grammar. With `lemmas`, inflected forms match too."""
    is_entry = _is_entry(ratings, model)
    entries = ratings.words.filter(is_entry).with_row_index("entry")
    forms = _forms(entries, ratings.forms, load_wordnet() if lemmas and language == "en" else None)

    phrases = PhraseTable(rules, language)
    if language == "en":
        phrases.mute_with_plurals(bundled.word_list(GROUP_NAMES))
    for form, term, reading, standing in forms.iter_rows():
        phrases.add_form(form, term=term, reading=reading, standing=standing)
    neutral = ratings.words.filter(~is_entry)
    if language == "en" and lemmas:
        phrases.keep_from_paraphrases(neutral.filter(_IS_STORED)["term"])
        phrases.add_paraphrases(paraphrases())
    phrases.add_neutral_phrases(neutral["term"])
    phrases.let_negators_match()
    words_of_languages = common_words() if language == "en" else {}
    phrases.mark_foreign(telling_words(words_of_languages))

    # Expansion has already shrunk the plain senses of a bipolar dimension.
    may_have_topics = language == "en" and not any(d.bipolar for d in model.dimensions)
    return CompiledLexicon(
        language=language,
        lemmatised=lemmas and language not in ("en", "und"),
        abbreviations=phrases.abbreviations,
        common_words=words_of_languages,
        **_key_arrays(phrases.meanings),
        **_entry_arrays(entries, ratings, may_have_topics=may_have_topics),
    )


def _is_entry(ratings: Ratings, model: Model) -> Flags:
    """Tell which words have scores or a topic worth matching, or were rejected and are kept out."""
    scores = _scores(ratings.words, ratings)
    standing = ratings.words["standing"].to_numpy()
    faintest = [
        _FAINTEST_BIPOLAR if dimension.bipolar else _FAINTEST_ONE_SIDED
        for dimension in model.dimensions
    ]
    is_strong = (np.abs(scores) >= faintest).any(axis=1)
    is_stored = (standing > Standing.REASONED) & scores.any(axis=1)
    is_relevant = (_relevance(ratings.words, ratings) >= _FAINTEST_RELEVANCE).any(axis=1)
    is_entry: Flags = is_strong | is_stored | is_relevant | (standing == Standing.REJECTED)
    return is_entry


def _scores(table: pl.DataFrame, ratings: Ratings) -> Floats:
    return table.select(ratings.columns).fill_null(0).to_numpy()


def _relevance(words: pl.DataFrame, ratings: Ratings) -> Floats:
    """Give words' relevance on every dimension, with 0 where that has no topic."""
    relevance = np.zeros((len(words), len(ratings.columns)), np.float32)
    for index in range(len(ratings.columns)):
        if relevance_column(index) in words.columns:
            relevance[:, index] = words[relevance_column(index)].fill_null(0).to_numpy()
    return relevance


def _forms(entries: pl.DataFrame, listed: pl.DataFrame, wordnet: WordNet | None) -> pl.DataFrame:
    """List each form with its term, reading and standing. The best claim to a form comes last."""
    terms = entries["term"]
    listed = listed.with_columns(pos=pl.lit(""))
    other_forms = _with_inflections(listed, terms, wordnet) if wordnet else listed
    own_forms = pl.DataFrame({"form": terms, "term": terms, "pos": ""})
    view = pl.col("pos").replace_strict(VIEWS, range(len(VIEWS)), default=0)
    is_own_form = pl.col("form") == pl.col("term")
    return (
        pl.concat([other_forms, own_forms])
        .join(entries, on="term")
        .sort(_IS_STORED, is_own_form, "standing", "term", "form", "pos")
        .select("form", "term", pl.col("entry") * len(VIEWS) + view, "standing")
    )


def _with_inflections(listed: pl.DataFrame, terms: pl.Series, wordnet: WordNet) -> pl.DataFrame:
    """Add the terms' inflected forms, except those that a user listed for another term."""
    # Entries list WordNet's irregular forms too, but the morphology has judged those.
    typed = listed.join(wordnet.irregular, on=["form", "term"], how="anti")
    inflected = wordnet.inflected_forms(terms)
    also_typed = inflected.join(typed, on="form", how="semi")
    typed_for_another = also_typed.join(typed, on=["form", "term"], how="anti")
    return pl.concat([typed, inflected.join(typed_for_another, on="form", how="anti")])


def _key_arrays(meanings: Mapping[Phrase, Meaning]) -> dict[str, Any]:
    """Number the words and phrases, and give the fields of `CompiledLexicon` about them."""
    words = ["", *sorted({word for phrase in meanings for word in phrase})]
    numbers = {word: number for number, word in enumerate(words)}
    phrases = sorted(phrase for phrase in meanings if len(phrase) > 1)
    opens_phrase = np.zeros(len(words), bool)
    continues_phrase = np.zeros(len(words), bool)
    key_by_hash: dict[int, int] = {}
    for key, (first, *rest) in enumerate(phrases, len(words)):
        opens_phrase[numbers[first]] = True
        continues_phrase[numbers[rest[0]]] = True
        hash_so_far = numbers[first]
        for word in rest:
            hash_so_far = (hash_so_far * HASH_BASE + numbers[word]) % _HASH_LIMIT
            key_by_hash.setdefault(hash_so_far, 0)
        key_by_hash[hash_so_far] = key
    key_by_hash[_HASH_LIMIT - 1] = 0  # so that a search never runs off the end
    hashes = sorted(key_by_hash)

    nothing = Meaning()
    by_key = [meanings.get((word,), nothing) for word in words]
    by_key += [meanings[phrase] for phrase in phrases]
    return {
        "words": words,
        "opens_phrase": opens_phrase,
        "continues_phrase": continues_phrase,
        "key_reading": np.array([meaning.reading for meaning in by_key], np.int32),
        "key_roles": np.array([meaning.roles for meaning in by_key], np.int32),
        "key_factor": np.array([meaning.factor for meaning in by_key]),
        "phrase_hashes": np.array(hashes, np.uint64),
        "phrase_keys": np.array([key_by_hash[value] for value in hashes], np.int32),
    }


def _entry_arrays(
    entries: pl.DataFrame, ratings: Ratings, *, may_have_topics: bool
) -> dict[str, Any]:
    """Give the fields of `CompiledLexicon` about entries, readings and senses.

    A reading has the mean of the senses in its view. It has the word's own scores instead where
    the view leaves no sense out, or includes a sense that a given word was given in.
    """
    senses = ratings.senses.join(entries.select("term", "entry"), on="term")
    senses = senses.sort("entry", "concept")
    sense_entry = senses["entry"].to_numpy().astype(np.int64)
    weight = senses["weight"].to_numpy()
    scores = _scores(senses, ratings)
    influence = weight * (np.abs(scores).max(axis=1, initial=0) + _TINY)
    sense_is_given = senses["standing"].to_numpy() == Standing.GIVEN
    entry_is_given = entries["standing"].to_numpy() == Standing.GIVEN

    def sum_by_entry(amounts: Floats) -> Floats:
        return np.bincount(sense_entry, amounts, len(entries)).astype(float)

    def any_by_entry(flags: Flags) -> Flags:
        return np.bincount(sense_entry, flags, len(entries)) > 0

    reading_scores = np.repeat(_scores(entries, ratings)[:, None], len(VIEWS), axis=1)
    reading_sense = np.full((len(entries), len(VIEWS)), -1, np.int32)
    sense_views = np.zeros(len(senses), np.int8)
    for view, parts_of_speech in enumerate(VIEWS):
        in_view = senses["pos"].is_in(list(parts_of_speech)).fill_null(False).to_numpy()
        in_view = in_view | ~any_by_entry(in_view)[sense_entry]  # where none fits, all count
        sense_views |= in_view.astype(np.int8) << view
        weakest_first = np.argsort(influence * in_view, kind="stable")
        reading_sense[sense_entry[weakest_first], view] = weakest_first  # the last one stays

        stays_as_given = entry_is_given & any_by_entry(in_view & sense_is_given)
        averaged = any_by_entry(~in_view) & ~stays_as_given
        sums = np.column_stack([sum_by_entry(weight * in_view * column) for column in scores.T])
        total_weight = np.maximum(sum_by_entry(weight * in_view), _TINY)
        reading_scores[averaged, view] = sums[averaged] / total_weight[averaged, None]

    is_noun_or_verb = senses["pos"].is_in(["n", "v"]).fill_null(False).to_numpy()
    is_noun_or_verb = np.append(is_noun_or_verb, False)  # for the sense -1
    certainty = _certainty(reading_scores, is_noun_or_verb[reading_sense])
    if may_have_topics and not entry_is_given.all():
        certainty *= np.append(feeling_factors(senses), 1)[reading_sense]
    certainty[entry_is_given] = 1
    return {
        "terms": entries["term"].to_list(),
        "standing": entries["standing"].to_numpy(),
        "first_sense": np.searchsorted(sense_entry, np.arange(len(entries) + 1)),
        "relevance": _relevance(entries, ratings),
        "reading_scores": reading_scores.reshape(-1, len(ratings.columns)).astype(np.float32),
        "reading_certainty": certainty.ravel(),
        "reading_sense": reading_sense.ravel(),
        "sense_concepts": senses["concept"].to_list(),
        "sense_views": sense_views,
        "sense_weight": weight.astype(np.float32),
        "sense_scores": scores.astype(np.float32),
    }


def _certainty(scores: Floats, is_noun_or_verb: Flags) -> Floats:
    """Give how sure it is that the computed scores of each reading are more than noise."""
    sizes = np.abs(scores).max(axis=-1)
    may_be_topic = is_noun_or_verb & (scores.max(axis=-1) == sizes)
    sureness: Floats = np.interp(sizes, _DOUBTFUL, (0, 1))
    sureness[may_be_topic] = np.interp(sizes[may_be_topic], _DOUBTFUL_TOPIC, (0, 1))
    return sureness
