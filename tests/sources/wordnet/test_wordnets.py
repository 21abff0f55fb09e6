import subprocess
import sys

import pytest

from affectkg import InputError, resources
from affectkg.sources.wordnet.other_wordnets import find_wordnet

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="klein" label="Klein" language="de" email="" license="https://example.org/l"
 version="1">
<LexicalEntry id="w1"><Lemma writtenForm="gut" partOfSpeech="a"/><Sense id="s1" synset="klein-1-a">
<SenseRelation relType="antonym" target="s2"/></Sense></LexicalEntry>
<LexicalEntry id="w2"><Lemma writtenForm="Schlecht" partOfSpeech="a"/>
<Sense id="s2" synset="klein-2-a"/></LexicalEntry>
<Synset id="klein-1-a" ili="i6142" partOfSpeech="a"><Definition>von Wert</Definition></Synset>
<Synset id="klein-2-a" ili="" partOfSpeech="a"/>
</Lexicon></LexicalResource>"""


def test_wn_lmf(real_resources, tmp_path):
    (tmp_path / "klein.xml").write_text(LMF)
    wordnet = find_wordnet(str(tmp_path / "klein.xml"), None)
    assert (wordnet.language, wordnet.record.title) == ("de", "Klein 1")
    assert wordnet.words["term"].to_list() == ["gut", "schlecht"]
    own = wordnet.relations.filter(start=0)
    assert ("antonym", 1) in own.select("relation", "end").rows() and len(
        own
    ) > 1  # some are borrowed
    assert wordnet.synsets["link"][0] is None


def test_a_lexicon_that_wn_has_installed(real_resources, tmp_path):
    (tmp_path / "klein.xml").write_text(LMF)
    script = (
        "import wn; wn.config.data_directory = 'wn'; wn.add('klein.xml')\n"
        "from affectkg.sources.wordnet.other_wordnets import find_wordnet\n"
        "print(find_wordnet(None, 'de').record.title)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
        == "Klein 1\n"
    )


def test_a_database_folder_gets_its_ili_ids_by_sense_keys(real_resources):
    wordnet = find_wordnet(str(resources.folder(resources.resource("wordnet"))), None)
    assert wordnet.synsets["ili"].equals(find_wordnet(None, None).synsets["ili"])


@pytest.mark.parametrize("content", ["", "<html></html>", LMF[:500], "\x00\x01"])
@pytest.mark.parametrize("name", ["w.xml", "w.tab"])
def test_other_files_get_a_message(real_resources, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError):
        find_wordnet(str(tmp_path / name), None)
