"""Numbers as readers see them, in pages, pictures and messages."""


def signed(number: float, decimals: int = 2) -> str:
    """Spell a number with its sign, unless it is shown as zero.

    >>> signed(0.256), signed(-0.001)
    ('+0.26', '0.00')
    """
    if round(number, decimals) == 0:
        return f"{0:.{decimals}f}"
    return f"{number:+.{decimals}f}".replace("-", "\N{MINUS SIGN}")


def counted(count: int, noun: str) -> str:
    """Spell a count with a noun whose plural is regular.

    >>> counted(1, "word"), counted(1200, "word")
    ('1 word', '1,200 words')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
