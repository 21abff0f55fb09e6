import gzip
import zipfile

import pytest

from affectkg import AffectWarning, InputError, report_progress

ONTOLEX = """@prefix o: <http://www.w3.org/ns/lemon/ontolex#> . @prefix : <urn:x:> .
@prefix marl: <http://www.gsi.dit.upm.es/ontologies/marl/ns#> .
@prefix onyx: <http://www.gsi.upm.es/ontologies/onyx/ns#> .
:run marl:minPolarityValue 0 ; marl:maxPolarityValue 1 ;
    <http://purl.org/dc/terms/license> <https://example.org/terms> .
:e o:canonicalForm [ o:writtenRep "Rude"@en ] ; o:sense :s .
:s marl:hasOpinion [ marl:polarityValue 0.25 ] ; onyx:hasEmotionSet [ onyx:hasEmotion
    [ onyx:hasEmotionCategory <urn:x#big6anger> ; onyx:hasEmotionIntensity 0.7 ] ] .
"""
SENTIC = """senticnet = {}
senticnet['rude'] = ['-0.5', '0.2', '0', '-0.3', '#a', '#b', 'negative', '-0.4']"""


@pytest.fixture
def imported(store, tmp_path):
    def run(name, content, **about):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        version = store.import_lexicon(tmp_path / name, name="x", **about)
        return {
            (term, name): value
            for term, name, value, *_ in store.query("word-values", lexicon=version).rows()
        }

    return run


@pytest.mark.parametrize(
    ("name", "content", "values"),
    [
        ("long.csv", "Word;Dimension;Score\nRude;valence;-0,5", {"valence": -0.5}),
        ("wide.tsv", "My list\n\nterm\tjoy\tfear\tnote\nrude\t0\t0.2\thi", {"joy": 0, "fear": 0.2}),
        ("bare.tsv", "rude\t-0.5\n\n", {"valence": -0.5}),
        ("poles.csv", "desired,undesired\nkind,rude", {"desirability": -1}),
        ("vader.txt", ':"(\t-2\t0.5\t[-2]\nrude\t-2.0\t0.5\t[-2, -2]', {"valence": -0.5}),
        (
            "nrc.txt",
            "rude\tanger\t1\nrude\tjoy\t0\nrude\tnegative\t1\nrude\tpositive\t0",
            {"anger": 1, "valence": -1},
        ),
        (
            "vad.txt",
            "Word\tValence\tArousal\tDominance\n"
            "kind\t0.900\t0.100\t0.500\nrude\t0.250\t0.750\t0.500",
            {"valence": -0.5, "arousal": 0.5, "dominance": 0},
        ),
        ("a.dic", "%\r01 anger\r2\tjoy\r%\rrude   01\rkind\t2", {"anger": 1}),
        ("a.cat", "NEGATIVE\r\n\tRUDE (1)\r\n", {"valence": -1}),
        ("a.json", '{"rude": -0.5}', {"valence": -0.5}),
        ("senticnet5.py", SENTIC, {"introspection": -0.5, "temper": 0.2, "attitude": -0.3}),
        ("a.ttl", ONTOLEX, {"valence": -0.5, "anger": 0.7}),
        ("a.tsv.gz", gzip.compress(b"rude\t-0.5"), {"valence": -0.5}),
    ],
    ids=lambda value: str(value)[:14],
)
def test_formats_need_no_options(imported, name, content, values):
    assert {
        name: value for (term, name), value in imported(name, content).items() if term == "rude"
    } == values


def test_source_licence_and_scale_are_kept(imported, store, tmp_path):
    table = "word,V,sd\nrude,3,1\nkind,9,1"
    with pytest.raises(InputError, match=r"line 2: 3 is outside.*--scale"):
        imported("norms.csv", table)
    about = {"title": "Norms", "licence": "https://example.org/terms", "scales": {"": "1..9"}}
    assert (
        imported("norms.csv", table, columns={"valence": "V"}, **about)["rude", "valence"] == -0.5
    )
    assert 'stated as 3 in "Norms"' in str(store.explain("x", "rude"))
    assert "https://example.org/terms" in store.query("resources")["licence"]
    assert "1..5..9" in str(store.query("parameters").rows())
    with pytest.raises(InputError, match="was made from"):
        store.export("x", tmp_path / "norms.csv")


def test_senses(imported, store):
    imported(
        "swn.txt",
        "# SentiWordNet\na\t01148283\t0.875\t0\thappy#1\tx\na\t01048406\t0\t0\thappy#2\tx\n",
    )
    assert store.rate("x", synsets="01148283-a")["valence"].item() == 0.875
    happy = store.explain("x", "happy").entry
    assert 0.5 < happy.values["valence"].score < 0.875 and happy.senses[0].concept.ili == "i6282"


def test_faults_and_conflicts_are_named(imported):
    with pytest.raises(InputError, match=r"a\.tsv, line 3: 'high' is not a number"):
        imported("a.tsv", "sturdy\t0.9\n\nflimsy\thigh\n")
    with pytest.warns(AffectWarning, match=r"line 1 and .*line 3: 'sturdy'"):
        assert imported("a.tsv", "sturdy\t0.9\nweak\t-1\nSturdy\t0.2")["sturdy", "valence"] == 0.55


