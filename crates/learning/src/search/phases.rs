//! Deciding as the model's author asked.

use crate::Stop;
use crate::bound::{Bound, View};
use crate::network::Network;
use ponens_model::{Branching, Order, Selection, Strategy};

/// A value from the middle of a larger domain than this has no truth value. The domain is split there instead.
const MAX_LISTED_VALUES: i64 = 256;

pub struct Phases {
    phases: Vec<(Vec<View>, Strategy)>,
    /// By variable of the network: the conflicts that it has been in. Empty if no phase asks.
    conflicts: Vec<u32>,
    /// For each decision of ours, its level and how many variables were known to be fixed then.
    skipped: Vec<(usize, usize)>,
}

impl Phases {
    pub fn new(network: &mut Network, phases: Vec<(Vec<View>, Strategy)>) -> Result<Phases, Stop> {
        for (views, _) in phases.iter().filter(|(_, strategy)| matches!(strategy.order, Order::Median | Order::Random))
        {
            for &view in views {
                if network.values.size(&network.trail, view) <= MAX_LISTED_VALUES {
                    network.encode(view)?;
                }
            }
        }
        let counts_conflicts = phases.iter().any(|(_, strategy)| strategy.selection == Selection::WeightedDegree);
        let conflicts = vec![0; if counts_conflicts { network.trail.variable_count() } else { 0 }];
        Ok(Phases { phases, conflicts, skipped: Vec::new() })
    }

    pub fn note_conflict(&mut self, involved: &[Bound]) {
        if self.conflicts.is_empty() {
            return;
        }
        for bound in involved {
            if let Some(count) = self.conflicts.get_mut(bound.side().variable()) {
                *count = count.saturating_add(1);
            }
        }
    }

    pub fn undo(&mut self, level: usize) {
        self.skipped.truncate(self.skipped.partition_point(|&(at, _)| at <= level));
    }

    /// `None` once all their variables are fixed.
    pub fn decision(&mut self, network: &mut Network, random: &mut fastrand::Rng) -> Option<Bound> {
        let (known, mut passed) = (self.skipped.last().map_or(0, |&(_, count)| count), 0);
        for (views, strategy) in &self.phases {
            let start = known.saturating_sub(passed).min(views.len());
            let Some(more) = views[start..].iter().position(|&view| network.trail.value(view).is_none()) else {
                passed += views.len();
                continue;
            };
            if passed + start + more > known {
                self.skipped.push((network.trail.level(), passed + start + more));
            }
            let view = self.select(network, &views[start + more..], strategy.selection, random)?;
            return Some(branch(network, view, *strategy, random));
        }
        None
    }

    fn select(
        &self,
        network: &mut Network,
        views: &[View],
        how: Selection,
        random: &mut fastrand::Rng,
    ) -> Option<View> {
        let (trail, mut work) = (&network.trail, views.len() as u64);
        let open = views.iter().copied().filter(|&view| trail.value(view).is_none());
        let mut size = |view: View| {
            work += 4 + network.values.stretch_count(view.side) as u64;
            network.values.size(trail, view)
        };
        let found = match how {
            Selection::Leftmost => return views.first().copied(),
            Selection::SmallestDomain => open.min_by_key(|&view| size(view)),
            Selection::LargestDomain => open.min_by_key(|&view| -size(view)),
            Selection::MostConstrained => open.min_by_key(|&view| (size(view), !network.degree(view.side))),
            Selection::LowestMinimum => open.min_by_key(|&view| trail.min(view)),
            Selection::HighestMaximum => open.min_by_key(|&view| -trail.max(view)),
            Selection::WeightedDegree => {
                let weight = |view: View| 1.0 + f64::from(self.conflicts[view.side.variable()]);
                let ratios = open.map(|view| (size(view) as f64 / weight(view), view));
                ratios.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, view)| view)
            }
            Selection::Random => open.min_by_key(|_| random.u32(..)),
        };
        network.trail.work += work;
        found
    }
}

fn branch(network: &Network, view: View, strategy: Strategy, random: &mut fastrand::Rng) -> Bound {
    let (min, max) = (network.trail.min(view), network.trail.max(view));
    let lower_half = view.at_most((min + max).div_euclid(2));
    let size = || network.values.size(&network.trail, view);
    let mut rank = match (strategy.branching, strategy.order) {
        (Branching::Bisect, Order::Up | Order::Median) => return lower_half,
        (Branching::Bisect, Order::Down) => return !lower_half,
        (Branching::Bisect, Order::Random) => return lower_half.when(random.bool()),
        (_, Order::Up) => return view.at_most(min),
        (_, Order::Down) => return view.at_least(max),
        (_, Order::Median) => (size() - 1) / 2,
        (_, Order::Random) => random.i64(0..size()),
    };
    let mut ranges = network.values.ranges(&network.trail, view);
    let found = ranges.find_map(|range| {
        rank -= range.end - range.start;
        (rank < 0).then_some(range.end + rank)
    });
    let value = found.unwrap_or(min);
    network.values.find(view, value).unwrap_or(view.at_most(value.min(max - 1)))
}
