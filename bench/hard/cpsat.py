"""The models of this folder for OR-Tools CP-SAT. Each posts its constraints, and gives what to minimise, if anything."""

import itertools
import time
from collections.abc import Callable

from instances import Data
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT


def number(model: CpModel, low: int, high: int) -> IntVar:
    return model.new_int_var(low, high, "")


def assignment(model: CpModel, data: Data) -> LinearExprT:
    capacities, jobs = data
    chosen = [[(model.new_bool_var(""), cost, load) for cost, load in offers] for offers in jobs]
    for row in chosen:
        model.add_exactly_one(flag for flag, _, _ in row)
    for capacity, column in zip(capacities, zip(*chosen)):
        model.add(sum(flag * load for flag, _, load in column) <= capacity)
    return cp_model.LinearExpr.sum([flag * cost for flag, cost, _ in itertools.chain(*chosen)])


def clauses(model: CpModel, data: Data) -> None:
    count, formula = data
    bits = [model.new_bool_var("") for _ in range(count)]
    for clause in formula:
        model.add_bool_or(bits[literal - 1] if literal > 0 else ~bits[-literal - 1] for literal in clause)


def colouring(model: CpModel, data: Data) -> LinearExprT:
    count, clique, edges = data
    slots = number(model, 1, count)
    exams = [number(model, 1, count) for _ in range(count)]
    for index, exam in enumerate(exams):
        model.add(exam <= slots)
        if index < clique:
            model.add(exam == index + 1)
    for a, b in edges:
        model.add(exams[a] != exams[b])
    return slots


def jobshop(model: CpModel, jobs: Data) -> LinearExprT:
    horizon = sum(duration for _, duration in itertools.chain(*jobs))
    makespan = number(model, 0, horizon)
    operations = [[(machine, number(model, 0, horizon), duration) for machine, duration in job] for job in jobs]
    for job in operations:
        for (_, start, duration), following in zip(job, [start for _, start, _ in job[1:]] + [makespan]):
            model.add(start + duration <= following)
    by_machine = sorted(itertools.chain(*operations), key=lambda operation: operation[0])
    for _, tasks in itertools.groupby(by_machine, key=lambda operation: operation[0]):
        model.add_no_overlap(model.new_fixed_size_interval_var(start, duration, "") for _, start, duration in tasks)
    return makespan


def latin(model: CpModel, given: Data) -> None:
    rows = [[number(model, cell or 1, cell or len(given)) for cell in row] for row in given]
    for line in [*rows, *zip(*rows)]:
        model.add_all_different(line)


def openshop(model: CpModel, durations: Data) -> LinearExprT:
    horizon = sum(itertools.chain(*durations))
    makespan = number(model, 0, horizon)
    rows = [[(number(model, 0, horizon), duration) for duration in row] for row in durations]
    for start, duration in itertools.chain(*rows):
        model.add(start + duration <= makespan)
    for line in [*rows, *zip(*rows)]:
        model.add_no_overlap(model.new_fixed_size_interval_var(start, duration, "") for start, duration in line)
    return makespan


def packing(model: CpModel, data: Data) -> LinearExprT:
    strip, rectangles = data
    most = sum(height for _, height in rectangles)
    top = number(model, 0, most)
    across, up = [], []
    for width, height in rectangles:
        bottom = number(model, 0, most)
        model.add(bottom + height <= top)
        across.append(model.new_fixed_size_interval_var(number(model, 0, strip - width), width, ""))
        up.append(model.new_fixed_size_interval_var(bottom, height, ""))
    model.add_no_overlap_2d(across, up)
    return top


def project(model: CpModel, data: Data) -> LinearExprT:
    capacities, tasks, precedences = data
    horizon = sum(duration for duration, _ in tasks)
    makespan = number(model, 0, horizon)
    spans = [model.new_fixed_size_interval_var(number(model, 0, horizon), duration, "") for duration, _ in tasks]
    for span in spans:
        model.add(span.end_expr() <= makespan)
    for before, after in precedences:
        model.add(spans[before].end_expr() <= spans[after].start_expr())
    for resource, capacity in enumerate(capacities):
        model.add_cumulative(spans, [needs[resource] for _, needs in tasks], capacity)
    return makespan


def roster(model: CpModel, data: Data) -> LinearExprT:
    nurses, days, cover, most, wishes = data
    shifts, longest_run = range(1, 4), 4
    has = [[[model.new_bool_var("") for _ in [0, *shifts]] for _ in range(days)] for _ in range(nurses)]
    for row in has:
        for day in row:
            model.add_exactly_one(day)
        model.add(sum(day[0] for day in row) >= days - most)
        for start in range(days - longest_run):
            model.add_bool_or(day[0] for day in row[start : start + longest_run + 1])
        for (today, tomorrow), (early, late) in itertools.product(
            itertools.pairwise(row), itertools.combinations(shifts, 2)
        ):
            model.add_implication(today[late], ~tomorrow[early])
    for column, (shift, needed) in itertools.product(zip(*has), zip(shifts, cover)):
        model.add(sum(day[shift] for day in column) == needed)
    return cp_model.LinearExpr.sum([1 - has[nurse][day][shift] for nurse, day, shift in wishes])


def tour(model: CpModel, distances: Data) -> LinearExprT:
    arcs = [(a, b, model.new_bool_var("")) for a, b in itertools.permutations(range(len(distances)), 2)]
    model.add_circuit(arcs)
    return cp_model.LinearExpr.sum([distances[a][b] * is_taken for a, b, is_taken in arcs])


MODELS: dict[str, Callable[[CpModel, Data], LinearExprT | None]] = {
    post.__name__: post
    for post in [assignment, clauses, colouring, jobshop, latin, openshop, packing, project, roster, tour]
}


def solve(name: str, data: Data, seconds: float) -> tuple[int | None, float]:
    """The optimum, or without an objective 1 or 0 for whether there is a solution; and the CPU time of the search."""
    model, solver = CpModel(), cp_model.CpSolver()
    objective = MODELS[name](model, data)
    if objective is not None:
        model.minimize(objective)
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, seconds
    started = time.process_time()
    status = solver.solve(model)
    taken = time.process_time() - started
    if status == cp_model.OPTIMAL:
        return 1 if objective is None else round(solver.objective_value), taken
    return 0 if status == cp_model.INFEASIBLE else None, taken
