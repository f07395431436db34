//! Variables, and all that narrows them. Everything is added while no decision is open.

mod clauses;
mod cycles;
mod edges;
mod propagators;
mod sums;
mod trail;
mod values;

pub use cycles::Inequality;
pub use propagators::{Priority, Propagator};
pub use trail::{Event, Outcome, ROOT, Reason, Trail};

use crate::bound::{Bound, LIMIT, MAX_VARIABLES, Side};
use crate::{Stop, Watch};

/// How much work passes between two looks at the [`Watch`].
const WORK_PER_POLL: u64 = 1 << 16;

/// Bounds that creep towards each other across huge domains would fill the memory with events.
const MAX_EVENTS: usize = 1 << 20;

/// In all the tables that have an entry for each variable or side.
const BYTES_PER_VARIABLE: usize = 320;

/// What follows when the bound of a side rises.
#[derive(Clone, Copy)]
enum Reaction {
    /// The variable has holes, or truth values for its values.
    Values,
    /// This is the truth of `side = value`, or its negation.
    Chosen {
        side: Side,
        value: i64,
    },
    Dropped {
        side: Side,
        value: i64,
    },
    Enable {
        condition: Bound,
        first_edge: u32,
    },
    Term {
        sum: u32,
        weight: i64,
    },
    Condition {
        sum: u32,
    },
    /// No other member of the group may be true.
    Member {
        member: Bound,
        group: u32,
    },
    Wake(u32),
}

#[derive(Default)]
pub struct Network {
    pub trail: Trail,
    pub clauses: clauses::Clauses,
    pub values: values::Values,
    edges: edges::Edges,
    sums: sums::Sums,
    propagators: propagators::Propagators,
    groups: Vec<Vec<Bound>>,
    /// By side.
    reactions: Vec<Vec<Reaction>>,
    /// How many events the clauses have seen, and how many have been reacted to.
    seen_by_clauses: usize,
    reacted: usize,
    /// There is no solution.
    pub is_refuted: bool,
    pub conflicts: u64,
    pub propagations: u64,
    built_bytes: usize,
    /// What the search holds beside the network.
    pub other_bytes: usize,
    next_poll: u64,
    /// The work at which it is out of budget.
    pub deadline: u64,
    /// The number of events at the latest decision, or the latest look for a cycle.
    looked_at: usize,
}

impl Network {
    pub fn new() -> Network {
        let mut network = Network { deadline: u64::MAX, ..Network::default() };
        network.make_room(Side::ZERO);
        network
    }

    fn make_room(&mut self, side: Side) {
        self.clauses.new_variable(&self.trail, side);
        self.values.new_variable();
        self.edges.new_variable();
        self.reactions.extend([Vec::new(), Vec::new()]);
        self.built_bytes += BYTES_PER_VARIABLE;
        self.trail.work += BYTES_PER_VARIABLE as u64 / 16;
    }

    /// The range is not empty.
    pub fn new_variable(&mut self, min: i64, max: i64) -> Result<Side, Stop> {
        if min < -LIMIT || max > LIMIT || self.trail.variable_count() == MAX_VARIABLES {
            return Err(Stop::TooLarge);
        }
        let side = self.trail.new_variable(min, max);
        self.make_room(side);
        Ok(side)
    }

    /// A new truth value.
    pub fn new_flag(&mut self) -> Result<Bound, Stop> {
        Ok(self.new_variable(0, 1)?.at_least(1))
    }

    fn react(&mut self, side: Side, reaction: Reaction) {
        if side.variable() != Side::ZERO.variable() {
            self.reactions[side.index()].push(reaction);
            self.built_bytes += 2 * size_of::<Reaction>();
            self.trail.work += 4;
        }
    }

    /// Roughly how many constraints a variable is in.
    pub fn degree(&self, side: Side) -> usize {
        self.reactions[side.index()].len() + self.reactions[(-side).index()].len()
    }

    /// Whether a flag gives a variable a value, and belongs to a group.
    pub fn is_shared_value(&self, flag: Side) -> bool {
        let reactions = &self.reactions[flag.index()];
        matches!(reactions.first(), Some(Reaction::Chosen { .. }))
            && reactions.iter().any(|other| matches!(other, Reaction::Member { .. }))
    }

