//! The way that an argument runs over the candidates.

use crate::Pattern;
use crate::patterns::Sighting;
use ponens_explain::steps::{Candidate, Fact, Literal, Network, Seen, Shape};

/// A strong link makes its end true because its start is false. A weak link makes its end false because its start is true.
pub struct Arrow {
    pub from: Candidate,
    pub to: Candidate,
    pub is_strong: bool,
}

/// From the targets along the links, and back to the targets.
pub fn along_links(Sighting { pattern, links, targets }: &Sighting, network: &Network) -> Vec<Arrow> {
    let mut arrows = Vec::new();
    let mut join = |starts: &[Candidate], ends: &[Candidate], is_strong: bool| {
        let pairs = ends.iter().map(|&end| (starts[0], end)).chain(starts[1..].iter().map(|&start| (start, ends[0])));
        for (from, to) in pairs {
            // The third digit of an XYZ-wing's pivot is ruled out by the target, and not by the pincer.
            let from = if is_strong || network.are_rivals(from, to) { from } else { targets[0] };
            arrows.push(Arrow { from, to, is_strong });
        }
    };
    if *pattern == Some(Pattern::FinnedFish) {
        join(&links[0].from, targets, false);
        return arrows;
    }
    let mut truths = targets;
    for link in links {
        join(truths, &link.from, false);
        join(&link.from, &link.to, true);
        truths = &link.to;
    }
    join(truths, targets, false);
    arrows
}

/// For a part of a refutation: from the earlier placements to what they rule out of its group, from there to what is left,
/// and on to what that removes.
pub fn into_part(whole: &Seen, index: usize, network: &Network) -> Vec<Arrow> {
    let (part, mut arrows) = (&whole.parts[index], Vec::new());
    let (Shape::Refutation { assumption, .. }, Shape::Direct, Fact::Group(group)) =
        (&whole.step.shape, &part.step.shape, part.step.uses[0])
    else {
        return arrows;
    };
    let earlier = || [assumption].into_iter().chain(whole.parts[..index].iter().flat_map(|part| &part.step.concludes));
    for &member in &network.groups[group as usize].members {
        if whole.marks.contains(&member) && !part.marks.contains(&member) {
            let rules_out = |it: &&Literal| it.holds() && network.are_rivals(it.candidate(), member);
            if let Some(cause) = earlier().find(rules_out) {
                arrows.push(Arrow { from: cause.candidate(), to: member, is_strong: false });
            }
            if let Some(&left) = part.marks.first() {
                arrows.push(Arrow { from: member, to: left, is_strong: true });
            }
        }
    }
    for removal in part.step.concludes.iter().filter(|literal| !literal.holds()) {
        arrows.push(Arrow { from: part.marks[0], to: removal.candidate(), is_strong: false });
    }
    arrows
}
