"""Adding up a picture's numbers as a reader would."""

import re
from xml.etree import ElementTree

# A chart ends with its total, and no total has a list inside.
_CHART = re.compile(r'<ul class="waterfall">.*?</li>\n</ul>(?!</details>)', re.DOTALL)


def assert_adds_up(page):
    """Check each total and each group of every chart. Give the last totals, in hundredths."""
    totals = []
    for chart in _CHART.findall(page):
        running = 0
        for row in ElementTree.fromstring(chart):
            if row.get("class", "").startswith("total"):
                assert _amount(row) == running, chart
            else:
                running += _amount(row)
        totals.append(running)
    assert len(totals) == page.count('class="waterfall"')
    return totals


def _amount(row):
    printed = row.find(".//b").text.replace("−", "-")
    amount = int(re.sub("[.%]", "", printed))
    if (parts := row.find("details/ul")) is not None:
        assert sum(map(_amount, parts)) == amount
    return amount
