import pytest

from affectkg import AffectWarning, InputError, Store
from affectkg.core.model import Dimension, Model
from affectkg.lexicons.models import built_in_models
from tests.servers import affectkg_server
from tests.tracking.corpora import dated
from tests.web.browsing import Poster
from tests.web.jobs.waiting import finish
from tests.wordlist import WORDS, add_words


@pytest.fixture(scope="module")
def emotions_folder(real_resources, tmp_path_factory):
    """Lexicons whose dimensions are not valence, beside `words`, which is."""
    folder, models = tmp_path_factory.mktemp("emotions"), built_in_models()
    add_words(folder, "words", {"valence": WORDS})
    add_words(folder, "wheel", {"anger": {"livid": 1}, "joy": {"glad": 1}}, models["plutchik"])
    add_words(folder, "glass", {"temper": {"livid": -1, "glad": 1}}, models["hourglass"])
    add_words(folder, "vad", {"arousal": {"rude": 1, "cheerful": 1}}, models["vad"])
    one_sided = {
        "fear": {"livid": 1},
        "surprise": {"rude": 1},
        "lateness": {"delay": 1, "livid": 1},
        "warmth": {"friendly": 1, "glad": 1},
        "^colour.*$": {"teal": 1},
    }
    dimensions = [Dimension(name, name) for name in one_sided]
    dimensions.append(Dimension("stress", "high stress", "low stress"))
    words = one_sided | {"stress": {"delay": 1, "livid": 1, "cheerful": -1}}
    add_words(folder, "own", words, Model(tuple(dimensions)))
    return folder


@pytest.fixture(scope="module")
def emotions_store(emotions_folder):
    return Store(emotions_folder)


@pytest.mark.parametrize(
    ("lexicon", "dimension", "word", "part", "assumption"),
    [
        ("wheel", "anger", "livid", "undesired", "'anger' as undesired"),
        ("wheel", "joy", "glad", "desired", "'joy' as desired"),
        ("glass", "temper", "livid", "undesired", "'calmness' as desired"),
        ("own", "fear", "livid", "undesired", "'fear' as undesired"),
        ("own", "lateness", "livid", "undesired", "as undesired, since its words, such as 'delay'"),
        ("own", "warmth", "glad", "desired", "'warmth' as desired"),
        ("own", "stress", "livid", "undesired", "'high stress' as undesired"),
    ],
)
def test_an_unpleasant_dimension_counts_against(
    emotions_store, lexicon, dimension, word, part, assumption
):
    with pytest.warns(AffectWarning, match=assumption):
        result = emotions_store.track(
            lexicon, dated(f"It left me {word}."), dimension=dimension, sentiment="words"
        )
    [row] = result.table.to_dicts()
    assert row[f"{part}_terms"] == word
    assert row["success"] == pytest.approx(
        row[part] * (2 / 3 if part == "desired" else -2 / 3), abs=1e-5
    )
    assert row[part] > 0


def test_the_built_in_sentiment_knows_that_lateness_is_unpleasant(store, tmp_path):
    words = {"lateness": dict.fromkeys(["delay", "late", "postpone", "holdup"], 1)}
    add_words(tmp_path / "store", "own", words, Model((Dimension("lateness", "lateness"),)))
    with pytest.warns(AffectWarning, match="'lateness' as undesired"):
        assert store.track("own", dated("Late again.")).table["success"][0] < 0


@pytest.mark.parametrize(
    ("lexicon", "dimension"), [("vad", "arousal"), ("own", "surprise"), ("own", "^colour.*$")]
)
def test_the_user_is_asked_about_a_dimension_that_is_neither(emotions_store, lexicon, dimension):
    def success(**choices):
        texts = dated("Rude and teal.")
        choices |= {"dimension": dimension, "sentiment": "words", "weights": {"sentiment": 0}}
        return emotions_store.track(lexicon, texts, **choices).table["success"][0]

    with pytest.raises(InputError, match="--counts-as desired or"):
        success()
    assert success(counts_as="desired") == pytest.approx(-success(counts_as="undesired"))
    assert success(counts_as="desired") > 0


def test_the_workbench_has_the_brand_column_and_names_its_fields(emotions_folder):
    upload = {"texts": ("posts.csv", "date,firm,text\n2024-01-01,Zenith,So rude.\n")}
    fields = {"lexicon": "own", "aspects_of": "own", "dimension": "surprise"}
    fields |= {"brand_column": "firm", "sentiment": "words"}
    with affectkg_server(emotions_folder) as address:
        poster = Poster(address)
        asked = finish(poster, poster.post("/-/track", upload, **fields))
        fields["counts_as:surprise"] = "desired"
        drawn = finish(poster, poster.post("/-/track", upload, **fields))
    assert "Say what it is for a brand under “A high score is”." in asked.text
    assert drawn.ok and ">Zenith</h2>" in drawn.text
