"""How a file that is not Unicode reads in the usual encodings, so that a person can choose."""

import re
from pathlib import Path

from affectkg.core.previews import EncodingSample
from affectkg.errors import InputError
from affectkg.formats.decoding import decode_blocks

ENCODINGS = {
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "mac-roman": "Western European (old Mac)",
    "cp850": "Western European (DOS)",
    "iso8859-2": "Central European (ISO)",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}
"""The commonest come first."""
_BETWEEN_WORDS = re.compile(rb'[\s,;"]+')  # no encoding above has these inside a character
_CONTROL_CODE = re.compile("[\x80-\x9f]")
_MOST_WORDS = 6
_MOST_LINES = 2000
_WORD_LENGTH = 24


def can_decode(path: Path, encoding: str | None) -> bool:
    """Tell whether all of a file is text in an encoding, or with none in Unicode."""
    try:
        with path.open("rb") as stream:
            for _block in decode_blocks(stream, str(path), encoding):
                pass
    except InputError:
        return False
    return True


def encoding_samples(path: Path) -> list[EncodingSample]:
    """Decode a few telling words in each encoding that can. A file that is not text gives none."""
    words = _telling_words(path)
    if not words:
        return []
    samples = []
    for encoding, label in ENCODINGS.items():
        try:
            text = ", ".join(word.decode(encoding)[:_WORD_LENGTH] for word in words)
        except UnicodeDecodeError:
            continue
        if not _CONTROL_CODE.search(text):  # nobody types control codes
            samples.append(EncodingSample(encoding, label, text))
    return samples


def _telling_words(path: Path) -> list[bytes]:
    """Find words outside ASCII, each with a byte that the earlier ones lack."""
    words = []
    seen = set(range(128))
    lines_looked_at = 0
    with path.open("rb") as stream:
        for line in stream:
            if b"\0" in line:
                return []
            if line.isascii():
                continue
            for word in _BETWEEN_WORDS.split(line):
                if not seen.issuperset(word):
                    words.append(word)
                    seen.update(word)
            lines_looked_at += 1
            if len(words) >= _MOST_WORDS or lines_looked_at >= _MOST_LINES:
                break
    return words[:_MOST_WORDS]
