//! A copy of a group on fewer points: the orbits that its base meets, which are enough to tell its elements apart.

use crate::action::{Action, orbit};
use crate::{Chain, Permutation, Refusal, ShouldStop, seeded};

/// The most points of such a copy. The searches keep a table of all pairs of them.
pub const MAX_MOVED_POINTS: usize = 4096;

pub struct Faithful<'a> {
    group: &'a Chain,
    action: Action,
}

impl<'a> Faithful<'a> {
    /// Also gives the chain of the copy.
    pub fn new(group: &'a Chain, should_stop: ShouldStop) -> Result<(Faithful<'a>, Chain), Refusal> {
        let (mut points, mut is_seen) = (Vec::new(), vec![false; group.degree()]);
        for level in &group.levels {
            points.append(&mut orbit(group.generators(), level.base, &mut is_seen));
        }
        if points.len() > MAX_MOVED_POINTS {
            return Err(Refusal::TooManyPoints);
        }
        points.sort_unstable();
        let (action, mut random) = (Action::on_points(&points, group.degree()), seeded());
        let draw = &mut || action.image(&group.random_element(0, &mut random));
        let copy = Chain::of_order(&group.order(), points.len(), draw, should_stop)?;
        Ok((Faithful { group, action }, copy))
    }

    /// The generators of the group, in the copy. They are often fewer than those of its chain.
    pub fn generators(&self) -> Vec<Permutation> {
        self.group.generators().iter().map(|generator| self.action.image(generator)).collect()
    }

    /// Replaces an element of the copy by the element of the group that it stands for.
    pub fn restore(&self, element: &mut Permutation) {
        if self.action.degree() == self.group.degree() {
            return;
        }
        let on_these_orbits = Permutation::from_function(self.group.degree(), &|point| {
            self.action.set_of(point).map_or(point, |number| self.action.member_of(element.image(number)))
        });
        let mut undoing_the_others = on_these_orbits.clone();
        self.group.sift(&mut undoing_the_others, 0);
        *element = undoing_the_others.inverse().then(&on_these_orbits);
    }

    pub fn restore_all(&self, mut elements: Vec<Permutation>) -> Vec<Permutation> {
        for element in &mut elements {
            self.restore(element);
        }
        elements
    }
}
