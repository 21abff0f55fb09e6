"""Expanding again without seeds or sources, or with new seeds."""

import io
import shutil
from dataclasses import replace

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from typer.testing import CliRunner

import affectkg
from affectkg.cli import app
from affectkg.core.model import Seed
from affectkg.core.parts import SOURCE_NAMES
from affectkg.errors import InputError, ResourceError
from affectkg.expansion import expanding
from affectkg.expansion.left_out import seeds_and_sources
from affectkg.expansion.seed_changes import changed_model
from affectkg.expansion.settings import ExpansionSettings
from affectkg.formats.examples.reading import read_examples
from affectkg.formats.examples.tables import LabelReading
from affectkg.formats.seeds.additions import read_additions
from affectkg.formats.seeds.reading import read_seeds
from affectkg.knowledge.run_inputs import RequestedInputs
from affectkg.lexicons.models import built_in_models
from affectkg.storage.database import Database
from tests.graphs import assertion
from tests.storage.samples import unpacked_store

SEEDS = {
    "comfort": {"good": ["comfortable", "spacious"], "bad": ["cramped"], "about": ["seat"]},
    "service": {"good": ["friendly", "helpful"], "bad": ["rude", "delays"]},
}
EXAMPLES = [{"text": "A snug seat", "comfort": 1}, {"text": "An impolite reply", "service": -1}]
SIZE = 60


def model_and_seeds(source):
    return read_seeds(source, built_in_models())


@pytest.fixture(scope="module")
def grown_folder(real_resources, tmp_path_factory):
    """A store whose lexicon "air" has a share from every kind of source, and a review."""
    folder = tmp_path_factory.mktemp("what-if")
    (folder / "dump.csv").write_text(assertion("Synonym", "/c/en/rude", "/c/en/impolite"))
    lines = [f"Row {row} was uncomfortable, and the crew was impolite." for row in range(20)]
    (folder / "corpus.txt").write_text("\n".join(lines))
    requested = RequestedInputs([f"conceptnet={folder / 'dump.csv'}"], [folder / "corpus.txt"])
    model, seeds = model_and_seeds(SEEDS)
    examples = read_examples(EXAMPLES, model, LabelReading())
    # `Store.expand` would also fit the scoring to the examples, which takes longer than the rest.
    settings = ExpansionSettings(size=SIZE)
    lexicon = expanding.expand(model, seeds, settings, requested=requested, examples=examples)
    Database(folder / "store").add("air", lexicon)
    affectkg.Store(folder / "store").review("air", "cozy", "set", values={"comfort": 0.6})
    return folder / "store"


@pytest.fixture
def air(grown_folder, tmp_path):
    return affectkg.Store(shutil.copytree(grown_folder, tmp_path / "copy"))


def test_it_equals_a_fresh_expansion_and_a_dry_run_foretells_its_diff(air):
    without = ["Helpful", "comfort:cramped", "the corpus", "source:examples", "ConceptNet"]
    with_seeds = ["comfort:roomy=good", "friendly=0.5"]
    options = [f"--without={name}" for name in without] + [f"--with={one}" for one in with_seeds]
    line = ["expand", "air", "--again", "--dry-run", *options, "--store", air.location]
    foretold = pl.read_csv(io.StringIO(CliRunner().invoke(app, line).stdout))
    assert len(air.versions()) == 2

    again = air.expand_again("air", without=without, with_seeds=with_seeds)
    assert_frame_equal(foretold, air.diff("air"))
    assert "another value for friendly" in " ".join(foretold["why"])
    assert air.query("from-seed", seed="helpful").is_empty()
    for source in ("corpus", "examples", "conceptnet"):
        assert air.query("from-source", source=source).is_empty()

    changed = {
        "comfort": {"good": ["comfortable", "spacious", "roomy"], "about": ["seat"]},
        "service": {"good": {"friendly": 0.5}, "bad": ["rude", "delays"]},
    }
    assert air.expand(changed, name="air", size=SIZE).content_hash == again.content_hash


def test_the_ratings_and_wordnets_edges_stay_out_of_a_replay(air):
    air.expand_again("air", without=["ratings", "wordnet", "corpus", "examples", "conceptnet"])
    assert air.query("from-source", source="ratings").is_empty()
    assert not air.query("ASK { ?value akg:via ?edge }").item()
    assert "without WordNet's edges" in " ".join(air.diff("air")["why"])
    assert air.audit("air", replay=True).passed


def test_the_queries_find_every_share_of_each_seed_and_source(air):
    stored = air.open("air")
    expected = {"reviews": {("cozy", "comfort")}}
    for entry in map(stored.entry, stored.terms()):
        for name, value in (item for sense in entry.senses for item in sense.values.items()):
            for split in filter(None, (value.split, value.relevance_split)):
                givers = [giver.seed for giver, _ in split.givers if giver.seed]
                for key in [*givers, *dict(split.sources)]:
                    expected.setdefault(key, set()).add((entry.term, name))
    assert {key for key in expected if isinstance(key, str)} == SOURCE_NAMES.keys() - {"wikidata"}
    for key, values in expected.items():
        if isinstance(key, Seed):
            found = air.query("from-seed", seed=key.label)
        else:
            found = air.query("from-source", source=SOURCE_NAMES[key])
        assert values <= set(found.select("term", "dimension").rows()), key


