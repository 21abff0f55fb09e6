"""Drawing a scored text so that its marks add up, for the workbench and for notebooks."""

from pathlib import Path

TEMPLATE = Path(__file__).with_name("picture.html")
STYLE_SHEET = Path(__file__).with_name("picture.css")
