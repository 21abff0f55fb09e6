import pytest
import requests

from tests.servers import affectkg_server
from tests.tracking.corpora import FLIGHTS


@pytest.fixture(scope="module")
def address(aspects_folder):
    with affectkg_server(aspects_folder) as address:
        yield address


def post(address, body, **options):
    return requests.post(f"{address}/api/lexicons/aspects/track", json=body, **options)


def test_the_api_gives_the_tables(address, aspects_store):
    options = {"brands": ["Acme", "Zuma"], "dimension": ["price", "service"], "sentiment": "words"}
    answer = post(address, {"texts": FLIGHTS.to_dicts(), **options}).json()
    expected = aspects_store.track("aspects", FLIGHTS, **options)
    assert answer["summary"] == [
        pytest.approx(row, abs=1e-5) for row in expected.summary.to_dicts()
    ]
    assert answer["table"][0]["period"] == "2024-01-01"
    assert len(answer["table"]) == len(expected.table)
    schemas = requests.get(f"{address}/api/openapi.json").json()["components"]["schemas"]
    assert list(answer) == list(schemas["Tracking"]["properties"])


def test_the_api_takes_each_texts_brand_and_is_not_for_the_public(address):
    texts = [{"date": "2024-01-01", "text": "Rude \ud83d", "brand": "Acme"}, {"text": "Cheap."}]
    body = {"texts": texts, "dimension": "service", "sentiment": "words"}
    answer = post(address, body).json()
    assert [(row["brand"], row["undesired_terms"]) for row in answer["table"]] == [("Acme", "rude")]
    assert "Left out 1 row with no date." in answer["warnings"]
    assert post(address, body, headers={"Via": "1.1 proxy"}).status_code == 403


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ([], 'Give {"texts"'),
        ({"texts": ["Rude."]}, "Give text 1 as strings"),
        ({"texts": [{"text": "Rude.", "date": 5}]}, "Give text 1 as strings"),
        ({"texts": FLIGHTS.to_dicts(), "brands": [1]}, "'brands' must be"),
        ({"texts": FLIGHTS.to_dicts(), "indicators": "visits.csv"}, "no field 'indicators'"),
    ],
)
def test_the_api_names_a_mistake(address, body, message):
    answer = post(address, body)
    assert answer.status_code == 400 and message in answer.json()["error"]
