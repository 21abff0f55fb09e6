"""The readers of other people's lexicons, with no store."""

import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from affectkg import InputError
from affectkg.core.scales import merge_repeats
from affectkg.errors import collected_warnings
from affectkg.formats.lexicons.registry import INPUT_FORMATS
from affectkg.sources.rating_files import RatingSource


def hu_liu(pole, *words):
    return ";;;;;;;;\n;\n; Opinion Lexicon: " + pole + "\n;\n;;;;;;;;\n\n" + "\n".join(words)


def write(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def read(*paths, **options):
    """Give the listing, and its scores other than zero by term and dimension."""
    with collected_warnings():
        listing = RatingSource(paths, **options).read()
        table = merge_repeats(listing.scaled({})[0])
    scores = {}
    for term, dimension, score in table.select("term", "dimension", "score").rows():
        if score:
            scores.setdefault(term, {})[dimension] = score
    return listing, scores


RUDE_AND_KIND = {"rude": {"valence": -1}, "kind": {"valence": 1}}
SENTICNET_6 = (
    "#senticnet['c'] = ['introspection_value', 'temper_value', 'attitude_value', "
    "'sensitivity_value', 'primary_mood']\nsenticnet = {}\n"
    "senticnet['bad_day'] = ['-0.1', '-0.2', '-0.3', '-0.4', '#a', '#b', 'negative', '-0.5']\n"
)
SAMPLES = [
    (
        "senticnet-python",
        "senticnet6.py",
        SENTICNET_6,
        {"bad day": {"introspection": -0.1, "temper": -0.2, "attitude": -0.3, "sensitivity": -0.4}},
    ),
    (
        "senticnet-python",
        "senticnet_es.py",
        'senticnet = {}\nsenticnet["mal_día"] = [-0.1, 0, 0.3, -0.4, "#a", "#b", -0.5, "x"]\n',
        {"mal día": {"introspection": -0.1, "sensitivity": 0.3, "attitude": -0.4}},
    ),
    (
        "senticnet",
        "senticnet_it.txt",
        "POLARITY\t\tCONCEPT\nnegative\t\tbrutto_tempo\npositive\t\tbello\n",
        {"brutto tempo": {"valence": -1}, "bello": {"valence": 1}},
    ),
    (
        "senticnet",
        "senticnet.txt",
        "CONCEPT\tPOLARITY\tINTENSITY\nbad_day\tnegative\t-0.4\n",
        {"bad day": {"valence": -0.4}},
    ),
    (
        "nrc",
        "a.txt",
        "word\temotion\temotion-intensity-score\nfeud\tanger\t0.9\nfeud\tfear\t0.5\n",
        {"feud": {"anger": 0.9, "fear": 0.5}},
    ),
    (
        "nrc-senses",
        "a.txt",
        "cool--calm, easy\tpositive\t1\ncool--calm, easy\tanticip\t1\n"
        "cool--cold, icy\tpositive\t0\ncool--cold, icy\tanticip\t1\nfoe--enemy\tnegative\t1\n",
        {"cool": {"valence": 0.5, "anticipation": 1}, "foe": {"valence": -1}},
    ),
    ("hu-liu", "a.txt", hu_liu("Negative", "rude"), {"rude": {"valence": -1}}),
    (
        "hu-liu",
        "a.txt",
        hu_liu("Negative", "blasé").encode("latin-1"),
        {"blasé": {"valence": -1}},
    ),
    (
        "word-list",
        "negative.txt",
        "rude\nlate\n",
        {"rude": {"valence": -1}, "late": {"valence": -1}},
    ),
    (
        "mpqa",
        "a.tff",
        "type=strongsubj len=1 word1=rude pos1=adj stemmed1=n priorpolarity=negative\n"
        "type=weaksubj len=1 word1=feel pos1=anypos stemmed1=y priorpolarity=neutral\n",
        {"rude": {"valence": -1, "subjectivity": 1}, "feel": {"subjectivity": 0.5}},
    ),
    (
        "sentiws",
        "a.txt",
        "Ärger|NN\t-0.35\tÄrgers\nnett|ADJX\t0.2\t\n",
        {"ärger": {"valence": -0.35}, "nett": {"valence": 0.2}},
    ),
    (
        "dicx",
        "a.dicx",
        "DicTerm,Care,Harm\nnurs*,X,\ncut back,,X\n",
        {"nurs*": {"care": 1}, "cut back": {"harm": 1}},
    ),
    (
        "inquirer",
        "a.csv",
        "Entry,Source,Positiv,Negativ,POS,Othtags,Defined\rRUDE,H4,,Negativ,,Modif,|\r"
        "FINE#1,H4,Positiv,,,Modif,| 75%\rFINE#2,H4,,Negativ,,Noun,| 25%\rTOP,H4,,,POS,,\r",
        {"rude": {"valence": -1}, "fine": {"valence": 0.5}, "top": {"position": 1}},
    ),
    (
        "loughran-mcdonald",
        "a.csv",
        "Word,Word Count,Negative,Positive,Litigious,Modal,Syllables\n"
        "SUE,70,2009,0,2011,0,1\nMIGHT,9,-2020,0,0,3,1\nTABLE,5,0,0,0,0,2\n",
        {"sue": {"valence": -1, "litigious": 1}, "might": {"weak modal": 1}},
    ),
    (
        "depechemood",
        "a.txt",
        "Lemma#PoS\tAFRAID\tAMUSED\tANGRY\tANNOYED\tINSPIRED\nghost#n\t0.8\t0.2\t0\t0\t0\n",
        {"ghost": {"afraid": 0.8, "amused": 0.2}},
    ),
    (
        "wordstat",
        "a.cat",
        "BODY\n\tSENSE\n\t\tTASTE\n\t\t\tSALT* (1)\n\t\t\tSTRAY\n\tSLEEP\n\t\tDOZE (1)\n",
        {"salt*": {"taste": 1}, "doze": {"sleep": 1}},
    ),
    (
        "yaml",
        "a.yml",
        "farm life: [barn, hay*]\nsea: wave\n",
        {"barn": {"farm life": 1}, "hay*": {"farm life": 1}, "wave": {"sea": 1}},
    ),
    (
        "yaml",
        "a.yml",
        "land:\n  other: [hill]\n  farm:\n    - barn\nsea:\n  other: [wave]\n",
        {"hill": {"land.other": 1}, "barn": {"farm": 1}, "wave": {"sea.other": 1}},
    ),
    ("yaml", "a.yaml", "valence:\n  rude: -1\n  kind: 1\n", RUDE_AND_KIND),
    (
        "json",
        "a.json",
        '{"feud": ["anger", "negative"], "gift": ["joy"]}',
        {"feud": {"anger": 1, "valence": -1}, "gift": {"joy": 1}},
    ),
    ("json", "a.json", '{"negative": ["rude"], "positive": ["kind"]}', RUDE_AND_KIND),
    (
        "json",
        "a.json",
        '[{"word": "rude", "score": -1}, {"word": "kind", "score": 1}]',
        RUDE_AND_KIND,
    ),
    (
        "table",
        "a.csv",
        "word,polarity,subjectivity\nrude,-0.5,0.9\n",
        {"rude": {"valence": -0.5, "subjectivity": 0.9}},
    ),
    (
        "table",
        "a.csv",
        "word,emotion,degree\nfeud,anger,0.9\nfeud,fear,0.5\ngift,joy,0.4\n",
        {"feud": {"anger": 0.9, "fear": 0.5}, "gift": {"joy": 0.4}},
    ),
    (
        "table",
        "a.csv",
        "Words,,Values\nword,emotion,degree\nfeud,anger,0.9",
        {"feud": {"anger": 0.9}},
    ),
    (
        "table",
        "a.tsv",
        "rude\t-1\nkind\t0.5\nTotal\t-0.5",
        {"rude": {"valence": -1}, "kind": {"valence": 0.5}},
    ),
    ("table", "a.csv", "good,bad\n- kind,- rude\n", RUDE_AND_KIND),
    ("table", "a.csv", "term,category\nrude,negative\nkind,positive\n", RUDE_AND_KIND),
    ("table", "a.csv", "joy,anger\nglad,irate\n", {"glad": {"joy": 1}, "irate": {"anger": 1}}),
    ("table", "rugged.csv", "term\ntough\n", {"tough": {"rugged": 1}}),
    ("table", "a.txt", "comfort:\ncosy\nsnug\n", {"cosy": {"comfort": 1}, "snug": {"comfort": 1}}),
]


@pytest.mark.parametrize(
    ("kind", "name", "content", "scores"), SAMPLES, ids=[sample[0] for sample in SAMPLES]
)
def test_a_format_is_recognised_and_read(tmp_path, kind, name, content, scores):
    listing, found = read(write(tmp_path, name, content))
    assert (listing.format, found) == (kind, scores)


@pytest.mark.parametrize(
    ("name", "language"), [("senticnet_jp.py", "ja"), ("senticnet_my.py", "und"), ("a.py", "und")]
)
def test_a_translation_has_only_the_language_that_its_name_is_sure_of(tmp_path, name, language):
    content = 'senticnet = {}\nsenticnet["x"] = [0.1, 0, 0, 0, "#a", "#b", 0.1]\n'
    assert read(write(tmp_path, name, content))[0].language == language


def test_capitals_are_lowered_by_the_language(tmp_path):
    assert list(read(write(tmp_path, "a.csv", "KIZGIN,-1"), language="tur")[1]) == [
        "k\u0131zg\u0131n"
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Part of Speech,Synset,Emotion\nnoun,n#01234567,woe\nnoun,n#01234568,awe\n"),
        ("a.xml", '<?xml version="1.0"?>\n<sentiment>\n<word form="rude" polarity="-0.3"/>\n'),
        ("a.txt", "Dear all,\nthe train was late, as usual.\nWe walked, and it rained.\n"),
        ("a.txt", "rude\nlate\ndirty\n"),
        ("a.csv", "POLARITY;CONCEPT\nnegative;brutto\npositive;bello\n"),
        ("a.py", "import os\n\nprint(os.name, 1)\n"),
        ("a.csv", "id,text\n1,The crew was kind.\n2,We left late.\n"),
        ("a.json", '{"name": "shop", "version": "one"}'),
        ("a.yml", "name: shop\nhost: here\n"),
        ("a.ttl", "<urn:a> <urn:b> <urn:c> ."),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0"),
    ],
)
def test_anything_else_is_refused_as_unknown(tmp_path, name, content):
    with pytest.raises(InputError, match=r"is unknown.*known formats are: table, rdf, vader"):
        read(write(tmp_path, name, content))


