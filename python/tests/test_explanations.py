import pickle
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import ponens

RULES = """
:- use_module(library(clpfd)).
pair(Total, X, Y) :- [X, Y] ins 1..5, because("<sum>", X + Y #= Total), because(order, X #< Y).
adult(Name) :- age(Name, Age), Age >= 18.
age(ann, 20). age(bob, 9).
"""


@pytest.fixture(autouse=True)
def rules(machine):
    machine.consult(RULES)


def test_an_explanation_has_text_data_and_html(machine):
    explanation = pickle.loads(pickle.dumps(machine.explain("pair(Total, X, Y). % a comment", Total=9)))
    assert explanation.title == explanation.data["title"] == "There is exactly one solution."
    assert "X = 4" in explanation.text and "<sum>" in explanation.data["steps"][0]["text"]
    assert "&lt;sum&gt;" in explanation._repr_html_() and explanation.svg.startswith("<svg")


def test_keywords_in_lower_case_are_options(machine):
    assert machine.explain("pair(8, X, Y)", why="X #< 4").title.startswith("Why")
    assert "<img" in machine.explain("pair(9, X, Y)", grid=[[ponens.Variable("X"), ponens.Variable("Y")]]).html
    with pytest.raises(ponens.PrologError, match="colour"):
        machine.explain("pair(9, _, _)", colour="red")


def test_why_and_why_not(machine):
    assert "age(ann, 20)" in machine.why("adult(Name)", Name="ann").text
    assert "9>=18" in machine.why_not("adult(Name)", Name="bob").text.replace(" ", "")
    assert "adult(bob)" in machine.why("adult(bob)").title


def test_conflicting_clues(machine):
    conflict = machine.conflicting_clues("pair(Total, _, _)", Total=10)
    assert conflict.data["clues"] == ["<sum>", "order"]
    assert "• order" in conflict.text and "&lt;sum&gt;" in conflict._repr_html_()
    assert machine.conflicting_clues("pair(9, _, _)") is None


def test_the_notebook_and_the_magic():
    notebook = nbformat.read(Path(__file__).parents[1] / "examples/roster.ipynb", as_version=4)
    own = len(notebook.cells)
    for source in [
        "least = 2",
        "%%prolog -i Least=least -n 2\nn(1). n(2). n(3). /*\n?- no. */\n?- n(X), X >= Least.\n?- n(X).\n?- n(0).",
        "%%prolog\n?- why(n(1)).",
        "%%prolog\nbroken(.",
    ]:
        notebook.cells.append(nbformat.v4.new_code_cell(source))
    NotebookClient(notebook, allow_errors=True).execute()
    shown = [output for cell in notebook.cells[:own] for output in cell.get("outputs", [])]
    assert [output.output_type for output in shown] == ["execute_result"] * 4
    _, roster, conflict, explanation = (output.data["text/html"] for output in shown)
    assert roster.count("late") == 8
    assert "ben wants to be early on Wed" in conflict and "ada" not in conflict
    assert "<img" in explanation and "ben is" in explanation
    answers, proof, error = (cell.outputs for cell in notebook.cells[-3:])
    printed = "".join(output.text for output in answers)
    assert printed.splitlines() == ["X = 2 ;", "X = 3.", "X = 1 ;", "X = 2 ;", "… (-n shows more answers)", "false."]
    assert "n(1)" in proof[0].data["text/html"]
    assert ":2:8: Syntax error" in error[0].traceback[0]
