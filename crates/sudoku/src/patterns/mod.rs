//! The patterns that players know by name.
//!
//! Each is a row of [`Link`]s. If a target were true, it would rule out the start of the first link. Then the end of that
//! link holds, which rules out the start of the next, and so on; but the target rules out the end of the last link too.

mod chains;
mod one_digit;
mod sets;
mod wings;
mod words;

pub use chains::as_chain;
pub use words::Words;

use crate::{Layout, Pattern};
use ponens_explain::steps::{Candidate, Fact, Literal, Network, Shape, Step};

/// A strong link: by its groups, if none of `from` is true then one of `to` is.
pub struct Link {
    pub groups: Vec<u32>,
    pub from: Vec<Candidate>,
    pub to: Vec<Candidate>,
}

impl Link {
    fn between(group: u32, from: Candidate, to: Candidate) -> Link {
        Link { groups: vec![group], from: vec![from], to: vec![to] }
    }
}

/// Links, and the candidates that they remove.
pub struct Sighting {
    /// `None` where the technique is all the name that it has.
    pub pattern: Option<Pattern>,
    pub links: Vec<Link>,
    pub targets: Vec<Candidate>,
}

impl Sighting {
    /// The refutation that has a part for each link.
    pub fn step(&self, label: usize) -> Step {
        let removals = |candidates: &[Candidate]| candidates.iter().map(|&it| Literal::new(it, false)).collect();
        let (mut parts, mut uses) = (Vec::new(), Vec::new());
        for (index, link) in self.links.iter().enumerate() {
            let facts: Vec<Fact> = link.groups.iter().copied().map(Fact::Group).collect();
            let concludes = match (self.links.get(index + 1), &facts[..], &link.to[..]) {
                (None, ..) => Vec::new(),
                (_, [_], &[only]) => vec![Literal::new(only, true)],
                (Some(next), ..) => removals(&next.from),
            };
            uses.extend_from_slice(&facts);
            parts.push(Step::new(if facts.len() == 1 { Shape::Direct } else { Shape::Counting }, facts, concludes));
        }
        let shape = Shape::Refutation { assumption: Literal::new(self.targets[0], true), parts };
        Step { label: Some(label), ..Step::new(shape, uses, removals(&self.targets)) }
    }
}

/// A grid in which no single is left, and nothing to point at or to claim.
struct Position<'a> {
    layout: &'a Layout,
    network: &'a Network,
    is_open: &'a dyn Fn(Candidate) -> bool,
    /// By group, its open candidates. The first groups are the cells.
    open: Vec<Vec<Candidate>>,
    /// Each digit that has two places in a unit, in both directions: the group and the places.
    conjugates: Vec<(u32, Candidate, Candidate)>,
    found: Vec<Sighting>,
}

/// The sightings of the simplest pattern that is there and has at most so many facts.
pub fn find(
    layout: &Layout,
    network: &Network,
    is_open: &dyn Fn(Candidate) -> bool,
    most_facts: usize,
) -> Vec<Sighting> {
    type Search = fn(&mut Position, usize);
    const SEARCHES: [(usize, Search); 9] = [
        (2, |position, _| one_digit::skyscrapers_and_kites(position)),
        (2, |position, _| one_digit::empty_rectangles(position)),
        (2, |position, _| one_digit::finned_fish(position, 2)),
        (3, |position, _| wings::pivoted_wings(position, 2)),
        (3, |position, _| one_digit::finned_fish(position, 3)),
        (3, |position, _| wings::pivoted_wings(position, 3)),
        (3, |position, _| wings::w_wings(position)),
        (4, |position, _| one_digit::finned_fish(position, 4)),
        (3, sets::almost_locked_sets),
    ];
    let mut position =
        Position { layout, network, is_open, open: Vec::new(), conjugates: Vec::new(), found: Vec::new() };
    for (number, group) in (0..).zip(&network.groups) {
        let open = those(&group.members, is_open);
        if let (&[a, b], Some(_)) = (&open[..], group.rule) {
            position.conjugates.extend([(number, a, b), (number, b, a)]);
        }
        position.open.push(open);
    }
    for (least_facts, search) in SEARCHES {
        if position.found.is_empty() && least_facts <= most_facts {
            search(&mut position, most_facts);
        }
    }
    position.found
}

fn those(candidates: &[Candidate], test: &dyn Fn(Candidate) -> bool) -> Vec<Candidate> {
    candidates.iter().copied().filter(|&candidate| test(candidate)).collect()
}

/// Whether a candidate is ruled out by each of some others.
fn sees_all(network: &Network, candidate: Candidate, others: &[Candidate]) -> bool {
    others.iter().all(|&other| network.are_rivals(candidate, other))
}

impl Position<'_> {
    /// That of the unit whose places for a digit the group is.
    fn kind(&self, group: u32) -> Option<char> {
        self.network.groups[group as usize].rule.map(|unit| self.layout.units[unit].kind)
    }

    /// The unit of a kind that a candidate lies in.
    fn unit(&self, kind: char, candidate: Candidate) -> usize {
        self.layout.unit_of(kind, self.network.owner(candidate))
    }

    /// The open candidate of a cell that has the same digit as another.
    fn like(&self, cell: usize, other: Candidate) -> Option<Candidate> {
        self.network.candidate(cell, self.network.value(other)).filter(|&candidate| (self.is_open)(candidate))
    }

    fn seen_by_all(&self, ends: &[Candidate]) -> Vec<Candidate> {
        those(self.network.rivals(ends[0]), &|rival| (self.is_open)(rival) && sees_all(self.network, rival, ends))
    }

    /// Notes links of which one of `ends` must be true, if that removes something from other cells.
    fn note(&mut self, pattern: Option<Pattern>, links: Vec<Link>, ends: &[Candidate]) {
        let is_outside = |target| {
            let mut members = links.iter().flat_map(|link| link.from.iter().chain(&link.to));
            members.all(|&member| self.network.owner(member) != self.network.owner(target))
        };
        let targets = those(&self.seen_by_all(ends), &is_outside);
        if !targets.is_empty() {
            self.found.push(Sighting { pattern, links, targets });
        }
    }
}

/// Columns for rows, and rows for columns.
fn across(kind: char) -> char {
    if kind == 'r' { 'c' } else { 'r' }
}
