//! Binds Sudoku to Prolog terms, for `library/sudoku.pl`.
//!
//! A shape is `shape(Height, Width, Diagonal, Regions, Cages)`, with 0 and "" for what is not given. A grid is a list
//! of rows, in which 0 is a blank. A puzzle is `Grid-Cages`, with a `Sum-Cells` for each cage of its own.

use crate::bindings::patience::{patiently, within};
use crate::bindings::terms::{each, list_of, parts, refuse};
use ponens_engine::{Builtin, Cell, Machine, Res, builtin};
use ponens_proof::render::FORMATS;
use ponens_sudoku::{
    Cage, Explanation, Grade, Grid, Layout, Reader, Recipe, Refusal, Reveal, Symmetry, Variant, read_cages,
};

pub const BUILTINS: &[&[Builtin]] = &[&[
    builtin!(Impure, "$sudoku_read(+Shape, +Text, -Puzzles) is det", read, "The puzzles of a text."),
    builtin!(
        Impure,
        "$sudoku_solve(+Shape, +Grid, +Limit, -Count, -Solutions) is det",
        solve,
        "Solutions has the first two."
    ),
    builtin!(
        Impure,
        "$sudoku_explain(+Shape, +Grid, +Hint, +Format, +Seconds, -Explanation) is det",
        explain,
        "explanation(Grade, Steps, Text). Hint is none, or what it reveals."
    ),
    builtin!(
        Impure,
        "$sudoku_generate(+Shape, +Recipe, +Seconds, -Puzzle) is semidet",
        generate,
        "Recipe is recipe(Least, Most, Minimal, Symmetry, Grade, Killer)."
    ),
]];

fn variant(m: &mut Machine, shape: Cell) -> Res<Variant> {
    let [height, width, diagonal, regions, cages] = parts(m, shape, "shape")?;
    let [regions, cages] =
        [m.expect_string(regions)?, m.expect_string(cages)?].map(|text| Some(text).filter(|text| !text.is_empty()));
    let box_shape =
        Some((m.expect_count(height)?, m.expect_count(width)?)).filter(|&(height, width)| height > 0 && width > 0);
    Ok(Variant { box_shape, diagonal: m.expect_bool(diagonal)?, regions, cages })
}

fn puzzle(m: &mut Machine, shape: Cell, term: Cell) -> Res<(Layout, Grid)> {
    let (variant, rows) = (variant(m, shape)?, each(m, term, |m, row| each(m, row, Machine::expect_count))?);
    let size = variant.size().unwrap_or(rows.len());
    let layout = Layout::new(size, &variant).map_err(|reason| refuse(m, "sudoku", term, &reason))?;
    if rows.len() != size || rows.iter().any(|row| row.len() != size || row.iter().any(|&digit| digit > size)) {
        return Err(refuse(m, "sudoku", term, &format!("it needs {size} rows of {size} digits from 1 to {size}")));
    }
    let cells =
        rows.concat().into_iter().map(|digit| if digit == 0 { (1 << size) - 1 } else { 1 << (digit - 1) }).collect();
    Ok((layout, Grid { size, cells }))
}

fn grid_term(m: &mut Machine, grid: &Grid) -> Cell {
    list_of(m, grid.rows(), |m, row| m.stacks.heap.list(row.into_iter().map(Cell::count)))
}

fn puzzle_term(m: &mut Machine, grid: &Grid, cages: &[Cage]) -> Cell {
    let cages = list_of(m, cages, |m, cage| {
        let place = |cell: usize| [cell / grid.size + 1, cell % grid.size + 1].map(Cell::count);
        let pair = [Cell::count(cage.sum), list_of(m, &cage.cells, |m, &cell| m.term("-", &place(cell)))];
        m.term("-", &pair)
    });
    let pair = [grid_term(m, grid), cages];
    m.term("-", &pair)
}

