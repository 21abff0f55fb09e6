"""The documentation's examples run, and its reference lists are complete."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from affectkg import resources
from affectkg.cli import app
from affectkg.curation.audit.findings import CHECKS
from affectkg.exchange.export_formats import EXPORT_FORMATS
from affectkg.expansion.settings import ExpansionSettings
from affectkg.formats.lexicons.registry import INPUT_FORMATS
from affectkg.querying.templates import named_queries
from tools import api_reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / name).read_text("utf-8")


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", page(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def workspace(real_resources, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data/examples", tmp_path / "data/examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def test_the_commands_of_the_readme_and_the_pages_that_build_on_it(workspace):
    pages = [
        "README.md",
        *(f"docs/{n}.md" for n in ("curation", "import-export", "server", "store")),
    ]
    blocks = [b for name in pages for b in examples(name, "sh") if b.startswith("affectkg")]
    assert subprocess.run(["sh", "-ec", "".join(blocks)], stdout=subprocess.DEVNULL).returncode == 0


def test_the_python_examples(workspace, capsys):
    exec("".join(examples("docs/python.md", "python")), {})
    assert "the seed" in capsys.readouterr().out


def test_the_examples_for_people_who_know_other_tools(workspace, capsys, monkeypatch):
    monkeypatch.setenv("POLARS_TABLE_WIDTH", "200")  # or a heading may be wrapped
    exec("".join(examples("docs/coming-from.md", "python")), {})
    assert "delivery_relevance" in capsys.readouterr().out


def test_the_api_reference_is_up_to_date():
    assert page(api_reference.PAGE) == api_reference.reference(), "run `make docs`"


def test_the_sparql_examples(real_store):
    queries = [query for path in PAGES for query in examples(path, "sparql")]
    assert queries and all(len(real_store.query(query)) for query in queries)


@pytest.mark.parametrize(
    ("name", "items"),
    [
        ("docs/queries.md", list(named_queries())),
        ("docs/method.md", [field.name for field in fields(ExpansionSettings)]),
        ("docs/curation.md", list(CHECKS)),
        ("docs/import-export.md", [*INPUT_FORMATS, *EXPORT_FORMATS]),
        ("docs/resources.md", list(resources.resources())),
        ("docs/commands.md", [c.name or c.callback.__name__ for c in app.registered_commands]),
    ],
)
def test_reference_lists_are_complete(name, items):
    assert [item for item in items if not re.search(rf"`{item}[` ]", page(name))] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page(path)):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"
