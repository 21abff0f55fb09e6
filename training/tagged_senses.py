"""Sentences whose words are tagged with WordNet 3.0 senses: SemCor, and WordNet's examples."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import polars as pl

from affectkg import resources
from affectkg.scoring.tokens import Tokenizer
from affectkg.sources.wordnet.tables import load_wordnet
from affectkg.sources.wordnet.wndb import read_sense_index

_LONGEST_SENTENCE = 80  # tokens
_TOKENIZER = Tokenizer(known=(), abbreviations=(), language="en")


class Tag(NamedTuple):
    """A span of tokens, with its lemma and the row of its synset."""

    start: int
    end: int
    term: str
    synset: int


class TaggedSentence(NamedTuple):
    """Tokens as scoring spells them. WordNet's examples have no `document`."""

    forms: list[str]
    tags: list[Tag]
    document: str = ""


@functools.cache
def synsets_by_sense_key() -> dict[str, int]:
    """Give the row in WordNet of each sense key's synset."""
    rows = load_wordnet().synset_rows
    index = read_sense_index(resources.folder(resources.resource("wordnet")))
    return {key: rows[synset.replace("-s", "-a")] for key, synset in index.items()}


def read_semcor(folder: Path) -> Iterator[TaggedSentence]:
    """Read NLTK's XML edition of SemCor 3.0."""
    for path in sorted(folder.rglob("br-*.xml"), key=lambda path: path.name):
        for element in ElementTree.parse(path).iter("s"):
            sentence = _semcor_sentence(element, path.stem)
            if sentence.tags and len(sentence.forms) <= _LONGEST_SENTENCE:
                yield sentence


def _semcor_sentence(element: ElementTree.Element, document: str) -> TaggedSentence:
    forms: list[str] = []
    tags = []
    for word in element:
        start = len(forms)
        forms += _forms((word.text or "").replace("_", " "))
        lemma = word.get("lemma", "")
        first_sense = word.get("lexsn", "").partition(";")[0]
        synset = synsets_by_sense_key().get(f"{lemma}%{first_sense}")
        is_name = "pn" in word.attrib  # tagged as "person", "group" or "location"
        if synset is not None and not is_name and len(forms) > start:
            tags.append(Tag(start, len(forms), lemma.replace("_", " "), synset))
    return TaggedSentence(forms, tags, document)


def read_wordnet_examples() -> Iterator[TaggedSentence]:
    """Tag the word in each example that is a form of one of its synset's lemmas."""
    wordnet = load_wordnet()
    synsets = wordnet.synsets.with_row_index().filter(pl.col("examples").list.len() > 0)
    for synset, label, examples in synsets.select("index", "label", "examples").iter_rows():
        terms = set(label.lower().split(", "))
        for example in examples:
            forms = [form for chunk in example.split() for form in _forms(chunk)]
            for place, form in enumerate(forms):
                term = form if form in terms else _lemma_among(form, terms)
                if term:
                    yield TaggedSentence(forms, [Tag(place, place + 1, term, synset)])
                    break


def _lemma_among(form: str, terms: set[str]) -> str | None:
    if not any(term[0] == form[0] for term in terms):  # quick, though it misses "went"
        return None
    found = load_wordnet().morphology.lemma(form, terms)
    return found[0] if found and found[0] in terms else None


@functools.cache
def _forms(written: str) -> list[str]:
    if written.startswith("'") and written[1:].isalpha():  # SemCor has "'s" as a word
        return [written.lower()]
    return [form for form, _, _ in _TOKENIZER.split(written)]
