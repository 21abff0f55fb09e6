"""Finding the mistake in a query that the engine refuses.

The engine names the furthest place that it tried, which can be several tokens past the mistake. So
it is asked which start of the query could still be completed. The next token is the mistake.
"""

import difflib
import re

import pyoxigraph as ox

from affectkg.core.query_mistakes import QueryMistake
from affectkg.rdf.iris import BASE
from affectkg.rdf.vocabulary import PREFIXES
from affectkg.storage.sparql_tokens import Token, tokens_of

_AGGREGATES = re.findall(r"\w+", "COUNT SUM MIN MAX AVG SAMPLE GROUP_CONCAT")
_MODIFIERS = ["GROUP", "HAVING", "ORDER", "LIMIT", "OFFSET"]
_UPDATES = re.findall(r"\w+", "INSERT DELETE DROP CLEAR LOAD CREATE COPY MOVE ADD WITH")
_OTHER_KEYWORDS = re.findall(
    r"\w+",
    """SELECT ASK CONSTRUCT DESCRIBE PREFIX BASE DISTINCT REDUCED AS FROM NAMED WHERE BY ASC DESC
    OPTIONAL UNION MINUS GRAPH SERVICE SILENT FILTER BIND VALUES UNDEF EXISTS NOT IN SEPARATOR STR
    LANG LANGMATCHES DATATYPE BOUND IRI URI BNODE RAND ABS CEIL FLOOR ROUND CONCAT STRLEN UCASE
    LCASE ENCODE_FOR_URI CONTAINS STRSTARTS STRENDS STRBEFORE STRAFTER YEAR MONTH DAY HOURS MINUTES
    SECONDS TIMEZONE TZ NOW UUID STRUUID MD5 SHA1 SHA256 SHA384 SHA512 COALESCE IF STRLANG STRDT
    SAMETERM ISIRI ISURI ISBLANK ISLITERAL ISNUMERIC REGEX SUBSTR REPLACE""",
)
_KEYWORDS = [*_AGGREGATES, *_MODIFIERS, *_OTHER_KEYWORDS]
_OPERATORS_IN_WORDS = {"AND": "&&", "OR": "||", "LIKE": "CONTAINS or REGEX"}
_OFTEN_MISSING = {".": "a full stop", ")": "a )", "}": "a }", "(": "a (", "{": "a {", "BY": "BY"}
_CLOSING = {"{": "}", "(": ")", "[": "]"}
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e"

_BLANK_LINES = 40  # more than the engine reads ahead for its longest keyword
_NEVER_VALID = "\n" * _BLANK_LINES + "`"
"""With this at its end a text is parsed, and is sure not to be run."""
_PLACE = re.compile(r"error at (\d+):(\d+)")
_BROKEN_RULE = re.compile(r"(?:The|SELECT|BIND|Duplicated|Already|Unexpected) [\w *]+")
_MOST_TOKENS_READ_AHEAD = 20
_LONGEST_QUOTED = 40


def mistake_in(sparql: str, engine_message: str) -> QueryMistake:
    """Say what is wrong with a query, given what the engine said of it."""
    tokens = tokens_of(sparql)
    if not tokens:
        return QueryMistake.at(sparql, 0, 0, "It is empty. Start with SELECT.")
    token = tokens[-1]
    if (wrong := first_wrong_token(sparql, tokens)) is not None:
        token = tokens[wrong]
        advice = _advice(sparql, tokens, wrong)
    elif rule := _BROKEN_RULE.search(engine_message):
        token = next((one for one in tokens if one.text.upper() == "SELECT"), token)
        advice = _advice_on_rule(rule[0].strip())
    elif unclosed := _unclosed_brackets(tokens):
        token = unclosed[-1]
        advice = f"This {token.text} is never closed by a {_CLOSING[token.text]}."
    elif token.kind == "string":
        advice = _advice(sparql, tokens, len(tokens) - 1)
    else:
        advice = "It ends too early."
    return QueryMistake.at(sparql, token.start, token.end, advice)


def first_wrong_token(sparql: str, tokens: list[Token]) -> int | None:
    """Give the index of the first token that no valid query could have there."""
    furthest = _furthest_place(sparql)
    if furthest >= len(sparql) + _BLANK_LINES:
        return None
    index = max(sum(token.start <= furthest for token in tokens) - 1, 0)
    earliest = max(index - _MOST_TOKENS_READ_AHEAD, 0)
    while index > earliest and not _can_go_on(sparql[: tokens[index].start]):
        index -= 1
    return index


