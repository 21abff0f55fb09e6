import re

import pytest

from affectkg import AffectWarning, InputError
from affectkg.core.lexicon import Origin
from affectkg.expansion import replaying
from tests.expansion.helpers import grow, scores

pytestmark = pytest.mark.usefixtures("real_resources")


def test_inflected_seeds_phrases_and_words_that_wordnet_lacks():
    lexicon = grow(
        {"desired": ["delights", "eco-friendly"], "undesired": ["not reliable", "let down"]},
        size=60,
    )
    score = scores(lexicon, "desirability")
    assert (score["delight"], score["eco-friendly"], score["let down"]) == (1, 1, -1)
    assert replaying.rate(lexicon.model, lexicon.run, [("reliable", "")])[0]["desirability"] > 0


def test_senses_of_one_word_can_be_pinned_to_opposite_poles():
    seeds = [
        {"term": "fine", "pos": "adjective", "value": 1},
        {"term": "fine", "pos": "noun", "value": -1},
        {"synset": "01148283-a", "value": 0.5},
    ]
    entries = {entry.term: entry for entry in grow({"seeds": seeds}, size=20).entries}
    given = {
        (sense.concept.pos, sense.values["valence"].score)
        for term in ("fine", "happy")
        for sense in entries[term].senses
        if sense.values and sense.values["valence"].origin is Origin.SEED
    }
    assert given == {("a", 1), ("n", -1), ("a", 0.5)}
    assert entries["fine"].values["valence"].origin is Origin.SENSES


def test_what_can_be_left_out_is_reported_and_the_run_goes_on(tmp_path):
    rows = "good,1 relaible,1 recieve,1 xqzzyk,1 sturdy,0.9 Sturdy,0.2 cheap,1 bad,-1 cheap,-1"
    (tmp_path / "s.csv").write_text("term,value\n" + rows.replace(" ", "\n"))
    with pytest.warns(AffectWarning) as caught:
        lexicon = grow(tmp_path / "s.csv", size=10)
    assert {s.term: s.value for s in lexicon.run.seeds} == {"good": 1, "sturdy": 0.55, "bad": -1}
    patterns = [
        "line 3: .*Did you mean 'reliable'",
        "line 4: .*Did you mean 'receive'",
        "line 5: .*not in WordNet",
        "line 6 .*line 7 .*mean",
        "line 8 .*line 10 .*both poles",
    ]
    for warning, pattern in zip(caught, patterns, strict=True):
        assert re.search(pattern, str(warning.message))


@pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")
@pytest.mark.parametrize(
    "seeds", [{"desired": ["relaible"], "undesired": ["rude"]}, {"undesired": ["rude"]}]
)
def test_an_empty_pole_is_an_error(seeds):
    with pytest.raises(InputError, match="'desired' of desirability has no usable seed"):
        grow(seeds)
