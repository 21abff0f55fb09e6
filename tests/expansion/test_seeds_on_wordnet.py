"""How seeds are read against the real WordNet."""

from affectkg._support import bundled


def test_a_seed_keeps_its_usual_sense(store):
    version = store.expand(bundled.DATA / "examples/airline.csv", name="air", size=50)
    assert "02057829-a" in store.query("seeds", lexicon=version)["synset"]  # safe: free from danger


def test_desired_seeds_alone_do_not_favour_their_opposites(store):
    store.expand({"desired": ["kind", "friendly", "nice"]}, name="d", size=20)
    courteous, rude, awful = store.rate("d", ["courteous", "rude", "awful"])["desirability"]
    assert courteous > 0.5 and max(rude, awful) < 0.4