def _furthest_place(start: str) -> int:
    """Count the characters of a query's start, and of what is put after it, that can be parsed."""
    text = start.encode(errors="replace").decode() + _NEVER_VALID
    try:
        ox.Store().query(text, prefixes=PREFIXES, base_iri=BASE)
    except SyntaxError as error:
        if place := _PLACE.match(error.msg):
            earlier_lines = text.split("\n")[: int(place[1]) - 1]
            return sum(len(line) + 1 for line in earlier_lines) + int(place[2]) - 1
    return len(text)


def _can_go_on(start: str) -> bool:
    return _furthest_place(start) >= len(start) + _BLANK_LINES


def _advice(sparql: str, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    start = sparql[: token.start]
    if token.kind == "word":
        advice = _advice_on_word(token.text, start)
    elif token.kind == "name":
        advice = _advice_on_prefix(token.text, tokens[:index])
    elif token.text in _CLOSING.values():
        advice = _advice_on_bracket(token.text, tokens[:index])
    else:
        advice = _advice_on_spelling(token)
    if advice:
        return advice
    unexpected = f"{_shortened(token.text)} cannot stand here."
    following = tokens[index + 1 : index + 2]
    if token.kind == "symbol" and following and _can_go_on(f"{start} {following[0].text}"):
        return f"{unexpected} Leave it out."
    for missing, name in _OFTEN_MISSING.items():
        if _can_go_on(f"{start} {missing} {token.text}"):
            return f"{unexpected} Is {name} missing before it?"
    return unexpected


def _advice_on_word(word: str, start: str) -> str | None:
    capitals = _shortened(word).upper()
    if capitals in _UPDATES:
        return "A query cannot change the store. Use SELECT, ASK, CONSTRUCT or DESCRIBE."
    if capitals in _OPERATORS_IN_WORDS:
        return f"SPARQL has no {capitals}. Use {_OPERATORS_IN_WORDS[capitals]}."
    if capitals in _AGGREGATES:
        return f"Write it in brackets and give it a name, as in ({capitals}(?x) AS ?total)."
    if capitals in _MODIFIERS:
        return "After the last }, the order is GROUP BY, HAVING, ORDER BY and LIMIT."
    if capitals in _KEYWORDS:
        return None
    word = _shortened(word)
    for keyword in difflib.get_close_matches(capitals, _KEYWORDS, cutoff=0.7):
        if _can_go_on(start + keyword):
            return f"{word} is not a keyword. Did you mean {keyword}?"
    return f'{word} is not a keyword. Write a variable as ?{word}, and a word as "{word}"@en.'


def _advice_on_prefix(name: str, earlier: list[Token]) -> str | None:
    prefix = name.partition(":")[0]
    known = {*PREFIXES, *(token.text[:-1] for token in earlier if token.text.endswith(":"))}
    if prefix in known:
        return None
    if prefix in ("http", "https"):
        return "Put an address between < and >."
    undeclared = f"The prefix {prefix}: is not declared."
    if close := difflib.get_close_matches(prefix.lower(), sorted(known), n=1):
        return f"{undeclared} Did you mean {close[0]}:?"
    return f"{undeclared} Add PREFIX {prefix}: <...> at the top."


def _advice_on_bracket(closing: str, earlier: list[Token]) -> str:
    unclosed = _unclosed_brackets(earlier)
    if not unclosed:
        return f"This {closing} closes nothing."
    if (expected := _CLOSING[unclosed[-1].text]) != closing:
        return f"A {expected} is missing before this {closing}, or a bracket is too many."
    if closing == "}":
        return (
            "The part that ends here is wrong. A pattern needs three terms, BIND a new variable, "
            "VALUES a value for each variable, and SELECT with GROUP BY only grouped variables."
        )
    return f"Something is missing before this {closing}."


def _advice_on_spelling(token: Token) -> str | None:
    text = token.text
    if token.kind == "string" and not _can_go_on(f"ASK {{ ?s ?p {text} }}"):
        return "This text has no closing quotation mark, or has a \\ that should be doubled."
    if text in _CURLY_QUOTES:
        return 'Use straight quotation marks, as in "word".'
    if text.isspace() or not text.isprintable():
        return f"The invisible character U+{ord(text[0]):04X} is here. Type a space in its place."
    if text == "<":
        return "An address ends with >, and has no space in it."
    return None


def _advice_on_rule(rule: str) -> str:
    """Pass on what the engine says of a query whose parts do not fit together."""
    if "unbound" in rule or "GROUP BY" in rule:
        return f"{rule}. With GROUP BY or COUNT, select only the variables that are grouped by."
    return f"{rule}."


def _unclosed_brackets(tokens: list[Token]) -> list[Token]:
    unclosed = []
    for token in tokens:
        if token.text in _CLOSING:
            unclosed.append(token)
        elif token.text in _CLOSING.values() and unclosed:
            unclosed.pop()
    return unclosed


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTED else f"{text[:_LONGEST_QUOTED]}..."
