"""Libraries that lack a wheel somewhere are asked for only where they have one."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from affectkg import ResourceError
from affectkg.embeddings.vectors import file_vectors

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
REQUIREMENTS = {one.name: one for one in map(Requirement, PROJECT["project"]["dependencies"])}


@pytest.mark.parametrize(
    ("system", "machine", "kernel", "has_wheel"),
    [
        ("linux", "x86_64", "#1 SMP Debian", True),
        ("linux", "x86_64", "#1-Alpine SMP", False),
        ("linux", "aarch64", "#1 SMP Debian", False),
        ("darwin", "arm64", "Darwin Kernel", True),
        ("win32", "AMD64", "10.0.26100", True),
        ("win32", "ARM64", "10.0.26100", False),
        ("freebsd14", "amd64", "FreeBSD 14.1", False),
    ],
)
def test_the_fast_validator(system, machine, kernel, has_wheel):
    platform = {"sys_platform": system, "platform_machine": machine, "platform_version": kernel}
    assert REQUIREMENTS["shacl"].marker.evaluate(platform) == has_wheel


@pytest.mark.parametrize(("python", "has_wheel"), [("3.11", True), ("3.13", True), ("3.14", False)])
def test_gensim(python, has_wheel):
    assert REQUIREMENTS["gensim"].marker.evaluate({"python_version": python}) == has_wheel


def test_without_gensim_a_file_of_vectors_is_refused_with_advice(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("affectkg._support.extras.find_spec", lambda _name: None)
    (tmp_path / "vectors.txt").write_text("calm 0.1 0.2\n")
    with pytest.raises(ResourceError, match=r"needs gensim.*3\.11 to 3\.13"):
        file_vectors(tmp_path / "vectors.txt")
