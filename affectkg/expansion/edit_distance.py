"""Finding the terms that are a slip or two away from a typed word."""

from collections.abc import Iterator

import polars as pl


def near_terms(word: str, terms: pl.Series, most_edits: int) -> Iterator[tuple[int, str, int]]:
    """Give the row, the text and the number of edits of each term that is near enough.

    An edit adds, drops or changes a letter, or swaps two that are side by side.
    """
    # Each edit changes the length by at most one, brings at most one letter that the word lacks,
    # and takes at most one away. That rules out all but a few terms at once.
    term = pl.col("term")
    letters = sorted(set(word))
    lacking = pl.sum_horizontal(~term.str.contains(letter, literal=True) for letter in letters)
    candidates = (
        terms.to_frame("term")
        .with_row_index()
        .filter(term.str.len_chars().is_between(len(word) - most_edits, len(word) + most_edits))
        .filter(lacking <= most_edits)
        .filter(term.str.replace_many(dict.fromkeys(letters, "")).str.len_chars() <= most_edits)
    )
    for row, candidate in candidates.iter_rows():
        for edits in range(most_edits + 1):
            if _within(word, candidate, edits):
                yield row, candidate, edits
                break


def _within(first: str, second: str, edits: int) -> bool:
    """Tell whether so many edits can turn one text into the other."""
    while first and second and first[0] == second[0]:
        first, second = first[1:], second[1:]
    if first == second:
        return True
    if edits == 0:
        return False
    rests = [(first[1:], second), (first, second[1:]), (first[1:], second[1:])]
    if first[:2] == second[:2][::-1]:
        rests.append((first[2:], second[2:]))
    return any(_within(*rest, edits - 1) for rest in rests)
