"""Counts the placements of N queens on a Dask cluster, with one task for each square of the first queen.

Usage: batch.py [N [SCHEDULER]]. Without the address of a scheduler, it starts a cluster on this machine.
"""

import sys

from distributed import Client

import ponens

QUEENS = """
:- use_module(library(clpfd)).

queens(N, Rows) :- length(Rows, N), Rows ins 1..N, safe(Rows), labeling([ff], Rows).

safe([]).
safe([Row|Rows]) :- foldl(apart(Row), Rows, 1, _), safe(Rows).

apart(Row, Other, Gap, Next) :- Row #\\= Other, abs(Row - Other) #\\= Gap, Next is Gap + 1.
"""


def placements(recipe: ponens.Recipe, size: int, first: int) -> int:
    """A task. Each thread of a worker builds the machine once."""
    goal = "aggregate_all(count, queens(N, [First|_]), Count)"
    [answer] = recipe.machine().query(goal, N=size, First=first)
    return int(answer["Count"])


def main(size: str = "10", scheduler: str | None = None) -> None:
    recipe = ponens.Recipe(time_limit=600).consult(QUEENS)
    with Client(scheduler) if scheduler else Client(n_workers=2, dashboard_address=None) as client:
        tasks = [client.submit(placements, recipe, int(size), first) for first in range(1, int(size) + 1)]
        print(sum(client.gather(tasks)))


if __name__ == "__main__":
    main(*sys.argv[1:])
