//! Boards as SVG: sheets to print, and a page that steps through an explanation.
//!
//! On that page, each digit and candidate knows the steps between which it shows.

use crate::moves::Move;
use crate::rules::{Mark, Rules};
use crate::{Explanation, Generated, Grid, Layout};
use ponens_explain::pictures::{Page, PageStep};
use ponens_proof::render::escape_markup;
use std::fmt::Write;

const CELL: usize = 60;
/// Around a board, in the same units.
const MARGIN: usize = 26;

fn corner(size: usize, cell: usize) -> (usize, usize) {
    (cell % size * CELL, cell / size * CELL)
}

/// The middle of a candidate, and its height.
fn spot(size: usize, (cell, digit): Mark) -> (usize, usize, usize) {
    let ((x, y), across) = (corner(size, cell), (size - 1).isqrt() + 1);
    let step = (CELL - 6) / across;
    (x + 3 + (digit - 1) % across * step + step / 2, y + 3 + (digit - 1) / across * step + step / 2, step * 4 / 5)
}

fn digit_text(size: usize, (cell, digit): Mark, attributes: &str) -> String {
    let (x, y) = corner(size, cell);
    format!("<text x=\"{}\" y=\"{}\" font-size=\"36\" {attributes}>{digit}</text>", x + CELL / 2, y + CELL / 2 + 13)
}

/// The lines, the cages and the givens.
fn board(layout: &Layout, grid: &Grid) -> String {
    let (size, mut out) = (layout.size, String::new());
    let side = size * CELL;
    let lines: String = (0..=size).map(|line| format!("M0 {0}H{side}M{0} 0V{side}", line * CELL)).collect();
    _ = write!(out, "<path d=\"{lines}\" stroke=\"#aab\" fill=\"none\"/>");
    for unit in layout.units.iter().filter(|unit| !"rc".contains(unit.kind)) {
        let (inset, style) = match unit.kind {
            'b' => (0, "stroke=\"#16202e\" stroke-width=\"3\" stroke-linecap=\"square\""),
            'd' => (2, "stroke=\"#8fb0dd\" stroke-width=\"2\""),
            _ => (4, "stroke=\"#555\" stroke-dasharray=\"4 3\""),
        };
        let mut path = String::new();
        for &cell in &unit.cells {
            let ((x, y), far, length) = (corner(size, cell), CELL - inset, CELL - 2 * inset);
            let beside = [
                (cell >= size).then(|| cell - size),
                Some(cell + size),
                (cell % size > 0).then(|| cell - 1),
                (cell % size + 1 < size).then_some(cell + 1),
            ];
            for (other, (dx, dy, direction)) in
                beside.into_iter().zip([(inset, inset, 'h'), (inset, far, 'h'), (inset, inset, 'v'), (far, inset, 'v')])
            {
                path.extend(
                    other
                        .is_none_or(|other| !unit.cells.contains(&other))
                        .then(|| format!("M{} {}{direction}{length}", x + dx, y + dy)),
                );
            }
        }
        _ = write!(out, "<path d=\"{path}\" fill=\"none\" {style}/>");
        let (x, y) = corner(size, unit.cells.iter().copied().min().unwrap_or(0));
        out.extend(unit.sum.map(|sum| {
            format!("<text x=\"{}\" y=\"{}\" font-size=\"11\" font-weight=\"bold\">{sum}</text>", x + 11, y + 14)
        }));
    }
    out.extend((0..grid.cells.len()).filter_map(|cell| Some(digit_text(size, (cell, grid.digit(cell)?), ""))));
    out
}

fn framed(layout: &Layout, attributes: &str, contents: &str) -> String {
    let side = layout.size * CELL + 2 * MARGIN;
    format!(
        "<svg {attributes} viewBox=\"-{MARGIN} -{MARGIN} {side} {side}\" text-anchor=\"middle\" font-family=\"sans-serif\">{contents}</svg>\n"
    )
}

