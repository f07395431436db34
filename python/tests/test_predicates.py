import gc
import itertools
import weakref

import pytest

import ponens
from ponens import Compound


def test_a_function_gives_its_outputs(machine):
    @machine.define
    def shout(word, mark="!"):
        return word.upper() + mark

    machine.define(divmod, outputs=2)
    machine.define(lambda number: number % 2 == 0, name="even", outputs=0)
    machine.define({"a": 0}.get, name="stock", inputs=1)
    assert machine.first("shout(hey, A), divmod(7, 2, B, C), even(2), stock(a, D)") == {
        "A": "HEY!",
        "B": 3,
        "C": 1,
        "D": 0,
    }
    assert not machine.first("even(3) ; stock(b, _) ; shout(a, b)")
    machine.define(abs, outputs=2)
    with pytest.raises(TypeError, match="must give a tuple of 2, not 1"):
        machine.first("abs(1, _, _)")
    with pytest.raises(ponens.UsageError, match="name="):
        machine.define(lambda: 1)


def test_a_generator_is_asked_on_backtracking_and_closed_by_a_cut(machine):
    events = []

    @machine.define
    def counting(start):
        try:
            for number in itertools.count(start):
                events.append(number)
                yield number
        finally:
            events.append("closed")

    assert machine.first("counting(1, N), N > 1") == {"N": 2}
    assert events == [1, 2, "closed"]


class Own(Exception):
    pass


def test_an_exception_comes_back_as_itself(machine):
    exception = Own("oh")

    @machine.define
    def raises():
        yield 1
        raise exception

    for goal in ["raises(2)", "catch(raises(2), E, throw(E))", "setup_call_cleanup(true, raises(2), true)"]:
        with pytest.raises(Own) as caught:
            machine.first(goal)
        assert caught.value is exception
    assert machine.first("catch(raises(2), error(python_error(Class, Text), _), true)") == {
        "Class": "Own",
        "Text": "oh",
    }


def test_a_function_throws_a_term_but_prolog_cannot_catch_an_exit(machine):
    def raising(exception):
        def function():
            raise exception

        return function

    machine.define(raising(ponens.PrologError(Compound("ball", 1))), name="throws", outputs=0)
    machine.define(raising(SystemExit(4)), name="exits", outputs=0)
    assert machine.first("catch(throws, ball(X), true)") == {"X": 1}
    with pytest.raises(SystemExit):
        machine.first("repeat, catch(exits, _, fail)")
    assert machine.first("true")


def test_a_function_cannot_use_the_machine_that_called_it(machine):
    machine.define(lambda: machine.first("true"), name="again", outputs=0)
    machine.define(lambda: ponens.Machine().first("X = 1")["X"], name="another")
    assert machine.first("another(X)") == {"X": 1}
    with pytest.raises(ponens.UsageError, match="another one"):
        machine.first("again")


def test_a_machine_that_its_function_refers_to_is_collected():
    machine = ponens.Machine()
    machine.define(lambda own=machine: (own and n for n in [1, 2]), name="some")
    next(machine.query("some(_)"))
    reference = weakref.ref(machine)
    del machine
    gc.collect()
    assert reference() is None


def test_a_stop_iteration_does_not_pass_for_the_last_answer(machine):
    machine.define(lambda: next(iter([])), name="exhausted")
    with pytest.raises(RuntimeError, match="StopIteration"):
        list(machine.query("exhausted(_)"))
    with pytest.raises(ponens.LoadError, match="Python has raised StopIteration") as caught:
        machine.consult(":- exhausted(_).")
    assert isinstance(caught.value.__cause__, StopIteration)
