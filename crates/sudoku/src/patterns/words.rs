//! Patterns, fish and chains in the terms that players have for their parts.

use super::{Link, Sighting, across};
use crate::{Layout, Pattern, Technique};
use ponens_explain::narrator::listed;
use ponens_explain::steps::{Candidate, Network};

pub struct Words<'a> {
    pub layout: &'a Layout,
    pub network: &'a Network,
    /// What the step concludes, as the narrator says it.
    pub outcome: String,
}

impl Words<'_> {
    pub fn sighting(&self, sighting: &Sighting, technique: Technique) -> String {
        match (sighting.pattern, &sighting.links[..]) {
            (Some(Pattern::Skyscraper | Pattern::TwoStringKite), [first, second]) => self.two_lines(first, second),
            (Some(Pattern::EmptyRectangle), [line, cross]) => self.empty_rectangle(line, cross),
            (Some(Pattern::FinnedFish), [fish]) => self.finned_fish(fish),
            (Some(Pattern::WWing), [first, joint, second]) => self.w_wing(first, joint, second),
            (Some(Pattern::AlmostLockedSets), [first, second]) => self.almost_locked_sets(first, second),
            (pattern, [first, pivot, second]) if pattern.is_some() || technique == Technique::XyWing => {
                self.pivoted_wing(first, pivot, second)
            }
            _ => self.chain(sighting),
        }
    }

    /// The bases are groups, and the places are all that they have left.
    pub fn fish(&self, bases: &[u32], places: &[Candidate], is_contradiction: bool) -> String {
        let joint = if is_contradiction { ":" } else { ", so" };
        format!("{}{joint} {}.", self.bases_and_covers(bases, places), self.outcome)
    }

    fn cell(&self, candidate: Candidate) -> &str {
        &self.network.model.variables[self.network.owner(candidate)].name
    }

    fn cells(&self, candidates: &[Candidate], last_joint: &str) -> String {
        listed(candidates.iter().map(|&candidate| self.cell(candidate).to_owned()).collect(), last_joint)
    }

    fn digit(&self, candidates: &[Candidate]) -> i64 {
        self.network.value(candidates[0])
    }

    /// As in "1, 4 or 7".
    fn digits(&self, candidates: &[Candidate]) -> String {
        let is_among = |&digit: &i64| candidates.iter().any(|&candidate| self.network.value(candidate) == digit);
        listed((1..=self.layout.size as i64).filter(is_among).map(|digit| digit.to_string()).collect(), "or")
    }

    /// The unit whose places for a digit a group is.
    fn unit(&self, group: u32) -> usize {
        self.network.groups[group as usize].rule.expect("the group is no cell")
    }

    fn kind(&self, group: u32) -> char {
        self.layout.units[self.unit(group)].kind
    }

    fn units(&self, groups: &[u32]) -> String {
        self.layout.units_name(&groups.iter().map(|&group| self.unit(group)).collect::<Vec<_>>())
    }

    /// The units of a kind that some candidates lie in.
    fn units_through(&self, kind: char, candidates: &[Candidate]) -> String {
        let unit = |&candidate: &Candidate| self.layout.unit_of(kind, self.network.owner(candidate));
        self.layout.units_name(&candidates.iter().map(unit).collect::<Vec<_>>())
    }

    fn two_lines(&self, first: &Link, second: &Link) -> String {
        let (groups, digit) = ([first.groups[0], second.groups[0]], self.digit(&first.from));
        let (inner, outer) = ([first.to[0], second.from[0]], [first.from[0], second.to[0]]);
        let (joint, inner_name, outer_name) = match groups.map(|group| self.kind(group)) {
            [kind, other] if kind == other => (across(kind), "The floors", "the roof"),
            _ => ('b', "The near ends", "the far end"),
        };
        format!(
            "In {}, {digit} has two places each. {inner_name} {} share {}, so {outer_name} {} holds {digit}, and {}.",
            self.units(&groups),
            self.cells(&inner, "and"),
            self.units_through(joint, &inner),
            self.cells(&outer, "or"),
            self.outcome
        )
    }

    fn empty_rectangle(&self, line: &Link, cross: &Link) -> String {
        let (kind, digit) = (self.kind(line.groups[0]), self.digit(&line.from));
        let (near_arm, far_arm) = (self.units_through(across(kind), &cross.from), self.units_through(kind, &cross.to));
        let (square, start) = (self.units(&cross.groups), self.cell(line.from[0]));
        format!(
            "In {square}, {digit} lies only in {near_arm} and {far_arm}. In {} it is in {start} or {}. \
             So {start} holds {digit}, or {square} has it in {far_arm}, and {}.",
            self.units(&line.groups),
            self.cell(line.to[0]),
            self.outcome
        )
    }

    fn bases_and_covers(&self, bases: &[u32], body: &[Candidate]) -> String {
        let covers = self.units_through(across(self.kind(bases[0])), body);
        format!("In the base {}, {} lies only in the cover {covers}", self.units(bases), self.digit(body))
    }

    fn finned_fish(&self, Link { groups, from: fins, to: body }: &Link) -> String {
        let fish = ["an x-wing", "a swordfish", "a jellyfish"][groups.len() - 2];
        format!(
            "{}, or in the fin {}. So a fin holds {}, or this is {fish}; either way, {}.",
            self.bases_and_covers(groups, body),
            self.cells(fins, "or"),
            self.digit(fins),
            self.outcome
        )
    }

    fn pivoted_wing(&self, first: &Link, pivot: &Link, second: &Link) -> String {
        let [x, y, z] = [&first.to, &second.from, &first.from].map(|candidates| self.digit(candidates));
        let digits = self.digits(&[&pivot.from[..], &pivot.to].concat());
        format!(
            "The pivot {} is {digits}. If it is {x}, the pincer {} is {z}; if it is {y}, the pincer {} is {z}. So {}.",
            self.cell(pivot.to[0]),
            self.cell(first.to[0]),
            self.cell(second.to[0]),
            self.outcome
        )
    }

    fn w_wing(&self, first: &Link, joint: &Link, second: &Link) -> String {
        let (x, z) = (self.digit(&first.to), self.digit(&first.from));
        format!(
            "{} are both {}. In {}, {x} is in {}, and each sees one of them. So one of them is {z}, and {}.",
            self.cells(&[first.to[0], second.to[0]], "and"),
            self.digits(&[first.from[0], first.to[0]]),
            self.units(&joint.groups),
            self.cells(&[joint.from[0], joint.to[0]], "or"),
            self.outcome
        )
    }

    fn almost_locked_sets(&self, first: &Link, second: &Link) -> String {
        let set = |link: &Link| {
            let names = link.groups.iter().map(|&cell| self.network.model.variables[cell as usize].name.clone());
            names.collect::<Vec<_>>().join(", ")
        };
        format!(
            "The sets ({}) and ({}) each have one digit more than cells. At most one holds the restricted common \
             digit {}, so the other is locked and holds {}, and {}.",
            set(first),
            set(second),
            self.digit(&first.to),
            self.digit(&first.from),
            self.outcome
        )
    }

    /// In the Eureka notation, where `=` is a strong link and `-` a weak one.
    fn chain(&self, Sighting { links, targets, .. }: &Sighting) -> String {
        let link = |link: &Link| {
            let is_cell = self.network.groups[link.groups[0] as usize].rule.is_none();
            let name = |&it: &Candidate| if is_cell { self.digit(&[it]).to_string() } else { self.cell(it).to_owned() };
            let [from, to] = [&link.from, &link.to].map(|end| end.iter().map(name).collect::<Vec<_>>().join("|"));
            if is_cell {
                format!("({from}={to}){}", self.cell(link.to[0]))
            } else {
                format!("({}){from}={to}", self.digit(&link.to))
            }
        };
        format!(
            "{}, as {} = {} would rule out both ends of the chain {}.",
            self.outcome,
            self.cell(targets[0]),
            self.digit(targets),
            links.iter().map(link).collect::<Vec<_>>().join(" - ")
        )
    }
}
