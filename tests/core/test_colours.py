import pytest

from affectkg.core.colours import pole_colour
from affectkg.lexicons.models import built_in_models, wheel_of


@pytest.mark.parametrize("name", ["plutchik", "hourglass"])
def test_blue_is_the_side_that_the_ontology_calls_pleasant(name):
    model = built_in_models()[name]
    polarities = wheel_of(model).polarities
    for dimension in model.dimensions:
        expected = {1: "up", -1: "down", 0: "neither"}[polarities[dimension.name]]
        assert pole_colour(dimension, 0.5) == expected


def test_the_other_side_is_orange_and_zero_is_grey():
    [desirability] = built_in_models()["broadcaster"].dimensions
    colours = [pole_colour(desirability, score) for score in (0.1, 0, -0.1)]
    assert colours == ["up", "neither", "down"]
