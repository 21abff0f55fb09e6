"""A built-in model's name stands for its lexicon. The smallest model stands in for all."""

import subprocess
import sys
from pathlib import Path

import pytest

from affectkg import InputError, report_progress
from tests.wordlist import add_words


def test_two_commands_on_an_empty_store_grow_a_model_once(store, tmp_path):
    (tmp_path / "terms.txt").write_text("boring\n")
    line = [sys.executable, "-m", "affectkg", "rate", "broadcaster", tmp_path / "terms.txt"]
    line += ["--store", store.location]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    racers = [subprocess.Popen(line, **pipes) for _ in range(2)]
    tables, notes = zip(*(racer.communicate() for racer in racers), strict=True)

    assert tables[0] == tables[1]
    assert "boring,-" in tables[0]
    assert "Growing the built-in model 'broadcaster'" in "".join(notes)
    assert "".join(notes).count("Seeds:") == 1
    assert list(map(str, store.versions())) == ["broadcaster@1"]
    expanded = store.expand("broadcaster", name="expanded")
    assert expanded.content_hash == store.grow("broadcaster").content_hash


def test_a_stored_lexicon_of_that_name_wins(store):
    assert store.needs_growing("sentiment")
    add_words(Path(store.location), "sentiment", {"valence": {"zorp": 0.5}})
    assert not store.needs_growing("sentiment")
    assert store.open("sentiment").terms() == ["zorp"]


def test_so_does_one_that_is_stored_while_the_model_grows(store):
    def store_own(event):
        if event.text.startswith("Seeds:"):
            add_words(Path(store.location), "broadcaster", {"valence": {"zorp": 0.5}})

    with report_progress(store_own):
        assert store.open("broadcaster").terms() == ["zorp"]
    assert len(store.versions()) == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda store: store.remove("sentiment"),
        lambda store: store.open("sentiment@1"),
        lambda store: store.state().open("sentiment"),
        lambda store: store.public().rate("sentiment", "rude"),
        lambda store: store.public().grow("sentiment"),
        lambda store: store.without_growing().explain("sentiment", "rude"),
    ],
)
def test_what_grows_nothing(store, call):
    with pytest.raises(InputError, match="no lexicon 'sentiment'"):
        call(store)
    assert store.versions() == []


def test_an_empty_store_says_what_to_do_first(store):
    assert not store.needs_growing("mine")
    with pytest.raises(InputError, match=r"store is empty\. Grow a lexicon .* are: brand-"):
        store.open("mine")


def test_a_misspelt_model_is_suggested(toy_store):
    with pytest.raises(InputError, match="Did you mean 'sentiment'"):
        toy_store.open("sentimnet")
