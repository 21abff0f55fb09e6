import pytest

from tests.test_docs import examples, workspace  # noqa: F401


@pytest.mark.slow  # it grows two lexicons of full size
@pytest.mark.usefixtures("workspace")
def test_the_examples_run(capsys):
    exec("".join(examples("docs/integrations.md", "python")), {})
    printed = capsys.readouterr().out
    assert "negative fear" in printed and "['positive', 'negative']" in printed
