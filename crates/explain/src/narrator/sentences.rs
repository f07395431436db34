//! The sentence of each kind of move.

use super::words::{Predicate, listed, remainder_words};
use super::{Argument, Change, Inequality, Manner, Move, Vocabulary};
use ponens_model::{Claim, Origin, Set, Value, Var};
use ponens_proof::v2::Term;

/// A quantity that counts more things than this is written as a sum.
const MAX_COUNTS: usize = 3;

/// As in "12,345".
pub fn with_commas(count: usize) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

impl Vocabulary {
    pub fn sentence(&self, it: &Move) -> String {
        use Argument::*;
        let (by, context, outcome) = (self.cited(&it.clues), self.context(it), self.outcome(it));
        let (own, others) = it.clues.split_at(it.clues.len().min(1));
        let also = if others.is_empty() { String::new() } else { format!(", with {}", self.cited(others)) };
        let (own, noun) = (self.cited(own), if self.manner == Manner::Grid { "digit" } else { "value" });
        let after = if by.is_empty() { String::new() } else { format!(" by {by}") };
        match &it.argument {
            Clue | Constraint | Sum | LastVariable | Chain if by.is_empty() => {
                format!("From the domains{context}: {outcome}.")
            }
            Clue | Constraint | Sum | LastVariable => format!("By {by}{context}: {outcome}."),
            Excess(amount) => format!("By {by}{context}: one side exceeds the other by at least {amount}, {outcome}."),
            Chain if it.changes.len() < 2 => format!("By {by}{context}: {outcome}."),
            Chain => format!("By {by}{context}, one after the other: {outcome}."),
            Remainder(modulus) if it.is_contradiction() => {
                format!(
                    "By {by}{context}: its sides leave different remainders when divided by {modulus}, a contradiction."
                )
            }
            Remainder(_) => format!("By {by}{context}: {outcome}."),
            OnlyValue => format!("{outcome}, the only {noun} left for it{after}."),
            NoValue(var) => format!("No {noun} is left for {}{after}: {outcome}.", self.name(*var)),
            OnlyPlace => {
                let Change { var, after, .. } = &it.changes[0];
                format!("{outcome}, the only place for {} in {own}{also}.", self.value_text(*var, after.low()))
            }
            NoPlace(like) => {
                format!("No place is left for {} in {own}{also}: {outcome}.", self.value_text(like.var, like.set.low()))
            }
            Pointing { value, places } => {
                let (value, places) = (self.value_text(places[0], value), self.names_text(places, "or"));
                format!("In {own}{also}, {value} must go to {places}, so {outcome}.")
            }
            Share { variables, values } => self.share_sentence(it, variables, values, noun),
            Places { variables, values } => {
                let (values, variables) =
                    (self.values_text(variables[0], values, "and"), self.names_text(variables, "and"));
                format!("In {by}, only {variables} can hold {values}, so {outcome}.")
            }
            Combinations { variables, ways, is_unordered } => {
                format!("By {by}{context}: {}, so {outcome}.", self.ways_text(variables, ways, *is_unordered))
            }
            Count { like, limit, is_most } => {
                let (bound, value) =
                    (if *is_most { "at most" } else { "at least" }, self.value_text(like.var, like.set.low()));
                let rule = match limit.word() {
                    Some(0) if *is_most => format!("none is {value}"),
                    Some(1) => format!("{bound} one is {value}"),
                    _ => format!("{bound} {limit} are {value}"),
                };
                let given = self.news_text(&it.given);
                match (given.is_empty(), it.is_contradiction()) {
                    (true, _) => format!("By {by}, {rule}: {outcome}."),
                    (false, true) => format!("By {by}, {rule}. But {given}: {outcome}."),
                    (false, false) => format!("By {by}, {rule}. As {given}: {outcome}."),
                }
            }
            Load { tasks, from, to, needed, available } => format!(
                "By {by}: {} must run between {from} and {to}. They need {needed}, and only {available} are available: {outcome}.",
                self.names_text(tasks, "and")
            ),
            Peak { shares, available } => {
                let (tasks, amounts): (Vec<Var>, Vec<String>) =
                    shares.iter().map(|(task, amount)| (*task, amount.to_string())).unzip();
                let verb = match (tasks.len(), it.is_contradiction()) {
                    (1, _) => "takes",
                    (_, true) => "run at once and take",
                    (_, false) => "cannot run at once, as they take",
                };
                format!(
                    "By {by}, {} {verb} {} of only {available}{context}: {outcome}.",
                    self.names_text(&tasks, "and"),
                    amounts.join(" + ")
                )
            }
            Area => {
                format!("By {by}{context}: the rectangles have more area than the room that they lie in, {outcome}.")
            }
            Tally { needed, available } => {
                format!("In all, {needed} are needed, and only {available} are available{context}: {outcome}.")
            }
            Side { quantity, amount, is_most } => {
                let by = if by.is_empty() { "Whatever values they take".to_owned() } else { format!("By {by}") };
                format!("{by}, {}.", self.quantity_text(quantity, amount, *is_most))
            }
            Addition { total, least } => {
                format!("{}{}: {outcome}.", self.adding(it, total), self.excess_text(total, least, &context))
            }
            Congruence { total, remainder, modulus } => {
                let is_one_sided = total.limit.sign() >= 0 && total.terms.iter().all(|term| term.weight.sign() > 0);
                let words = |number: &Value| remainder_words(&number.modulo(modulus), modulus);
                let mismatch = if is_one_sided {
                    format!("The left side is {}, and {} is not", words(remainder), total.limit)
                } else {
                    format!("The left side less the right is {}", words(&(remainder - &total.limit)))
                };
                format!("{}. {mismatch}{context}: {outcome}.", self.adding(it, total))
            }
            Row { times, says } => {
                let times = if *times == Value::ONE { String::new() } else { format!("{times} times ") };
                let texts = [by]
                    .into_iter()
                    .filter(|by| !by.is_empty())
                    .chain(says.iter().map(|says| self.inequality_text(says)));
                times + &texts.collect::<Vec<_>>().join(": ")
            }
            Refutation(supposed) if self.manner == Manner::Grid => {
                format!("{outcome}, as {} leads to a contradiction.", self.change_text(supposed))
            }
            Refutation(supposed) => format!("{outcome}. For suppose that {}:", self.change_text(supposed)),
            Supposing => format!("Suppose that {outcome}."),
            Therefore => format!("So {outcome}."),
            Searched(statements) => {
                let size = with_commas(*statements);
                format!(
                    "No short argument was found for the next step. A search{after} gives a checked proof of {size} statements: {outcome}."
                )
            }
            Singles => {
                let placements: Vec<String> = it.changes.iter().map(|change| self.change_text(change)).collect();
                format!(
                    "Then, one by one: {}{}.",
                    placements.join(", "),
                    if by.is_empty() { by } else { format!(", by {by}") }
                )
            }
        }
    }

