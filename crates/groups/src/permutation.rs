//! Permutations of the points from 0 to a degree.

use dashu_int::UBig;
use std::ops::Range;

pub type Point = u16;

pub const MAX_DEGREE: usize = Point::MAX as usize;

/// The image of each point. Both sides of a product must have the same degree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Permutation(Box<[Point]>);

impl Permutation {
    pub fn identity(degree: usize) -> Permutation {
        Permutation((0..degree as Point).collect())
    }

    /// The error is an image that comes twice or is out of range.
    pub fn from_images(images: Vec<Point>) -> Result<Permutation, Point> {
        let mut is_taken = vec![false; images.len()];
        let mut is_new =
            |image: Point| is_taken.get_mut(usize::from(image)).is_some_and(|taken| !std::mem::replace(taken, true));
        match images.iter().find(|&&image| !is_new(image)) {
            Some(&image) => Err(image),
            None => Ok(Permutation(images.into())),
        }
    }

    /// The error is a point that comes twice.
    pub fn from_cycles(cycles: &[Vec<Point>]) -> Result<Permutation, Point> {
        let degree = cycles.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1);
        let (mut made, mut is_seen) = (Permutation::identity(degree), vec![false; degree]);
        for cycle in cycles {
            for (place, &point) in cycle.iter().enumerate() {
                if std::mem::replace(&mut is_seen[usize::from(point)], true) {
                    return Err(point);
                }
                made.0[usize::from(point)] = cycle[(place + 1) % cycle.len()];
            }
        }
        Ok(made)
    }

    /// `image` must be one to one.
    pub(crate) fn from_function(degree: usize, image: &dyn Fn(Point) -> Point) -> Permutation {
        Permutation((0..degree as Point).map(image).collect())
    }

    pub fn degree(&self) -> usize {
        self.0.len()
    }

    pub fn images(&self) -> &[Point] {
        &self.0
    }

    #[inline]
    pub fn image(&self, point: Point) -> Point {
        self.0[usize::from(point)]
    }

    /// `None` if it moves a point beyond the new degree.
    pub fn with_degree(&self, degree: usize) -> Option<Permutation> {
        let fixes_the_rest = (degree..self.degree()).all(|point| usize::from(self.0[point]) == point);
        let image = |point: Point| self.0.get(usize::from(point)).copied().unwrap_or(point);
        fixes_the_rest.then(|| Permutation((0..degree as Point).map(image).collect()))
    }

    /// All with the greatest of their degrees, and that degree.
    pub fn on_same_points(permutations: &[Permutation]) -> (Vec<Permutation>, usize) {
        let degree = permutations.iter().map(Permutation::degree).max().unwrap_or(0);
        (permutations.iter().filter_map(|permutation| permutation.with_degree(degree)).collect(), degree)
    }

    pub fn first_moved(&self) -> Option<Point> {
        (0..self.degree() as Point).find(|&point| self.image(point) != point)
    }

    pub fn is_identity(&self) -> bool {
        self.first_moved().is_none()
    }

    pub fn then(&self, next: &Permutation) -> Permutation {
        Permutation(self.0.iter().map(|&point| next.image(point)).collect())
    }

    /// Like [`Permutation::then`], in place.
    pub fn append(&mut self, next: &Permutation) {
        self.0.iter_mut().for_each(|point| *point = next.image(*point));
    }

    pub fn inverse(&self) -> Permutation {
        let mut inverse = self.clone();
        self.0.iter().enumerate().for_each(|(point, &image)| inverse.0[usize::from(image)] = point as Point);
        inverse
    }

    /// The same with its points renamed by `by`.
    pub fn conjugate(&self, by: &Permutation) -> Permutation {
        let mut conjugate = self.clone();
        for (&point, &image) in by.0.iter().zip(&self.0) {
            conjugate.0[usize::from(point)] = by.image(image);
        }
        conjugate
    }

    /// Does this on the first points, and `other` on further ones.
    pub(crate) fn beside(&self, other: &Permutation) -> Permutation {
        let shift = self.degree() as Point;
        Permutation(self.0.iter().copied().chain(other.0.iter().map(|image| image + shift)).collect())
    }

    /// What it does on points that it keeps together, numbered from 0. It undoes [`Permutation::beside`].
    pub(crate) fn part(&self, points: Range<usize>) -> Permutation {
        let shift = points.start as Point;
        Permutation(self.0[points].iter().map(|image| image - shift).collect())
    }

    pub(crate) fn is_odd(&self) -> bool {
        self.cycles().iter().filter(|cycle| cycle.len() % 2 == 0).count() % 2 == 1
    }

    pub fn order(&self) -> UBig {
        let mut order = UBig::ONE;
        for cycle in self.cycles() {
            let (mut divisor, mut rest) = (cycle.len(), &order % cycle.len());
            while rest > 0 {
                (divisor, rest) = (rest, divisor % rest);
            }
            order *= cycle.len() / divisor;
        }
        order
    }

    pub(crate) fn power(&self, exponent: &UBig) -> Permutation {
        let mut power = self.clone();
        for cycle in self.cycles() {
            let step = exponent % cycle.len();
            for (place, &point) in cycle.iter().enumerate() {
                power.0[usize::from(point)] = cycle[(place + step) % cycle.len()];
            }
        }
        power
    }

    /// Each starts with its least point, and they are in that order. Fixed points are left out.
    pub fn cycles(&self) -> Vec<Vec<Point>> {
        let mut is_seen = vec![false; self.degree()];
        let cycle_from = |start: Point| {
            let (mut cycle, mut point) = (Vec::new(), start);
            while self.image(start) != start && !std::mem::replace(&mut is_seen[usize::from(point)], true) {
                cycle.push(point);
                point = self.image(point);
            }
            (!cycle.is_empty()).then_some(cycle)
        };
        (0..self.degree() as Point).filter_map(cycle_from).collect()
    }
}
