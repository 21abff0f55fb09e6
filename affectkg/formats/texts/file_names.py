"""Noticing a string that was given as a text or a term, and was meant as a file."""

import os

from affectkg.formats.texts.files import FORMATS


def is_file_name(text: str) -> bool:
    """Tell "reviews.csv" from a text such as "I cannot open reviews.csv"."""
    has_ending = text.lower().endswith(tuple(FORMATS)) and "://" not in text
    return has_ending and (len(text.split()) == 1 or names_a_path(text))


def names_a_path(text: str) -> bool:
    """Tell whether a file or folder has this name."""
    # Unlike `Path.exists`, this accepts a text that is too long for a file's name.
    return bool(text.strip("./")) and os.path.exists(text)  # noqa: PTH110
