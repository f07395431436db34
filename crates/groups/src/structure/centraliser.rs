//! The centraliser of an element, and whether another is conjugate to it, by Sims's backtrack search.
//!
//! The base runs along the element's cycles, so only the first point of a cycle has a choice of images. The solutions
//! are a coset of the centraliser, and the search looks only for the one with the least images.

use super::colours::Coloured;
use crate::action::orbit;
use crate::{Chain, Permutation, Point, Refusal, ShouldStop, go_on};

pub struct Centraliser {
    of: Coloured,
    /// All points, cycle by cycle.
    points: Vec<Point>,
    /// Where each level's base point is in `points`, and last their count.
    places: Vec<usize>,
    /// The whole group, with its base along `points`.
    group: Chain,
    /// The centraliser, with the same base.
    pub chain: Chain,
}

impl Centraliser {
    pub fn new(group: &Chain, of: Coloured, should_stop: ShouldStop) -> Result<Centraliser, Refusal> {
        let points = longest_cycles_first(&of.element);
        let group = group.along(&points, should_stop)?;
        let mut places = Vec::new();
        for (place, &point) in points.iter().enumerate() {
            if group.levels.get(places.len()).is_some_and(|level| level.base == point) {
                places.push(place);
            }
        }
        places.push(points.len());
        let chain = Chain::trivial(group.degree(), &group.base())?;
        let mut centraliser = Centraliser { of, points, places, group, chain };
        for depth in (0..centraliser.group.levels.len()).rev() {
            centraliser.complete_level(depth, should_stop)?;
        }
        Ok(centraliser)
    }

    pub fn table_points(&self) -> usize {
        self.group.table_points() + self.chain.table_points()
    }

    pub fn is_conjugate_to(&self, target: &Coloured, should_stop: ShouldStop) -> Result<bool, Refusal> {
        Ok(self.search(target, 0, Permutation::identity(self.points.len()), should_stop)?.is_some())
    }

    /// The deeper levels are complete.
    fn complete_level(&mut self, depth: usize, should_stop: ShouldStop) -> Result<(), Refusal> {
        if self.predecessor(self.places[depth]).is_some() {
            return Ok(());
        }
        let (level, mut has_failed) = (&self.group.levels[depth], vec![false; self.points.len()]);
        for &image in &level.orbit {
            if self.of.colours[usize::from(image)] != self.of.colours[usize::from(level.base)]
                || has_failed[usize::from(image)]
                || self.chain.levels[depth].way_back(image).is_some()
            {
                continue;
            }
            let back = level.way_back(image).expect("a point of the orbit").clone();
            match self.search(&self.of, depth + 1, back, should_stop)? {
                Some(found) => self.chain.add_strong_generator(depth, found)?,
                None => drop(orbit(self.chain.generators(), image, &mut has_failed)),
            }
        }
        Ok(())
    }

    /// An element of the group that renames this one into `target`. The levels before `first` are settled: on their
    /// points it is the inverse of `back`.
    fn search(
        &self,
        target: &Coloured,
        first: usize,
        mut back: Permutation,
        should_stop: ShouldStop,
    ) -> Result<Option<Permutation>, Refusal> {
        // For each open level: `back` as it was there, and the images that are left to try.
        let mut path: Vec<(Permutation, Vec<Point>)> = Vec::new();
        loop {
            go_on(should_stop)?;
            let (depth, renaming) = (first + path.len(), back.inverse());
            let just_settled = depth.checked_sub(1).map_or(0, |above| self.places[above])..self.places[depth];
            if just_settled.into_iter().all(|at| self.allows(at, renaming.image(self.points[at]), &renaming, target)) {
                if depth < self.group.levels.len() {
                    path.push((back, self.images_to_try(first, depth, &renaming, target)));
                } else if self.of.element.conjugate(&renaming) == target.element {
                    return Ok(Some(renaming));
                }
            }
            back = loop {
                let depth = first + path.len();
                let Some((earlier, images)) = path.last_mut() else { return Ok(None) };
                if let Some(image) = images.pop() {
                    let way = self.group.levels[depth - 1].way_back(earlier.image(image));
                    break earlier.then(way.expect("a point of the orbit"));
                }
                path.pop();
            };
        }
    }

    /// The point before this place, if it is in the same cycle.
    fn predecessor(&self, place: usize) -> Option<Point> {
        let earlier = self.points[place.checked_sub(1)?];
        (self.of.element.image(earlier) == self.points[place]).then_some(earlier)
    }

    /// Whether the point at `place` may go to `image`, if those before it go where `renaming` takes them.
    fn allows(&self, place: usize, image: Point, renaming: &Permutation, target: &Coloured) -> bool {
        self.of.colours[usize::from(self.points[place])] == target.colours[usize::from(image)]
            && self.predecessor(place).is_none_or(|earlier| target.element.image(renaming.image(earlier)) == image)
    }

    /// For the base point of a level, the greatest first. The least solution of a coset takes each base point to the
    /// least image of its whole orbit under the centraliser. So the image exceeds those of the earlier base points whose
    /// orbits it is in, and leaves enough greater ones for its own.
    fn images_to_try(&self, first: usize, depth: usize, renaming: &Permutation, target: &Coloured) -> Vec<Point> {
        let level = &self.group.levels[depth];
        let above = self.chain.levels[first..depth].iter().rfind(|above| above.way_back(level.base).is_some());
        let least = above.map_or(0, |above| renaming.image(above.base));
        let mut images = Vec::new();
        for &point in &level.orbit {
            let image = renaming.image(point);
            if image >= least && self.allows(self.places[depth], image, renaming, target) {
                images.push(image);
            }
        }
        images.sort_unstable();
        images.truncate((images.len() + 1).saturating_sub(self.chain.levels[depth].orbit.len()));
        images.reverse();
        images
    }
}

fn longest_cycles_first(element: &Permutation) -> Vec<Point> {
    let (mut cycles, mut points) = (element.cycles(), Vec::new());
    while let Some(longest) = cycles.iter().map(Vec::len).max() {
        for cycle in &mut cycles {
            if cycle.len() == longest {
                points.append(cycle);
            }
        }
        cycles.retain(|cycle| !cycle.is_empty());
    }
    points.extend((0..element.degree() as Point).filter(|&point| element.image(point) == point));
    points
}