def test_wildcards_and_conditions(imported, store):
    with pytest.warns(AffectWarning, match="line 6.*conditions"):
        imported("a.dic", "%\n1\ttrust\n2\tother\n%\ntrust*\t\t1\nsort\t<of>2/1\n")
    assert store.score("x", "trusted, distrust", by="match")["phrase"].to_list() == ["trusted"]
    assert store.rate("x", "trusting")["trust"].item() == 1


def test_encodings(imported, store):
    assert ("naïve", "valence") in imported("a.csv", "\ufeffterm,value\r\nnai\u0308ve,0.5\r\n")
    with pytest.raises(InputError, match="--encoding"):
        imported("a.csv", b"term,value\n\x81\x8d\x00\xff,1")


def test_zips(store, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("README.txt", "__MACOSX/a.tsv", "../a.tsv", "b.tsv"):
            archive.writestr(name, "rude\t-1")
        archive.writestr("bomb.tsv", " " * 60_000_000)
    with pytest.raises(InputError, match=r"--member, from: b\.tsv, bomb"):
        store.import_lexicon(path, name="x")
    with pytest.raises(InputError, match="more than its limit"):
        store.import_lexicon(path, name="x", member="bomb.tsv")
    assert store.import_lexicon(path, name="x", member="b.tsv").entries == 1


def test_nothing_is_fetched_or_blown_up(imported, web):
    rdf = """<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <r:Description r:about="urn:a"><r:value>&e;</r:value></r:Description></r:RDF>"""
    for name, content in {
        "a.jsonld": f'{{"@context": "{web.address}/c", "@id": "urn:a"}}',
        "b.jsonld": '{"urn:p":' * 50_000 + "1" + "}" * 50_000,
        "a.rdf": f'<!DOCTYPE r [<!ENTITY e SYSTEM "{web.address}/e">]>{rdf}',
        "b.rdf": f'<!DOCTYPE r [<!ENTITY d "x"><!ENTITY e "&d;&d;">]>{rdf}',
    }.items():
        with pytest.raises(InputError, match=name):
            imported(name, content)
    assert web.requests == []


@pytest.mark.parametrize(
    ("path", "entries", "term", "dimension", "value"),
    [
        ("vader-lexicon/vader_lexicon.txt", 7494, "good", "valence", 0.475),
        ("micro-wnop/SentiWordNet-head200.txt", 195, "unable", "valence", -0.75),
        ("moral-foundations/mfd2.0.dic", 2040, "empathy", "care.virtue", 1),
        ("moral-foundations/moral_foundations_dictionary.dic", 324, "safely", "harmvirtue", 1),
        ("loughran-mcdonald/Loughran_and_McDonald_2014.cat", 3997, "abandon", "valence", -1),
        ("rdf-latinaffectus/LatinAffectus_lod.ttl", 4501, "bonus", "valence", 1),
        ("glasgow-norms/13428_2018_1099_MOESM2_ESM.csv", 5553, "abattoir", "valence", -0.534),
        pytest.param(
            "senticnet/SenticNet_v2018.json",
            100_000,
            "zymosis",
            "valence",
            0.62,
            marks=pytest.mark.slow,
        ),
        pytest.param(
            "senticnet/ontosenticnet.zip",
            50_000,
            "32 teeth",
            "temper",
            0.775,
            marks=pytest.mark.slow,
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")
def test_real_lexicons(store, reference, path, entries, term, dimension, value):
    assert store.import_lexicon(reference / "data" / path, name="x").entries == entries
    assert store.rate("x", term)[dimension].item() == value


def test_an_import_seeds_an_expansion_and_estimates_what_it_lacks(real_store, store, tmp_path):
    real_store.export("tv", tmp_path / "tv.csv", words=True)
    store.import_lexicon(tmp_path / "tv.csv", name="list")
    with pytest.warns(AffectWarning, match="estimated from it: cowardly"):
        assert store.rate("list", "cowardly")["desirability"].item() < -0.2
    assert store.score("list", "cowardly")["matches"].item() == 0
    assert store.score("list", "cowardly", reasoning=True)["desirability"].item() < 0
    assert store.expand("list", name="more", size=400).entries == 400


def test_an_import_of_several_files_says_what_it_understood(store, tmp_path):
    files = [tmp_path / "good.txt", tmp_path / "bad.txt"]
    files[0].write_text("nett|ADJX\t0.2\tnette,netten\n")
    files[1].write_text("Stau|NN\t-0.5\tStaus\n")
    events = []
    with report_progress(events.append):
        store.import_lexicon(files, name="x")
    assert [event.text for event in events if event.kind == "note"] == [
        "Read as sentiws: valence on -1..0..1",
        "2 terms in the language de, with 1 values above zero and 1 below",
        "For example: nett (valence +0.2); stau (valence -0.5)",
    ]
    assert store.score("x", "Lange Staus")["valence"].item() < 0
    with pytest.raises(InputError, match="was made from"):
        store.export("x", files[1])
