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

    /// The level of a puzzle in which this is the hardest technique.
    pub fn level(self) -> &'static str {
        Grade::LEVELS.iter().rfind(|(_, least, _)| *least <= self).map_or("", |(name, ..)| name)
    }
}

/// A closer name for a step than its technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Skyscraper,
    TwoStringKite,
    EmptyRectangle,
    WWing,
    XyzWing,
    FinnedFish,
    AlmostLockedSets,
    Innies,
    Outies,
}

impl Pattern {
    pub const NAMES: [(&str, Pattern); 9] = [
        ("skyscraper", Pattern::Skyscraper),
        ("two-string kite", Pattern::TwoStringKite),
        ("empty rectangle", Pattern::EmptyRectangle),
        ("w-wing", Pattern::WWing),
        ("xyz-wing", Pattern::XyzWing),
        ("finned fish", Pattern::FinnedFish),
        ("almost locked sets", Pattern::AlmostLockedSets),
        ("innies", Pattern::Innies),
        ("outies", Pattern::Outies),
    ];

    pub fn name(self) -> &'static str {
        Pattern::NAMES[self as usize].0
    }
}

/// What is asked of the hardest step of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// Its technique is one of these two, or lies between them.
    Between(Technique, Technique),
    Pattern(Pattern),
}

impl Grade {
    pub const LEVELS: [(&str, Technique, Technique); 4] = [
        ("easy", NakedSingle, CageSum),
        ("medium", Pointing, HiddenPair),
        ("hard", XWing, Fish),
        ("extreme", Colouring, CaseSplit),
    ];

    /// A level, a technique or a pattern, with spaces or hyphens.
    pub fn from_name(name: &str) -> Option<Grade> {
        let plain = |text: &str| text.to_lowercase().replace(['-', '_'], " ");
        let is_named = |known: &str| plain(known) == plain(name);
        if let Some(&(_, least, most)) = Grade::LEVELS.iter().find(|level| is_named(level.0)) {
            return Some(Grade::Between(least, most));
        }
        if let Some(&(_, technique)) = Technique::NAMES.iter().find(|technique| is_named(technique.0)) {
            return Some(Grade::Between(technique, technique));
        }
        Pattern::NAMES.iter().find(|pattern| is_named(pattern.0)).map(|&(_, pattern)| Grade::Pattern(pattern))
    }

    pub fn needs_cages(self) -> bool {
        matches!(self, Grade::Between(CageSum, CageSum) | Grade::Pattern(Pattern::Innies | Pattern::Outies))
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