    fn context(&self, it: &Move) -> String {
        let given = self.news_text(&it.given);
        if given.is_empty() || self.manner == Manner::Grid { String::new() } else { format!(", where {given}") }
    }

    fn change_text(&self, change: &Change) -> String {
        self.phrases(vec![(change.var, self.predicate(change))]).concat()
    }

    /// What a move concludes, as the end of a sentence.
    pub fn outcome(&self, it: &Move) -> String {
        if it.is_contradiction() {
            return "a contradiction".into();
        }
        let predicate = |change: &Change| match &it.argument {
            Argument::OnlyValue | Argument::OnlyPlace => self.predicate(change),
            _ if self.manner == Manner::Grid => self.removal(change),
            Argument::Remainder(modulus) if has_one_remainder(change, modulus) => {
                let words = remainder_words(&change.after.low().modulo(modulus), modulus);
                let so =
                    change.after.single().map(|value| format!(", so it is {}", self.value_text(change.var, value)));
                Predicate::plain(words + &so.unwrap_or_default())
            }
            _ => self.predicate(change),
        };
        let phrases = self.phrases(it.changes.iter().map(|change| (change.var, predicate(change))).collect());
        // A phrase on several variables has an "and" of its own.
        if phrases.len() < it.changes.len() { phrases.join("; ") } else { listed(phrases, "and") }
    }