def test_only_a_format_that_is_published_so_may_be_latin_1(tmp_path):
    with pytest.raises(InputError, match="--encoding"):
        read(write(tmp_path, "a.csv", "term,value\nblasé,-1\n".encode("latin-1")))


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("a.txt", "foe anger 1\nfeud\tanger\t1\nfeud\tfear\t1", "line 1: the line needs 3 cells"),
        ("a.csv", "word,polarity,joy\nrude,(0.5),0.1", "line 2: .* is not a number"),
        ("negative.txt", "Our own list\n\nrude\nlate", "line 1: .* a title or a term"),
    ],
)
def test_what_is_in_doubt_is_not_passed_over(tmp_path, name, content, fault):
    with pytest.raises(InputError, match=fault):
        read(write(tmp_path, name, content))


def test_the_parts_of_a_lexicon_are_read_as_files_a_folder_or_a_zip(tmp_path):
    (folder := tmp_path / "lists").mkdir()
    files = [
        write(folder, "p.txt", hu_liu("Positive", "kind")),
        write(folder, "n.txt", hu_liu("Negative", "rude")),
    ]
    readme = write(folder, "README.txt", "Two lists.")
    with zipfile.ZipFile(tmp_path / "lists.zip", "w") as archive:
        for file in [*files, readme]:
            archive.write(file, f"lists/{file.name}")
    for paths in (files, [folder], [tmp_path / "lists.zip"]):
        assert read(*paths)[1] == RUDE_AND_KIND
    assert read(folder, member="n.txt")[1] == {"rude": {"valence": -1}}


