"""Seeded models without a solution, as plain data that both sides read. A variable is its position."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from random import Random

# Its kind, and then numbers, lists of numbers or comparisons, as `post/2` in conflict.pl has them.
Constraint = Sequence[object]


@dataclass
class Model:
    domains: list[list[int]] = field(default_factory=list)
    clues: list[list[Constraint]] = field(default_factory=list)

    def variables(self, count: int, low: int, high: int) -> list[int]:
        self.domains += [[low, high]] * count
        return list(range(len(self.domains) - count, len(self.domains)))

    def clue(self, *constraints: Constraint) -> None:
        self.clues.append(list(constraints))


def before(first: int, duration: int, second: int) -> Constraint:
    return ["at_most", [1, -1], [first, second], -duration]


def ward(nurses: int, days: int, cover: list[int], most: int) -> tuple[Model, list[list[int]]]:
    """The shifts are off, early, late and night."""
    model = Model()
    rows = [model.variables(days, 0, 3) for _ in range(nurses)]
    for day in zip(*rows, strict=True):
        model.clue(*(["count", list(day), shift, count, count] for shift, count in enumerate(cover, 1)))
    for row in rows:
        model.clue(["count", row, 0, days - most, days])
        model.clue(*(["count", row[first : first + 6], 0, 1, 6] for first in range(days - 5)))
        model.clue(*(["not_both", today, 3, tomorrow, shift] for today, tomorrow in pairwise(row) for shift in (1, 2)))
    return model, rows


def short_staffed(_: Random) -> Model:
    """10 nurses for two weeks, with too few shifts in their contracts."""
    return ward(10, 14, [3, 2, 1], 8)[0]


def wishes(random: Random) -> Model:
    """20 nurses for four weeks, with 60 wishes, and too many of them for one day."""
    model, rows = ward(20, 28, [5, 4, 3], 20)
    day = random.randrange(1, 28)
    wanted = {(nurse, day): 0 for nurse in range(6)} | {(nurse, day - 1): 3 for nurse in range(6, 9)}
    wanted |= {(nurse, day): 3 for nurse in range(9, 12)}
    while len(wanted) < 60:
        wanted.setdefault((random.randrange(20), random.randrange(28)), 0)
    for (nurse, when), shift in sorted(wanted.items()):
        model.clue(["is", rows[nurse][when], shift])
    return model


def exams(random: Random) -> Model:
    """80 exams in 6 slots. Each of 150 students sits 3 of them, and 7 exams clash in pairs."""
    model = Model()
    slots = model.variables(80, 1, 6)
    groups = [random.sample(slots, 3) for _ in range(150)] + [
        list(it) for it in combinations(random.sample(slots, 7), 2)
    ]
    random.shuffle(groups)
    for group in groups:
        model.clue(["different", group])
    return model


def job_shop(random: Random) -> Model:
    """10 jobs on 8 machines, with a deadline that is just above the greatest load."""
    model, machines = Model(), range(8)
    jobs = [[(machine, random.randint(1, 20)) for machine in random.sample(machines, 8)] for _ in range(10)]
    deadline = 3 + max(sum(time for job in jobs for used, time in job if used == machine) for machine in machines)
    starts = [model.variables(8, 0, 1000) for _ in jobs]
    for job, own in zip(jobs, starts, strict=True):
        model.clue(
            *(before(first, time, second) for (_, time), (first, second) in zip(job, pairwise(own), strict=False))
        )
        model.clue(["at_most", [1], [own[-1]], deadline - job[-1][1]])
    tasks = [
        (used, start, time) for job, own in zip(jobs, starts, strict=True) for (used, time), start in zip(job, own)
    ]
    for machine in machines:
        mine = [task for task in tasks if task[0] == machine]
        model.clue(["cumulative", [task[1] for task in mine], [task[2] for task in mine], [1] * len(mine), 1])
    return model


def project(random: Random) -> Model:
    """60 tasks with 100 precedences and 3 resources, and a deadline one short of the critical path."""
    model = Model()
    starts, times = model.variables(60, 0, 1000), [random.randint(1, 10) for _ in range(60)]
    earliest = [0] * 60
    for first, second in sorted(random.sample(list(combinations(starts, 2)), 100)):
        model.clue(before(first, times[first], second))
        earliest[second] = max(earliest[second], earliest[first] + times[first])
    for _ in range(3):
        model.clue(["cumulative", starts, times, [random.randint(1, 4) for _ in starts], 25])
    deadline = max(start + time for start, time in zip(earliest, times, strict=True)) - 1
    model.clue(*(["at_most", [1], [start], deadline - times[start]] for start in starts))
    return model


def configuration(random: Random) -> Model:
    """400 features, with 500 that one needs another, 150 that two exclude each other, and 40 that are wanted."""
    model = Model()
    features = model.variables(400, 0, 1)
    for _ in range(500):
        first, second = sorted(random.sample(features, 2))
        model.clue(["not_both", first, 1, second, 0])
    for _ in range(150):
        first, second = random.sample(features, 2)
        model.clue(["not_both", first, 1, second, 1])
    for feature in random.sample(features[:200], 40):
        model.clue(["is", feature, 1])
    return model


def sudoku(random: Random) -> Model:
    """A hard Sudoku with one more given, which is wrong, though no other given says so at once."""
    puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    model = Model()
    cells = model.variables(81, 1, 9)
    for units in zip(*((cell // 9, cell % 9, cell // 27 * 3 + cell % 9 // 3) for cell in cells), strict=True):
        for unit in range(9):
            model.clue(["different", [cell for cell in cells if units[cell] == unit]])
    wrong = random.choice([(1, 2), (2, 4), (2, 5), (3, 2)])
    for cell, digit in [(cell, int(digit)) for cell, digit in enumerate(puzzle) if digit != "."] + [wrong]:
        model.clue(["is", cell, digit])
    return model


def vans(random: Random) -> Model:
    """30 parcels in 6 vans that hold a little less than they weigh, with 20 pairs that must not travel together."""
    model = Model()
    chosen, weights = model.variables(30, 1, 6), [random.randint(5, 30) for _ in range(30)]
    for van in range(1, 7):
        model.clue(["load", weights, chosen, van, (sum(weights) - 1) // 6])
    for _ in range(20):
        model.clue(["different", random.sample(chosen, 2)])
    return model


GENERATORS: list[Callable[[Random], Model]] = [
    short_staffed,
    wishes,
    exams,
    job_shop,
    project,
    configuration,
    sudoku,
    vans,
]
