import io
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ponens
from ponens import Compound, Variable

CHECKOUT = Path(__file__).parents[2]


def test_answers_come_one_at_a_time(machine):
    with machine.query("between(1, inf, X), _Hidden = X") as query:
        assert [next(query), next(query)] == [{"X": 1}, {"X": 2}]
    assert list(query) == []
    assert machine.first("true") and machine.first("fail") is None
    assert machine.first(Compound("succ", 1, Variable("Next"))) == {"Next": 2}


def test_an_answer_keeps_its_constraints(machine):
    answer = pickle.loads(pickle.dumps(machine.first("dif(X, a)")))
    assert answer.constraints == (Compound("dif", Variable("X"), "a"),)
    assert machine.first("undefined").constraints == ("undefined",)


def test_queries_nest(machine):
    pairs = [
        (outer["X"], inner["Y"])
        for outer in machine.query("between(1, 3, X)")
        for inner in machine.query("between(X, 3, Y)", outer)
        if machine.first("X < Y", outer, **inner)
    ]
    assert pairs == [(1, 2), (1, 3), (2, 3)]
    first, second = machine.query("member(X, [1, 2])"), machine.query("member(X, [3])")
    assert [list(first), list(second)] == [[{"X": 1}, {"X": 2}], [{"X": 3}]]
    with pytest.raises(ponens.UsageError, match="must nest"):
        list(zip(machine.query("between(1, 3, X)"), machine.query("between(1, 3, Y)")))


def test_leaving_a_query_runs_its_cleanup(machine, capsys):
    with machine.query("call_cleanup(member(_, [1, 2]), write(done))") as query:
        next(query)
        assert capsys.readouterr().out == ""
    assert capsys.readouterr().out == "done"


def test_output_goes_to_the_given_files():
    output, errors = io.StringIO(), io.StringIO()
    machine = ponens.Machine(output=output, error_output=errors)
    machine.first("write(é), write(user_error, oh)")
    assert (output.getvalue(), errors.getvalue()) == ("é", "oh")
    output.close()
    with pytest.raises(ValueError, match="closed file"):
        machine.first("repeat, write(more), flush_output, fail")


def test_programs_are_added_and_replaced(machine, tmp_path):
    [warning] = machine.consult("a(1).\nb(X).", name="facts")
    assert (warning.is_error, warning.place[:2]) == (False, ("facts", 2))
    machine.consult("a(2).", name="facts")
    (tmp_path / "c.pl").write_bytes("c(é).\r\n".encode("utf-16"))
    machine.consult_file(tmp_path / "c.pl")
    assert list(machine.query("a(A), c(C)")) == [{"A": 2, "C": "é"}]
    with pytest.raises(FileNotFoundError):
        machine.consult_file(tmp_path / "none.pl")


def raised(work):
    with pytest.raises(ponens.Error) as caught:
        work()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (type(caught.value), str(caught.value))
    return copy


def test_errors_have_a_term_a_message_and_a_place(machine):
    machine.consult("\nhalf(X) :- X is 1 / 0, true.", name="rules")
    error = raised(lambda: machine.first("half(_)"))
    assert error.term.args[0] == Compound("evaluation_error", "zero_divisor")
    assert "division by zero" in error.message
    assert error.place == ("rules", 2, 0)
    assert raised(lambda: machine.first("f(1 2)")).place == ("", 1, 5)
    assert raised(lambda: machine.first("current_output(S), throw(S)")).term.text
    assert raised(lambda: machine.first("halt(3)")).status == 3
    assert "no open variable Y" in str(raised(lambda: machine.first("X = 1", Y=1)))
    error = raised(lambda: machine.consult("good.\nbad(.\n:- halt."))
    assert (error.diagnostics[0].place, error.stopped_by.status) == (("text", 2, 5), 0)
    assert machine.first("good")


def test_a_conversation(machine):
    machine.consult_file(CHECKOUT / "examples/nim.pl")
    game = machine.converse("nim(Channel, Heaps)", "Channel", Heaps=[1, 2], depth=6)
    assert game.turn().kind == "sends"
    assert game.turn() == ("waits", None)
    assert not game.receive("nonsense")
    assert game.receive(game.allowed()[0])
    assert [game.turn().kind, game.turn()] == ["sends", ("ends", "win")]


def test_a_million_queries_run_in_constant_memory():
    script = """
import contextlib, resource, ponens
machine = ponens.Machine()
machine.define(lambda text: (text + end for end in "ab"), name="ends")
def run(numbers):
    for number in numbers:
        machine.first("atom_length(A, L)", A=f"atom {number}")
        next(machine.query("ends(A, X)", A=str(number)))
    for _ in numbers[::5]:
        with contextlib.suppress(ponens.UsageError):
            machine.first("A = A", A=[0] * 100, Missing=1)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(run(range(100_000)), run(range(100_000, 500_000)))
"""
    early, late = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert late < early * 1.1


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_in_the_manual_print_what_they_show(page, capsys):
    blocks, names = re.findall(r"```python\n(.*?)```", (CHECKOUT / page).read_text(), re.DOTALL), {}
    assert blocks
    for block in blocks:
        exec(block, names)  # noqa: S102
        assert capsys.readouterr().out.splitlines() == re.findall(r"# prints: (.*)", block)


def test_an_open_query_and_a_newer_one_do_not_disturb_each_other(tmp_path):
    machine = ponens.Machine(grant="files", inference_limit=10_000)
    goal = "setup_call_cleanup(tell(File), (member(X, [1, 2]), write(X), undefined), told)"
    for _ in machine.query(goal, File=str(tmp_path / "out")):
        assert machine.first("true").constraints == ()
        with pytest.raises(ponens.InferenceLimitError):
            machine.first("repeat, fail")
    assert (tmp_path / "out").read_text() == "12"


def test_closing_a_query_closes_the_newer_ones_and_tells_what_its_cleanup_throws(machine):
    with pytest.raises(ponens.PrologError, match="oops"), machine.query("call_cleanup(repeat, throw(oops))") as outer:
        inner = machine.query("repeat")
        assert next(outer) and next(inner)
    for _ in range(2):
        with pytest.raises(ponens.UsageError, match="must nest"):
            next(inner)


def test_an_input_may_be_another_variable(machine):
    assert machine.first("Y = 1", Y=Variable("X")) == {"X": 1}
    assert machine.first("Z is X + Y", Y=Variable("X"), X=3) == {"Z": 6}
