"""Times the Python package beside janus-swi, in turns in one process. It needs both installed.

Each figure is the least of several rounds, in microseconds for one query, answer or call.
"""

import sys
import time
from collections.abc import Callable, Iterable

import janus_swi as janus  # type: ignore[import-not-found]
import ponens  # type: ignore[import-not-found]

COUNT = 200_000
ROUNDS = 5
PROGRAM = """
twice(X, Y) :- Y is 2 * X.
person(N, Name, Tags) :- between(1, 200_000, N), Name = ada, Tags = [a, b, 1.5].
"""

Work = Callable[[], object]


def increment(number: int) -> int:
    return number + 1


def drain(answers: Iterable[object]) -> None:
    assert sum(1 for _ in answers) == COUNT


def small_queries(first: Callable[[str, dict[str, int]], object]) -> None:
    for number in range(COUNT):
        first("twice(X, Y)", {"X": number})


def tasks() -> dict[str, tuple[Work, Work]]:
    machine = ponens.Machine()
    machine.define(increment)
    machine.consult(PROGRAM + "calls(N) :- forall(between(1, N, I), increment(I, _)).")
    calls = "calls(N) :- forall(between(1, N, I), py_call('__main__':increment(I), _))."
    janus.consult("program", PROGRAM + calls)
    return {
        "small queries": (lambda: small_queries(machine.first), lambda: small_queries(janus.query_once)),
        "a stream of numbers": (
            lambda: drain(machine.query("between(1, N, X)", {"N": COUNT})),
            lambda: drain(janus.query("between(1, N, X)", {"N": COUNT})),
        ),
        "a stream of records": (
            lambda: drain(machine.query("person(N, Name, Tags)")),
            lambda: drain(janus.query("person(N, Name, Tags)")),
        ),
        "calls back into Python": (
            lambda: machine.first("calls(N)", {"N": COUNT}),
            lambda: janus.query_once("calls(N)", {"N": COUNT}),
        ),
    }


def microseconds(work: Work) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) / COUNT * 1e6


def main(*wanted: str) -> None:
    print(f"{'':24}{'Ponens':>8}{'janus':>8}{'ratio':>8}")
    for name, both in tasks().items():
        if not wanted or any(word in name for word in wanted):
            rounds = [[microseconds(work) for work in both] for _ in range(ROUNDS)]
            ours, theirs = map(min, zip(*rounds))
            print(f"{name:24}{ours:8.2f}{theirs:8.2f}{theirs / ours:8.1f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
