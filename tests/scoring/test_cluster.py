"""A real Dask scheduler and two worker processes, on loopback."""

import io
import json
from pathlib import Path

import polars as pl
import pytest
from distributed import LocalCluster
from polars.testing import assert_frame_equal

from affectkg import InputError, ResourceError, report_progress
from affectkg.errors import collected_warnings
from affectkg.formats.texts.files import TextFile
from affectkg.formats.texts.tables import Reading
from affectkg.scoring import batch_runner, batches
from affectkg.scoring.texts import Texts


@pytest.fixture(scope="module")
def cluster(real_resources):
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as running:
        yield running


@pytest.fixture
def parts(tmp_path, monkeypatch):
    """A folder with a relative path, whose files differ in format, columns and size."""
    monkeypatch.setitem(batch_runner.BATCH_BYTES, "lexical", 500)
    monkeypatch.chdir(tmp_path)
    folder = Path("parts")
    folder.mkdir()
    texts = [f"Number {number} is {'not ' * (number % 3)}rude." for number in range(400)]
    pl.DataFrame({"id": range(400), "text": texts}).write_parquet(folder / "a.parquet")
    pl.DataFrame({"review": texts[:60], "stars": 3}).write_csv(folder / "b.csv")
    records = [{"text": "Friendly", "tags": ["a", 1]}, {"text": None, "tags": 2}]
    (folder / "c.json").write_text(json.dumps(records))
    for number in range(5):
        (folder / f"d{number}.txt").write_text(f"So rude.\nA friendly {number}.")
    return folder


def as_json(store, texts, **options):
    stream = io.BytesIO()
    store.score("words", texts, out=stream, format="jsonl", **options)
    return stream.getvalue()


@pytest.mark.parametrize("by", ["text", "match"])
def test_workers_read_their_own_partitions(words_store, cluster, parts, monkeypatch, by):
    inputs = [parts, parts / "a.parquet"]
    expected = [as_json(words_store, one, by=by) for one in inputs]
    monkeypatch.delattr(TextFile, "frames")  # so this process can read no file
    for given, rows in zip(inputs, expected, strict=True):
        events = []
        with report_progress(events.append):
            assert as_json(words_store, given, by=by, scheduler=cluster.scheduler_address) == rows
        assert events[-1].done == pytest.approx(events[-1].total)


def test_a_file_too_large_for_one_worker_is_handed_out_in_batches(words_store, cluster, parts):
    (parts / "b.csv").write_text("text\n" + "Rather rude.\n" * 3000)
    events = []
    with report_progress(events.append):
        rows = as_json(words_store, parts, scheduler=cluster.scheduler_address)
    assert rows == as_json(words_store, parts)
    assert any("b.csv is too large for one worker" in event.text for event in events)


def test_files_that_the_workers_lack_are_read_here(words_store, cluster, parts):
    """Each process has its own /proc/self, as each machine has its own disk."""
    if not Path("/proc/self/cwd").exists():
        pytest.skip("needs /proc")
    file = Path("/proc/self/cwd/parts/b.csv")
    events = []
    with report_progress(events.append):
        rows = as_json(words_store, file, scheduler=cluster.scheduler_address)
    assert rows == as_json(words_store, file)
    assert "do not have the same files" in events[0].text


@pytest.mark.parametrize(
    "faulty",
    [
        {"b.csv": b"text,id\nfine,1\nrude,2,3\n", "e.csv": b"text\n\xff"},
        {"b.csv": b"one,two\n1,2\n"},
        {"a.parquet": b"not Parquet" * 500},
    ],
)
def test_the_first_fault_is_reported_as_without_a_cluster(words_store, cluster, parts, faulty):
    for name, content in faulty.items():
        (parts / name).write_bytes(content)
    messages = []
    for scheduler in (None, cluster.scheduler_address):
        with pytest.raises(InputError) as caught:
            words_store.score("words", parts, scheduler=scheduler)
        messages.append(str(caught.value))
    assert messages[0] == messages[1]