@pytest.mark.parametrize(
    ("other", "fault"),
    [("rude,-0.5", "mostly the same terms"), (hu_liu("Positive", "kind"), "different formats")],
)
def test_files_that_are_not_one_lexicon_are_not_merged(tmp_path, other, fault):
    write(tmp_path, "a.txt", "rude,-1")
    write(tmp_path, "b.txt", other)
    with pytest.raises(InputError, match=rf"{fault}.*--member, from: a\.txt, b\.txt"):
        read(tmp_path)


@pytest.mark.parametrize(
    ("name", "language", "term", "dimension", "score"),
    [
        ("DepecheMood_normfreq.txt", "en", "abolitionist", "inspired", 0.1315),
        ("HIV-4.csv", "en", "abandon", "valence", -1),
        ("LM.csv", "en", "abide", "constraining", 1),
        ("NRC-Emotion-Intensity-Lexicon-v1.txt", "en", "outraged", "anger", 0.964),
        ("RID.CAT", "en", "absinth*", "orality", 1),
        ("SentiWS_v2.0_Positive.txt", "de", "abmachung", "valence", 0.004),
        ("negative-words.txt", "en", "abnormal", "valence", -1),
        ("positive-words.txt", "en", "abundant", "valence", 1),
        ("nrc-senselevel.txt", "en", "triumph", "anticipation", 1),
        ("senticnet6.py.txt", "en", "abandon", "sensitivity", -0.75),
        ("senticnet_es.py.txt", "es", "32 dientes", "attitude", 0.968),
        ("senticnet_it.txt", "it", "a bassa risoluzione", "valence", -1),
        ("subjclueslen1-HLTEMNLP05.tff", "en", "abase", "valence", -1),
        ("toy.dicx", "en", "dunk*", "basketball", 1),
    ],
)
def test_published_files(reference, name, language, term, dimension, score):
    listing, scores = read(reference / "data/lexicon-files" / name)
    assert listing.language == language
    assert scores[term][dimension] == pytest.approx(score, abs=1e-3)