fn read(m: &mut Machine, [shape, text, puzzles]: [Cell; 3]) -> Res<bool> {
    let variant = variant(m, shape)?;
    if let Some(size) = variant.size() {
        Layout::new(size, &variant).map_err(|reason| refuse(m, "sudoku", shape, &reason))?;
    }
    let entries = Reader::new(variant.size()).read_all(&m.expect_string(text)?);
    let mut found = Vec::new();
    for entry in entries.map_err(|reason| refuse(m, "sudoku", text, &reason))? {
        let place = entry.place();
        let puzzle = entry.grid.and_then(|grid| Ok((read_cages(&entry.cages, grid.size)?, grid)));
        found.push(puzzle.map_err(|reason| refuse(m, "sudoku", text, &format!("{place}: {reason}")))?);
    }
    let found = list_of(m, &found, |m, (cages, grid)| puzzle_term(m, grid, cages));
    Ok(m.unify(puzzles, found))
}

fn solve(m: &mut Machine, [shape, grid, limit, count, solutions]: [Cell; 5]) -> Res<bool> {
    let ((layout, grid), limit) = (puzzle(m, shape, grid)?, m.expect_count(limit)?);
    let found = patiently(m, |should_stop| ponens_sudoku::solve(&layout, &grid, limit as u64, should_stop))?;
    let (total, grids) = (m.stacks.heap.int(found.count as i64), list_of(m, &found.grids, grid_term));
    Ok(m.unify(count, total) && m.unify(solutions, grids))
}

fn explain(m: &mut Machine, [shape, term, hint, format, seconds, result]: [Cell; 6]) -> Res<bool> {
    let ((layout, grid), format) = (puzzle(m, shape, term)?, m.expect_choice(format, FORMATS, "format", format)?);
    let is_hint = m.expect_string(hint)? != "none";
    let reveal = if is_hint { Some(m.expect_choice(hint, &Reveal::NAMES, "reveal", hint)?) } else { None };
    let found = within(m, seconds, |should_stop| match reveal {
        Some(reveal) => Explanation::hint(&layout, &grid, reveal, should_stop),
        None => Explanation::new(&layout, &grid, should_stop),
    })?;
    let found = found.map_err(|refusal| match refusal {
        Refusal::Improper(reason) => refuse(m, "sudoku", term, &reason),
        Refusal::OutOfTime => m.resource_error("explanation_time"),
    })?;
    let steps = list_of(m, found.sentences(), |m, (technique, text)| {
        let pair = [m.atom(technique.name()).into(), m.stacks.heap.string(&text)];
        m.term("-", &pair)
    });
    let arguments = [m.atom(found.grade().name()).into(), steps, m.stacks.heap.string(&found.render(format))];
    let found = m.term("explanation", &arguments);
    Ok(m.unify(result, found))
}

fn generate(m: &mut Machine, [shape, term, seconds, puzzle]: [Cell; 4]) -> Res<bool> {
    let (variant, [least, most, minimal, symmetry, grade, killer]) = (variant(m, shape)?, parts(m, term, "recipe")?);
    let layout =
        Layout::new(variant.size().unwrap_or(9), &variant).map_err(|reason| refuse(m, "sudoku", shape, &reason))?;
    let name = Some(m.expect_string(grade)?).filter(|name| name != "any");
    let recipe = Recipe {
        clues: Some((m.expect_count(least)?, m.expect_count(most)?)).filter(|&clues| clues != (0, 0)),
        minimal: m.expect_bool(minimal)?,
        fewest: false,
        killer: m.expect_bool(killer)?,
        symmetry: m.expect_choice(symmetry, &Symmetry::NAMES, "symmetry", symmetry)?,
        grade: name
            .map(|name| Grade::from_name(&name).ok_or_else(|| m.domain_error("technique", grade)))
            .transpose()?,
    };
    recipe.check(&layout).map_err(|reason| refuse(m, "sudoku", term, &reason))?;
    let mut random = m.fork_random();
    let made = within(m, seconds, |should_stop| ponens_sudoku::generate(&layout, &recipe, &mut random, should_stop))?;
    let found = made.filter(|made| made.meets_recipe).map(|made| puzzle_term(m, &made.puzzle, &made.cages));
    Ok(found.is_some_and(|found| m.unify(puzzle, found)))
}
