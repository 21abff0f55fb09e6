"""The package does its job from an install outside the checkout."""

import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def built_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source", [built_wheel, git_url], ids=["wheel", "git"])
def test_installed(source, tmp_path):
    def run(program, *arguments):
        line = [tmp_path / "env/bin" / program, *arguments]
        return subprocess.check_output(line, cwd=tmp_path, text=True)

    venv.create(tmp_path / "env", with_pip=True)
    run("pip", "install", "--quiet", "--no-compile", source(tmp_path))
    assert "2,000 entries" in run("affectkg", "expand", "broadcaster", "--size", "2000")
    assert 'the seed "reliable"' in run("affectkg", "explain", "broadcaster", "dependable")
    assert len(run("affectkg", "query", "strongest").splitlines()) == 21

    run("affectkg", "example-files")
    assert "attentive" in run("affectkg", "rate", "broadcaster", "data/examples/terms.csv")
    run("python", "-c", "import spacy; spacy.blank('en').add_pipe('affectkg')")
    assert list((tmp_path / "env").glob("lib/*/site-packages/affectkg/web/static/forms.js"))
