import pickle
import random
from fractions import Fraction

import numpy as np
import pytest

from ponens import Compound, Dict, Opaque, String, Variable


def there_and_back(machine, value):
    return machine.first("copy_term(X, Y)", X=value)["Y"]


LEAVES = [
    *(sign * 2**bits + step for sign in (1, -1) for bits in (0, 59, 60, 63, 64, 20_000) for step in (-1, 0)),
    *(0.5, -0.0, 1e308, float("inf"), Fraction(-1, 3), Fraction(2**70, 3)),
    *("", "a", "X", "[]", "{}", "true", "it's). :- halt", "é𝒳\0\n", "long " * 5000, String("text"), String("")),
]


def random_value(source, depth):
    parts = [random_value(source, depth - 1) for _ in range(source.randrange(4) if depth else 0)]
    keys = source.sample(["a", "B c", "[]", 7, -1], len(parts))
    return source.choice([source.choice(LEAVES), parts, Compound("f g", 1, *parts), dict(zip(keys, parts))])


def test_values_go_both_ways(machine):
    source = random.Random(1)
    for value in [*LEAVES, *(random_value(source, 4) for _ in range(300))]:
        found = there_and_back(machine, value)
        assert found == value
        assert type(found) is type(value) or value == "[]"
        assert pickle.loads(pickle.dumps(found)) == value


def test_prolog_sees_the_right_types(machine):
    goal = "atom(A), string(S), 0 =:= N - 10**30, T == true, U == null, L == [1, 2], C = p(_), get_dict(k, D, 1)"
    values = {"A": "a", "S": String("s"), "N": 10**30, "T": True, "U": None, "L": (1, 2), "D": {"k": 1}}
    assert machine.first(goal, values, C=Compound("p", Variable()))


def test_other_collections_and_numbers_go_in_as_plain_ones(machine):
    assert there_and_back(machine, [range(2), {3}, np.int64(4), np.array([[0.5]]), np.True_]) == [
        [0, 1],
        [3],
        4,
        [[0.5]],
        "true",
    ]


def test_tags_variables_and_handles(machine):
    answer = machine.first("D = point{x: X}, L = [X|_], current_output(S), Y = X")
    assert (answer["D"], answer["D"].tag, answer["Y"]) == ({"x": Variable("X")}, "point", Variable("X"))
    assert there_and_back(machine, Dict("t", {"a": 1})) == Dict("t", {"a": 1}) != Dict("u", {"a": 1})
    assert pickle.loads(pickle.dumps(answer["D"])).tag == "point"
    assert str(answer["L"]).startswith("[X|_")
    assert isinstance(answer["S"], Opaque)
    assert machine.first("is_stream(S)", S=answer["S"])
    with pytest.raises(ValueError, match="has been pickled"):
        machine.first("is_stream(S)", S=pickle.loads(pickle.dumps(answer["S"])))


def test_a_compound_is_a_value():
    term = Compound("-", "a b", Compound("f", 1))
    assert (str(term), len({term, pickle.loads(pickle.dumps(term))})) == ("'a b'-f(1)", 1)
    match term:
        case Compound("-", (left, _)):
            assert left == "a b"
        case _:
            pytest.fail("it did not match")


def test_deep_and_shared_terms_cost_their_size(machine):
    machine.consult("deep(0, z) :- !. deep(N, s([T])) :- M is N - 1, deep(M, T).")
    machine.consult("wide(0, z) :- !. wide(N, f(T, T)) :- M is N - 1, wide(M, T).")
    assert machine.first("deep(100_000, T)", T=machine.first("deep(100_000, T)")["T"])
    assert machine.first("T = f(f(_, _), _)", T=machine.first("wide(200, T)")["T"])
    assert machine.first("X = f(X)")["X"].name == "@"


def test_what_is_no_term_is_refused(machine):
    itself = []
    itself.append(itself)
    for value, error, words in [
        (object(), TypeError, "object is no Prolog term"),
        (np.array(["2020"], "datetime64[ns]"), TypeError, "a time"),
        ([b"bytes"], TypeError, "bytes"),
        ({1.5: 1}, TypeError, "key"),
        ({2**70: 1}, TypeError, "key"),
        (itself, ValueError, "contains itself"),
        ("\ud800", UnicodeEncodeError, "surrogate"),
    ]:
        with pytest.raises(error, match=words):
            machine.first("X = X", X=value)
