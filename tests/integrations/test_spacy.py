import io
import json
import pickle
import shutil
import subprocess
import sys
import zipfile
from collections import deque

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin

import affectkg.integrations.spacy  # noqa: F401  (so these tests need no install)
from affectkg import AffectWarning, InputError, Store
from affectkg.integrations.spacy import extensions
from affectkg.scoring import saving
from affectkg.scoring.scorer import Scorer
from tests.wordlist import add_words

TEXT = "The crew was not rude. What a friendly #friendlycrew day!"
TEXTS = [TEXT, "", "So rude.", " Rude!  Friendly.\n"]


def pipeline(folder, lexicon="words", **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("affectkg", config={"lexicon": lexicon, "store": str(folder), **config})
    return nlp


def python(program, *arguments):
    line = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(line, stdout=subprocess.PIPE, text=True, check=True, timeout=300).stdout


def test_documents_spans_and_tokens_have_what_a_scorer_gives(words_folder, words_store):
    scorer = words_store.scorer("words")
    doc = pipeline(words_folder)(TEXT)
    assert doc._.affect == scorer(TEXT)
    for span in (*doc.sents, doc[3:5], doc[:], doc[2:2]):
        assert span._.affect == scorer(span.text)
    matches = {token.text: token._.affect for token in doc if token._.affect}
    assert list(matches) == ["rude", "friendly", "friendlycrew"]
    assert list(matches.values()) == scorer(TEXT).matches


def test_what_was_not_scored_has_none(words_folder):
    nlp = pipeline(words_folder)
    for doc in (nlp.make_doc(TEXT), nlp(TEXT)[:3].as_doc(copy_user_data=True)):
        assert (doc._.affect, doc[:2]._.affect, doc[0]._.affect) == (None, None, None)


def test_a_document_in_another_language_has_no_values(words_folder):
    with pytest.warns(AffectWarning, match="not in English"):
        doc = pipeline(words_folder)("Das Personal war leider nicht sehr freundlich. Rude.")
    assert [sentence._.affect.values for sentence in doc.sents] == [{"valence": None}] * 2


def test_a_batch_is_scored_at_once(words_folder, monkeypatch):
    nlp = pipeline(words_folder)
    expected = [nlp(text)._.affect for text in TEXTS]
    sizes = []
    explain = Scorer.explain
    monkeypatch.setattr(
        Scorer, "explain", lambda self, texts: sizes.append(len(texts)) or explain(self, texts)
    )
    assert [doc._.affect for doc in nlp.pipe(TEXTS, batch_size=3)] == expected
    assert sizes == [3, 1]


def test_two_lexicons_need_two_attributes(words_folder, words_store):
    nlp = pipeline(words_folder)
    config = {"lexicon": "wheel", "store": str(words_folder)}
    with pytest.raises(InputError, match="'affectkg' already sets doc"):
        nlp.add_pipe("affectkg", "emotions", config=config)
    nlp.add_pipe("affectkg", "emotions", config=config | {"extension": "emotions"})
    other_doc = pipeline(words_folder, "glass")("So grim today")
    span = nlp("So rude today")[:2]
    assert span._.affect == words_store.scorer("words")("So rude")
    assert span._.emotions == words_store.scorer("wheel")("So rude")
    assert other_doc[:2]._.affect == words_store.scorer("glass")("So grim")


def test_a_span_is_scored_by_its_own_store(words_folder, tmp_path):
    add_words(tmp_path / "other", "words", {"valence": {"rude": 0.9}})
    docs = [pipeline(folder)("So rude today") for folder in (words_folder, tmp_path / "other")]
    assert [doc[:2]._.affect.dominant for doc in docs] == ["negative", "positive"]


def test_the_attribute_of_other_code_is_left_alone(words_folder):
    Doc.set_extension("mood", default=0, force=True)
    with pytest.raises(InputError, match="belongs to other code"):
        pipeline(words_folder, extension="mood")


def test_saved_documents_keep_their_sentences_and_tokens(words_folder, monkeypatch):
    doc = pipeline(words_folder)(TEXT)
    saved = DocBin(docs=[doc], store_user_data=True).to_bytes()
    monkeypatch.setattr(extensions, "_recent_scorers", deque())
    [read] = DocBin().from_bytes(saved).get_docs(spacy.blank("en").vocab)
    for parts in (lambda doc: [doc], lambda doc: doc.sents, list):
        assert [part._.affect for part in parts(read)] == [part._.affect for part in parts(doc)]
    with pytest.raises(InputError, match="Load the pipeline with words@1"):
        read[3:5]._.affect  # noqa: B018
    pipeline(words_folder)
    assert read[3:5]._.affect.matches[0].negated


def test_a_saved_pipeline_keeps_its_version_and_needs_no_store(words_folder, tmp_path):
    folder = shutil.copytree(words_folder, tmp_path / "store")
    store = Store(folder)
    store.review("words", "rude", "set", values=-0.4, author="Reviewer-7", reason="Reason-8")
    nlp = pipeline(folder)
    expected = nlp(TEXT)._.affect
    nlp.to_disk(tmp_path / "saved")
    store.review("words", "rude", "reject")
    assert spacy.load(tmp_path / "saved")(TEXT)._.affect == nlp(TEXT)._.affect == expected
    newer = spacy.load(tmp_path / "saved", config={"components.affectkg.lexicon": "words@3"})
    assert newer(TEXT)._.affect == store.scorer("words")(TEXT) != expected

    private = [b"Reviewer-7", b"Reason-8", store.open("words@2").version.content_hash.encode()]
    shutil.rmtree(folder)
    from_config = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    for loaded in (spacy.load(tmp_path / "saved"), from_config, pickle.loads(pickle.dumps(nlp))):
        assert loaded(TEXT)._.affect == expected
    assert not folder.exists()
    content = srsly.read_msgpack(tmp_path / "saved/affectkg")["scorer"]
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        saved = b"".join(map(archive.read, archive.namelist()))
    assert [secret for secret in private if secret in saved] == []


def test_a_pipeline_of_another_release_says_what_to_do(words_folder, tmp_path, monkeypatch):
    pipeline(words_folder).to_disk(tmp_path / "saved")
    monkeypatch.setattr(saving, "COMPILED_FORMAT", -1)
    with pytest.raises(InputError, match=r"words@1 was prepared .* exclude=\['affectkg'\]"):
        spacy.load(tmp_path / "saved")
    assert spacy.load(tmp_path / "saved", exclude=["affectkg"]).pipe_names == ["sentencizer"]


def test_the_entry_point_and_two_processes(real_folder, real_store):
    """The parent has used polars by the time that spaCy forks, which a fork cannot survive."""
    program = """
import json, sys
import spacy
nlp = spacy.blank("en")
loaded = [name for name in sys.modules if name.startswith(("affectkg.scoring", "polars"))]
assert nlp.has_factory("affectkg") and not loaded
nlp.add_pipe("affectkg", config={"lexicon": "tv", "store": sys.argv[1], "mode": sys.argv[2]})
import polars
polars.DataFrame({"a": range(9)}).sort("a")
docs = nlp.pipe(sys.argv[3:], n_process=2, batch_size=1)
print(json.dumps([doc._.affect.values for doc in docs]))
"""
    texts = ["A dull, cold show.", "A fine film.", "Never boring."]
    printed = python(program, real_folder, "contextual", *texts)
    assert json.loads(printed) == [score.values for score in real_store.scorer("tv").explain(texts)]
