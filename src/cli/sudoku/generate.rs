//! `ponens sudoku generate`.

use super::batch::{Progress, in_parallel};
use super::{Shape, default_format, show};
use crate::cli::{Outcome, complain, print};
use ponens_sudoku::{Generated, Grade, Layout, Pattern, Recipe, Symmetry, Technique, generate, sheet_html, sheet_svg};

#[derive(clap::Args)]
pub struct Request {
    #[command(flatten)]
    shape: Shape,
    /// How many clues; without this, puzzles are minimal
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_range)]
    clues: Option<(usize, usize)>,
    /// No clue can be spared
    #[arg(long)]
    minimal: bool,
    /// The fewest clues that are found within the time limit
    #[arg(long)]
    fewest: bool,
    #[arg(long, default_value = "none", value_parser = Symmetry::NAMES.map(|(name, _)| name))]
    symmetry: String,
    /// easy, medium, hard or extreme; or the hardest technique or pattern that is needed, such as x-wing
    #[arg(long, value_name = "GRADE", value_parser = parse_grade)]
    grade: Option<Grade>,
    /// Make cages too; they are printed after the grid, which has no clues unless --clues asks for some
    #[arg(long, conflicts_with = "cages")]
    killer: bool,
    #[arg(long, value_name = "N", default_value = "1")]
    count: usize,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// html and svg are sheets to print, with answers
    #[arg(long, value_parser = ["line", "numbers", "grid", "json", "html", "svg"])]
    format: Option<String>,
}

fn parse_range(text: &str) -> Result<(usize, usize), String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    low.parse().ok().zip(high.parse().ok()).ok_or_else(|| "write it as in 24..28".into())
}

fn parse_grade(text: &str) -> Result<Grade, String> {
    Grade::from_name(text).ok_or_else(|| {
        format!(
            "the levels are {}; the techniques are {}; the patterns are {}",
            Grade::LEVELS.map(|(name, ..)| name).join(", "),
            Technique::NAMES.map(|(name, _)| name).join(", "),
            Pattern::NAMES.map(|(name, _)| name).join(", ")
        )
    })
}

/// With the cages that were made for it, where the readers look for them.
fn show_made(layout: &Layout, made: &Generated, format: Option<&str>) -> String {
    let grid = show(layout, &made.puzzle, format);
    if made.cages.is_empty() {
        return grid;
    }
    let cages = layout.with_cages(&made.cages).cages_text();
    match format {
        Some("json") => serde_json::json!({ "puzzle": made.puzzle.rows(), "cages": cages }).to_string() + "\n",
        Some("grid") => format!("{grid}{cages}\n"),
        _ => format!("{} {cages}\n", grid.trim_end()),
    }
}

pub fn run(request: &Request) -> Outcome {
    let variant = request.shape.variant()?;
    let layout = Layout::new(variant.size().unwrap_or(9), &variant)?;
    let symmetry = Symmetry::NAMES.into_iter().find(|(name, _)| *name == request.symmetry).unwrap_or_default().1;
    let recipe = Recipe {
        clues: request.clues,
        minimal: request.minimal,
        fewest: request.fewest,
        symmetry,
        grade: request.grade,
        killer: request.killer,
    };
    recipe.check(&layout)?;
    let seed = request.seed.unwrap_or_else(|| std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()));
    let (format, mut seeds) = (default_format(&request.format), fastrand::Rng::with_seed(seed));
    let (mut progress, mut sheet, mut status) = (Progress::new(), Vec::new(), 0);
    while progress.done < request.count {
        let seeds: Vec<u64> = (0..progress.round.min(request.count - progress.done)).map(|_| seeds.u64(..)).collect();
        for made in in_parallel(seeds.len(), |index| {
            generate(&layout, &recipe, &mut fastrand::Rng::with_seed(seeds[index]), &mut request.shape.timer())
        }) {
            let made = made.ok_or(if request.killer {
                "no cages were found within the time limit"
            } else {
                "no full grid of this shape was found"
            })?;
            if !made.meets_recipe {
                complain(&format!(
                    "the time ran out; the best puzzle so far has {} clues, and is not all that was asked",
                    made.puzzle.clues()
                ));
                status = 1;
            }
            if matches!(format, Some("html" | "svg")) {
                sheet.push(made)
            } else {
                print(&show_made(&layout, &made, format))?
            }
        }
        progress.advance(seeds.len());
    }
    match format {
        Some("html") => print(&sheet_html(&layout, &sheet))?,
        Some("svg") => print(&sheet_svg(&layout, &sheet))?,
        _ => {}
    }
    Ok(status)
}
