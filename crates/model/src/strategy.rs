//! How a model's author asks for it to be searched.

/// Which variable is next. The leftmost wins a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Leftmost,
    SmallestDomain,
    LargestDomain,
    /// As `SmallestDomain`, then the most constraints.
    MostConstrained,
    LowestMinimum,
    HighestMaximum,
    /// The smallest ratio of the domain's size to the constraints and the conflicts so far.
    WeightedDegree,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Up,
    Down,
    /// The middle one of the values that are left.
    Median,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branching {
    /// A value, or else any other.
    Step,
    /// Each value in turn.
    Enumerate,
    /// One half of the range, or else the other.
    Bisect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub selection: Selection,
    pub order: Order,
    pub branching: Branching,
}
