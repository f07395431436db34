import multiprocessing
import operator
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import ponens

PACKAGE = Path(__file__).parents[1]


def test_a_recipe_takes_its_files_functions_and_limits_along(tmp_path):
    (tmp_path / "p.pl").write_text("next(X, Y) :- add(X, 1, Y).")
    recipe = ponens.Recipe(inference_limit=10_000).consult_file(tmp_path / "p.pl").define(operator.add)
    (tmp_path / "p.pl").unlink()
    copy = pickle.loads(pickle.dumps(recipe))
    assert copy.machine().first("next(1, Y)") == {"Y": 2}
    assert copy.machine() is recipe.machine() is not recipe.consult("more.").machine()
    with pytest.raises(ponens.InferenceLimitError):
        copy.build().first("repeat, fail")
    with pytest.raises(TypeError, match="Recipe"):
        pickle.dumps(copy.build())


def test_answers_and_errors_come_back_from_another_process():
    recipe = ponens.Recipe().consult("f(p(1)).")
    ask = "recipe.machine().first(goal)"
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        answer, error = (pool.submit(eval, ask, {"recipe": recipe, "goal": goal}) for goal in ["f(X)", "throw(up)"])
        assert (answer.result(), error.exception().term) == ({"X": ponens.Compound("p", 1)}, "up")


def test_the_first_pickles_open_whole():
    recipe, answer, error, explanation = pickle.loads((PACKAGE.parent / "tests/saved/python-1.pickle").read_bytes())
    assert recipe.build().first("f(X), g(Y), neg(1, Z)") == {"X": 1, "Y": 2, "Z": -1}
    assert str(answer["T"]) == 'f(X,"s",t{k:1})' and answer.constraints
    assert (error.term, error.place) == ("up", None)
    assert explanation.data["steps"][0]["text"] == "f(1)"


def test_the_batch_runs_on_a_dask_cluster(tmp_path):
    assert subprocess.check_output([sys.executable, PACKAGE / "examples/batch.py", "8"], cwd=tmp_path) == b"92\n"
