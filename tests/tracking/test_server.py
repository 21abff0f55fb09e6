import re

import pytest
import requests

from tests.servers import affectkg_server
from tests.tracking.corpora import FLIGHTS


@pytest.fixture(scope="module")
def address(aspects_folder):
    with affectkg_server(aspects_folder) as address:
        yield address


def test_the_workbench_draws_a_panel_for_each_dimension(address):
    upload = {"file": ("flights.csv", FLIGHTS.write_csv())}
    token = re.search('name="token" value="(.*?)"', requests.get(f"{address}/-/track").text)[1]
    fields = {"token": token, "lexicon": "aspects", "dimension": "comfort\r\nprice"}
    page = requests.post(f"{address}/-/track", fields, files=upload).text
    pictures = re.findall('<img [^>]*alt="(.*?):', page)
    assert pictures == ["Communication success", "comfort", "price"]
    assert "<td>cramped</td>" in page
