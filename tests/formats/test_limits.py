"""Input past a limit is refused with a message, in little memory; the newer parsers are fuzzed."""

import gzip
import resource
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from affectkg import AffectWarning, InputError
from affectkg.formats.reviews import read_decisions
from affectkg.sources.wordnet import other_wordnets

MEMORY = 1500 * 10**6


def sparse(path):
    with path.open("wb") as file:
        file.truncate(2_100_000_000)


def gzip_bomb(path):
    path.write_bytes(gzip.compress(b"\n" * 10**7) * 300)


def zip_bomb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.csv", "w") as member,
    ):
        for _ in range(51):
            member.write(b"\n" * 10**7)


def entity_bomb(path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    path.write_text(f'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e0 "ha">{entities}]><r>&e9;</r>')


def nested(path):
    path.write_text('{"@id": "a:a", "a": ' + "[" * 200_000 + "]" * 200_000 + "}")


@pytest.mark.parametrize(
    ("line", "make"),
    [
        ("import big.csv", sparse),
        ("import big.ttl", sparse),
        ("review toy --file big.csv", sparse),
        ("import bomb.csv.gz", gzip_bomb),
        ("restore bomb.nq.gz", lambda path: path.write_bytes(gzip.compress(b"\n" * 10**8))),
        ("import bomb.zip", zip_bomb),
        ("expand bomb.xlsx", zip_bomb),
        ("import bomb.rdf", entity_bomb),
        ("translate toy --name x --wordnet bomb.xml", entity_bomb),
        ("import deep.jsonld", nested),
        ("import deep.json", nested),
        ("expand deep.yaml", nested),
    ],
)
def test_refused_under_a_memory_cap(real_resources, toy_folder, command, tmp_path, line, make):
    make(tmp_path / line.split()[-1])
    done = command(
        *line.split(),
        "--store",
        toy_folder,
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY)),
    )
    assert done.returncode == 1 and f"Error: {line.split()[-1]}" in done.stderr, done.stderr[-500:]


def test_a_row_of_totals_is_no_word_but_the_word_total_is(tmp_path):
    path = tmp_path / "r.csv"
    path.write_text("term,value\nnull,0.5\nnan,-0.25\nTotal,0.25\n")
    with pytest.warns(AffectWarning, match="totals"):
        assert [decision.term for decision in read_decisions(path)[0]] == ["null", "nan"]
    path.write_text("term,value\nnull,0.5\ntrue,-0.25\ntotal,0.1\n")
    assert [decision.term for decision in read_decisions(path)[0]] == ["null", "true", "total"]


def tables(cells, separators):
    rows = st.lists(st.lists(st.sampled_from(cells) | st.text(max_size=3), max_size=5), max_size=6)
    return st.builds(
        lambda rows, mark: "\n".join(map(mark.join, rows)), rows, st.sampled_from(separators)
    )


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(tables(["term", "decision", "value", "origin", "set", "block", "0,5", "x", "", '"'], ",;\t"))
def test_any_table_gives_decisions_or_a_message(tmp_path, text):
    (tmp_path / "r.csv").write_text(
        f"term,decision,value\n{text}" if len(text) % 2 else text, "utf-8"
    )
    with suppress(InputError):
        assert all(decision.place for decision in read_decisions(tmp_path / "r.csv")[0])


@pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(tables(["# x", "01148283-a", "1-x", "pol:lemma", "lemma", "pol", "def", "słowo", ""], "\t"))
def test_any_tab_file_gives_a_wordnet_or_a_message(real_resources, tmp_path, text):
    (tmp_path / "w.tab").write_text(text, "utf-8")
    with suppress(InputError):
        assert len(other_wordnets.find_wordnet(str(tmp_path / "w.tab"), None).words)
