//! Operator tables.

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Specifier {
    Fx,
    Fy,
    Xfx,
    Xfy,
    Yfx,
    Xf,
    Yf,
}

impl Specifier {
    pub fn from_name(name: &str) -> Option<Specifier> {
        use Specifier::*;
        [Fx, Fy, Xfx, Xfy, Yfx, Xf, Yf].into_iter().find(|specifier| specifier.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["fx", "fy", "xfx", "xfy", "yfx", "xf", "yf"][self as usize]
    }

    pub fn fixity(self) -> Fixity {
        match self {
            Specifier::Fx | Specifier::Fy => Fixity::Prefix,
            Specifier::Xfx | Specifier::Xfy | Specifier::Yfx => Fixity::Infix,
            Specifier::Xf | Specifier::Yf => Fixity::Postfix,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    pub priority: u16,
    pub specifier: Specifier,
}

impl Operator {
    /// The highest priority that its left operand may have.
    pub fn left(self) -> u16 {
        self.priority - u16::from(!matches!(self.specifier, Specifier::Yfx | Specifier::Yf))
    }

    /// The highest priority that its right operand may have.
    pub fn right(self) -> u16 {
        self.priority - u16::from(!matches!(self.specifier, Specifier::Xfy | Specifier::Fy))
    }
}

/// The definitions of one name, by fixity.
#[derive(Clone, Copy, Debug, Default)]
pub struct OperatorSet([Option<Operator>; 3]);

impl OperatorSet {
    pub fn get(self, fixity: Fixity) -> Option<Operator> {
        self.0[fixity as usize].filter(|operator| operator.priority > 0)
    }

    pub fn iter(self) -> impl Iterator<Item = Operator> {
        self.0.into_iter().flatten().filter(|operator| operator.priority > 0)
    }

    pub fn is_empty(self) -> bool {
        self.iter().next().is_none()
    }
}

/// One layer of definitions. Priority 0 hides a definition of the layers below.
#[derive(Clone, Debug, Default)]
pub struct OperatorTable(FxHashMap<Box<str>, OperatorSet>);

const ISO: &[(u16, Specifier, &str)] = &[
    (1200, Specifier::Xfx, ":- -->"),
    (1200, Specifier::Fx, ":- ?-"),
    (1100, Specifier::Xfy, ";"),
    (1050, Specifier::Xfy, "->"),
    (1000, Specifier::Xfy, ","),
    (900, Specifier::Fy, "\\+"),
    (700, Specifier::Xfx, "= \\= == \\== @< @> @=< @>= =.. is =:= =\\= < > =< >="),
    (600, Specifier::Xfy, ":"),
    (500, Specifier::Yfx, "+ - /\\ \\/"),
    (400, Specifier::Yfx, "* / // rem mod div << >>"),
    (200, Specifier::Xfx, "**"),
    (200, Specifier::Xfy, "^"),
    (200, Specifier::Fy, "- + \\"),
];

const EXTENSIONS: &[(u16, Specifier, &str)] = &[
    (1200, Specifier::Xfx, "=>"),
    (1150, Specifier::Fx, "dynamic discontiguous initialization meta_predicate module_transparent multifile"),
    (1150, Specifier::Fx, "public table thread_local thread_initialization volatile"),
    (1105, Specifier::Xfy, "|"),
    (1050, Specifier::Xfy, "*->"),
    (800, Specifier::Xfx, ":="),
    (700, Specifier::Xfx, "=@= \\=@= as >:< :<"),
    (400, Specifier::Yfx, "rdiv xor"),
    (1, Specifier::Fx, "$"),
];

impl OperatorTable {
    /// The operators of ISO Prolog, with `:`.
    pub fn iso() -> Self {
        OperatorTable::from_rows(ISO)
    }

    /// The operators of ISO Prolog and those that SWI-Prolog adds.
    pub fn standard() -> Self {
        OperatorTable::from_rows(ISO.iter().chain(EXTENSIONS))
    }

    fn from_rows<'a>(rows: impl IntoIterator<Item = &'a (u16, Specifier, &'a str)>) -> Self {
        let mut table = OperatorTable::default();
        for &(priority, specifier, names) in rows {
            names.split(' ').for_each(|name| table.define(name, Operator { priority, specifier }));
        }
        table
    }

    pub fn define(&mut self, name: &str, operator: Operator) {
        self.0.entry(name.into()).or_default().0[operator.specifier.fixity() as usize] = Some(operator);
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|name| &**name)
    }
}

/// The operators in force: tables in order of precedence.
#[derive(Clone, Copy)]
pub struct Operators<'a>(pub &'a [&'a OperatorTable]);

impl Operators<'_> {
    pub fn lookup(self, name: &str) -> OperatorSet {
        let mut found = OperatorSet::default();
        for set in self.0.iter().filter_map(|table| table.0.get(name)) {
            for (slot, definition) in found.0.iter_mut().zip(set.0) {
                *slot = slot.or(definition);
            }
        }
        found
    }
}
