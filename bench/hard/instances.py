"""Seeded instances for the models in this folder. Each function gives the data that its model's solve/2 takes."""

import itertools
import math
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

Data = Sequence[Any]


def assignment(random: Random, size: int) -> Data:
    agents = 8
    jobs = [[[random.randint(10, 50), random.randint(5, 25)] for _ in range(agents)] for _ in range(size)]
    return [[round(0.8 * sum(job[agent][1] for job in jobs) / agents) for agent in range(agents)], jobs]


def clauses(random: Random, size: int) -> Data:
    """Three literals a clause, at the ratio where formulas are hardest."""
    chosen = [random.sample(range(1, size + 1), 3) for _ in range(round(4.3 * size))]
    return [size, [[random.choice([-1, 1]) * number for number in clause] for clause in chosen]]


def colouring(random: Random, size: int) -> Data:
    clique = 5
    pairs = itertools.combinations(range(size), 2)
    return [size, clique, [[a, b] for a, b in pairs if b < clique or random.random() < 0.4]]


def jobshop(random: Random, size: int) -> Data:
    return [[[machine, random.randint(1, 99)] for machine in random.sample(range(size), size)] for _ in range(size)]


def latin(random: Random, size: int) -> Data:
    """A random Latin square, with as many holes as make it hardest."""
    rows: list[list[int]] = []
    for _ in range(size):
        rows.append(next_row(random, rows, size))
    for cell in random.sample(range(size * size), round(0.42 * size * size)):
        rows[cell // size][cell % size] = 0
    return rows


def next_row(random: Random, rows: list[list[int]], size: int) -> list[int]:
    """Matches the columns with values that they lack."""
    owners: dict[int, int] = {}

    def place(column: int, tried: set[int]) -> bool:
        for value in random.sample(range(1, size + 1), size):
            if value not in tried and all(row[column] != value for row in rows):
                tried.add(value)
                if value not in owners or place(owners[value], tried):
                    owners[value] = column
                    return True
        return False

    for column in range(size):
        place(column, set())
    return sorted(owners, key=owners.__getitem__)


def openshop(random: Random, size: int) -> Data:
    """Every job and every machine has the same load, which leaves no slack."""
    durations = [[1000 // size] * size for _ in range(size)]
    for _ in range(size * size):
        (a, b), (c, d) = random.sample(range(size), 2), random.sample(range(size), 2)
        moved = random.randint(0, min(durations[a][c], durations[b][d]) - 1)
        for row, column, sign in [(a, c, -1), (b, d, -1), (a, d, 1), (b, c, 1)]:
            durations[row][column] += sign * moved
    return durations


def packing(random: Random, size: int) -> Data:
    rectangles = [[random.randint(3, 11), random.randint(3, 11)] for _ in range(size)]
    return [20, sorted(rectangles, key=math.prod, reverse=True)]


def project(random: Random, size: int) -> Data:
    tasks = [
        [random.randint(1, 10), [random.choice([0, random.randint(1, 10)]) for _ in range(4)]] for _ in range(size)
    ]
    pairs = [(random.randrange(max(0, task - 20), task), task) for task in range(3, size) for _ in range(2)]
    return [[random.randint(14, 20) for _ in range(4)], tasks, [list(pair) for pair in sorted(set(pairs))]]


def roster(random: Random, size: int) -> Data:
    days, cover = 14, [round(size * share) for share in (0.29, 0.22, 0.15)]
    slots = sorted(random.sample(range(size * days), 6 * size))
    return [size, days, cover, 10, [[slot // days, slot % days, random.choice([0, 0, 1, 2, 3])] for slot in slots]]


def tour(random: Random, size: int) -> Data:
    towns = [(random.uniform(0, 200), random.uniform(0, 200)) for _ in range(size)]
    return [[round(math.dist(a, b)) for b in towns] for a in towns]


SIZES: dict[Callable[[Random, int], Data], list[int]] = {
    assignment: [40, 60],
    clauses: [200, 240],
    colouring: [60, 70],
    jobshop: [12, 15],
    latin: [30, 35],
    openshop: [6, 7],
    packing: [12, 15],
    project: [40, 60],
    roster: [12, 20],
    tour: [30, 50],
}