/// Pages of four boards: the puzzles, and then their answers. Each page is 210 by 297.
fn pages(layout: &Layout, puzzles: &[Generated]) -> Vec<String> {
    let page = |label: &str, first: usize, four: &[Generated], grid: fn(&Generated) -> &Grid| {
        let placed = four.iter().enumerate().map(|(index, made)| {
            let board = board(&layout.with_cages(&made.cages), grid(made));
            let (x, y) = (8 + index % 2 * 98, 28 + index / 2 * 128);
            let caption = format!(
                "<text x=\"{}\" y=\"{y}\" font-size=\"5\" font-family=\"sans-serif\">{label} {}</text>",
                x + 4,
                first + index
            );
            caption + &framed(layout, &format!("x=\"{x}\" y=\"{y}\" width=\"96\" height=\"96\""), &board)
        });
        placed.collect::<String>()
    };
    let fours = || (1..).step_by(4).zip(puzzles.chunks(4));
    let questions = fours().map(|(first, four)| page("Puzzle", first, four, |made| &made.puzzle));
    questions.chain(fours().map(|(first, four)| page("Answer", first, four, |made| &made.solution))).collect()
}

const HEAD: &str = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n<title>Sudoku</title>\n";

/// Each puzzle comes with its solution.
pub fn sheet_html(layout: &Layout, puzzles: &[Generated]) -> String {
    let style = "<style>@page { margin: 0 } body { margin: 0 } body > svg { display: block; height: 100vh; max-width: 100%; margin: auto; break-inside: avoid }</style>\n";
    pages(layout, puzzles)
        .iter()
        .fold(format!("{HEAD}{style}"), |html, page| html + &format!("<svg viewBox=\"0 0 210 297\">{page}</svg>\n"))
}

/// The pages lie below one another.
pub fn sheet_svg(layout: &Layout, puzzles: &[Generated]) -> String {
    let pages = pages(layout, puzzles);
    let stacked: String = pages
        .iter()
        .enumerate()
        .map(|(index, page)| format!("<g transform=\"translate(0 {})\">{page}</g>\n", index * 297))
        .collect();
    let height = pages.len() * 297;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"210mm\" height=\"{height}mm\" viewBox=\"0 0 210 {height}\"><rect width=\"210\" height=\"{height}\" fill=\"#fff\"/>\n{stacked}</svg>\n"
    )
}

