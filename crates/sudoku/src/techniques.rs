//! The names that players give to steps, by their shape.

/// From the easiest to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Technique {
    NakedSingle,
    HiddenSingle,
    CageSum,
    Pointing,
    Claiming,
    NakedPair,
    HiddenPair,
    XWing,
    TurbotFish,
    NakedTriple,
    HiddenTriple,
    Swordfish,
    XyWing,
    NakedSubset,
    HiddenSubset,
    Fish,
    Colouring,
    XChain,
    XyChain,
    Chain,
    ForcingNet,
    CaseSplit,
}

use Technique::*;

impl Technique {
    #[rustfmt::skip]
    pub const NAMES: [(&str, Technique); 22] = [
        ("naked single", NakedSingle), ("hidden single", HiddenSingle), ("cage sum", CageSum), ("pointing", Pointing),
        ("claiming", Claiming), ("naked pair", NakedPair), ("hidden pair", HiddenPair), ("x-wing", XWing),
        ("turbot fish", TurbotFish), ("naked triple", NakedTriple), ("hidden triple", HiddenTriple),
        ("swordfish", Swordfish), ("xy-wing", XyWing), ("naked subset", NakedSubset), ("hidden subset", HiddenSubset),
        ("big fish", Fish), ("colouring", Colouring), ("x-chain", XChain), ("xy-chain", XyChain), ("chain", Chain),
        ("forcing net", ForcingNet), ("case split", CaseSplit),
    ];

    pub fn name(self) -> &'static str {
        Technique::NAMES[self as usize].0
    }

    /// With spaces or hyphens.
    pub fn from_name(name: &str) -> Option<Technique> {
        let plain = |text: &str| text.to_lowercase().replace(['-', '_'], " ");
        Technique::NAMES.into_iter().find(|(known, _)| plain(known) == plain(name)).map(|(_, technique)| technique)
    }
}

/// One of the facts behind a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Premise {
    /// This cell holds a digit.
    Cell(usize),
    /// This unit holds this digit.
    Place { unit: usize, digit: usize },
    /// This cage has its sum.
    Sum(usize),
}

impl Premise {
    fn digit(self) -> Option<usize> {
        if let Premise::Place { digit, .. } = self { Some(digit) } else { None }
    }
}

fn are_cells(premises: &[Premise]) -> bool {
    premises.iter().all(|premise| matches!(premise, Premise::Cell(_)))
}

fn have_one_digit(premises: &[Premise]) -> bool {
    premises.iter().all(|premise| premise.digit().is_some() && premise.digit() == premises[0].digit())
}

pub fn of_counting(premises: &[Premise]) -> Technique {
    let by_size = match premises {
        _ if are_cells(premises) => [NakedPair, NakedTriple, NakedSubset],
        _ if have_one_digit(premises) => [XWing, Swordfish, Fish],
        _ => [HiddenPair, HiddenTriple, HiddenSubset],
    };
    by_size[premises.len().clamp(2, 4) - 2]
}

/// `are_pairs` tells that each premise has two candidates left.
pub fn of_chain(premises: &[Premise], are_pairs: bool) -> Technique {
    match premises.len() {
        2 if are_cells(premises) => NakedPair,
        2 if have_one_digit(premises) => TurbotFish,
        3 if are_cells(premises) && are_pairs => XyWing,
        _ if are_cells(premises) && are_pairs => XyChain,
        _ if have_one_digit(premises) && are_pairs => Colouring,
        _ if have_one_digit(premises) => XChain,
        _ => Chain,
    }
}
