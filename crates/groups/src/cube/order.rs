//! How often a sequence must be repeated to restore the cube, and why.

use super::state::{PLACES, place_name};
use super::{CORNERS, Cube, Size};

/// Places that pass their pieces on in a ring, and how far a piece has turned once it is round.
struct Cycle {
    places: Vec<usize>,
    turn: usize,
}

impl Cycle {
    fn sides(&self) -> usize {
        PLACES[self.places[0]].len()
    }

    fn order(&self) -> usize {
        self.places.len() * if self.turn == 0 { 1 } else { self.sides() }
    }

    fn describe(&self) -> String {
        let (length, sides) = (self.places.len(), self.sides());
        let kind = ["centre", "edge", "corner"][sides - 1];
        let names: Vec<String> = self.places.iter().map(|&place| place_name(place)).collect();
        let turned = if sides == 2 { "flipped" } else { ["", "twisted clockwise", "twisted anticlockwise"][self.turn] };
        match (length, self.turn) {
            (1, _) => format!("The {kind} {} stays, {turned}: {sides}", names[0]),
            (_, 0) => format!("The {kind}s {} go round: {length}", names.join(" → ")),
            _ => format!(
                "The {kind}s {} go round and come back {turned}: {length} × {sides} = {}",
                names.join(" → "),
                self.order()
            ),
        }
    }
}

impl Cube {
    fn cycles(&self, size: Size) -> Vec<Cycle> {
        let destinations = self.inverse().pieces;
        let cycle_from = |start: usize| {
            let next = |&place: &usize| Some(usize::from(destinations[place])).filter(|&next| next != start);
            let places: Vec<usize> = std::iter::successors(Some(start), next).collect();
            let turn = places.iter().map(|&place| usize::from(self.turns[place])).sum::<usize>() % PLACES[start].len();
            places.iter().all(|&place| place >= start).then_some(Cycle { places, turn })
        };
        let places = if size == Size::Two { CORNERS } else { 0..PLACES.len() };
        places.filter_map(cycle_from).filter(|cycle| cycle.order() > 1).collect()
    }

    pub fn order(&self, size: Size) -> usize {
        let multiple =
            |order: usize, cycle: &Cycle| (order..).step_by(order).find(|multiple| multiple % cycle.order() == 0);
        self.cycles(size).iter().try_fold(1, multiple).unwrap_or(1)
    }

    /// A line for each cycle of pieces, and one that draws the conclusion.
    pub fn explain_order(&self, size: Size) -> String {
        let cycles = self.cycles(size);
        let mut orders: Vec<usize> = cycles.iter().map(Cycle::order).collect();
        orders.sort_unstable();
        orders.dedup();
        let conclusion = match orders[..] {
            [] => "Nothing has moved, so the order is 1.".into(),
            [order] => format!("All are home after {order} repeats, so that is the order."),
            _ => {
                let orders: Vec<String> = orders.iter().map(usize::to_string).collect();
                format!("All are first home together after lcm({}) = {} repeats.", orders.join(", "), self.order(size))
            }
        };
        cycles.iter().map(Cycle::describe).chain([conclusion]).map(|line| line + "\n").collect()
    }
}
