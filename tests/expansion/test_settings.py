import pytest

from affectkg import InputError
from affectkg.expansion.settings import ExpansionSettings


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"cary": 1}, "Did you mean 'carry'"),
        ({"carry": "2"}, "up to 1,"),
        ({"steps": "2.5"}, "whole number"),
        ({"ridge": "nan"}, "above 0"),
        ({"senses": "best"}, "agreement"),
    ],
)
def test_unusable_settings(values, message):
    with pytest.raises(InputError, match=message):
        ExpansionSettings.parse(values)
