//! Orbits, and what a group does to sets of points that it keeps together.

use crate::{Permutation, Point};

/// The orbit of `start`, which comes first. Its points are marked in `is_seen`; if they were before, it is empty.
pub fn orbit(generators: &[Permutation], start: Point, is_seen: &mut [bool]) -> Vec<Point> {
    let (mut orbit, mut next) = (Vec::new(), 0);
    let mut visit = |point: Point, orbit: &mut Vec<Point>| {
        if !std::mem::replace(&mut is_seen[usize::from(point)], true) {
            orbit.push(point);
        }
    };
    visit(start, &mut orbit);
    while let Some(&point) = orbit.get(next) {
        for generator in generators {
            visit(generator.image(point), &mut orbit);
        }
        next += 1;
    }
    orbit
}

/// Each is in ascending order. Fixed points are left out.
pub fn orbits(generators: &[Permutation], degree: usize) -> Vec<Vec<Point>> {
    let (mut all, mut is_seen) = (Vec::new(), vec![false; degree]);
    for start in 0..degree as Point {
        let mut points = orbit(generators, start, &mut is_seen);
        if points.len() > 1 {
            points.sort_unstable();
            all.push(points);
        }
    }
    all
}

/// Disjoint sets of points that a group permutes among themselves. They are numbered from 0.
pub struct Action {
    /// A point of each set.
    members: Vec<Point>,
    /// By point: the number of its set, if it is in one.
    numbers: Vec<Point>,
}

impl Action {
    pub fn on_sets(sets: &[Vec<Point>], degree: usize) -> Action {
        let mut action = Action::on_points(&[], degree);
        for set in sets {
            action.add(set);
        }
        action
    }

    /// Each point is a set of its own.
    pub fn on_points(points: &[Point], degree: usize) -> Action {
        let mut action = Action { members: Vec::new(), numbers: vec![Point::MAX; degree] };
        for &point in points {
            action.add(&[point]);
        }
        action
    }

    fn add(&mut self, set: &[Point]) {
        for &point in set {
            self.numbers[usize::from(point)] = self.members.len() as Point;
        }
        self.members.push(set[0]);
    }

    /// The count of sets.
    pub fn degree(&self) -> usize {
        self.members.len()
    }

    pub fn set_of(&self, point: Point) -> Option<Point> {
        Some(self.numbers[usize::from(point)]).filter(|&number| number != Point::MAX)
    }

    pub fn member_of(&self, set: Point) -> Point {
        self.members[usize::from(set)]
    }

    /// How `element` permutes the sets.
    pub fn image(&self, element: &Permutation) -> Permutation {
        Permutation::from_function(self.degree(), &|set| self.numbers[usize::from(element.image(self.member_of(set)))])
    }
}
