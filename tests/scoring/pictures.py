"""Reading the picture of a scored text as a person does."""

import html
import re
from decimal import Decimal

import pytest

ODD = "<b>Rude</b> &amp; <script>alert(1)</script> שלום עולם cheerful 👍🏽 <i x>friendly #sorude"


def numbers(markup):
    found = re.findall(r'class="amount \w+">([^<]+)<', markup)
    return [Decimal(number.replace("−", "-")) for number in found]


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", markup)).split())


def assert_adds_up(score):
    picture = score.to_html(link=lambda term: f"/word/{term}")
    parts = re.findall(r'<details class="dimension".*?</details>', picture, re.S)
    assert len(parts) == len(score.values)
    for part in parts:
        name = re.search("<strong>(.*?)</strong>", part)[1]
        headline, *steps = numbers(part)
        assert float(headline) == pytest.approx(score.values[name], abs=0.00501)
        assert sum(steps[:-1]) == headline == (steps[-1] if steps else 0)
    text = re.search('<p class="text"[^>]*>(.*?)</p>', picture, re.S)[1]
    assert html.unescape(re.sub("<sup.*?</sup>|<[^>]+>", "", text, flags=re.S)) == score.text
    assert text.count('class="mark ') == len(score.matches)
    assert picture.count('class="why"') >= len(score.matches)
    assert "<script" not in picture
    return picture
