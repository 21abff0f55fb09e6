"""Cutting a corpus or labelled texts into passages, sentences and tokens."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from affectkg._support import bundled
from affectkg.core.grammar import BEGINS_CLAUSE, Role
from affectkg.core.markup import ADDRESS, PlainText, may_have_markup
from affectkg.formats.grammar import read_grammar

_SENTENCE_END = re.compile(r"""(?:(?<=[.!?])|(?<=[.!?]["'\u201d\u2019)]))\s+(?=[^a-z])""")
_SIGN_OF_AN_ADDRESS = re.compile(r"@\w|\.[a-zA-Z]{2}|://")  # the search for one is slow
_SPACE_AND_TOKEN = r"\s*(?:\p{L}+(?:['\u2019-]\p{L}+)*|\d+|\S)"
_PASSAGE_LENGTH = 280  # characters; sentences up to this long together are one passage
_PASSAGE_TOKENS = 100  # a longer sentence is cut
_NEGATED_VERB = (
    "n't$|^(?:is|are|was|were|do|does|did|has|have|had|ca|wo|ai|could|would|should|must)nt$"
)
_CONTRACTION = "^(?:you|they|that|what|there|who)(?:re|ve|ll|d|s)$|^ive$|'(?:re|ve|ll|d|m)$"
_GRAMMAR = Role.FUNCTION_WORD | Role.NEGATOR | Role.INTENSIFIER | Role.DOWNTONER | BEGINS_CLAUSE
_NEGATION_REACH = 5  # tokens
_CLAUSE_MARKS = [*",;:()[]!?.-\u2013\u2014\u2026"]


@dataclass(frozen=True)
class TokenTable:
    """Some documents, cut up. A passage is a sentence, or a few short ones in a row."""

    sentences: pl.Series
    """Their texts, without markup."""
    tokens: pl.DataFrame
    """Columns: `token` (its row), `document`, `passage`, `sentence`, how it is `written` with the
    space before it, its normalised `word`, and these flags: `opens_sentence`, `content` (neither
    grammar nor a mark), and `negated`."""


def tokenise(documents: Sequence[str]) -> TokenTable:
    """Cut documents up. Each web address, mail address and handle becomes the token `@`."""
    sentences = _sentences(documents)
    readable = " " + pl.Series(map(_without_addresses, sentences["text"]), dtype=pl.String)
    word = pl.col("word")
    position = pl.int_range(pl.len()).over("passage")
    tokens = (
        sentences.select("document", "passage", written=readable.str.extract_all(_SPACE_AND_TOKEN))
        .with_row_index("sentence")
        .explode("written")
        .drop_nulls()
        .with_row_index("token")
        .with_columns(
            word=pl.col("written")
            .str.strip_chars_start()
            .str.normalize("NFKC")
            .str.to_lowercase()
            .str.replace_all("\u2019", "'")
            .str.strip_suffix("'s")
        )
        .with_columns(
            passage=(position % _PASSAGE_TOKENS == 0).cum_sum() - 1,
            opens_sentence=word.str.contains(r"^\p{L}").cum_sum().over("sentence") <= 1,
            content=word.str.contains(r"^\p{L}.{2}")
            & ~word.is_in(grammar_words(_GRAMMAR))
            & ~word.is_in(bundled.word_list("grammar/non-terms.txt"))
            & ~word.str.contains(f"{_NEGATED_VERB}|{_CONTRACTION}"),
        )
    )
    return TokenTable(sentences["text"], tokens.with_columns(negated=_follows_negator()))


@functools.cache
def grammar_words(roles: Role) -> list[str]:
    """List the single English words that have any of some roles."""
    rules = read_grammar(bundled.DATA / "grammar" / "en.csv")
    return sorted({rule.term for rule in rules if rule.role & roles and " " not in rule.term})


def _sentences(documents: Sequence[str]) -> pl.DataFrame:
    rows = []
    passage = -1
    for number, document in enumerate(documents):
        plain = PlainText.of(document).text if may_have_markup(document) else document
        length = _PASSAGE_LENGTH  # a document starts a passage
        for sentence in _SENTENCE_END.split(plain):
            length += len(sentence) + 1
            if length > _PASSAGE_LENGTH:
                passage += 1
                length = len(sentence)
            rows.append((number, passage, sentence))
    schema = {"document": pl.UInt32, "passage": pl.UInt32, "text": pl.String}
    return pl.DataFrame(rows, schema, orient="row")


def _without_addresses(text: str) -> str:
    return ADDRESS.sub("@ ", text) if _SIGN_OF_AN_ADDRESS.search(text) else text


def _follows_negator() -> pl.Expr:
    """Tell which tokens come soon after a negator in their clause."""
    word, token = pl.col("word"), pl.col("token").cast(pl.Int64)

    def last(flags: pl.Expr) -> pl.Expr:
        return pl.when(flags).then(token).forward_fill()

    is_negator = word.is_in(grammar_words(Role.NEGATOR)) | word.str.contains(_NEGATED_VERB)
    starts_clause = word.is_in([*grammar_words(Role.BREAK | Role.CONTRAST), *_CLAUSE_MARKS])
    negator = last(is_negator).shift()
    clause_start = last(starts_clause | pl.col("opens_sentence"))
    return ((negator >= clause_start) & (token - negator <= _NEGATION_REACH)).fill_null(False)
