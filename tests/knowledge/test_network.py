import numpy as np
import polars as pl
import pytest

from affectkg.knowledge.network import Network


def network(*edges):
    return Network(pl.DataFrame(edges, ["start", "end", "weight"], orient="row"), 4, steps=8)


def test_an_edge_carries_by_its_weight_and_sign():
    star = network((0, 1, 1.0), (0, 2, 0.03), (3, 0, -1.0))
    _, synonym, faint, antonym = star.spread(np.array([[1.0], [0], [0], [0]])).ravel()
    assert [-antonym, 10 * faint] == pytest.approx([synonym, synonym])
    assert synonym > 0


def test_a_route_has_the_sign_that_it_is_asked_for():
    square = network((0, 1, -2.0), (0, 2, 1.0), (2, 1, 1.0))
    routes = square.strongest_routes(np.array([0]), np.array([1, 1]), np.array([1, 0]))
    assert routes == [[1, 0], [1, 2, 0]]
