"""Managing resources from Python."""

import affectkg


def test_resources_from_python(real_resources, tmp_path):
    def present():
        return set(affectkg.list_resources().filter(present="yes")["name"])

    (tmp_path / "links.tsv").write_text("ili\twikidata\ni76310\tQ101\n")
    affectkg.add_resource("wikidata", str(tmp_path / "links.tsv"))
    with_links = present()
    affectkg.remove_resource("wikidata")
    assert with_links - present() == {"wikidata"}
    assert "Princeton WordNet" in affectkg.verify_resources()
