//! Search annotations. The specification lets a solver depart from them, so what Ponens lacks is only a warning.

use crate::expression::{Annotation, Checked, Expression};
use crate::lexer::quoted;
use ponens_learning::Phase;
use ponens_model::{Branching, Order, Selection, Strategy};
use std::collections::BTreeSet;

const SELECTIONS: &[(&str, Selection)] = &[
    ("input_order", Selection::Leftmost),
    ("first_fail", Selection::SmallestDomain),
    ("anti_first_fail", Selection::LargestDomain),
    ("smallest", Selection::LowestMinimum),
    ("largest", Selection::HighestMaximum),
    ("most_constrained", Selection::MostConstrained),
    ("dom_w_deg", Selection::WeightedDegree),
];

const CHOICES: &[(&str, (Order, Branching))] = &[
    ("indomain_min", (Order::Up, Branching::Step)),
    ("indomain_max", (Order::Down, Branching::Step)),
    ("indomain", (Order::Up, Branching::Enumerate)),
    ("indomain_median", (Order::Median, Branching::Step)),
    ("indomain_random", (Order::Random, Branching::Step)),
    ("indomain_split", (Order::Up, Branching::Bisect)),
    ("indomain_reverse_split", (Order::Down, Branching::Bisect)),
    ("indomain_split_random", (Order::Random, Branching::Bisect)),
];

/// What Ponens lacks, with the nearest that it has.
const SUBSTITUTES: &[(&str, &str)] = &[
    ("occurrence", "most_constrained"),
    ("max_regret", "first_fail"),
    ("impact", "dom_w_deg"),
    ("indomain_middle", "indomain_median"),
    ("indomain_interval", "indomain_split"),
    ("outdomain_min", "indomain_max"),
    ("outdomain_max", "indomain_min"),
    ("outdomain_median", "indomain_split"),
    ("outdomain_random", "indomain_random"),
];

#[derive(Default)]
pub struct Search {
    pub phases: Vec<Phase>,
    /// Where the phases depart from the annotations.
    pub warnings: BTreeSet<String>,
}

impl Search {
    pub fn from_annotations(annotations: &[Annotation]) -> Checked<Search> {
        let mut search = Search::default();
        for annotation in annotations {
            search.add(annotation).map_err(|message| format!("{}: {message}", quoted(annotation.name)))?;
        }
        Ok(search)
    }

    fn add(&mut self, annotation: &Annotation) -> Checked<()> {
        match (annotation.name, &annotation.arguments[..]) {
            ("seq_search", [parts]) => {
                for part in parts.array()? {
                    self.add(part.annotation()?)?;
                }
            }
            ("int_search" | "bool_search", [items, selection, choice, ..]) => {
                let variables = items.array()?.iter().filter_map(Expression::variable).collect();
                let selection = self.nearest(SELECTIONS, selection.annotation()?.name);
                let (order, branching) = self.nearest(CHOICES, choice.annotation()?.name);
                self.phases.push(Phase { variables, strategy: Strategy { selection, order, branching } });
            }
            (name, _) => _ = self.warnings.insert(format!("the search annotation {} is ignored", quoted(name))),
        }
        Ok(())
    }

    /// The option of this name, or else its substitute, or else the first.
    fn nearest<T: Copy>(&mut self, options: &[(&str, T)], wanted: &str) -> T {
        let name = SUBSTITUTES.iter().find(|(lacking, _)| *lacking == wanted).map_or(wanted, |(_, other)| other);
        let (taken, option) = *options.iter().find(|(known, _)| *known == name).unwrap_or(&options[0]);
        if taken != wanted {
            self.warnings.insert(format!("the search uses `{taken}` in place of {}", quoted(wanted)));
        }
        option
    }
}
