import functools
import xml.etree.ElementTree as ElementTree

import polars as pl
import pytest
import resvg_py

from affectkg import InputError
from tests.tracking.corpora import dated

SVG = "{http://www.w3.org/2000/svg}"


def shapes(result, tag):
    """Give the shapes of one kind that have a tooltip, by that tooltip."""
    found = ElementTree.fromstring(result.chart.svg()).iter(SVG + tag)
    return {shape.findtext(f"{SVG}title"): shape for shape in found if len(shape)}


def test_text_stays_text(track, tmp_path):
    name = "</script><b>"
    result = track(dated(f"{name} is rude"), brands=[name])
    for suffix in ("svg", "PNG", "html"):
        result.save_chart(tmp_path / f"chart.{suffix}")
    words = set(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert {name, "undesired"} <= words
    assert (tmp_path / "chart.PNG").read_bytes().startswith(b"\x89PNG")
    page = (tmp_path / "chart.html").read_text(encoding="utf-8")
    assert "<svg" in page and name not in page and "<script" not in page
    with pytest.raises(InputError, match="end the name of a chart in"):
        result.save_chart(tmp_path / "chart.pdf")


def test_characters_that_xml_forbids_spoil_nothing(track):
    name = "Ac\x01m\uffffe"
    result = track(dated(f"{name} is rude"), brands=[name])
    assert "Ac\\x01m\ufffde" in ElementTree.fromstring(result.chart.svg()).itertext()


def test_the_bars_stack_up_to_the_dot(track):
    result = track(dated("Friendly and cheerful.", "Rude."))
    bars = {tooltip.split()[1]: bar for tooltip, bar in shapes(result, "rect").items()}
    top = {part: float(bar.get("y")) for part, bar in bars.items()}
    height = {part: float(bar.get("height")) for part, bar in bars.items()}
    zero = top["undesired"]
    assert top["positive"] + height["positive"] + height["desired"] == pytest.approx(zero, abs=0.1)
    assert top["negative"] == pytest.approx(zero + height["undesired"], abs=0.1)
    rise = height["desired"] + height["positive"] - height["undesired"] - height["negative"]
    [dot] = shapes(result, "circle").values()
    assert float(dot.get("cy")) == pytest.approx(zero - rise, abs=0.1)
    assert "(rude)" in bars["undesired"].findtext(f"{SVG}title")


def test_a_thin_period_is_faint_and_does_not_set_the_scale(track):
    days = [*["2024-01-01", "2024-01-02"] * 5, "2024-01-03"]
    texts = [*["Rude. So. So. So."] * 10, "Friendly."]
    result = track(pl.DataFrame({"date": days, "text": texts}), period="day")
    faint = ElementTree.fromstring(result.chart.svg()).findall(f".//*[@opacity='0.3']//{SVG}title")
    assert {tooltip.text[:10] for tooltip in faint} == {"2024-01-03"}
    first, _, thin = (float(dot.get("cy")) for dot in shapes(result, "circle").values())
    assert 0 < first < 190  # the panel's height
    assert thin == pytest.approx(0)


@pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")
def test_a_brand_that_no_text_names_has_an_empty_panel(track):
    result = track(dated("Rude."), brands=["Acme"])
    assert b">Acme<" in result.chart.svg() and not shapes(result, "circle")


def test_a_machine_without_fonts_draws_the_text(track, monkeypatch):
    draw = functools.partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", draw)
    pictures = {
        track(dated(f"{brand} is rude."), brands=[brand]).chart.png() for brand in ("Acme", "Zuma")
    }
    assert len(pictures) == 2
