//! Steps as a player knows them: with a name, a sentence and arrows.

use crate::arrows::{self, Arrow};
use crate::patterns::{Sighting, Words};
use crate::rules::{Mark, Rules};
use crate::techniques::{self, Premise};
use crate::{Pattern, Technique};
use ponens_explain::narrator::{Manner, Vocabulary, listed};
use ponens_explain::steps::{Fact, Group, Literal, Replay, Seen, Shape, Step};
use ponens_model::{Origin, Set, Var};

pub struct Move {
    pub technique: Technique,
    pub pattern: Option<Pattern>,
    pub text: String,
    pub premises: Vec<Premise>,
    /// The candidates that the premises have left.
    pub marks: Vec<Mark>,
    pub concludes: Vec<(Mark, bool)>,
    pub assumption: Option<(Mark, bool)>,
    pub parts: Vec<Move>,
    pub arrows: Vec<Arrow>,
}

impl Move {
    pub fn name(&self) -> &'static str {
        self.pattern.map_or(self.technique.name(), Pattern::name)
    }

    /// Its sentence is the whole argument, so a reader needs no parts.
    pub fn is_told_whole(&self) -> bool {
        self.pattern.is_some() || self.technique == Technique::XyWing
    }

    pub fn size(&self) -> usize {
        if self.premises.len() > Step::PLAIN_FACTS {
            self.parts.iter().map(Move::size).sum()
        } else {
            self.premises.len()
        }
    }
}

struct Teller<'a> {
    rules: &'a Rules<'a>,
    vocabulary: Vocabulary,
    /// By the label of a step.
    sightings: &'a [Sighting],
}

pub fn moves(rules: &Rules, steps: &[Step], sightings: &[Sighting]) -> Vec<Move> {
    let (network, mut vocabulary) = (&rules.network, Vocabulary { manner: Manner::Grid, ..Vocabulary::default() });
    let add_cell = |cell: &ponens_proof::v1::Variable| {
        vocabulary.add(cell.name.clone().into(), Origin::Unknown, Set::of_ascending(cell.values.iter().copied()))
    };
    let cells: Vec<Var> = network.model.variables.iter().map(add_cell).collect();
    let clues: Vec<Vec<String>> = network.model.rules.iter().map(|rule| vec![rule.text.clone()]).collect();
    let teller = Teller { rules, vocabulary, sightings };
    let mut moves = Vec::new();
    for seen in Replay::new(network, &cells, &clues, Manner::Grid).see_all(steps) {
        let mut told = teller.tell(&seen);
        teller.trace(&seen, &mut told);
        moves.push(told);
    }
    moves
}

impl Teller<'_> {
    fn sighting(&self, step: &Step) -> Option<&Sighting> {
        step.label.map(|label| &self.sightings[label])
    }

    fn tell(&self, seen @ Seen { step, marks, parts, .. }: &Seen) -> Move {
        let claim = |literal: &Literal| (self.rules.mark(literal.candidate()), literal.holds());
        let (premises, parts) = (self.premises(step), parts.iter().map(|part| self.tell(part)).collect::<Vec<_>>());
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
            (_, Premise::Place { unit, .. }) if self.rules.layout.units[unit].kind == 'b' => Technique::Pointing,
            _ => Technique::Claiming,
        };
        let (assumption, pattern) = match (&step.shape, step.uses[0]) {
            (Shape::Refutation { assumption, .. }, _) => {
                (Some(claim(assumption)), self.sighting(step).and_then(|sighting| sighting.pattern))
            }
            (_, Fact::Rule(rule)) => (None, self.rules.leftover(rule).map(|leftover| leftover.pattern)),
            _ => (None, None),
        };
        Move {
            technique,
            pattern,
            text: self.text(seen, technique),
            premises,
            marks: marks.iter().map(|&mark| self.rules.mark(mark)).collect(),
            concludes: step.concludes.iter().map(claim).collect(),
            assumption,
            parts,
            arrows: Vec::new(),
        }
    }

    /// The sum of innies or outies follows from their cages, and from each innie holding a digit.
    fn premises(&self, step: &Step) -> Vec<Premise> {
        let (network, mut premises) = (&self.rules.network, Vec::new());
        let mut add = |premise| {
            if !premises.contains(&premise) {
                premises.push(premise);
            }
        };
        for &fact in &step.uses {
            match fact {
                Fact::Group(number) => add(match &network.groups[number as usize] {
                    Group { members, rule: Some(unit) } => Premise::Place {
                        unit: *unit,
                        digit: members.first().map_or(0, |&member| self.rules.mark(member).1),
                    },
                    _ => Premise::Cell(number as usize),
                }),
                Fact::Rule(rule) => match self.rules.leftover(rule) {
                    None => add(Premise::Sum(network.model.rules[rule as usize].source)),
                    Some(leftover) => {
                        leftover.cages.iter().for_each(|&cage| add(Premise::Sum(cage)));
                        if leftover.pattern == Pattern::Innies {
                            leftover.cells.iter().for_each(|&cell| add(Premise::Cell(cell)));
                        }
                    }
                },
            }
        }
        premises
    }

    fn text(&self, Seen { step, marks, told, .. }: &Seen, technique: Technique) -> String {
        let Rules { layout, network, .. } = self.rules;
        let words = || Words { layout, network, outcome: self.vocabulary.outcome(told) };
        if let Some(sighting) = self.sighting(step) {
            return words().sighting(sighting, technique);
        }
        if matches!(technique, Technique::XWing | Technique::Swordfish | Technique::Fish) {
            let group = |fact: &Fact| if let Fact::Group(group) = *fact { Some(group) } else { None };
            let bases: Vec<u32> = step.uses.iter().filter_map(group).collect();
            return words().fish(&bases, marks, step.concludes.is_empty());
        }
        self.vocabulary.sentence(told)
    }

    /// Gives a step its arrows. In a chain that branches, each link also says which placements it follows from.
    fn trace(&self, seen: &Seen, told: &mut Move) {
        let network = &self.rules.network;
        if let Some(sighting) = self.sighting(seen.step) {
            told.arrows = arrows::along_links(sighting, network);
            return;
        }
        for (index, part) in told.parts.iter_mut().enumerate() {
            let (arrows, mut causes) = (arrows::into_part(seen, index, network), Vec::new());
            for arrow in arrows.iter().filter(|arrow| !arrow.is_strong) {
                let mark @ (cell, digit) = self.rules.mark(arrow.from);
                let cause = format!("{} = {digit}", self.rules.layout.cell_name(cell));
                if !part.marks.contains(&mark) && !causes.contains(&cause) {
                    causes.push(cause);
                }
            }
            if told.premises.len() <= Step::PLAIN_FACTS && !causes.is_empty() {
                part.text = format!("After {}: {}", listed(causes, "and"), part.text);
            }
            told.arrows.extend(arrows);
        }
    }
}
