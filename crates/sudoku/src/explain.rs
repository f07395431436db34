//! A puzzle as a model for the step search, and the steps as a player knows them.

use crate::techniques::{self, Premise};
use crate::{Grid, Layout, Solutions, Technique, solve};
use ponens_explain::narrator::{Manner, Vocabulary};
use ponens_explain::steps::{
    self, Candidate, Explainer, Fact, Goal, Group, Literal, Matrix, Network, Replay, Seen, Shape, ShouldStop, Step,
};
use ponens_model::{Origin, Set, Var};
use ponens_proof::Proof;
use ponens_proof::render::{Format, Node, Outline, Style};
use ponens_proof::v1::{Comparison, Kind, Model, Rule};
use serde_json::{Value, json};

/// So many singles share a line of text.
const SINGLES_PER_LINE: usize = 10;

/// Why a puzzle is not explained.
#[derive(Debug)]
pub enum Refusal {
    /// It does not have exactly one solution, for this reason.
    Improper(String),
    OutOfTime,
}

/// A candidate, as a cell and a digit.
pub(crate) type Mark = (usize, usize);

/// A step in words.
pub(crate) struct Move {
    pub technique: Technique,
    pub text: String,
    pub premises: Vec<Premise>,
    /// The candidates that the premises have left.
    pub marks: Vec<Mark>,
    pub concludes: Vec<(Mark, bool)>,
    pub assumption: Option<(Mark, bool)>,
    pub parts: Vec<Move>,
    pub size: usize,
}

pub struct Explanation<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) puzzle: Grid,
    pub(crate) moves: Vec<Move>,
    network: Network,
    steps: Vec<Step>,
    /// Absent for a hint.
    solution: Option<Grid>,
}

/// The rules are the units, in order, and then the sums of the cages.
fn network(layout: &Layout, grid: &Grid) -> Network {
    let mut model = Model::default();
    (0..grid.cells.len())
        .for_each(|cell| _ = model.add_variable(grid.cell_name(cell), grid.digits(cell).map(|digit| digit as i64)));
    let units = || layout.units.iter().enumerate();
    model.rules.extend(units().map(|(source, unit)| Rule {
        text: unit.name(),
        source,
        kind: Kind::Different(unit.cells.clone()),
    }));
    model.rules.extend(units().filter_map(|(source, unit)| {
        let kind = Kind::Sum {
            terms: unit.cells.iter().map(|&cell| (1, cell)).collect(),
            comparison: Comparison::Equal,
            total: unit.sum? as i64,
        };
        Some(Rule { text: format!("the sum {} of {}", unit.sum?, unit.name()), source, kind })
    }));
    let mut network = Network::new(model);
    for digit in 1..=layout.size as i64 {
        let lines = |kind: char| -> Vec<u32> {
            let groups = (0..)
                .zip(&network.groups)
                .filter(|(_, group)| group.members.first().is_some_and(|&member| network.value(member) == digit));
            groups
                .filter(|(_, group)| group.rule.is_some_and(|rule| layout.units[rule].kind == kind))
                .map(|(number, _)| number)
                .collect()
        };
        let fish = |bases: char, covers: char| Matrix {
            groups: lines(bases),
            covers: lines(covers).iter().map(|&group| network.groups[group as usize].members.clone()).collect(),
        };
        let both = [fish('r', 'c'), fish('c', 'r')];
        network.matrices.extend(both);
    }
    network
}

/// Says why a puzzle does not have exactly one solution.
pub fn diagnose(layout: &Layout, grid: &Grid, found: &Solutions, should_stop: ShouldStop) -> String {
    if let [first, second] = &found.grids[..] {
        let differing: Vec<usize> =
            (0..grid.cells.len()).filter(|&cell| first.cells[cell] != second.cells[cell]).collect();
        let place = |&cell: &usize| {
            format!(
                "{} is {} or {}",
                grid.cell_name(cell),
                first.digit(cell).unwrap_or(0),
                second.digit(cell).unwrap_or(0)
            )
        };
        let places: Vec<String> = differing.iter().take(6).map(place).collect();
        return format!(
            "it has several solutions; two of them differ in {} cells: {}",
            differing.len(),
            places.join(", ")
        );
    }
    for unit in &layout.units {
        for (index, &cell) in unit.cells.iter().enumerate() {
            if let Some((digit, &other)) =
                grid.digit(cell).zip(unit.cells[..index].iter().find(|&&other| grid.cells[other] == grid.cells[cell]))
            {
                return format!(
                    "{} and {} both hold {digit} in {}",
                    grid.cell_name(other),
                    grid.cell_name(cell),
                    unit.name()
                );
            }
        }
    }
    let is_culprit = |&cell: &usize| {
        let mut without = grid.clone();
        without.cells[cell] = grid.blank();
        solve(layout, &without, 2, should_stop).unique().is_some()
    };
    let culprits: Vec<String> = (0..grid.cells.len())
        .filter(|&cell| grid.cells[cell] != grid.blank())
        .filter(is_culprit)
        .map(|cell| grid.cell_name(cell))
        .collect();
    let mut reason = String::from("it has no solution");
    if let Ok(mut refutation) = Explanation::find(layout, grid, None, false, should_stop)
        && let Some(last) = refutation.moves.pop()
    {
        reason += &format!(". After {} forced steps: {}", refutation.moves.len(), last.text.trim_end_matches('.'));
    }
    if !culprits.is_empty() {
        reason += &format!("; it has exactly one without the entry in {}", culprits.join(" or "));
    }
    reason
}