def test_a_lexicon_of_another_release_gets_todays_method(real_resources, tmp_path):
    store = affectkg.Store(unpacked_store("format-1-reviewed", tmp_path))
    with pytest.raises(ResourceError, match="--without corpus"):
        store.expand_again("hotel")
    events = []
    with affectkg.report_progress(events.append):
        store.expand_again("hotel", without="corpus")
    assert any("Another release made hotel@" in event.text for event in events)
    again = store.open("hotel")
    settings = ExpansionSettings.recorded(again.run.parameters)
    assert replace(settings, size=0) == ExpansionSettings()
    assert again.model.topical_dimensions
    assert store.query("from-source", source="ratings", lexicon="hotel").height


@pytest.mark.parametrize(
    ("without", "with_seeds", "message"),
    [
        (["rude", "delay"], [], "leave the pole 'bad' of service with no seed"),
        ([], ["rude=good", "delays=good"], "leave the pole 'bad' of service"),
        (["freindly"], [], "no seed or source 'freindly'. Did you mean 'friendly'"),
        (["comfort:rude"], [], "a seed of service, and not of comfort"),
        (["confort:seat"], [], "no dimension 'confort'"),
        (["embeddings"], [], "cannot be left out"),
        (["reviews"], [], "review --undo"),
        (["wikidata"], [], "without Wikidata already"),
        (["source:seat"], [], "no source 'seat'"),
        ([], ["roomy=good"], "can be for comfort or service"),
        ([], ["comfort:roomy=goood"], "'goood' is no pole of comfort"),
        ([], ["comfort:roomy=7"], "outside -1..1"),
        ([], ["price:dear=bad"], "no dimension 'price'"),
        ([], ["roomy"], "neither a file nor a seed"),
        ([], ["roomy="], "as TERM=VALUE"),
    ],
)
def test_mistakes(grown_folder, without, with_seeds, message):
    with pytest.raises(InputError, match=message):
        affectkg.Store(grown_folder).diff_again("air", without=without, with_seeds=with_seeds)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--without", "rude"], "expand NAME --again --without"),
        (["--dry-run"], "expand NAME --again --dry-run"),
        (["--again", "--format", "json"], "--format is for the table"),
        (["--again", "--size", "5"], "it has no --size"),
    ],
)
def test_misplaced_options(options, message):
    assert message in str(CliRunner().invoke(app, ["expand", "air", *options]).exception)


def test_a_seed_is_told_from_a_source_of_the_same_name(air):
    stored = air.open("air")
    run = replace(stored.run, seeds={Seed("corpus", "service", 1): 0.0})
    with pytest.raises(InputError, match="seed:corpus or source:corpus"):
        seeds_and_sources(["corpus"], run, stored.model)
    names = ["seed:corpus", "service:corpus", "source:corpus"]
    assert seeds_and_sources(names, run, stored.model) == (["corpus", "service:corpus"], {"corpus"})


@pytest.mark.parametrize(
    ("model", "source", "expected"),
    [
        ("broadcaster", "Roomy=good", Seed("roomy", "desirability", 1)),
        ("broadcaster", "dear=undesired", Seed("dear", "desirability", -1)),
        ("broadcaster", "news=about", Seed("news", "desirability", 0, about=True)),
        ("broadcaster", {"bad": ["dear"]}, Seed("dear", "desirability", -1)),
        ("sentiment", ":-)=0,5", Seed(":-)", "valence", 0.5)),
        ("sentiment", "01148283-a=neutral", Seed("", "valence", 0, synset="01148283-a")),
        ("plutchik", "chuffed=joy", Seed("chuffed", "joy", 1)),
        ("plutchik", {"fear": {"spooked": 0.7}}, Seed("spooked", "fear", 0.7)),
        ("vad", "arousal: drowsy = -0.8", Seed("drowsy", "arousal", -0.8)),
    ],
)
def test_new_seeds_go_on_the_models_own_poles(model, source, expected):
    assert read_additions(source, built_in_models()[model], []) == [expected]


def test_a_seed_file_can_use_the_models_names_for_poles(tmp_path):
    model, _ = model_and_seeds({"price": {"cheap": {"bargain": 1}, "dear": {"costly": -1}}})
    (tmp_path / "more.csv").write_text("term;category\nsteep;Dear\nthrifty;cheap\n")
    seeds = read_additions(tmp_path / "more.csv", model, [])
    assert seeds == [Seed("steep", "price", -1), Seed("thrifty", "price", 1)]


def test_topics_follow_the_seeds_unless_the_model_was_given():
    def is_topical(model, before, after):
        changed = changed_model(model, after, seeds_before=before, method="diffusion")
        return changed.dimensions[0].is_topical

    general, plain = model_and_seeds({"positive": ["kind"], "negative": ["rude"]})
    topical, about = model_and_seeds(
        {"positive": ["kind"], "negative": ["rude"], "about": ["crew"]}
    )
    assert is_topical(general, plain, about)
    assert not is_topical(topical, about, plain)

    own, seeds = model_and_seeds({"service": SEEDS["service"]})
    given = replace(own, dimensions=(replace(own.dimensions[0], is_topical=False),))
    assert is_topical(own, seeds, seeds[1:])
    assert not is_topical(given, seeds, seeds[1:])


def test_shares_stop_at_what_the_queries_read():
    with pytest.raises(InputError, match="up to 100"):
        ExpansionSettings.parse({"shares": 101})
    assert ExpansionSettings.recorded({"shares": 500}).shares == 100