def test_published_wordnet_affect_is_refused(reference):
    with pytest.raises(InputError, match=r"unknown.*not WordNet 3\.0's"):
        read(reference / "data/lexicon-files/wnaffect.csv")


PIECES = st.sampled_from(
    [
        *(bytes([mark]) for mark in b"\t\t\n\n\r ,;%{}[]\"':#*(|=-&\0\xff"),
        *b"term value a 0.5 -1 1 1e999 anger negative neutral 01148283-a".split(),
        b" (1)",
    ]
)


@st.composite
def damaged_files(draw):
    """Replace a stretch of a sample, or all of it, with likely pieces or any bytes."""
    _, name, content, _ = draw(st.sampled_from(SAMPLES))
    content = content if isinstance(content, bytes) else content.encode()
    start = draw(st.integers(0, len(content)))
    end = draw(st.integers(start, len(content)))
    noise = draw(st.lists(PIECES, max_size=20).map(b"".join) | st.binary(max_size=20))
    return name, content[:start] + noise + content[end:]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(damaged_files(), st.none() | st.sampled_from(INPUT_FORMATS))
def test_any_content_is_read_or_refused_clearly(tmp_path, file, kind):
    path = write(tmp_path, *file)
    try:
        _, scores = read(path, format=kind)
    except InputError as error:
        assert path.name in str(error)
    else:
        assert all(abs(score) <= 1 for values in scores.values() for score in values.values())
