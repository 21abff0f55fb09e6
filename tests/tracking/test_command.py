import polars as pl

from tests.tracking.corpora import NEWS


def test_the_command_uses_the_built_in_sentiment(real_folder, real_store, command, tmp_path):
    pl.DataFrame({"When": ["5 March 2024", ""], "body": ["An awful, boring show.", "x"]}).write_csv(
        tmp_path / "a.csv"
    )
    done = command(
        "track",
        "tv",
        tmp_path / "a.csv",
        "--date-column",
        "when",
        "--store",
        real_folder,
        "--drivers",
    )
    assert (
        "2024-03-05,all,negative,term,awful,1," in done.stdout
        and "1 row with no date" in done.stderr
    )
    assert real_store.list()["name"].to_list() == ["tv"]


def test_the_results_never_replace_a_file_in_an_input_folder(words_folder, command, tmp_path):
    NEWS.write_csv(path := tmp_path / "news.csv")
    done = command("track", "words", tmp_path, "--out", path, "--store", words_folder)
    assert done.returncode == 1 and "is one of the inputs" in done.stderr
    assert pl.read_csv(path).equals(NEWS)
