//! A grid of variables. Each cell has its value, or the few that it has left.

use super::film::{Film, Layer};
use super::{CHARACTER_WIDTH, FAINT_INK, FOUND_INK, INK, Moment, label, play, rectangle, shortened};
use crate::narrator::{Move, Vocabulary};
use ponens_model::{Value, Var};
use std::collections::BTreeSet;

const CELL_HEIGHT: usize = 44;
const LEAST_CELL_WIDTH: usize = 48;
const HEADER_HEIGHT: usize = 20;
const PADDING: usize = 8;

/// Longer values and labels are cut.
const MAX_CHARACTERS: usize = 14;

/// The values that a cell has left are in small print, on so many lines.
const SMALL_CHARACTER_WIDTH: usize = 5;
const SMALL_LINE_HEIGHT: usize = 11;
const SMALL_LINES: usize = 3;
const MAX_LISTED_VALUES: usize = 16;

#[derive(Clone)]
pub enum Cell {
    Variable(Var),
    /// Something that is no integer, such as a wall.
    Text(String),
}

pub struct Grid {
    rows: Vec<(String, Vec<Cell>)>,
}

impl Grid {
    pub fn new(rows: &[(String, Vec<Cell>)]) -> Grid {
        Grid { rows: rows.to_vec() }
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize, &Cell)> {
        self.rows
            .iter()
            .enumerate()
            .flat_map(|(row, (_, cells))| cells.iter().enumerate().map(move |(column, cell)| (row, column, cell)))
    }

    pub fn cell_count(&self) -> usize {
        self.cells().count()
    }

    /// The place that the variables of a column share, or else its number.
    fn heading(&self, vocabulary: &Vocabulary, column: usize) -> String {
        let place_of =
            |cell: &Cell| if let Cell::Variable(var) = cell { Some(&*vocabulary.name(*var).place) } else { None };
        let places: BTreeSet<&str> = self
            .rows
            .iter()
            .filter_map(|(_, cells)| place_of(cells.get(column)?))
            .filter(|it| !it.is_empty())
            .collect();
        places.first().filter(|_| places.len() == 1).map_or_else(|| (column + 1).to_string(), |place| place.to_string())
    }

    pub fn film(&self, vocabulary: &Vocabulary, moves: &[Move], solution: Option<&[Value]>) -> Film {
        let width_of = |text: &str| text.chars().count().min(MAX_CHARACTERS) * CHARACTER_WIDTH + PADDING;
        let widest_text = |cell: &Cell| match cell {
            Cell::Text(text) => width_of(text),
            Cell::Variable(var) => {
                let (declared, names) = (&vocabulary.declared[var.index()], vocabulary.name(*var).values.iter());
                let numbers = [declared.low(), declared.high()].map(|end| width_of(&end.to_string()));
                names.flat_map(|names| names.values()).map(|name| width_of(name)).chain(numbers).max().unwrap_or(0)
            }
        };
        let columns = self.rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let headings: Vec<String> = (0..columns).map(|column| self.heading(vocabulary, column)).collect();
        let widths =
            self.cells().map(|(.., cell)| widest_text(cell)).chain(headings.iter().map(|heading| width_of(heading)));
        let width = widths.fold(LEAST_CELL_WIDTH, usize::max);
        let left = self.rows.iter().map(|(name, _)| width_of(name)).max().unwrap_or(0);
        let place =
            |row: usize, column: usize| [left + column * width, HEADER_HEIGHT + row * CELL_HEIGHT, width, CELL_HEIGHT];
        let faint = |anchor: &str| format!("text-anchor=\"{anchor}\" fill=\"{FAINT_INK}\"");
        let mut frame: String = self
            .cells()
            .map(|(row, column, _)| rectangle(place(row, column), "fill=\"none\" stroke=\"#aab\""))
            .collect();
        frame.extend((0..columns).map(|at| {
            label(
                place(0, at)[0] + width / 2,
                HEADER_HEIGHT - 6,
                &shortened(&headings[at], MAX_CHARACTERS),
                &faint("middle"),
            )
        }));
        frame.extend(self.rows.iter().enumerate().map(|(row, (name, _))| {
            label(
                left - PADDING / 2,
                place(row, 0)[1] + CELL_HEIGHT / 2 + 4,
                &shortened(name, MAX_CHARACTERS),
                &faint("end"),
            )
        }));
        let mut film = Film::new(
            left + columns * width + 1,
            HEADER_HEIGHT + self.rows.len() * CELL_HEIGHT + 1,
            solution.is_some(),
        );
        play(vocabulary, moves, solution, |moment| {
            film.start_frame();
            film.draw(Layer::Lines, frame.clone());
            self.cells()
                .for_each(|(row, column, cell)| draw_cell(&mut film, vocabulary, moment, cell, place(row, column)));
        });
        film
    }
}

fn draw_cell(film: &mut Film, vocabulary: &Vocabulary, moment: &Moment, cell: &Cell, place: [usize; 4]) {
    let [x, y, width, height] = place;
    let large = |text: &str, ink: &str| {
        let attributes = format!(
            "text-anchor=\"middle\" font-size=\"{}\" fill=\"{ink}\"",
            if text.chars().count() <= 2 { 22 } else { 14 }
        );
        label(x + width / 2, y + height / 2 + 6, &shortened(text, MAX_CHARACTERS), &attributes)
    };
    let var = match cell {
        Cell::Variable(var) => *var,
        Cell::Text(text) => return film.draw(Layer::Contents, large(text, FAINT_INK)),
    };
    let (domain, declared) = (moment.domain(var), &vocabulary.declared[var.index()]);
    if let Some(fill) = moment.fill(var).filter(|_| declared.single().is_none()) {
        film.draw(Layer::Marks, rectangle(place, &format!("fill=\"{fill}\"")));
    }
    if let Some(value) = domain.single() {
        film.draw(
            Layer::Contents,
            large(&vocabulary.value_text(var, value), if domain == declared { INK } else { FOUND_INK }),
        );
    } else if domain != declared {
        let is_few = domain.size().count() <= MAX_LISTED_VALUES;
        let range = || vec![format!("{}..{}", domain.low(), domain.high())];
        let words =
            if is_few { domain.values().map(|value| vocabulary.value_text(var, &value)).collect() } else { range() };
        let lines = wrapped(words, width / SMALL_CHARACTER_WIDTH - 1);
        let top = y + (height - lines.len() * SMALL_LINE_HEIGHT) / 2 + SMALL_LINE_HEIGHT - 2;
        let attributes = format!("text-anchor=\"middle\" font-size=\"9\" fill=\"{FAINT_INK}\"");
        let texts = lines
            .iter()
            .enumerate()
            .map(|(at, line)| label(x + width / 2, top + at * SMALL_LINE_HEIGHT, line, &attributes));
        film.draw(Layer::Contents, texts.collect());
    }
}

/// The last line takes all that is left, and is cut.
fn wrapped(words: Vec<String>, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        let is_last = lines.len() == SMALL_LINES;
        match lines.last_mut().filter(|line| is_last || line.chars().count() + word.chars().count() < columns) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    lines.iter().map(|line| shortened(line, columns)).collect()
}
