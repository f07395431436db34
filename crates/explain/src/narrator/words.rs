//! Phrases for values, claims, sums and clues.

use super::{Change, Inequality, Manner, Vocabulary};
use ponens_model::{Claim, Name, Origin, Set, Value, Var};
use ponens_proof::v2::Term;

/// A variable with more values than this is spoken of by its bounds.
const FEW_VALUES: usize = 10;

/// A longer list of variables or terms shows only its first members and its last.
const MAX_LISTED: usize = 12;
const SHOWN_FIRST: usize = 3;
const GAP: &str = "…";

/// A longer run of listed clues is cited by its ends.
const MAX_CITED: usize = 5;

/// As in "a, b and c".
pub fn listed(items: Vec<String>, last_joint: &str) -> String {
    match &items[..] {
        [.., gap, _] if gap == GAP => items.join(", "),
        [others @ .., last] if !others.is_empty() => format!("{} {last_joint} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

fn abridged(mut items: Vec<String>) -> Vec<String> {
    if items.len() > MAX_LISTED {
        items.splice(SHOWN_FIRST..items.len() - 1, [GAP.to_owned()]);
    }
    items
}

/// What is said of a variable: after "is", and as a sign with a number if it has that form.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Predicate {
    pub words: String,
    sign: Option<String>,
}

impl Predicate {
    pub fn plain(words: String) -> Predicate {
        Predicate { words, sign: None }
    }

    fn signed(sign: char, words: &str, value: &Value) -> Predicate {
        Predicate { words: format!("{words}{value}"), sign: Some(format!("{sign} {value}")) }
    }
}

pub(super) fn remainder_words(remainder: &Value, modulus: &Value) -> String {
    match (remainder.word(), modulus.word()) {
        (Some(0), Some(2)) => "even".into(),
        (_, Some(2)) => "odd".into(),
        (Some(0), _) => format!("a multiple of {modulus}"),
        _ => format!("{remainder} more than a multiple of {modulus}"),
    }
}

impl Vocabulary {
    pub fn name(&self, var: Var) -> &Name {
        &self.names[var.index()]
    }

    pub(super) fn names_text(&self, variables: &[Var], last_joint: &str) -> String {
        listed(abridged(variables.iter().map(|&var| self.name(var).to_string()).collect()), last_joint)
    }

    pub fn value_text(&self, var: Var, value: &Value) -> String {
        self.name(var).of_value(value).map_or_else(|| value.to_string(), str::to_owned)
    }

    /// Values that a variable can have. Runs of numbers are ranges.
    pub fn values_text(&self, var: Var, values: &Set, last_joint: &str) -> String {
        let run = |(low, high): &(Value, Value)| {
            let run = Set::range(low.clone(), high.clone());
            let has_names =
                self.name(var).values.as_ref().is_some_and(|names| names.range(low..=high).next().is_some());
            match run.size().count() {
                size if size <= 2 || self.manner == Manner::Grid || (has_names && size <= MAX_LISTED) => {
                    run.values().map(|value| self.value_text(var, &value)).collect()
                }
                _ if *low == Value::Inf => vec![format!("at most {}", self.value_text(var, high))],
                _ if *high == Value::Sup => vec![format!("at least {}", self.value_text(var, low))],
                _ => vec![format!("{}..{}", self.value_text(var, low), self.value_text(var, high))],
            }
        };
        listed(abridged(values.ranges().iter().flat_map(run).collect()), last_joint)
    }

    /// What is left or what has gone, whichever is shorter to say.
    pub(super) fn predicate(&self, Change { var, before, after }: &Change) -> Predicate {
        let (gone, is_numeric) = (before.without(after), self.name(*var).values.is_none());
        let is_wide =
            is_numeric && [before, &self.declared[var.index()]].iter().any(|set| set.size().count() > FEW_VALUES);
        match (after.single(), gone.single()) {
            (Some(value), _) if self.name(*var).of_value(value).is_none() => Predicate::signed('=', "", value),
            (Some(value), _) => Predicate::plain(self.value_text(*var, value)),
            _ if is_wide && gone.high() < after.low() => Predicate::signed('≥', "at least ", after.low()),
            _ if is_wide && gone.low() > after.high() => Predicate::signed('≤', "at most ", after.high()),
            _ => {
                let [left, gone_text] = [after, &gone].map(|values| self.values_text(*var, values, "or"));
                let is_shorter = match gone.single() {
                    _ if !is_numeric => after.size() <= gone.size(),
                    Some(_) => after.size().count() <= 2,
                    None => left.len() <= "not ".len() + gone_text.len(),
                };
                Predicate::plain(if is_shorter || gone.is_empty() { left } else { format!("not {gone_text}") })
            }
        }
    }

    /// What a player strikes out.
    pub(super) fn removal(&self, Change { var, before, after }: &Change) -> Predicate {
        let gone = before.without(after);
        let several = || Predicate::plain(format!("not {}", self.values_text(*var, &gone, "or")));
        gone.single().map_or_else(several, |value| Predicate::signed('≠', "not ", value))
    }

    /// One phrase for each variable, or for each run of variables of which the same is said.
    pub(super) fn phrases(&self, said: Vec<(Var, Predicate)>) -> Vec<String> {
        const LEAST_JOINED_SIGNS: usize = 3;
        let is_truth = |var: Var| self.origins[var.index()] == Origin::Truth;
        let are_alike = |a: &(Var, Predicate), b: &(Var, Predicate)| {
            a.1 == b.1 && self.name(a.0).place == self.name(b.0).place && !is_truth(a.0) && !is_truth(b.0)
        };
        let at_place =
            |var: Var| Some(&self.name(var).place).filter(|place| !place.is_empty()).map(|place| format!(" {place}"));
        let alone = |(var, predicate): &(Var, Predicate)| match &predicate.sign {
            _ if is_truth(*var) && predicate.words == "0" => format!("it is false that {}", self.name(*var)),
            _ if is_truth(*var) => self.name(*var).to_string(),
            Some(sign) => format!("{} {sign}", self.name(*var)),
            None => format!("{} is {}{}", self.name(*var).subject, predicate.words, at_place(*var).unwrap_or_default()),
        };
        let together = |run: &[(Var, Predicate)]| {
            if run.len() == 1 || (run[0].1.sign.is_some() && run.len() < LEAST_JOINED_SIGNS) {
                return run.iter().map(alone).collect();
            }
            let subjects = listed(run.iter().map(|(var, _)| self.name(*var).subject.clone()).collect(), "and");
            vec![format!("{subjects} are {}{}", run[0].1.words, at_place(run[0].0).unwrap_or_default())]
        };
        said.chunk_by(are_alike).flat_map(together).collect()
    }

    fn as_change(&self, claim: &Claim) -> Change {
        let declared = if self.origins[claim.var.index()] == Origin::Truth {
            &Set::truths()
        } else {
            &self.declared[claim.var.index()]
        };
        let after = Some(declared.intersection(&claim.set)).filter(|after| !after.is_empty() && after != declared);
        match after {
            Some(after) => Change { var: claim.var, before: declared.clone(), after },
            None => Change { var: claim.var, before: Set::all(), after: claim.set.clone() },
        }
    }

    /// Those that say more than the declared domains.
    pub(super) fn news_text(&self, claims: &[Claim]) -> String {
        self.claim_phrases(claims.iter().filter(|claim| !self.declared[claim.var.index()].is_within(&claim.set)))
            .join("; ")
    }

    fn claim_phrases<'a>(&self, claims: impl Iterator<Item = &'a Claim>) -> Vec<String> {
        self.phrases(claims.map(|claim| (claim.var, self.predicate(&self.as_change(claim)))).collect())
    }

    pub(super) fn claim_words(&self, claim: &Claim) -> String {
        self.predicate(&self.as_change(claim)).words
    }

    pub fn claim_text(&self, claim: &Claim) -> String {
        self.claim_phrases([claim].into_iter()).concat()
    }

    /// A claim as it was asked, whatever the domain makes of it.
    pub fn asked_text(&self, claim: &Claim) -> String {
        let whole = Change { var: claim.var, before: Set::all(), after: claim.set.clone() };
        let predicate = match claim.set.complement().single() {
            _ if self.name(claim.var).values.is_some() && self.declared[claim.var.index()].meets(&claim.set) => {
                return self.claim_text(claim);
            }
            Some(_) if self.name(claim.var).values.is_none() => self.removal(&whole),
            _ => self.predicate(&whole),
        };
        self.phrases(vec![(claim.var, predicate)]).concat()
    }

    pub(super) fn cited(&self, clues: &[String]) -> String {
        let quoted = |clue: &String| match self.manner {
            _ if self.question.as_ref() == Some(clue) => "the supposition".to_owned(),
            Manner::Grid => clue.clone(),
            Manner::Model => format!("“{clue}”"),
        };
        if clues.len() <= MAX_CITED {
            return listed(clues.iter().map(quoted).collect(), "and");
        }
        let mut placed: Vec<(Option<usize>, &String)> =
            clues.iter().map(|clue| (self.listed_clues.iter().position(|listed| listed == clue), clue)).collect();
        placed.sort_by_key(|&(place, _)| place.unwrap_or(usize::MAX));
        let cite_run = |run: &[(Option<usize>, &String)]| match run {
            [first, .., last] if run.len() > MAX_CITED => {
                vec![format!("the {} clues from {} to {}", run.len(), quoted(first.1), quoted(last.1))]
            }
            _ => run.iter().map(|(_, clue)| quoted(clue)).collect(),
        };
        listed(
            placed.chunk_by(|a, b| a.0.is_some_and(|place| b.0 == Some(place + 1))).flat_map(cite_run).collect(),
            "and",
        )
    }

    /// A claim in brackets counts as 1 if it holds.
    fn term_text(&self, Term { weight, var, within }: &Term) -> String {
        let factor = match within {
            Some(set) if self.declared[var.index()].is_within(set) => {
                return format!("{} for {}", weight.abs(), self.name(*var));
            }
            Some(set) => format!("({})", self.claim_text(&Claim::new(*var, set.clone()))),
            None if self.origins[var.index()] == Origin::Unknown => self.name(*var).to_string(),
            None => format!("({})", self.name(*var)),
        };
        if weight.abs() == Value::ONE { factor } else { format!("{}·{factor}", weight.abs()) }
    }

    /// The magnitudes of some terms, and a constant.
    pub(super) fn sum_text<'a>(&self, terms: impl Iterator<Item = &'a Term>, constant: &Value) -> String {
        let text = abridged(terms.map(|term| self.term_text(term)).collect()).join(" + ");
        match constant.sign() {
            _ if text.is_empty() => constant.to_string(),
            0 => text,
            sign => format!("{text} {} {}", if sign > 0 { '+' } else { '-' }, constant.abs()),
        }
    }

    /// Each side has only positive terms.
    pub(super) fn inequality_text(&self, Inequality { terms, limit, is_equation }: &Inequality) -> String {
        let side = |sign: i64| terms.iter().filter(move |term| term.weight.sign() == sign);
        let [left, right] = if limit.sign() < 0 { [-limit, Value::ZERO] } else { [Value::ZERO, limit.clone()] };
        format!(
            "{} {} {}",
            self.sum_text(side(1), &left),
            if *is_equation { '=' } else { '≤' },
            self.sum_text(side(-1), &right)
        )
    }
}
