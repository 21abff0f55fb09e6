"""A syntax error in a query: where it is in the user's own text, and what to do about it."""

from typing import NamedTuple

from affectkg.errors import InputError

_CONTEXT_CHARACTERS = 60


class QueryMistake(NamedTuple):
    """The marked part of a line, with what stands before and after it there."""

    advice: str
    line: int
    """Counted from 1."""
    column: int
    """Counted from 1, in characters."""
    before: str
    marked: str
    after: str

    @classmethod
    def at(cls, sparql: str, start: int, end: int, advice: str) -> "QueryMistake":
        """Mark some characters of a query. Of a very long line, only their surroundings show."""
        before = sparql[:start].rpartition("\n")[2]
        column = len(before) + 1
        rest = sparql[start:].partition("\n")[0].rstrip("\r")
        length = min(end - start, _CONTEXT_CHARACTERS)
        after = rest[length:]
        if len(before) > _CONTEXT_CHARACTERS:
            before = f"...{before[-_CONTEXT_CHARACTERS:]}"
        if len(after) > _CONTEXT_CHARACTERS:
            after = f"{after[:_CONTEXT_CHARACTERS]}..."
        return cls(advice, sparql.count("\n", 0, start) + 1, column, before, rest[:length], after)

    @property
    def summary(self) -> str:
        """The place and the advice, on one line."""
        return f"The query has a mistake on line {self.line}. {self.advice}"

    def __str__(self) -> str:
        lead = f"  {self.line} | {self.before}".replace("\t", " ")
        underline = " " * len(lead) + "^" * max(len(self.marked), 1)
        return f"{self.summary}\n{lead}{self.marked}{self.after}\n{underline}"


class QuerySyntaxError(InputError):
    """A query is not valid SPARQL. The message shows the line, with a mark under the mistake."""

    def __init__(self, mistake: QueryMistake) -> None:
        super().__init__(mistake)
        self.mistake = mistake
