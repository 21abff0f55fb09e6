"""Rounding the parts of a sum so that they still add up as they are shown."""

from collections.abc import Sequence


def round_to_total(parts: Sequence[float], total: float, decimals: int) -> list[float]:
    """Round parts so that their sum is the total as it is printed.

    >>> round_to_total([0.334, 0.333, 0.333], 1, 2)
    [0.34, 0.33, 0.33]
    """
    scale = 10**decimals
    whole = apportion([part * scale for part in parts], in_last_digits(total, decimals))
    return [part / scale for part in whole]


def apportion(parts: Sequence[float], total: int) -> list[int]:
    """Round to whole numbers, and then move those that lost most by one until the sum is right."""
    whole = [round(part) for part in parts]
    missing = total - sum(whole)
    direction = 1 if missing > 0 else -1
    for _ in range(abs(missing) if parts else 0):
        losses = [direction * (part - own) for part, own in zip(parts, whole, strict=True)]
        whole[losses.index(max(losses))] += direction
    return whole


def in_last_digits(amount: float, decimals: int) -> int:
    """Give a number as it is printed, but without its point.

    >>> in_last_digits(0.256, 2)
    26
    """
    scale: int = 10**decimals
    return round(round(amount, decimals) * scale)
