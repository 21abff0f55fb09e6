"""Finding the words and set phrases of a domain that WordNet lacks."""

import polars as pl

from affectkg.knowledge.mentions import LONGEST_TERM, each_token, spans
from affectkg.sources.wordnet.tables import WordNet

_MOST_TERMS = 3000
_LEAST_DOCUMENTS = 5
_SHORT_WORD = 4  # letters; most are clipped words and exclamations, such as "conf" and "umm"
_LEAST_DOCUMENTS_IF_SHORT = 40
_LEAST_LOWER_CASE = 0.7  # of the mentions inside a sentence; a name has fewer
_LEAST_COHESION = 0.45  # normalised pointwise mutual information
_LEAST_PART_OF_WORD = 0.25  # "on hold" has this much of the uses of "hold"
_LEAST_PART_NEGATED = 0.1  # and "no answer" of "answer"
_LEAST_ENDING = 0.6  # of the mentions of "on hold", this many are not followed by a content word
_LEAST_COMPOUND_ENDING = 0.3
_MOST_SAME_CONTENT = 0.5  # of the tokens on one side; a fragment of a longer phrase has more
_MOST_SAME_GRAMMAR = 0.9
_PREPOSITIONS = ["at", "by", "in", "off", "on", "out", "over", "under"]
_NEGATORS = ["no", "not", "never"]
_PARTICLES = ["down", "off", "out", "over", "through", "up"]
_INNER_WORDS = ["of", "of the", "on", "in", "to", "and", "for", "per"]
_NUMBER = "0"
_BETWEEN_CONTENT_WORDS = pl.col("first_is_content") & pl.col("last_is_content")


def find_new_terms(tokens: pl.DataFrame, wordnet: WordNet) -> list[str]:
    """List the most frequent terms among the tokens of a `TokenTable` that WordNet lacks."""
    tokens = _with_word_features(tokens)
    found = pl.concat([_terms(tokens, length) for length in range(1, LONGEST_TERM + 1)])
    by_frequency = found.sort(-pl.col("count").cast(pl.Int64), "form")
    unknown = [
        form
        for form, is_compound in by_frequency.select("form", "is_compound").iter_rows()
        if wordnet.lemma(form) is None and (not is_compound or _ends_with_noun(form, wordnet))
    ]
    listed = set(unknown)
    singulars = [form for form in unknown if form[-1] != "s" or form[:-1] not in listed]
    return sorted(singulars[:_MOST_TERMS])


def _ends_with_noun(phrase: str, wordnet: WordNet) -> bool:
    """Tell "gate agent" from pieces of a sentence, such as "analysts said" and "caused severe"."""
    last = phrase.rpartition(" ")[2]
    if (found := wordnet.lemma(last)) is None:
        return "-" not in last
    word, parts = found
    concepts = wordnet.senses["concept"].filter(wordnet.senses["word"] == word)
    return "n" in parts and "n" in wordnet.synsets["pos"].gather(concepts)


def _with_word_features(tokens: pl.DataFrame) -> pl.DataFrame:
    word, written = pl.col("word"), pl.col("written")
    is_tagged = (word.shift() == "#").fill_null(False)
    is_lower_case = (written == written.str.to_lowercase()) & ~is_tagged
    return tokens.with_columns(
        word_count=pl.len().over("word").cast(pl.Float64),
        # A capital at the start of a sentence says nothing.
        lower_case=pl.when(is_lower_case | is_tagged | ~pl.col("opens_sentence")).then(
            is_lower_case
        ),
        pronounceable=word.str.contains("[aeiouy]") | word.str.contains(r"[^\x00-\x7f]"),
        neighbour=pl.when(word.str.contains(r"^\d"))
        .then(pl.lit(_NUMBER))
        .when(word.str.contains(r"^\p{L}"))
        .then(word),
    )


