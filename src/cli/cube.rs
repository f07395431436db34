//! `ponens cube`.

use super::lines::Lines;
use super::{Outcome, complain, open, print, wants_colour};
use ponens_groups::Chain;
use ponens_groups::cube::{Cube, Metric, Remarks, Sequence, Size, distances, moves_text, solve};
use std::io::IsTerminal;

#[derive(clap::Subcommand)]
pub enum Command {
    /// How often the moves must be repeated to restore the cube
    Order {
        #[command(flatten)]
        input: Input,
        /// Say why, as on a terminal
        #[arg(long)]
        explain: bool,
    },
    /// A solution: the shortest for a 2×2×2, and at most 21 moves for a 3×3×3
    Solve {
        #[command(flatten)]
        input: Input,
        /// For a 2×2×2: whether a half turn counts as one move or as two quarter turns
        #[arg(long, default_value = "half", value_parser = ["half", "quarter"])]
        metric: String,
    },
    /// Draw the net
    Show {
        #[command(flatten)]
        input: Input,
        #[arg(long, default_value = "text", value_parser = ["text", "svg", "stickers"])]
        format: String,
    },
    /// The order of the group that these sequences generate
    Group {
        #[arg(long, default_value = "3", value_parser = parse_size)]
        size: Size,
        #[arg(value_name = "MOVES", required = true)]
        generators: Vec<String>,
    },
    /// The positions of the 2×2×2 by distance: in half turns, and in quarter turns
    Distances,
}

#[derive(clap::Args)]
pub struct Input {
    /// 2 or 3
    #[arg(long, default_value = "3", value_parser = parse_size)]
    size: Size,
    /// Such as "R U R' U'"; - reads one sequence a line
    #[arg(value_name = "MOVES", required_unless_present = "stickers")]
    moves: Vec<String>,
    /// In place of moves: the faces U, R, F, D, L and B, row by row, in any six letters; - reads them
    #[arg(long, value_name = "COLOURS", conflicts_with = "moves")]
    stickers: Option<String>,
}

fn parse_size(text: &str) -> Result<Size, String> {
    match text {
        "2" | "2x2" | "2x2x2" => Ok(Size::Two),
        "3" | "3x3" | "3x3x3" => Ok(Size::Three),
        _ => Err("the sizes are 2 and 3".into()),
    }
}

impl Input {
    /// A quoted argument is a line of its own, so a comment in it ends with it.
    fn moves_as_text(&self) -> String {
        let mut text = String::new();
        for argument in &self.moves {
            text += argument;
            text.push(if argument.contains(' ') { '\n' } else { ' ' });
        }
        text.pop();
        text
    }

    /// Prints the answer for each cube. A batch goes on past a bad line, for which it prints an empty one.
    fn answer(&self, answer: impl Fn(&Cube) -> Result<String, String>) -> Outcome {
        let of_moves = |text: &str| answer(&Sequence::read(text, self.size)?.effect(self.size));
        let unreadable = |error| format!("-: {error}");
        match (self.stickers.clone(), self.moves_as_text()) {
            (Some(mut text), _) => {
                if text == "-" {
                    text = Lines::new(open("-")?).and_then(Lines::whole).map_err(unreadable)?;
                }
                print(&answer(&Cube::from_stickers(&text, self.size)?)?).map(|()| 0)
            }
            (None, text) if text != "-" => print(&of_moves(&text)?).map(|()| 0),
            _ => {
                let (mut status, mut lines) = (0, Lines::new(open("-")?).map_err(unreadable)?);
                let (mut remarks, mut comment_line) = (Remarks::default(), 0);
                while let Some(line) = lines.next_line().map_err(unreadable)? {
                    let stays_in_comment = remarks.open_comment().is_some() && !line.contains("*/");
                    let line = remarks.blank_out(line);
                    comment_line = if stays_in_comment { comment_line } else { lines.count };
                    let outcome = if line.trim().is_empty() { Ok(String::new()) } else { of_moves(&line) };
                    print(outcome.as_deref().unwrap_or("\n"))?;
                    if let Err(reason) = outcome {
                        complain(&format!("line {}, {reason}", lines.count));
                        status = 2;
                    }
                }
                match remarks.open_comment() {
                    Some(place) => Err(format!("line {comment_line}, the /* at character {place} needs its */")),
                    None => Ok(status),
                }
            }
        }
    }
}

pub fn run(command: Command) -> Outcome {
    let is_terminal = std::io::stdout().is_terminal();
    match command {
        Command::Order { input, explain } => input.answer(|cube| {
            let why = if explain || is_terminal { cube.explain_order(input.size) } else { String::new() };
            Ok(format!("{}\n{why}", cube.order(input.size)))
        }),
        Command::Solve { input, metric } => {
            let metric = if metric == "half" { Metric::HalfTurn } else { Metric::QuarterTurn };
            if (metric, input.size) == (Metric::QuarterTurn, Size::Three) {
                return Err("--metric quarter needs --size 2".into());
            }
            input.answer(|cube| {
                let moves = solve(cube, input.size, metric)?;
                Ok(if moves.is_empty() && is_terminal { "It is solved already.".into() } else { moves_text(&moves) }
                    + "\n")
            })
        }
        Command::Show { input, format } => input.answer(|cube| {
            Ok(match &*format {
                "svg" => cube.net_svg(input.size),
                "stickers" => cube.stickers(input.size).iter().map(|face| face.letter()).chain(['\n']).collect(),
                _ => cube.net_text(input.size, wants_colour(std::io::stdout())),
            })
        }),
        Command::Group { size, generators } => {
            let mut permutations = Vec::new();
            for (text, number) in generators.iter().zip(1..) {
                let list = Sequence::read_list(text, size).map_err(|reason| format!("generator {number}, {reason}"))?;
                permutations.extend(list.iter().map(|sequence| sequence.effect(size).permutation(size)));
            }
            let chain = Chain::new(&permutations, &[], &mut || false).map_err(|_| "the group is too large")?;
            print(&format!("{}\n", chain.order())).map(|()| 0)
        }
        Command::Distances => {
            let (half, quarter) = (distances(Metric::HalfTurn), distances(Metric::QuarterTurn));
            let heading = if is_terminal { "moves\thalf\tquarter\n" } else { "" };
            let row = |(distance, count)| format!("{distance}\t{}\t{count}\n", half.get(distance).unwrap_or(&0));
            print(&(heading.to_owned() + &quarter.iter().enumerate().map(row).collect::<String>())).map(|()| 0)
        }
    }
}
