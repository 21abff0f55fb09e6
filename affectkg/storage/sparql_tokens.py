"""Cutting a query into tokens, valid or not. Nothing that guards the store may rely on this."""

import re
from typing import NamedTuple

TOKEN = re.compile(
    r"""
      (?P<comment> \#[^\r\n]* )
    | (?P<string>
          "{3} (?: [^"\\] | \\. | "(?!"") )*+ (?:"{3})?
        | '{3} (?: [^'\\] | \\. | '(?!'') )*+ (?:'{3})?
        | " (?: [^"\\\r\n] | \\. )*+ "?
        | ' (?: [^'\\\r\n] | \\. )*+ '?
      )
    | (?P<iri> < [^<>"{}|^`\\\x00-\x20]*+ > )
    | (?P<variable> [?$]\w+ )
    | (?P<language> @[A-Za-z][A-Za-z0-9-]* )
    | (?P<number> [0-9]* \.? [0-9]+ (?:[eE][-+]?[0-9]+)? )
    | (?P<name> (?:\w[\w-]{0,99}+)? : (?: [\w:%-] | \\. | \.(?=\w) )*+ )
    | (?P<word> \w+ )
    | (?P<symbol> && | \|\| | \^\^ | [!<>]= | [^ \t\r\n] )
    """,
    re.VERBOSE,
)


class Token(NamedTuple):
    """A piece of a query. Its `kind` is the name of a group in `TOKEN`."""

    kind: str
    text: str
    start: int
    end: int


def tokens_of(sparql: str) -> list[Token]:
    """List all tokens but the comments.

    >>> [token.text for token in tokens_of('?s akg:term "a # b"@en. # note')]
    ['?s', 'akg:term', '"a # b"', '@en', '.']
    """
    return [
        Token(str(found.lastgroup), found[0], found.start(), found.end())
        for found in TOKEN.finditer(sparql)
        if found.lastgroup != "comment"
    ]