    /// Whether a variable is in difference constraints with conditions, and needs nothing else to decide it.
    pub fn is_only_ordered(&self, side: Side) -> bool {
        let is_optional =
            |reaction: &Reaction| matches!(*reaction, Reaction::Wake(id) if self.propagators.is_optional(id));
        self.edges.has_conditions(side)
            && [side, -side].iter().flat_map(|side| &self.reactions[side.index()]).all(is_optional)
    }

    /// At least one of the bounds is true.
    pub fn add_clause(&mut self, bounds: impl IntoIterator<Item = Bound>) {
        let mut open: Vec<Bound> = bounds.into_iter().filter(|&bound| !self.trail.is_false(bound)).collect();
        self.trail.work += 16 + open.len() as u64;
        open.sort_unstable();
        open.dedup_by_key(|bound| bound.side());
        let covers_all = |pair: &[Bound]| pair[0].side() == -pair[1].side() && !pair[0] >= pair[1];
        match open[..] {
            _ if open.iter().any(|&bound| self.trail.is_true(bound)) || open.windows(2).any(covers_all) => {}
            [] => self.is_refuted = true,
            [only] => self.is_refuted |= self.trail.tighten(only, Reason::Decision).is_err(),
            _ => _ = self.clauses.add(&self.trail, &open, None),
        }
    }

    /// At most one of the bounds is true.
    pub fn add_group(&mut self, mut members: Vec<Bound>) {
        members.retain(|&member| !self.trail.is_false(member));
        members.sort_unstable();
        for pair in members.windows(2).filter(|pair| pair[0] == pair[1]) {
            self.add_clause([!pair[0]]);
        }
        if let Some(&chosen) = members.iter().find(|&&member| self.trail.is_true(member)) {
            return members.iter().filter(|&&other| other != chosen).for_each(|&other| self.add_clause([!other]));
        }
        match members[..] {
            [] | [_] => {}
            [first, second] => self.add_clause([!first, !second]),
            _ => {
                let group = self.groups.len() as u32;
                members.iter().for_each(|&member| self.react(member.side(), Reaction::Member { member, group }));
                self.built_bytes += size_of_val(&members[..]);
                self.groups.push(members);
            }
        }
    }

    /// Asks the watch whether to go on, if enough work has been done.
    #[inline]
    pub fn poll(&mut self, watch: Watch) -> Result<(), Stop> {
        if self.trail.work < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.trail.work + WORK_PER_POLL;
        if self.trail.events.len() > MAX_EVENTS + 8 * self.trail.variable_count() {
            return Err(Stop::TooLarge);
        }
        if watch(self.bytes()) {
            return Err(Stop::Interrupted);
        }
        if self.trail.work > self.deadline { Err(Stop::OutOfBudget) } else { Ok(()) }
    }

    pub fn bytes(&self) -> usize {
        self.built_bytes + self.other_bytes + self.trail.bytes() + self.clauses.bytes() + self.sums.bytes()
    }

    /// Runs to a fixed point or a conflict, the cheapest things first. After a stop it can go on.
    pub fn propagate(&mut self, watch: Watch) -> Result<Outcome, Stop> {
        loop {
            self.poll(watch)?;
            let step = if let Some(&event) = self.trail.events.get(self.seen_by_clauses) {
                self.seen_by_clauses += 1;
                self.clauses.propagate(&mut self.trail, event)
            } else if let Some(&event) = self.trail.events.get(self.reacted) {
                self.reacted += 1;
                self.propagations += 1;
                self.react_to(event)
            } else if self.reacted > self.looked_at + cycles::EVENTS_PER_LOOK {
                self.looked_at = self.reacted;
                self.shorten_cycle()
            } else if let Some(outcome) = self.sums.run_next(&mut self.trail) {
                outcome
            } else if let Some(outcome) = self.propagators.run_next(&mut self.trail, self.conflicts) {
                outcome
            } else {
                if self.trail.level() == 0 {
                    self.trail.settle_root();
                    self.sums.settle_root();
                    (self.seen_by_clauses, self.reacted, self.looked_at) = (0, 0, 0);
                }
                return Ok(Ok(()));
            };
            if step.is_err() {
                self.is_refuted |= self.trail.level() == 0;
                return Ok(step);
            }
        }
    }

