"""Saying the library's messages, which are written for the command line, in a form's own terms."""

import re
from collections.abc import Mapping

from affectkg._support.cache_location import cache_folder
from affectkg.store import Store

Labels = Mapping[str, str]
"""The label of the field that stands for each option, such as `{"--brand": "Brands"}`.

`"--column text"` stands for `--column text=NAME`.
"""

_UPLOAD_LABELS = {"--sheet": "Sheet", "--encoding": "Encoding"}
_KEPT_FOLDER = r"[\\/]workbench[\\/][0-9a-f]{16}[\\/](?:\w+[\\/])+"
_QUOTED = re.compile(r"""(?<!\w)(?:'[^'\n]*'|"[^"\n]*")(?!\w)""")
_HELD = re.compile("\ue000([0-9]+)\ue001")
_OPTION = re.compile(r"(?<![\w-])(--[a-z][a-z-]*)(?:[ =](?:(\w+)=)?[A-Z]{4,}\b|(=))?")
_TERMINAL_ONLY = re.compile(r"`[a-z]+[^`]*`|\bAFFECTKG_[A-Z_]+|\bPATH\b|\bcommand line\b")
_SENTENCE_END = re.compile(r"(?<=[.?!]) +(?=[A-Z`\-\ue000])")
_ALTERNATIVE = re.compile(r"(, or | or (?=--|`))")
# One that is quoted, or given as an example, is about the number itself.
_SYNSET = re.compile(r"(?<!such as )(?:\b(?:synset|sense) )?(?<![\w'/-])([0-9]{8}-[nvasr])\b")
_REWORDED = {
    # The upload field shows how the file reads in each encoding, so their names are of no use.
    r"name its encoding with --encoding: cp1252.*?old Mac": "choose its --encoding",
    r"The known formats are: [\w, -]+\.": "The known formats are listed under --format.",
    r"\bRun again\b": "Try again",
    r"\bRun the command that made it again\b": "Make it again",
    r"\b([Nn]ame|[Cc]hoose|[Gg]ive|pick|Say)( [\w ]+?)? with(?= --)": r"\1\2 under",
    r", as in (--[a-z-]+) ": r" under \1, such as ",
    r"\badd (?=--no-header)": "tick ",
    r"\bGive (--(?:scale|format|language|input-format))[ =]": r"Set \1 to ",
    r"\bgive (--(?:scale|format|language|input-format))[ =]": r"set \1 to ",
}


def in_form_terms(message: str, labels: Labels | None = None) -> str:
    """Name fields for options, and leave out advice that only a terminal could follow.

    >>> in_form_terms("It has two sheets. Choose one with --sheet. Or add --no-header.")
    'It has two sheets. Choose one under “Sheet”.'
    """
    known = {**_UPLOAD_LABELS, **(labels or {})}
    message = _without_folders(message)
    # What is quoted comes from the user's own file, and stays as it is.
    quoted = _QUOTED.findall(message)
    numbers = iter(range(len(quoted)))
    message = _QUOTED.sub(lambda _: f"\ue000{next(numbers)}\ue001", message)
    for pattern, wording in _REWORDED.items():
        message = re.sub(pattern, wording, message)
    lines = [
        _line(line, known, is_first=number == 0) for number, line in enumerate(message.split("\n"))
    ]
    return _HELD.sub(lambda held: _restored(held, quoted), "\n".join(lines)).strip()


def with_senses_in_words(message: str, store: Store) -> str:
    """Put the words and the definition of a sense in the place of its number."""
    numbers = _SYNSET.findall(message)
    described = store.describe_senses(numbers) if numbers else {}

    def in_words(found: re.Match[str]) -> str:
        if found[1] not in described:
            return found[0]
        return f"{'' if found[0] == found[1] else 'sense '}“{described[found[1]]}”"

    return _SYNSET.sub(in_words, message)


def _without_folders(message: str) -> str:
    """Call a kept file by its name alone."""
    return re.sub(re.escape(str(cache_folder())) + _KEPT_FOLDER, "", message)


def _line(line: str, labels: Labels, *, is_first: bool) -> str:
    sentences = _SENTENCE_END.split(line)
    usable = [_usable_part(sentence, labels) for sentence in sentences]
    if is_first:  # it says what is wrong, so it stays even if it names an option
        usable[0] = usable[0] or sentences[0]
    return _OPTION.sub(lambda option: _field(option, labels), " ".join(filter(None, usable)))


def _usable_part(sentence: str, labels: Labels) -> str:
    """Cut a sentence before the first alternative that cannot be followed on this form."""
    pieces = _ALTERNATIVE.split(sentence)
    for index in range(0, len(pieces), 2):
        options = {option[1] for option in _OPTION.finditer(pieces[index])}
        if _TERMINAL_ONLY.search(pieces[index]) or not options <= labels.keys():
            return "".join(pieces[: index - 1]) + "." if index else ""
    return sentence


def _field(option: re.Match[str], labels: Labels) -> str:
    name, role, joins_value = option.groups()
    label = labels.get(f"{name} {role}") or labels.get(name)
    label = label or name.strip("-").replace("-", " ").capitalize()
    return f"“{label}” " if joins_value else f"“{label}”"


def _restored(held: re.Match[str], quoted: list[str]) -> str:
    number = int(held[1])
    return quoted[number] if number < len(quoted) else held[0]
