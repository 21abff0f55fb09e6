"""Managing resources from Python."""

import affectkg
from affectkg import resources


def test_resources_from_python(real_resources, tmp_path):
    wikidata = resources.resource("wikidata")
    (tmp_path / "links.tsv").write_text("ili\twikidata\ni76310\tQ101\n")
    affectkg.add_resource("wikidata", str(tmp_path / "links.tsv"))
    assert resources.is_present(wikidata)
    affectkg.remove_resource("wikidata")
    assert not resources.is_present(wikidata)
    assert "Princeton WordNet" in affectkg.verify_resources()
