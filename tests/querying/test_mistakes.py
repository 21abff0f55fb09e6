"""A syntax error is shown in the user's own line."""

import pickle

import pytest

from affectkg import InputError, Store
from affectkg.core.query_mistakes import QuerySyntaxError


@pytest.fixture
def empty(tmp_path):
    return Store(tmp_path)


def error_of(store, sparql):
    with pytest.raises(QuerySyntaxError) as raised:
        store.query(sparql)
    return raised.value


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("SELECT * { ?s ?p ?o «FILTR» (?o > 1) }", "Did you mean FILTER?"),
        ('SELECT * { ?s ?p "żółć😀" FILTER («STRSTART»(?s, "a")) }', "Did you mean STRSTARTS?"),
        ('SELECT ?service { ?from ?p "service" «FILTR» (1) }', "Did you mean FILTER?"),
        ("SELECT * { ?s ?p «service» }", "cannot stand here"),
        ('«SELECT» ?service { ?s ?p "service" } GROUP BY ?s', "variables that are grouped by"),
        ("SELECT * { ?s ?p «reliable» }", '"reliable"@en'),
        ("SELECT * { ?s ?p ?o\r\n\t«?a» ?b ?c }", "full stop missing"),
        ("SELECT ?s«,» ?p { ?s ?p ?o }", "Leave it out"),
        ("SELECT «COUNT»(*) { ?s ?p ?o }", "AS ?total"),
        ("SELECT * { ?s «ontolx:sense» ?o }", "Did you mean ontolex:?"),
        ('SELECT * { ?s ?p «"open }»\nLIMIT 1', "no closing quotation mark"),
        ("SELECT * { ?s ?p «“»a” }", "straight quotation marks"),
        ("SELECT * { ?s ?p«\u00a0»?o }", "U+00A0"),
        ("SELECT * FROM <urn:g> WHERE «{» # }\n?s ?p ?o", "never closed"),
        ("SELECT * { ?s ?p ?o }«}»", "closes nothing"),
        ("SELECT * { ?s ?p ?o FILTER (STRLEN(?o) > 1 «}»", "A ) is missing"),
        ("SELECT * { ?s ?p ?o } LIMIT 1 «ORDER» BY ?s", "the order is"),
        ("SELECT * { ?s ?p ?o } «LIMIT»", "ends too early"),
        ("«DROP» ALL", "cannot change the store"),
    ],
)
def test_the_mistake_is_marked(empty, written, advice):
    before, rest = written.split("«")
    marked, after = rest.split("»")
    mistake = error_of(empty, before + marked + after).mistake
    assert (mistake.line, mistake.before) == (before.count("\n") + 1, before.split("\n")[-1])
    assert mistake.marked == marked
    assert advice in mistake.advice


def test_the_command_shows_the_line(command):
    result = command("query", "SELECT * {\n  ?s ?p ?o FILTR (?o > 1)\n}")
    assert result.returncode == 1
    assert result.stderr.splitlines() == [
        "Error: The query has a mistake on line 2. FILTR is not a keyword. Did you mean FILTER?",
        "  2 |   ?s ?p ?o FILTR (?o > 1)",
        "                 ^^^^^",
    ]


def test_a_long_line_is_shown_around_its_mistake(empty):
    error = error_of(empty, "ASK {" + "?s ?p ?o . " * 1000 + "FILTR" + " ?o" * 1000)
    assert error.mistake.column == 11_006 and len(str(error)) < 400
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_the_line_is_shown_as_it_was_written_under_another_base(toy_store):
    start = "SELECT * { <https://example.org/toy> ?p ?o FILTER (STR(?o) = 1) "
    with pytest.raises(QuerySyntaxError) as raised:
        toy_store.preview_sparql(start + "FILTR }", base="https://example.org/", most=1)
    assert raised.value.mistake.column == len(start) + 1


def test_service_and_from_are_blamed_when_they_are_the_cause(toy_store, web):
    with pytest.raises(InputError, match="uses SERVICE"):
        toy_store.query(f"ASK {{ SERVICE <{web.address}> {{ ?s ?p ?o }} }}")
    with pytest.raises(InputError, match="its own lexicons with FROM"):
        toy_store.query("ASK FROM <urn:g> { ?s ?p ?o }", lexicon="toy")
