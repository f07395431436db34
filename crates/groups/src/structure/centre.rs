//! The centre, without a search.
//!
//! A permutation of one orbit that commutes with the group is settled by the image of one point, so those are quickly
//! listed. The centre is where the group that they generate meets the given one.

use super::faithful::Faithful;
use crate::action::{orbit, orbits};
use crate::chain::Shuffler;
use crate::{Chain, Permutation, Point, Refusal, ShouldStop, go_on};

pub fn centre(group: &Chain, should_stop: ShouldStop) -> Result<Vec<Permutation>, Refusal> {
    let (faithful, copy) = Faithful::new(group, should_stop)?;
    let (generators, degree) = (faithful.generators(), copy.degree());
    let mut commuting = Vec::new();
    for points in orbits(&generators, degree) {
        let (known, mut is_reached) = (commuting.len(), vec![false; degree]);
        for &target in &points[1..] {
            go_on(should_stop)?;
            if !is_reached[usize::from(target)]
                && let Some(found) = commuting_permutation(&generators, points[0], target)
            {
                commuting.push(found);
                is_reached.fill(false);
                orbit(&commuting[known..], points[0], &mut is_reached);
            }
        }
    }
    if !commuting.iter().all(|element| copy.contains(element)) {
        commuting = intersection(&generators, &copy, &commuting, should_stop)?;
    }
    Ok(faithful.restore_all(commuting))
}

/// The permutation of an orbit that takes `start` to `target` and commutes with the generators, if there is one.
fn commuting_permutation(generators: &[Permutation], start: Point, target: Point) -> Option<Permutation> {
    let mut images = vec![None; generators[0].degree()];
    images[usize::from(start)] = Some(target);
    let mut pending = vec![(start, target)];
    while let Some((point, image)) = pending.pop() {
        for generator in generators {
            let (point, image) = (generator.image(point), generator.image(image));
            match images[usize::from(point)].replace(image) {
                None => pending.push((point, image)),
                Some(earlier) if earlier != image => return None,
                Some(_) => {}
            }
        }
    }
    Some(Permutation::from_function(images.len(), &|point| images[usize::from(point)].unwrap_or(point)))
}

/// The elements of `group` in the group of `commuting`. With `g` in the one and `c` in the other, the pairs `(gc, c)`
/// are a group on twice the points. Those whose first half is the identity have the answer as their second.
fn intersection(
    generators: &[Permutation],
    group: &Chain,
    commuting: &[Permutation],
    should_stop: ShouldStop,
) -> Result<Vec<Permutation>, Refusal> {
    let degree = group.degree();
    let order = group.order() * Chain::new(commuting, &[], should_stop)?.order();
    let mut pairs = Vec::new();
    for generator in generators {
        pairs.push(generator.beside(&Permutation::identity(degree)));
    }
    for element in commuting {
        pairs.push(element.beside(element));
    }
    let mut shuffler = Shuffler::new(pairs);
    let pairs = Chain::of_order(&order, 2 * degree, &mut || shuffler.next(2 * degree), should_stop)?;
    let mut found = pairs.stabiliser(pairs.levels.partition_point(|level| usize::from(level.base) < degree));
    for pair in &mut found {
        *pair = pair.part(degree..2 * degree);
    }
    Ok(found)
}