impl<'a> Explanation<'a> {
    pub fn new(layout: &'a Layout, puzzle: &Grid, should_stop: ShouldStop) -> Result<Explanation<'a>, Refusal> {
        Explanation::of_proper(layout, puzzle, false, should_stop)
    }

    /// Only the next step.
    pub fn hint(layout: &'a Layout, puzzle: &Grid, should_stop: ShouldStop) -> Result<Explanation<'a>, Refusal> {
        Explanation::of_proper(layout, puzzle, true, should_stop)
    }

    fn of_proper(
        layout: &'a Layout,
        puzzle: &Grid,
        is_hint: bool,
        should_stop: ShouldStop,
    ) -> Result<Explanation<'a>, Refusal> {
        let found = solve(layout, puzzle, 2, should_stop);
        match found.unique() {
            Some(solution) => Explanation::find(layout, puzzle, Some(solution), is_hint, should_stop),
            None if found.was_stopped => Err(Refusal::OutOfTime),
            None => Err(Refusal::Improper(diagnose(layout, puzzle, &found, should_stop))),
        }
    }

    fn find(
        layout: &'a Layout,
        puzzle: &Grid,
        solution: Option<&Grid>,
        is_hint: bool,
        should_stop: ShouldStop,
    ) -> Result<Explanation<'a>, Refusal> {
        let network = network(layout, puzzle);
        let is_true = |candidate: Candidate| {
            solution.is_some_and(|solution| {
                solution.digit(network.owner(candidate)) == Some(network.value(candidate) as usize)
            })
        };
        let possible: Vec<bool> = (0..network.candidate_count() as Candidate).map(is_true).collect();
        let givens = (0..puzzle.cells.len())
            .filter(|&cell| puzzle.digit(cell).is_some())
            .map(|cell| Literal::new(network.candidates(cell).start, true));
        let mut explainer = Explainer::new(&network, &possible);
        givens.clone().filter(|_| is_hint).for_each(|given| explainer.assume(given));
        let steps = if is_hint {
            explainer.next_step(should_stop).map(Vec::from_iter)
        } else {
            explainer.explain(Goal::Everything, should_stop)
        };
        let steps = steps.map_err(|_| Refusal::OutOfTime)?;
        let moves = moves(layout, &network, &steps);
        Ok(Explanation {
            layout,
            puzzle: puzzle.clone(),
            moves,
            steps,
            solution: solution.filter(|_| !is_hint).cloned(),
            network,
        })
    }

    pub fn grade(&self) -> Technique {
        self.moves.iter().map(|step| step.technique).max().unwrap_or(Technique::NakedSingle)
    }

    /// The technique and the sentence of each step.
    pub fn sentences(&self) -> impl Iterator<Item = (Technique, &str)> {
        self.moves.iter().map(|step| (step.technique, &*step.text))
    }

    /// The proof by resolution that there is no other solution; `None` for a hint.
    pub fn proof(&self) -> Option<Proof> {
        self.solution.as_ref().and_then(|_| steps::certify(&self.network, &self.steps, Goal::Everything)).map(Proof::V1)
    }

    pub fn render(&self, format: Format) -> String {
        let singles = |step: &Move| {
            step.technique <= Technique::HiddenSingle && self.solution.is_some() && !step.concludes.is_empty()
        };
        let fold = |run: &[Move]| match run {
            [step] => self.node(step, true),
            _ => {
                let placements: Vec<String> = run.iter().map(|step| self.claim(step.concludes[0])).collect();
                Node {
                    children: run.iter().map(|step| self.node(step, true)).collect(),
                    ..Node::new(format!("singles: {}", placements.join(" ")), Style::Folded)
                }
            }
        };
        let nodes = self
            .moves
            .chunk_by(|a, b| singles(a) && singles(b))
            .flat_map(|run| run.chunks(SINGLES_PER_LINE))
            .map(fold)
            .collect();
        let title = match &self.solution {
            Some(_) => format!("{} steps; the hardest is a {}.", self.moves.len(), self.grade().name()),
            None if self.moves.is_empty() => "The grid is complete.".into(),
            None => "The next step:".into(),
        };
        let outline = Outline { title, nodes, is_sequence: true, ..Outline::default() };
        let board = |grid: &Grid| grid.board(self.layout.box_shape);
        match (format, &self.solution) {
            (Format::Html, _) => crate::pictures::page(self, &outline.title),
            (Format::Text, Some(solution)) => board(&self.puzzle) + &outline.render(format) + &board(solution),
            (Format::Json, solution) => {
                let steps: Vec<Value> = self.moves.iter().map(|step| self.json(step)).collect();
                json!({ "version": 1, "puzzle": self.puzzle.line(), "solution": solution.as_ref().map(Grid::line), "grade": self.grade().name(), "steps": steps }).to_string() + "\n"
            }
            _ => outline.render(format),
        }
    }

