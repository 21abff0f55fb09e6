"""The walkthroughs run, and print what their pages say."""

import math
import re

import pytest

from tools import walkthroughs

NUMBER = r"[-+]?\d[\d,]*(?:\.\d+)?"
VARYING = r"\b[0-9a-f]{64}\b|\d{4}-\d\d-\d\d|[─═]+"  # hashes, dates, and rules as wide as numbers
# Another processor rounds differently, so a word at a threshold can come, go or change places.
LEAST_PART_OF_LINES = 0.5


def agree(documented, printed):
    """Tell whether two lines have the same words, and nearly the same numbers."""
    lines = [re.sub(VARYING, "", line) for line in (documented, printed)]
    words = [re.sub(NUMBER, "", line).split() for line in lines]
    numbers = [[float(n.replace(",", "")) for n in re.findall(NUMBER, line)] for line in lines]
    return words[0] == words[1] and all(
        math.isclose(*pair, rel_tol=0.15, abs_tol=0.1) for pair in zip(*numbers, strict=False)
    )


def test_lines_agree_within_a_tolerance():
    assert agree("service +0.44, 458 entries", "service  +0.47, 461 entries")
    assert not agree("service +0.44", "service -0.44")
    assert not agree("service +0.44", "comfort +0.44")


@pytest.mark.parametrize("page", walkthroughs.PAGES, ids=lambda page: page.stem)
def test_a_walkthrough_prints_what_it_says(page, real_resources, tmp_path):
    shown = [step for step in walkthroughs.run(page, tmp_path) if step.documented is not None]
    assert shown
    for step in shown:
        documented, printed = step.documented.splitlines(), step.printed.splitlines()
        found = [line for line in documented if any(agree(line, other) for other in printed)]
        assert len(found) >= LEAST_PART_OF_LINES * len(documented) > 0, step.code + step.printed
