//! The one narrator. An argument comes to it as [`Move`]s, which are data; it joins them, and words them last.

mod joining;
mod sentences;
mod words;

pub use joining::{folded, joined, laid_out};
pub use sentences::with_commas;
pub use words::listed;

use ponens_model::{Claim, Name, Origin, Set, Value, Var};
use ponens_proof::render::{Node, Style};
use ponens_proof::v2::Term;

/// One step of an argument.
#[derive(Clone, Debug)]
pub struct Move {
    pub argument: Argument,
    /// The wordings of all the clues that it rests on. The first is the one that it is about.
    pub clues: Vec<String>,
    /// What it takes from earlier moves.
    pub given: Vec<Claim>,
    /// Nothing, for a contradiction.
    pub changes: Vec<Change>,
    pub parts: Vec<Move>,
}

/// A variable's values before and after a move.
#[derive(Clone, Debug)]
pub struct Change {
    pub var: Var,
    pub before: Set,
    pub after: Set,
}

/// The terms add up to at most the limit, or to just that.
#[derive(Clone, Debug)]
pub struct Inequality {
    pub terms: Vec<Term>,
    pub limit: Value,
    pub is_equation: bool,
}

#[derive(Clone, Debug)]
pub enum Argument {
    /// From a clue on single variables, and nothing else.
    Clue,
    Constraint,
    /// From the bounds of a sum.
    Sum,
    /// The same, where the sides of a long sum miss each other by at least so much.
    Excess(Value),
    /// A constraint gives the last of its variables its value.
    LastVariable,
    /// Each bound leads to the next.
    Chain,
    /// An equation, modulo a number.
    Remainder(Value),
    OnlyValue,
    NoValue(Var),
    /// A value that must be used has one place left, or none.
    OnlyPlace,
    NoPlace(Claim),
    /// A value goes to one of these places, and so to none that they all exclude.
    Pointing {
        value: Value,
        places: Vec<Var>,
    },
    /// Variables that must differ have only these values between them.
    Share {
        variables: Vec<Var>,
        values: Set,
    },
    /// Values that must be used have only these places.
    Places {
        variables: Vec<Var>,
        values: Set,
    },
    /// The only ways to make a sum.
    Combinations {
        variables: Vec<Var>,
        ways: Vec<Vec<i64>>,
        is_unordered: bool,
    },
    /// At most so many variables have the value of this one, or at least so many.
    Count {
        like: Claim,
        limit: Value,
        is_most: bool,
    },
    /// Tasks, by their starts, that must all run within a time.
    Load {
        tasks: Vec<Var>,
        from: Value,
        to: Value,
        needed: Value,
        available: Value,
    },
    /// Tasks, by their starts and with what each takes, that would run at once.
    Peak {
        shares: Vec<(Var, Value)>,
        available: Value,
    },
    /// Rectangles have more area than the room that they lie in.
    Area,
    /// What is needed in all, against what is available. Its parts are the two sides.
    Tally {
        needed: Value,
        available: Value,
    },
    Side {
        quantity: Vec<Term>,
        amount: Value,
        is_most: bool,
    },
    /// Its parts add up to something whose terms come to at least so much.
    Addition {
        total: Inequality,
        least: Value,
    },
    /// Its parts add up to an equation whose terms leave this remainder.
    Congruence {
        total: Inequality,
        remainder: Value,
        modulus: Value,
    },
    /// A part of those. What it says is left out where its clue's wording says that, and so is a clue that only defines.
    Row {
        times: Value,
        says: Option<Inequality>,
    },
    /// Its parts lead from this to a contradiction.
    Refutation(Change),
    /// A refutation that is laid out in a row: the moves between these two are its parts.
    Supposing,
    Therefore,
    /// It has no short argument, but a checked proof of so many statements.
    Searched(usize),
    /// Its parts each give a variable its value, and are obvious.
    Singles,
}

impl Move {
    pub fn new(argument: Argument, clues: Vec<String>) -> Move {
        Move { argument, clues, given: Vec::new(), changes: Vec::new(), parts: Vec::new() }
    }

    /// It is only a part of a sum, and concludes nothing by itself.
    pub fn is_summand(&self) -> bool {
        matches!(self.argument, Argument::Side { .. } | Argument::Row { .. })
    }

    pub fn is_contradiction(&self) -> bool {
        self.changes.is_empty() && !self.is_summand()
    }

    /// The name that programs know its kind by.
    pub fn technique(&self) -> &'static str {
        use Argument::*;
        match self.argument {
            Clue => "clue",
            Constraint => "constraint",
            Sum | Excess(_) | Chain => "sum",
            LastVariable | OnlyValue | OnlyPlace | Singles => "single",
            Remainder(_) | Congruence { .. } => "remainder",
            NoValue(_) | NoPlace(_) => "contradiction",
            Pointing { .. } => "pointing",
            Share { .. }
            | Places { .. }
            | Count { .. }
            | Load { .. }
            | Peak { .. }
            | Area
            | Tally { .. }
            | Side { .. } => "counting",
            Combinations { .. } => "combinations",
            Addition { .. } | Row { .. } => "addition",
            Refutation(_) | Supposing | Therefore => "refutation",
            Searched(_) => "search",
        }
    }

    /// The lines that some moves take.
    pub fn lines(moves: &[Move]) -> usize {
        let parts = |it: &Move| if let Argument::Singles = it.argument { 0 } else { Move::lines(&it.parts) };
        moves.iter().map(|it| 1 + parts(it)).sum()
    }

    pub(crate) fn cite(&mut self, clues: impl IntoIterator<Item = String>) {
        let mut seen: rustc_hash::FxHashSet<String> = self.clues.iter().cloned().collect();
        self.clues.extend(clues.into_iter().filter(|clue| seen.insert(clue.clone())));
    }
}

/// Whom the narrator speaks to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manner {
    /// The author of a model. Clues are quoted, and each move says what it takes from earlier ones.
    #[default]
    Model,
    /// A player who has a grid of candidate digits in view. Each move says what to strike out.
    Grid,
}

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// These three are by variable.
    pub names: Vec<Name>,
    pub origins: Vec<Origin>,
    pub declared: Vec<Set>,
    pub manner: Manner,
    /// The clues that stand in a list above the argument, so that a run of them can be cited by its ends.
    pub listed_clues: Vec<String>,
    /// The wording of the question, which an argument cites while it supposes the contrary.
    pub question: Option<String>,
}

impl Vocabulary {
    pub fn add(&mut self, name: Name, origin: Origin, declared: Set) -> Var {
        self.names.push(name);
        self.origins.push(origin);
        self.declared.push(declared);
        Var(self.names.len() as u32 - 1)
    }

    pub fn node(&self, it: &Move) -> Node {
        let style = match it.argument {
            Argument::Singles => Style::Folded,
            _ if it.is_contradiction() => Style::Failure,
            _ => Style::Plain,
        };
        Node { children: it.parts.iter().map(|part| self.node(part)).collect(), ..Node::new(self.sentence(it), style) }
    }
}
