"""What stands in a text without being its words: markup, entities and addresses."""

import html
from typing import NamedTuple

import regex

_DOMAINS = "com|org|net|gov|edu|info|io|co|app|ly|tv|eu|uk|de|fr|nl|pl|ca|au"
ADDRESS = regex.compile(
    rf"""(?ix:
        (?:https?://|www\.)\S*[^\s.,;:!?"')\u201d]
        | [\w.+-]{{0,64}}@\w+(?:[.-]\w+)*
        | \b(?:[\w-]{{1,64}}\.){{1,4}}(?:{_DOMAINS})\b(?:/\S*[^\s.,;:!?"')\u201d])?
    )"""
)
"""A web address, with or without its scheme; an email address; or a handle such as @name."""

_BLOCK_ELEMENTS = (
    "article|aside|blockquote|body|br|center|dd|div|dl|dt|figcaption|figure|footer|h[1-6]|head"
    "|header|hr|html|li|main|nav|ol|p|pre|section|table|tbody|td|tfoot|th|thead|title|tr|ul"
)
_INLINE_ELEMENTS = (
    "a|abbr|b|big|cite|code|del|em|font|i|ins|kbd|mark|q|s|small|span|strike|strong|sub|sup|tt|u"
)
# One attribute must have a value, so that "a <b and c> d" is no tag.
_ATTRIBUTES = r"""(?=[^<>=]*+=)(?:\s++[\w:-]++(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))?)++"""
_LINK_TARGET = r"""\]\((?=[^\s()]*[./\#])(?:[^\s()]|\([^\s()]*+\))++(?:\ "[^"\n]{0,300}")?\)"""
_MARKUP = regex.compile(
    rf"""
    <(?:
        (?P<block>/?(?:{_BLOCK_ELEMENTS})(?:{_ATTRIBUTES})?\s*+/?>)
        | /?(?:{_INLINE_ELEMENTS})(?:{_ATTRIBUTES})?\s*+/?>
        | (?P<gap>
            (?:script|style)\b[^<>]*+>(?:(?!</?(?:script|style)\b).)*+</(?:script|style)>
            | !--(?:(?!<!--|-->).)*+-->
            | !doctype[^<>]*+>
            | [a-z][\w:-]*+{_ATTRIBUTES}\s*+/?>  # by itself, an unknown name is a word: <sigh>
            | /[a-z][\w:-]*+>
        )
    )
    | &(?:amp;)*(?P<entity>\#[0-9]{{1,7}};|\#x[0-9a-f]{{1,6}};|[a-z][a-z0-9]{{1,31}};)
    | \[(?=[^\[\]]*+{_LINK_TARGET})
    | {_LINK_TARGET}
    """,
    regex.VERBOSE | regex.IGNORECASE | regex.DOTALL,
)


class Replacement(NamedTuple):
    """Where some markup stood, and where that which replaces it stands."""

    start: int
    end: int
    plain_start: int
    plain_end: int


class PlainText(NamedTuple):
    """A text without its HTML tags, entities and Markdown links.

    >>> plain = PlainText.of("<b>Don&#39;t</b> go")
    >>> plain.text, plain.replacements[1]
    ("Don't go", Replacement(start=6, end=11, plain_start=3, plain_end=4))
    """

    text: str
    replacements: list[Replacement]

    @classmethod
    def of(cls, given: str) -> "PlainText":
        """Take the markup out. A tag such as `<br>` or `</p>` becomes the end of a paragraph."""
        replacements: list[Replacement] = []

        def replace(found: regex.Match[str]) -> str:
            plain = _plain(found)
            removed = replacements[-1].end - replacements[-1].plain_end if replacements else 0
            start = found.start() - removed
            replacements.append(Replacement(*found.span(), start, start + len(plain)))
            return plain

        return cls(_MARKUP.sub(replace, given), replacements)


def may_have_markup(text: str) -> bool:
    """Rule out most texts, far more quickly than `PlainText.of` can."""
    return "<" in text or "&" in text or "]" in text


def _plain(found: regex.Match[str]) -> str:
    if found["entity"]:
        return html.unescape("&" + found["entity"])
    if found["block"]:
        return " \n\n "
    return " " if found["gap"] else ""
