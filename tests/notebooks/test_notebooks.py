from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def has_a_chart(notebook):
    return any("image/png" in output.get("data", {}) for output in outputs(notebook))


@each_notebook
def test_a_notebook_is_saved_with_its_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert not any(output.output_type == "error" for output in outputs(notebook))
    assert has_a_chart(notebook)


@each_notebook
def test_a_notebook_runs_at_a_small_size(path, monkeypatch):
    monkeypatch.setenv("TCGKIT_QUICK", "1")
    client = NotebookClient(nbformat.read(path, as_version=4), resources={"metadata": {"path": path.parent}})
    assert has_a_chart(client.execute())
