"""What stands in a text without being its words: markup, entities and addresses."""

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