    fn claim(&self, ((cell, digit), holds): (Mark, bool)) -> String {
        format!("{}{}{digit}", self.puzzle.cell_name(cell), if holds { "=" } else { "!=" })
    }

    pub(crate) fn node(&self, step: &Move, is_named: bool) -> Node {
        let text = if is_named { format!("{}: {}", step.technique.name(), step.text) } else { step.text.clone() };
        let children = step.parts.iter().map(|part| self.node(part, false)).collect();
        Node { children, ..Node::new(text, if step.concludes.is_empty() { Style::Failure } else { Style::Plain }) }
    }

    fn json(&self, step: &Move) -> Value {
        let mut concludes: Vec<String> = step.concludes.iter().map(|&claim| self.claim(claim)).collect();
        concludes.extend(concludes.is_empty().then(|| "false".into()));
        let mut value = json!({ "technique": step.technique.name(), "text": step.text, "concludes": concludes });
        let parts = || step.parts.iter().map(|part| self.json(part)).collect::<Value>();
        let fact = |premise: &Premise| match *premise {
            Premise::Cell(cell) => self.puzzle.cell_name(cell),
            Premise::Place { unit, digit } => {
                format!("{}{}#{digit}", self.layout.units[unit].kind, self.layout.units[unit].number)
            }
            Premise::Sum(unit) => format!("k{}", self.layout.units[unit].number),
        };
        match step.assumption {
            Some(assumption) if step.premises.len() > Step::PLAIN_FACTS => {
                (value["assume"], value["parts"]) = (self.claim(assumption).into(), parts())
            }
            Some(_) => (value["uses"], value["links"]) = (step.premises.iter().map(fact).collect(), parts()),
            None => value["uses"] = step.premises.iter().map(fact).collect(),
        }
        value
    }
}

fn moves(layout: &Layout, network: &Network, steps: &[Step]) -> Vec<Move> {
    let mut vocabulary = Vocabulary { manner: Manner::Grid, ..Vocabulary::default() };
    let add_cell = |cell: &ponens_proof::v1::Variable| {
        vocabulary.add(cell.name.clone().into(), Origin::Unknown, Set::of_ascending(cell.values.iter().copied()))
    };
    let cells: Vec<Var> = network.model.variables.iter().map(add_cell).collect();
    let rules: Vec<Vec<String>> = network.model.rules.iter().map(|rule| vec![rule.text.clone()]).collect();
    let seen = Replay::new(network, &cells, &rules, Manner::Grid).see_all(steps);
    seen.iter().map(|seen| Move::of(seen, layout, network, &vocabulary)).collect()
}

impl Move {
    fn of(
        Seen { step, marks, told, parts, .. }: &Seen,
        layout: &Layout,
        network: &Network,
        vocabulary: &Vocabulary,
    ) -> Move {
        let mark = |candidate: Candidate| (network.owner(candidate), network.value(candidate) as usize);
        let claim = |literal: &Literal| (mark(literal.candidate()), literal.holds());
        let premise = |&fact: &Fact| match fact {
            Fact::Rule(rule) => Premise::Sum(network.model.rules[rule as usize].source),
            Fact::Group(number) => match &network.groups[number as usize] {
                Group { members, rule: Some(unit) } => {
                    Premise::Place { unit: *unit, digit: members.first().map_or(0, |&member| mark(member).1) }
                }
                _ => Premise::Cell(number as usize),
            },
        };
        let premises: Vec<Premise> = step.uses.iter().map(premise).collect();
        let parts: Vec<Move> = parts.iter().map(|part| Move::of(part, layout, network, vocabulary)).collect();
        let technique = match (&step.shape, premises[0]) {
            (Shape::Refutation { .. }, _) if premises.len() <= Step::PLAIN_FACTS => {
                techniques::of_chain(&premises, marks.len() == 2 * premises.len())
            }
            (Shape::Refutation { .. }, _) if parts.iter().all(|part| part.assumption.is_none()) => {
                Technique::ForcingNet
            }
            (Shape::Refutation { .. }, _) => Technique::CaseSplit,
            (Shape::Counting, _) => techniques::of_counting(&premises),
            (_, Premise::Sum(_)) => Technique::CageSum,
            (_, Premise::Cell(_)) => Technique::NakedSingle,
            _ if step.concludes.is_empty() || step.is_single() => Technique::HiddenSingle,
            (_, Premise::Place { unit, .. }) if layout.units[unit].kind == 'b' => Technique::Pointing,
            _ => Technique::Claiming,
        };
        Move {
            technique,
            text: vocabulary.sentence(told),
            premises,
            marks: marks.iter().copied().map(mark).collect(),
            concludes: step.concludes.iter().map(claim).collect(),
            assumption: if let Shape::Refutation { assumption, .. } = &step.shape {
                Some(claim(assumption))
            } else {
                None
            },
            parts,
            size: step.size(),
        }
    }
}