    #[inline]
    fn react_to(&mut self, event: Event) -> Outcome {
        let (Event { new, old, .. }, trail) = (event, &mut self.trail);
        let reactions = &self.reactions[new.side().index()];
        trail.work += 4 + reactions.len() as u64;
        let comes_true = |bound: Bound| old < bound && bound <= new;
        for &reaction in reactions {
            match reaction {
                Reaction::Values => self.values.follow(trail, event)?,
                Reaction::Chosen { side, value } => {
                    trail.set(side.at_least(value), Reason::Bound(new))?;
                    trail.set(side.at_most(value), Reason::Bound(new))?;
                }
                Reaction::Dropped { side, value } if trail.min(side) == value => self.values.skip_gaps(trail, side)?,
                Reaction::Dropped { side, value } if trail.max(side) == value => self.values.skip_gaps(trail, -side)?,
                Reaction::Enable { condition, first_edge } if comes_true(condition) => {
                    self.edges.enable(trail, first_edge)?
                }
                Reaction::Term { sum, weight } => self.sums.lose(trail, sum, weight * (new.0 - old.0) as i64),
                Reaction::Condition { sum } => self.sums.wake(trail, sum),
                Reaction::Member { member, group } if comes_true(member) => {
                    let members = &self.groups[group as usize];
                    trail.work += members.len() as u64;
                    let mut others = members.iter().filter(|&&other| other != member);
                    others.try_for_each(|&other| trail.set(!other, Reason::Bound(member)))?
                }
                Reaction::Wake(id) => self.propagators.wake(id),
                Reaction::Dropped { .. } | Reaction::Enable { .. } | Reaction::Member { .. } => {}
            }
        }
        if trail.bound(new.side()) == new { self.edges.follow(trail, new.side()) } else { Ok(()) }
    }

    /// Opens a level at a fixed point, with a bound that is not false.
    pub fn decide(&mut self, bound: Bound) {
        self.trail.open_level();
        self.sums.open_level();
        self.looked_at = self.reacted;
        self.trail.set(bound, Reason::Decision).expect("it is not false");
    }

    pub fn undo(&mut self, level: usize) {
        if level < self.trail.level() {
            self.trail.undo(level);
            self.sums.undo(level);
            self.propagators.clear_queues();
            let count = self.trail.events.len();
            (self.seen_by_clauses, self.reacted, self.looked_at) = (count, count, count);
        }
    }

    /// Adds bounds that were true before the event `at`, and imply `needed`, which that event made true.
    #[inline]
    pub fn explain(&self, why: Reason, at: u32, needed: Bound, reason: &mut Vec<Bound>) {
        match why {
            Reason::Decision => unreachable!("a decision has no reason"),
            Reason::Bound(bound) => reason.push(bound),
            Reason::Clause(clause) => reason.extend(self.clauses.bounds(clause)[1..].iter().map(|&bound| !bound)),
            Reason::Stored(start, end) => reason.extend_from_slice(&self.trail.stored[start as usize..end as usize]),
            Reason::Gap(from) => self.values.explain_gap(from, needed, reason),
            Reason::Fixed(side) => reason.extend([self.trail.bound(side), self.trail.bound(-side)]),
            Reason::Edge { edge, .. } => self.edges.explain(edge, needed, reason),
            Reason::Blocked { edge } => self.edges.explain_blocked(&self.trail, edge, at, reason),
            Reason::Sum { sum, term } => self.sums.explain(&self.trail, sum, term.zip(Some(needed)), at, reason),
            Reason::Inequality { inequality, term } => {
                let Inequality { terms, limit, conditions } = &self.trail.inequalities[inequality as usize];
                reason.extend(conditions);
                sums::explain_excess(
                    &self.trail,
                    terms.iter().copied().enumerate(),
                    *limit,
                    term.zip(Some(needed)),
                    at,
                    reason,
                )
            }
        }
    }

    /// Roughly the work of [`Network::explain`] that the length of its result does not show.
    #[inline]
    pub fn cost_of(&self, why: Reason) -> u64 {
        match why {
            Reason::Sum { sum, .. } => 2 * self.sums.term_count(sum) as u64,
            Reason::Inequality { inequality, .. } => {
                2 * self.trail.inequalities[inequality as usize].terms.len() as u64
            }
            _ => 0,
        }
    }

    /// Adds true bounds that cannot all hold, after a conflict.
    pub fn explain_conflict(&self, reason: &mut Vec<Bound>) {
        let (refused, why) = self.trail.conflict;
        let obstacle = match why {
            Reason::Gap(_) | Reason::Edge { .. } | Reason::Sum { term: Some(_), .. } => {
                self.trail.bound(-refused.side())
            }
            _ => !refused,
        };
        reason.push(obstacle);
        self.explain(why, self.trail.events.len() as u32, !obstacle, reason);
    }
}
