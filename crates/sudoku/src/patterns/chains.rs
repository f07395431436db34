//! Puts the facts of a refutation in the order of a chain. The search finds them from both ends at once.

use super::{Link, Sighting, sees_all, those};
use ponens_explain::steps::{Candidate, Fact, Network, Shape, Step};

/// So many links are tried before a refutation is left as it is.
const MAX_TRIES: usize = 1000;

struct Ordering<'a> {
    network: &'a Network,
    target: Candidate,
    /// Each group of the step, with the candidates that it has left.
    groups: Vec<(u32, Vec<Candidate>)>,
    links: Vec<Link>,
    tries: usize,
}

/// `None` unless each link can follow from the one before it alone.
pub fn as_chain(network: &Network, step: &Step) -> Option<Sighting> {
    let Shape::Refutation { assumption, .. } = step.shape else { return None };
    if !assumption.holds() || step.uses.len() > Step::PLAIN_FACTS {
        return None;
    }
    let target = assumption.candidate();
    let mut ordering = Ordering { network, target, groups: Vec::new(), links: Vec::new(), tries: 0 };
    for &fact in &step.uses {
        let Fact::Group(group) = fact else { return None };
        let members = &network.groups[group as usize].members;
        ordering.groups.push((group, those(members, &|member| !step.needs.contains(&member))));
    }
    ordering.extend().then(|| Sighting { pattern: None, links: ordering.links, targets: vec![target] })
}

impl Ordering<'_> {
    /// What is true after so many links: one of these.
    fn truths(&self, links: usize) -> &[Candidate] {
        if links == 0 { std::slice::from_ref(&self.target) } else { &self.links[links - 1].to }
    }

    fn link(&self, group: u32, members: &[Candidate]) -> Option<Link> {
        let (network, count) = (self.network, self.links.len());
        let is_settled = |member| {
            (0..count).any(|links| sees_all(network, member, self.truths(links)))
                || (0..=count).any(|links| self.truths(links).contains(&member))
        };
        let from = those(members, &|member| sees_all(network, member, self.truths(count)) && !is_settled(member));
        let to = those(members, &|member| !from.contains(&member));
        let fits = if count + 1 == self.groups.len() {
            sees_all(network, self.target, &to)
        } else {
            !to.iter().any(|&member| is_settled(member))
        };
        (fits && !from.is_empty() && !to.is_empty()).then(|| Link { groups: vec![group], from, to })
    }

    fn extend(&mut self) -> bool {
        for index in 0..self.groups.len() {
            let (group, members) = &self.groups[index];
            if self.tries < MAX_TRIES
                && self.links.iter().all(|link| link.groups[0] != *group)
                && let Some(link) = self.link(*group, members)
            {
                self.tries += 1;
                self.links.push(link);
                if self.links.len() == self.groups.len() || self.extend() {
                    return true;
                }
                self.links.pop();
            }
        }
        false
    }
}
