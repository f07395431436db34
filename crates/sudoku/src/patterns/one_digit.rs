//! Patterns among the places of one digit.

use super::{Link, Position, Sighting, across, those};
use crate::Pattern;
use ponens_explain::steps::Candidate;

/// Two lines with two places each. One end of each lies in the same line across, or in the same box.
pub fn skyscrapers_and_kites(position: &mut Position) {
    let (network, conjugates) = (position.network, position.conjugates.clone());
    for &(first, start, near) in &conjugates {
        for &(second, far, end) in &conjugates {
            if first >= second || network.value(near) != network.value(far) || near == far || start == end {
                continue;
            }
            let (pattern, joint) = match (position.kind(first), position.kind(second)) {
                (Some(kind @ ('r' | 'c')), other) if other == Some(kind) => (Pattern::Skyscraper, across(kind)),
                (Some('r'), Some('c')) if start != far && near != end => (Pattern::TwoStringKite, 'b'),
                _ => continue,
            };
            if position.unit(joint, near) == position.unit(joint, far) {
                let links = vec![Link::between(first, start, near), Link::between(second, far, end)];
                position.note(Some(pattern), links, &[start, end]);
            }
        }
    }
}

/// A line with two places, and a box whose places form a cross. One arm of that points at an end of the line.
pub fn empty_rectangles(position: &mut Position) {
    let network = position.network;
    for (line, start, near) in position.conjugates.clone() {
        let Some(kind @ ('r' | 'c')) = position.kind(line) else { continue };
        for group in 0..position.open.len() as u32 {
            let places = &position.open[group as usize];
            // With two places in the box, it is a plain turbot fish.
            if places.len() < 3 || position.kind(group) != Some('b') || network.value(places[0]) != network.value(near)
            {
                continue;
            }
            let is_in_arm = |place| position.unit(across(kind), place) == position.unit(across(kind), near);
            let (from, to) = (those(places, &is_in_arm), those(places, &|place| !is_in_arm(place)));
            let is_cross = !from.is_empty()
                && !to.is_empty()
                && to.iter().all(|&place| position.unit(kind, place) == position.unit(kind, to[0]));
            if is_cross && !places.contains(&start) && !places.contains(&near) {
                let ends = [&[start], &to[..]].concat();
                let links = vec![Link::between(line, start, near), Link { groups: vec![group], from, to }];
                position.note(Some(Pattern::EmptyRectangle), links, &ends);
            }
        }
    }
}

/// So many base lines have their places in as many cover lines, but for the fins, which a target in a cover sees.
pub fn finned_fish(position: &mut Position, size: usize) {
    let network = position.network;
    for kind in ['r', 'c'] {
        let mut lines_by_digit = vec![Vec::new(); position.layout.size + 1];
        for (group, places) in (0..).zip(&position.open) {
            if position.kind(group) == Some(kind) && !places.is_empty() {
                lines_by_digit[network.value(places[0]) as usize].push(group);
            }
        }
        for target in (0..network.candidate_count() as Candidate).filter(|&target| (position.is_open)(target)) {
            let mut lines = Vec::new();
            for &group in &lines_by_digit[network.value(target) as usize] {
                let places = &position.open[group as usize];
                let unseen = places.iter().filter(|&&place| !network.are_rivals(place, target));
                let covers = unseen.fold(0, |covers, &place| covers | cover_bit(position, kind, place));
                if !places.contains(&target) && (covers.count_ones() as usize) < size {
                    lines.push((group, covers));
                }
            }
            let mut bases = Vec::new();
            if let Some(covers) = crowded(&lines, &mut bases, 0, size) {
                note_fish(position, kind, bases, covers, target);
            }
        }
    }
}

fn cover_bit(position: &Position, base_kind: char, place: Candidate) -> u64 {
    1 << (position.unit(across(base_kind), place) % position.layout.size)
}

/// Chooses `size` of the lines that have fewer covers between them, and gives those.
fn crowded(lines: &[(u32, u64)], chosen: &mut Vec<u32>, covered: u64, size: usize) -> Option<u64> {
    if chosen.len() == size {
        return Some(covered);
    }
    for (index, &(line, covers)) in lines.iter().enumerate() {
        if ((covered | covers).count_ones() as usize) < size {
            chosen.push(line);
            if let Some(all) = crowded(&lines[index + 1..], chosen, covered | covers, size) {
                return Some(all);
            }
            chosen.pop();
        }
    }
    None
}

fn note_fish(position: &mut Position, kind: char, bases: Vec<u32>, other_covers: u64, target: Candidate) {
    let own_cover = cover_bit(position, kind, target);
    let is_covered = |place| cover_bit(position, kind, place) & (other_covers | own_cover) != 0;
    let places: Vec<Candidate> = bases.iter().flat_map(|&base| position.open[base as usize].clone()).collect();
    let (body, fins) = (those(&places, &is_covered), those(&places, &|place| !is_covered(place)));
    let is_whole = other_covers.count_ones() as usize + 1 == bases.len()
        && body.iter().any(|&place| cover_bit(position, kind, place) == own_cover);
    if is_whole && !fins.is_empty() {
        let network = position.network;
        let is_target =
            |rival| network.value(rival) == network.value(target) && is_covered(rival) && !places.contains(&rival);
        let targets = those(&position.seen_by_all(&fins), &is_target);
        let links = vec![Link { groups: bases, from: fins, to: body }];
        position.found.push(Sighting { pattern: Some(Pattern::FinnedFish), links, targets });
    }
}
