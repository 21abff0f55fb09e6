"""The inflected forms of English terms. WordNet decides which word a form belongs to."""

import polars as pl

from affectkg.sources.wordnet import WordNet

_NOUN_CLAIM = 10  # a form that is a noun in its own right, as "meeting" is, has gone its own way
_PARTICLES = "(down|up|off|out|away|over|back|around)"
_OBJECTS = ["me", "us", "you", "him", "her", "it", "them"]


def inflected_forms(terms: pl.Series, wordnet: WordNet) -> pl.DataFrame:
    """List each `form` of some terms, with its `term` and the parts of speech that it can be."""
    lemmas = (
        wordnet.senses.with_columns(
            term=wordnet.words["term"].gather(wordnet.senses["word"]),
            pos=wordnet.synsets["pos"].gather(wordnet.senses["concept"]),
        )
        .filter(~pl.col("is_name"))
        .group_by("term", "pos")
        .agg(pl.col("count").sum())
    )
    strangers = terms.to_frame("term").join(wordnet.words, on="term", how="anti")
    guessed = strangers.filter(pl.col("term").str.contains("[a-z]{3}$")).join(
        pl.DataFrame({"pos": ["n", "v"], "count": -1}), how="cross"
    )
    lemmas = pl.concat([lemmas, guessed], how="vertical_relaxed")
    is_verb_phrase = (pl.col("pos") == "v") & pl.col("term").str.contains(" ")
    forms = _owned(lemmas.filter(~is_verb_phrase), wordnet.irregular, lemmas)
    forms = pl.concat([forms, _verb_phrases(lemmas.filter(is_verb_phrase), forms)])
    return (
        forms.filter(pl.col("term").is_in(terms.implode()))
        .group_by("form", "term")
        .agg(pl.col("pos").unique().sort().str.join(""))
    )


def _regular(pos: str) -> list[pl.Expr]:
    term = pl.col("term")
    softened = term.str.replace("([^aeiou])y$", "${1}i")
    hissing = softened.str.contains("(s|x|z|ch|sh)$") | (softened != term)
    plural = pl.when(hissing).then(softened + "es").otherwise(term + "s")
    stem = softened.str.strip_suffix("e")
    return {
        "n": [plural, term.str.replace("man$", "men")],
        "v": [plural, stem + "ed", term.str.replace("([^eoy])e$", "${1}") + "ing"],
        "a": [stem + "er", stem + "est"],
    }[pos]


def _owned(lemmas: pl.DataFrame, irregular: pl.DataFrame, rivals: pl.DataFrame) -> pl.DataFrame:
    """Inflect lemmas, and give each form to the one word that most often has it."""
    candidates = pl.concat(
        [
            irregular.join(lemmas, on=["term", "pos"]).select(*lemmas.columns, "form"),
            *(
                lemmas.filter(pos=pos).with_columns(form=form)
                for pos in "nva"
                for form in _regular(pos)
            ),
        ]
    ).unique()
    # "News" is no plural of "new", but the adjective "disappointed" does belong to its verb.
    participle = (pl.col("pos") == "a") & pl.col("term").str.contains("(ed|ing)$")
    own = rivals.filter(~participle & (pl.col("count") >= 0)).group_by(form="term")
    claim = pl.when(pos="n").then(_NOUN_CLAIM).otherwise(1)
    use = pl.col("count").sum().over("form", "term")
    return (
        candidates.filter(pl.col("form") != pl.col("term"))
        .with_columns(use=use)
        .join(own.agg(own=(pl.col("count") * claim).sum()), on="form", how="left")
        .filter(pl.col("own").is_null() | (pl.col("own") < pl.col("use")))
        .sort("use", pl.col("term").str.len_chars(), "term")
        .filter(pl.col("term") == pl.col("term").last().over("form"))
        .select("form", "term", "pos")
    )


def _verb_phrases(phrases: pl.DataFrame, forms: pl.DataFrame) -> pl.DataFrame:
    """Inflect the first word, and let a pronoun come before a particle: "lets us down"."""
    parts = pl.col("term").str.splitn(" ", 2).struct.rename_fields(["verb", "rest"]).struct.unnest()
    phrases = phrases.select("term", "pos", parts)
    verbs = forms.filter(pos="v").select("form", verb="term")
    heads = pl.concat([phrases.join(verbs, on="verb"), phrases.with_columns(form="verb")])
    parted = heads.filter(pl.col("rest").str.contains(f"^{_PARTICLES}$"))
    return pl.concat(
        [heads, *(parted.with_columns(rest=f"{word} " + pl.col("rest")) for word in _OBJECTS)]
    ).select(pl.concat_str("form", "rest", separator=" "), "term", "pos")