/// The cells that a step uses, what it concludes, and its arrows. What is true along the way has a circle.
fn overlay(rules: &Rules, step: &Move) -> String {
    let size = rules.layout.size;
    let cells: std::collections::BTreeSet<usize> = step.marks.iter().map(|mark| mark.0).collect();
    let area: String = cells
        .into_iter()
        .map(|cell| corner(size, cell))
        .map(|(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z"))
        .collect();
    let mut out = format!("<path class=\"used\" d=\"{area}\"/>");
    let mut supposed: Vec<Mark> = Vec::new();
    for arrow in &step.arrows {
        let (from, to) = (rules.mark(arrow.from), rules.mark(arrow.to));
        let ((x, y, _), (to_x, to_y, _)) = (spot(size, from), spot(size, to));
        let class = if arrow.is_strong { "strong" } else { "weak" };
        _ = write!(out, "<path class=\"{class}\" d=\"M{x} {y}L{to_x} {to_y}\"/>");
        let truth = if arrow.is_strong { to } else { from };
        if !supposed.contains(&truth) {
            supposed.push(truth);
        }
    }
    let supposed = supposed.into_iter().map(|mark| (mark, "then"));
    for (mark, class) in
        supposed.chain(step.concludes.iter().map(|&(mark, holds)| (mark, if holds { "yes" } else { "no" })))
    {
        let (x, y, height) = spot(size, mark);
        _ = write!(out, "<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"{}\"/>", height * 2 / 3);
    }
    out
}

fn parts_html(step: &Move) -> String {
    if step.parts.is_empty() || step.is_told_whole() {
        return String::new();
    }
    let items: String =
        step.parts.iter().map(|part| format!("<li>{}{}", escape_markup(&part.text), parts_html(part))).collect();
    format!("<details><summary>{} facts</summary><ol>{items}</ol></details>", step.size())
}

pub(crate) fn page(explanation: &Explanation, title: &str) -> String {
    let Explanation { rules: rules @ Rules { layout, .. }, puzzle, moves, .. } = explanation;
    let (size, end) = (layout.size, moves.len() + 1);
    // By cell and digit, the last step at which the candidate shows.
    let mut last_shown = vec![vec![end; size + 1]; size * size];
    let (mut digits, mut steps, mut overlays) = (String::new(), Vec::new(), String::new());
    let givens: Vec<(Mark, bool)> =
        (0..size * size).filter_map(|cell| Some(((cell, puzzle.digit(cell)?), true))).collect();
    for (number, claims) in [&givens].into_iter().chain(moves.iter().map(|step| &step.concludes)).enumerate() {
        for &((cell, digit), holds) in claims {
            let peers = layout
                .units
                .iter()
                .filter(|unit| holds && unit.cells.contains(&cell))
                .flat_map(|unit| &unit.cells)
                .map(|&peer| (peer, digit));
            for (cell, digit) in
                peers.chain((1..=size).filter(|&other| holds || other == digit).map(|other| (cell, other)))
            {
                last_shown[cell][digit] = last_shown[cell][digit].min(number);
            }
            digits.extend(
                (holds && number > 0)
                    .then(|| digit_text(size, (cell, digit), &format!("class=\"d\" style=\"--n:{number}\""))),
            );
        }
    }
    for mark in (0..size * size)
        .flat_map(|cell| puzzle.digits(cell).map(move |digit| (cell, digit)))
        .filter(|mark| last_shown[mark.0][mark.1] > 0)
    {
        let (x, y, height) = spot(size, mark);
        _ = write!(
            digits,
            "<text class=\"c\" x=\"{x}\" y=\"{}\" style=\"--n:{}\">{}</text>",
            y + height * 3 / 8,
            last_shown[mark.0][mark.1],
            mark.1
        );
    }
    for number in 1..=end {
        let step = moves.get(number - 1);
        let words =
            step.map_or("That is all.".into(), |step| format!("<b>{}</b>: {}", step.name(), escape_markup(&step.text)));
        steps.push(PageStep { words, parts: step.map(parts_html).unwrap_or_default() });
        overlays.extend(step.map(|step| format!("<g class=\"o\" id=\"o{number}\">{}</g>\n", overlay(rules, step))));
    }
    let labels = (1..=size).map(|line| {
        format!(
            "<text class=\"l\" x=\"{0}\" y=\"-8\">c{line}</text><text class=\"l\" x=\"-14\" y=\"{1}\">r{line}</text>",
            line * CELL - CELL / 2,
            line * CELL - CELL / 2 + 4
        )
    });
    let arrow = "<marker id=\"tip\" viewBox=\"0 0 8 8\" refX=\"14\" refY=\"4\" markerWidth=\"6\" markerHeight=\"6\" orient=\"auto\"><path d=\"M0 0L8 4L0 8z\" fill=\"#2b6cb0\"/></marker>";
    let picture = framed(
        layout,
        "role=\"img\" aria-label=\"The board at the chosen step\"",
        &[arrow, &overlays, &board(layout, puzzle), &labels.collect::<String>(), &digits].concat(),
    );
    let style = format!("{}.c {{ font-size: {}px }}\n", include_str!("page.css"), spot(size, (0, 1)).2);
    let legend = ["A solid arrow is a strong link: if its start is false, its end is true. \
                   A dashed arrow is a weak link: if its start is true, its end is false."
        .to_owned()];
    let opening = if moves.iter().all(|step| step.arrows.is_empty()) { &[] } else { &legend[..] };
    Page { title, opening, steps, closing: &[], picture: &picture, style: &style }.html()
}
