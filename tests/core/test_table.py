from affectkg.core.table import Table


def test_a_long_table_is_short_in_a_notebook_and_its_text_stays_text():
    table = Table(["text", "score"], [("<b>rude</b>", -0.5)] * 2000)
    assert repr(table) == "<Table of 2,000 rows: text, score>"
    html = table._repr_html_()
    assert "&lt;b&gt;rude" in html and len(html) < 5000