def _terms(tokens: pl.DataFrame, length: int) -> pl.DataFrame:
    """Give the `form` and `count` of the runs of some length that look like terms."""
    words, content = each_token("word", length), each_token("content", length)
    word_counts = each_token("word_count", length)
    found = spans(
        tokens,
        length,
        first=words[0],
        last=words[-1],
        first_is_content=content[0],
        last_is_content=content[-1],
        well_formed=pl.all_horizontal(each_token("pronounceable", length))
        & pl.all_horizontal(
            True,
            *(
                is_content | word.is_in(_INNER_WORDS)
                for word, is_content in zip(words[1:-1], content[1:-1], strict=True)
            ),
        ),
        lower_case=pl.all_horizontal(each_token("lower_case", length)),
        log_counts=pl.sum_horizontal(count.log() for count in word_counts),
        rarest_count=pl.min_horizontal(word_counts),
        **_neighbour("before", -1),
        **_neighbour("after", length),
    )
    found = found.filter("well_formed", pl.len().over("form") >= _LEAST_DOCUMENTS)
    same_for_all = "first", "last", "^.*_is_content$", "log_counts", "rarest_count"
    forms = found.group_by("form").agg(
        pl.col(same_for_all).exclude("before_is_content", "after_is_content").first(),
        count=pl.len(),
        documents=pl.col("document").n_unique(),
        lower_case=pl.col("lower_case").mean(),
        ends=1 - pl.col("after_is_content").mean(),
    )
    is_long = pl.col("form").str.len_chars() > _SHORT_WORD
    return (
        forms.filter(
            pl.col("documents") >= _LEAST_DOCUMENTS,
            is_long | (pl.col("documents") >= _LEAST_DOCUMENTS_IF_SHORT),
            pl.col("lower_case") >= _LEAST_LOWER_CASE,
            length == 1 or _is_set_phrase(length, len(tokens)),
        )
        .join(_fragments(found, "before"), on="form", how="anti")
        .join(_fragments(found, "after"), on="form", how="anti")
        .select("form", "count", is_compound=_BETWEEN_CONTENT_WORDS & (length > 1))
    )


def _neighbour(side: str, offset: int) -> dict[str, pl.Expr]:
    """Describe the token at some distance from the start of a span, within its sentence."""
    is_inside = pl.col("sentence").shift(-offset) == pl.col("sentence")
    return {
        side: pl.when(is_inside).then(pl.col("neighbour").shift(-offset)),
        f"{side}_is_content": (is_inside & pl.col("content").shift(-offset)).fill_null(False),
    }


def _is_set_phrase(length: int, token_count: int) -> pl.Expr:
    """Tell whether a form's words belong together: "boarding pass", "on hold", "checked out"."""
    total = pl.lit(token_count).log()
    together = pl.col("count").log() - total
    by_chance = pl.col("log_counts") - length * total
    is_cohesive = (together - by_chance) / (-together * (length - 1)) >= _LEAST_COHESION
    first_is_content, last_is_content = pl.col("first_is_content"), pl.col("last_is_content")
    # Beside a function word, which is everywhere, cohesion is low even in an idiom.
    part_of_word = pl.col("count") / pl.col("rarest_count")
    is_usual = part_of_word >= _LEAST_PART_OF_WORD
    has_opener = (pl.col("first").is_in(_PREPOSITIONS) & is_usual) | (
        pl.col("first").is_in(_NEGATORS) & (part_of_word >= _LEAST_PART_NEGATED)
    )
    return (
        (_BETWEEN_CONTENT_WORDS & is_cohesive & (pl.col("ends") >= _LEAST_COMPOUND_ENDING))
        | (has_opener & last_is_content & (pl.col("ends") >= _LEAST_ENDING))
        | (first_is_content & pl.col("last").is_in(_PARTICLES) & is_usual)
    )


def _fragments(found: pl.DataFrame, side: str) -> pl.DataFrame:
    """List the forms that mostly have one and the same word, or a number, on one side."""
    is_telling = pl.col(f"{side}_is_content") | (pl.col(side) == _NUMBER)
    limit = pl.when(is_telling).then(_MOST_SAME_CONTENT).otherwise(_MOST_SAME_GRAMMAR)
    counts = found.group_by("form", side, f"{side}_is_content").len()
    part = pl.col("len") / pl.col("len").sum().over("form")
    return counts.filter(pl.col(side).is_not_null(), part > limit).select("form")
