import json
import os
import subprocess
import sys

import pytest

from affectkg._support import bundled
from affectkg.lexicons.models import built_in_models


def test_from_a_seed_file_to_an_export(command, real_resources, tmp_path):
    examples = bundled.DATA / "examples"
    for hash_seed in "12":
        grown = command(
            "expand",
            examples / "airline.csv",
            "--size",
            80,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        assert grown.stdout.startswith(f"Stored airline@{hash_seed}: 80 entries"), grown.stderr
    first, second = json.loads(command("list", "--versions", "--format", "json").stdout)
    assert first["content_hash"] == second["content_hash"]

    header, *rows = command("rate", "airline", examples / "terms.csv").stdout.splitlines()
    assert header.startswith("term,service,comfort,price,punctuality,safety,service_relevance,")
    assert float(rows[0].split(",")[1]) > 0 > float(rows[1].split(",")[4])
    assert 'given by the seed "good value"' in command("explain", "airline", "good", "value").stdout
    assert command("export", "airline@1", "-o", tmp_path / "a.ttl").returncode == 0
    assert "conforms" in command("validate", tmp_path / "a.ttl").stdout
    assert command("remove", "airline").stdout == "Removed airline@1, airline@2.\n"
    assert command("list", "--format", "json").stdout == "[]\n"


def test_example_files_are_written_and_replace_nothing(command, tmp_path):
    (tmp_path / "terms.csv").write_text("mine")
    result = command("example-files", tmp_path)
    assert "terms.csv differs" in result.stderr
    assert (tmp_path / "terms.csv").read_text() == "mine"
    assert (tmp_path / "airline.csv").read_text().startswith("term,dimension,value")


def test_query_formats(command, toy_folder):
    query = ["query", "word", "-p", "term=dire"]
    csv = command(*query, "--store", toy_folder).stdout
    assert csv.splitlines()[1] == "toy,fear,0.4,0.9"
    assert command("--store", toy_folder, *query).stdout == csv
    assert "-0.800" in command(*query, "--store", toy_folder, "--format", "table").stdout
    assert "disagreeing-senses" in command("query").stdout


def test_a_violation_gives_a_failing_status(command, toy_folder, tmp_path):
    turtle = command("export", "toy", "--store", toy_folder).stdout
    (tmp_path / "bad.ttl").write_text(turtle.replace('"0.3"', '"3"'))
    result = command("validate", tmp_path / "bad.ttl")
    assert result.returncode == 1
    assert "A value has one confidence" in result.stdout
    assert "nodes checked" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["expand", "sentimnet"], "neither a file nor a built-in model"),
        (["expand", "sentiment", "--name", "two words"], "cannot name a lexicon"),
        (["expand", "sentiment", "--size", "0"], "at least 1"),
        (["rate", "toy", "missing.csv"], "Cannot read missing.csv"),
        (["explain", "tyo", "dire"], "Did you mean 'toy'"),
        (["query", "word", "-p", "dire"], "NAME=VALUE"),
        (["validate", "missing.ttl"], "neither a file nor a lexicon"),
        (["export", "toy", "--format", "pdf"], "csv, dic"),
        (["export", "toy", "-o", "no/such/folder/toy.ttl"], "toy.ttl: No such file"),
        (["remove", "toy@7"], "no version"),
    ],
)
def test_a_mistake_gives_one_message_and_changes_nothing(command, toy_folder, arguments, message):
    before = (toy_folder / "affectkg-store.json").read_bytes()
    result = command(*arguments, "--store", toy_folder)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr and result.stderr.count("\n") == 1
    assert (toy_folder / "affectkg-store.json").read_bytes() == before


def test_resources(command, real_folder):
    listed = json.loads(command("resources", "--format", "json").stdout)
    assert {"wordnet", "vectors", "encoder"} <= {r["name"] for r in listed if r["present"] == "yes"}
    assert "WordNet is intact" in command("resources", "verify").stdout


def test_help_names_every_built_in_model(command):
    text = "".join(command("expand", "--help").stdout.split())
    assert all(name in text for name in built_in_models())


def test_once_the_cache_is_filled_nothing_connects(real_folder, tmp_path):
    script = """
import sys, affectkg
def forbid(event, _):
    assert event not in ("socket.connect", "socket.getaddrinfo"), event
sys.addaudithook(forbid)
affectkg.Store().expand({"green": ["eco-friendly"]}, name="offline", size=10)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