@pytest.fixture
def dated_parts(tmp_path, monkeypatch):
    """Files in which a brand's spelling changes, and some rows lack a date or a brand."""
    monkeypatch.setitem(batch_runner.BATCH_BYTES, "lexical", 1500)
    rows = [
        {
            "date": f"2024-01-{number % 9 + 1:02}" if number % 25 else None,
            "firm": ["Acme" if number < 20 else "ACME.", "Zenith", None][number % 3],
            "text": f"Acme was {'not ' * (number % 2)}rude on trip {number}. Zenith is friendly.",
        }
        for number in range(120)
    ]
    pl.DataFrame(rows[:80]).write_parquet(tmp_path / "a.parquet", compression="uncompressed")
    pl.DataFrame(rows[80:]).write_csv(tmp_path / "b.csv")
    return tmp_path


@pytest.mark.parametrize(
    "brands",
    [{"brand_column": "firm"}, {"brand_column": "firm", "brands": "Acme"}, {"brands": "Zenith"}],
)
def test_workers_read_what_is_tracked(words_store, cluster, dated_parts, monkeypatch, brands):
    def track(scheduler):
        with collected_warnings() as warnings:
            tracking = words_store.track(
                "words",
                dated_parts,
                sentiment="words",
                keep_sentences=True,
                scheduler=scheduler,
                **brands,
            )
        return tracking, warnings

    expected, expected_warnings = track(None)
    monkeypatch.delattr(TextFile, "frames")  # so this process can read no file
    tracking, warnings = track(cluster.scheduler_address)
    assert_frame_equal(tracking.table, expected.table)
    assert_frame_equal(tracking.sentences(), expected.sentences())
    assert tracking.sentences()["row"].max() > 80
    assert warnings == expected_warnings


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"date_column": "when", "brand_column": "who"}, "'when'"),
        ({"brand_column": "text"}, "more than 5 brands"),
        ({"date_column": "when"}, "'when'"),
    ],
)
def test_tracking_reports_the_first_fault_as_without_a_cluster(
    words_store, cluster, dated_parts, monkeypatch, columns, message
):
    monkeypatch.setattr("affectkg.tracking.dated_texts.MOST_BRANDS", 5)
    messages = []
    for scheduler in (None, cluster.scheduler_address):
        with pytest.raises(InputError, match=message) as caught:
            words_store.track(
                "words", dated_parts, sentiment="words", scheduler=scheduler, **columns
            )
        messages.append(str(caught.value))
    assert messages[0] == messages[1]


def test_the_results_are_those_of_one_process_even_if_a_worker_dies(
    real_store, cluster, tmp_path, monkeypatch
):
    monkeypatch.setitem(batch_runner.BATCH_BYTES, "contextual", 500)
    for part in range(4):
        texts = [f"Acme {part}.{n} is {'not ' * (n % 3)}boring." for n in range(100)]
        pl.DataFrame({"date": f"2024-01-0{part + 1}", "text": texts}).write_parquet(
            tmp_path / f"{part}.parquet"
        )
    texts = Texts(tmp_path, Reading())
    frames = batches.BatchScoring(
        real_store.scorer("tv"), texts, scheduler=cluster.scheduler_address
    ).frames()
    early = [next(frames) for _ in range(4)]
    cluster.workers[0].process.process._process.kill()
    assert pl.concat([*early, *frames]).equals(real_store.score("tv", tmp_path))

    tracked = [
        real_store.track("tv", tmp_path, sentiment="tv", scheduler=s)
        for s in (cluster.scheduler_address, None)
    ]
    assert tracked[0].table.equals(tracked[1].table)


def test_a_scheduler_that_is_gone(words_store, monkeypatch):
    monkeypatch.setattr("affectkg._support.cluster._TIMEOUT", 0.3)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        address = cluster.scheduler_address
        with pytest.raises(ResourceError, match="failed"):
            words_store.score("words", "rude", scheduler=address)
    with pytest.raises(ResourceError, match="Could not reach"):
        words_store.score("words", "rude", scheduler=address)
