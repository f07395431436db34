//! Finds the steps that solve a puzzle, and writes them out.

use crate::moves::{Move, moves};
use crate::patterns::{self, Sighting};
use crate::rules::{Mark, Rules};
use crate::techniques::Premise;
use crate::{Grade, Grid, Layout, Reveal, Solutions, Technique, solve};
use ponens_explain::steps::{self, Candidate, Explainer, Goal, Literal, Network, ShouldStop, Step};
use ponens_proof::Proof;
use ponens_proof::render::{Format, Node, Outline, Style};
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

pub struct Explanation<'a> {
    pub(crate) rules: Rules<'a>,
    pub(crate) puzzle: Grid,
    pub(crate) moves: Vec<Move>,
    steps: Vec<Step>,
    /// Absent for a hint.
    solution: Option<Grid>,
    reveal: Reveal,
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
    pub fn hint(
        layout: &'a Layout,
        puzzle: &Grid,
        reveal: Reveal,
        should_stop: ShouldStop,
    ) -> Result<Explanation<'a>, Refusal> {
        Ok(Explanation { reveal, ..Explanation::of_proper(layout, puzzle, true, should_stop)? })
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
        let rules = Rules::new(layout, puzzle);
        let network = &rules.network;
        let is_true = |candidate: Candidate| {
            solution.is_some_and(|solution| {
                solution.digit(network.owner(candidate)) == Some(network.value(candidate) as usize)
            })
        };
        let possible: Vec<bool> = (0..network.candidate_count() as Candidate).map(is_true).collect();
        let givens = (0..puzzle.cells.len())
            .filter(|&cell| puzzle.digit(cell).is_some())
            .map(|cell| Literal::new(network.candidates(cell).start, true));
        let mut sightings = Vec::new();
        let mut find_patterns = |is_open: &dyn Fn(Candidate) -> bool, most_facts| {
            let mut steps = Vec::new();
            for sighting in patterns::find(layout, network, is_open, most_facts) {
                steps.push(sighting.step(sightings.len()));
                sightings.push(sighting);
            }
            steps
        };
        let mut explainer = Explainer::new(network, &possible).with_patterns(&mut find_patterns);
        givens.clone().filter(|_| is_hint).for_each(|given| explainer.assume(given));
        let steps = if is_hint {
            explainer.next_step(should_stop).map(Vec::from_iter)
        } else {
            explainer.explain(Goal::Everything, should_stop)
        };
        let mut steps = steps.map_err(|_| Refusal::OutOfTime)?;
        settle_sightings(network, &mut steps, &mut sightings);
        let (moves, solution) = (moves(&rules, &steps, &sightings), solution.filter(|_| !is_hint).cloned());
        Ok(Explanation { rules, puzzle: puzzle.clone(), moves, steps, solution, reveal: Reveal::Step })
    }

    pub fn grade(&self) -> Technique {
        self.moves.iter().map(|step| step.technique).max().unwrap_or(Technique::NakedSingle)
    }

    pub fn has_grade(&self, wanted: Grade) -> bool {
        let hardest = self.grade();
        match wanted {
            Grade::Between(least, most) => (least..=most).contains(&hardest),
            Grade::Pattern(pattern) => {
                self.moves.iter().any(|step| step.pattern == Some(pattern) && step.technique == hardest)
            }
        }
    }

    /// The technique and the sentence of each step.
    pub fn sentences(&self) -> impl Iterator<Item = (Technique, String)> {
        self.moves.iter().map(|step| (step.technique, step.hint(self.rules.layout, self.reveal)))
    }

    /// The proof by resolution that there is no other solution; `None` for a hint.
    pub fn proof(&self) -> Option<Proof> {
        self.solution
            .as_ref()
            .and_then(|_| steps::certify(&self.rules.network, &self.steps, Goal::Everything))
            .map(Proof::V1)
    }

    pub fn render(&self, format: Format) -> String {
        if let Some(step) = self.moves.first().filter(|_| self.reveal < Reveal::Step) {
            return self.render_partly(step, format);
        }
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
            Some(_) => format!("{} steps; the hardest technique is {}.", self.moves.len(), self.grade().name()),
            None if self.moves.is_empty() => "The grid is complete.".into(),
            None => "The next step:".into(),
        };
        let outline = Outline { title, nodes, is_sequence: true, ..Outline::default() };
        let board = |grid: &Grid| grid.board(self.rules.layout.box_shape);
        match (format, &self.solution) {
            (Format::Html, _) => crate::pictures::page(self, &outline.title),
            (Format::Text, Some(solution)) => board(&self.puzzle) + &outline.render(format) + &board(solution),
            (Format::Json, solution) => {
                let mut value = self.json_head();
                value["solution"] = solution.as_ref().map(Grid::line).into();
                value["grade"] = self.grade().name().into();
                let placed = |step: &Move| {
                    let mut value = self.json(step);
                    value["where"] = step.place(self.rules.layout).into();
                    value
                };
                value["steps"] = self.moves.iter().map(placed).collect();
                value.to_string() + "\n"
            }
            _ => outline.render(format),
        }
    }

    /// A hint that keeps its step back.
    fn render_partly(&self, step: &Move, format: Format) -> String {
        let text = step.hint(self.rules.layout, self.reveal);
        match format {
            Format::Text => text + "\n",
            Format::Json => {
                let mut value = self.json_head();
                if self.reveal == Reveal::Technique {
                    add_names(step, &mut value);
                }
                value.to_string() + "\n"
            }
            _ => {
                let nodes = vec![Node::new(text, Style::Plain)];
                Outline { title: "A hint:".into(), nodes, ..Outline::default() }.render(format)
            }
        }
    }

    fn json_head(&self) -> Value {
        let (layout, mut value) = (self.rules.layout, json!({ "version": 1, "puzzle": self.puzzle.line() }));
        if !layout.cages().is_empty() {
            value["cages"] = layout.cages_text().into();
        }
        if let (Some(step), None) = (self.moves.first(), &self.solution) {
            value["where"] = step.place(layout).into();
        }
        value
    }

    fn claim(&self, ((cell, digit), holds): (Mark, bool)) -> String {
        format!("{}{}{digit}", self.puzzle.cell_name(cell), if holds { "=" } else { "!=" })
    }

    pub(crate) fn node(&self, step: &Move, is_named: bool) -> Node {
        let text = if is_named { format!("{}: {}", step.name(), step.text) } else { step.text.clone() };
        let children = step.parts.iter().filter(|_| !step.is_told_whole()).map(|part| self.node(part, false)).collect();
        Node { children, ..Node::new(text, if step.concludes.is_empty() { Style::Failure } else { Style::Plain }) }
    }

    fn json(&self, step: &Move) -> Value {
        let mut concludes: Vec<String> = step.concludes.iter().map(|&claim| self.claim(claim)).collect();
        concludes.extend(concludes.is_empty().then(|| "false".into()));
        let mut value = json!({ "text": step.text, "concludes": concludes });
        add_names(step, &mut value);
        let units = &self.rules.layout.units;
        let parts = || step.parts.iter().map(|part| self.json(part)).collect::<Value>();
        let fact = |premise: &Premise| match *premise {
            Premise::Cell(cell) => self.puzzle.cell_name(cell),
            Premise::Place { unit, digit } => {
                format!("{}{}#{digit}", units[unit].kind, units[unit].number)
            }
            Premise::Sum(unit) => format!("k{}", units[unit].number),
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

fn add_names(step: &Move, value: &mut Value) {
    value["technique"] = step.technique.name().into();
    if let Some(pattern) = step.pattern {
        value["pattern"] = pattern.name().into();
    }
}

/// Leaves each sighting the targets that its step still has, and makes a sighting of each other step that is a chain.
fn settle_sightings(network: &Network, steps: &mut [Step], sightings: &mut Vec<Sighting>) {
    for step in steps {
        if let Some(label) = step.label {
            sightings[label].targets.retain(|&target| step.concludes.contains(&Literal::new(target, false)));
        } else if let Some(chain) = patterns::as_chain(network, step) {
            *step = chain.step(sightings.len());
            sightings.push(chain);
        }
    }
}
