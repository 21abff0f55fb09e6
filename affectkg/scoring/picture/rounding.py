"""Rounding the parts of a sum so that they still add up as they are shown."""

from collections.abc import Sequence


def round_to_total(parts: Sequence[float], total: float, decimals: int) -> list[float]:
    """Round parts, and then move those that lost most by one last digit until the sum is right.

    >>> round_to_total([0.334, 0.333, 0.333], 1, 2)
    [0.34, 0.33, 0.33]
    """
    scale = 10**decimals
    digits = [round(part * scale) for part in parts]
    missing = round(round(total, decimals) * scale) - sum(digits)
    direction = 1 if missing > 0 else -1
    for _ in range(abs(missing) if parts else 0):
        losses = [direction * (part * scale - own) for part, own in zip(parts, digits, strict=True)]
        digits[losses.index(max(losses))] += direction
    return [own / scale for own in digits]
