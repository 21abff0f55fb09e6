"""An audit says which checks it could not run, and why. That is no fault."""

from dataclasses import replace

import pytest

from affectkg import Store, __version__, resources
from affectkg.core.examples import Example
from affectkg.core.provenance import UNSTATED_LICENCE, ResourceRecord
from affectkg.curation.audit.findings import CHECKS
from affectkg.curation.audit.obstacles import obstacle_to_replay
from affectkg.storage.database import Database
from tests.storage.samples import SAMPLES
from tests.toy import imported_lexicon, toy_lexicon


@pytest.mark.filterwarnings("ignore:Left out as private")
def test_all_that_only_the_maker_has_is_named(store, tmp_path):
    lexicon = toy_lexicon()
    own = [
        ResourceRecord(name, f"Our {name}", "sha256:00", UNSTATED_LICENCE)
        for name in ("corpus", "conceptnet", "vectors")
    ]
    run = replace(
        lexicon.run,
        software_version=__version__,
        resources=(*own, resources.resource("encoder").record, lexicon.run.resources[1]),
        examples=(Example(1, "A fine day.", {"valence": 1.0}),),
    )
    Database(tmp_path / "maker").add("toy", replace(lexicon, run=run))
    maker = Store(tmp_path / "maker")
    assert "examples" not in obstacle_to_replay(maker.open("toy"))
    maker.export("toy", tmp_path / "toy.ttl")
    store.import_lexicon(tmp_path / "toy.ttl", name="toy")
    assert store.audit("toy", replay=True).not_run["E107"] == (
        "it needs the maker's graph (Our conceptnet) and corpus (Our corpus) and "
        "vectors (Our vectors) and examples (their texts are private)"
    )


def test_a_run_of_another_release_is_no_fault(store):
    store.restore(SAMPLES / "format-1-reviewed.nq.gz")
    expanded = next(one for one in store.versions() if store.open(one).run.seeds)
    audit = store.audit(expanded, replay=True)
    assert audit.passed and audit.not_run["E107"].startswith("another release made it")
    assert sorted([*audit.checked, *audit.not_run]) == list(CHECKS)


def test_the_command_lists_both_kinds_and_ends_well(command, tmp_path):
    version = Database(tmp_path / "store").add("list", imported_lexicon())
    done = command("audit", "list", "--replay", "--store", tmp_path / "store")
    assert done.returncode == 0 and version.content_hash in done.stdout
    assert "E104 Shares add up: passed" in done.stdout
    assert "same values: not run, since it was imported" in done.stdout
