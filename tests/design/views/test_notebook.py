"""Games and answers in Jupyter."""

import nbformat
import pytest
from helpers import ROOT, game_of
from knowledge_helpers import EXAMPLES
from nbclient import NotebookClient

import ludograph as lg

NAME = "</script><b>x{{7*7}}$x$"


def test_the_tutorial_runs_and_its_answers_show_themselves(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "tutorial.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.output_type == "stream"] == []
    game, result, comparison, _ = pages = [each.data["text/html"] for each in outputs if "text/html" in each.data]
    assert all('src="data:image/png;base64,' in page for page in pages)
    assert "<td>bounce</td>" in game and "<td>39.23</td>" in result and "<td>31.94</td>" in comparison
    assert sum("image/png" in output.data for output in outputs) == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["shorter.html", "shorter.pdf"]


@pytest.mark.parametrize("ask", [lg.load, lg.check, lg.analyze, lg.ablate])
def test_names_stay_text(ask):
    game = game_of(board={"squares": [0, NAME, 2]}).edit(f'add slide "{NAME}" 2')
    html = ask(game)._repr_html_()
    assert "&lt;/script&gt;&lt;b&gt;x{{7*7}}$x$" in html and "<b>" not in html and "<script" not in html


def test_what_has_no_figure_shows_its_words():
    assert "<img" not in lg.load("cluedo")._repr_html_()
    assert "envelope" in lg.deduce(EXAMPLES / "cluedo-small-log.toml")._repr_html_()