    fn share_sentence(&self, it: &Move, variables: &[Var], values: &Set, noun: &str) -> String {
        let (names, texts) = (self.names_text(variables, "and"), self.values_text(variables[0], values, "and"));
        let by = if it.clues.is_empty() { String::new() } else { format!("By {}, ", self.cited(&it.clues)) };
        if it.is_contradiction() {
            let (needed, available) = (variables.len(), values.size());
            format!(
                "{by}{names} need {needed} different {noun}s, and have only {available} ({texts}): a contradiction."
            )
        } else {
            format!("{by}{names} share the {noun}s {texts}, so {}.", self.outcome(it))
        }
    }

    fn ways_text(&self, variables: &[Var], ways: &[Vec<i64>], is_unordered: bool) -> String {
        let way = |way: &Vec<i64>| {
            let values: Vec<String> =
                way.iter().zip(variables).map(|(&value, &var)| self.value_text(var, &value.into())).collect();
            format!("({})", values.join(", "))
        };
        let names: Vec<String> = variables.iter().map(|&var| self.name(var).to_string()).collect();
        let order = if is_unordered { " in some order" } else { "" };
        match ways {
            [] => format!("({}) can take no values", names.join(", ")),
            _ => {
                format!("({}) can take only {}{order}", names.join(", "), listed(ways.iter().map(way).collect(), "or"))
            }
        }
    }

    /// A count where all terms count the same, and else a sum. The upper bound follows the lower, and refers to it.
    fn quantity_text(&self, terms: &[Term], amount: &Value, is_most: bool) -> String {
        let bound = if is_most { "at most" } else { "at least" };
        let counted = |term: &Term| {
            let declared = &self.declared[term.var.index()];
            let set = term.within.clone().or_else(|| (*declared == Set::truths()).then(|| Set::only(Value::ONE)))?;
            let is_count = term.weight == Value::ONE
                && !declared.is_within(&set)
                && self.origins[term.var.index()] == Origin::Unknown;
            is_count.then(|| self.claim_words(&Claim::new(term.var, set)))
        };
        let mut groups: Vec<(Option<String>, Vec<Var>)> = Vec::new();
        for term in terms {
            let words = counted(term);
            match groups.iter().position(|group| group.0 == words) {
                Some(at) => groups[at].1.push(term.var),
                None => groups.push((words, vec![term.var])),
            }
        }
        let those = |(words, variables): &(Option<String>, Vec<Var>)| {
            Some(format!("those of {} that are {}", self.names_text(variables, "and"), words.as_ref()?))
        };
        match (&groups[..], groups.iter().map(those).collect::<Option<Vec<String>>>()) {
            ([(Some(words), _)], _) if is_most => format!("{bound} {amount} of them are {words}"),
            ([(Some(words), variables)], _) => {
                format!("{bound} {amount} of {} are {words}", self.names_text(variables, "and"))
            }
            _ if is_most => format!("that comes to {bound} {amount}"),
            (_, Some(counts)) if counts.len() <= MAX_COUNTS => {
                format!("the count of {} comes to {bound} {amount}", counts.join(", and of "))
            }
            _ => format!("the sum of {} is {bound} {amount}", self.sum_text(terms.iter(), &Value::ZERO)),
        }
    }

    fn adding(&self, it: &Move, total: &Inequality) -> String {
        let rows = if it.parts.is_empty() { self.cited(&it.clues) } else { "the following".into() };
        format!("Adding up {rows} gives {}", self.inequality_text(total))
    }

    fn excess_text(&self, total: &Inequality, least: &Value, context: &str) -> String {
        if total.terms.is_empty() {
            return context.to_owned();
        }
        format!(". The left side exceeds the right by at least {}{context}", least - &total.limit)
    }
}

/// Whether the values that are left are just those with one remainder.
fn has_one_remainder(Change { before, after, .. }: &Change, modulus: &Value) -> bool {
    let remainder = after.low().modulo(modulus);
    before.is_finite() && before.values().all(|value| (value.modulo(modulus) == remainder) == after.contains(&value))
}
