//! Steps in words, for any model.

use crate::{Candidate, Claim, Fact, Kind, Literal, Network, Shape, Step};

/// A step as it is told.
#[derive(Clone, Debug)]
pub struct Told {
    pub technique: &'static str,
    pub text: String,
    /// The wordings of the rules that it cites.
    pub uses: Vec<String>,
    /// Nothing, for a contradiction.
    pub concludes: Vec<Claim>,
    pub parts: Vec<Told>,
}

#[derive(Clone)]
struct Narrator<'a> {
    network: &'a Network,
    is_live: Vec<bool>,
}

/// Variables that have had only one value from the start get no step.
pub fn narrate(network: &Network, steps: &[Step]) -> Vec<Told> {
    Narrator { network, is_live: vec![true; network.candidate_count()] }.tell_all(steps)
}

fn listed(items: Vec<String>, last_joint: &str) -> String {
    match &items[..] {
        [others @ .., last] if !others.is_empty() => format!("{} {last_joint} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Ascending values, with runs as ranges.
fn values_text(values: &[i64]) -> String {
    let run = |run: &[i64]| {
        if run.len() > 2 {
            vec![format!("{}..{}", run[0], run[run.len() - 1])]
        } else {
            run.iter().map(i64::to_string).collect()
        }
    };
    listed(values.chunk_by(|a, b| a + 1 == *b).flat_map(run).collect(), "or")
}

impl Narrator<'_> {
    fn name(&self, variable: usize) -> String {
        self.network.model.variables[variable].name.clone()
    }

    fn live(&self, candidates: impl IntoIterator<Item = Candidate>) -> Vec<Candidate> {
        candidates.into_iter().filter(|&candidate| self.is_live[candidate as usize]).collect()
    }

    fn values(&self, variable: usize) -> Vec<i64> {
        self.live(self.network.candidates(variable))
            .into_iter()
            .map(|candidate| self.network.value(candidate))
            .collect()
    }

    fn state(&self, variable: usize) -> String {
        match &self.values(variable)[..] {
            [] => format!("{} has no value left", self.name(variable)),
            [value] => format!("{} = {value}", self.name(variable)),
            values => format!("{} is {}", self.name(variable), values_text(values)),
        }
    }

    fn apply(&mut self, literal: Literal) {
        let (network, candidate) = (self.network, literal.candidate());
        let removed = if literal.holds() { network.rivals(candidate) } else { &[candidate][..] };
        removed.iter().for_each(|&removed| self.is_live[removed as usize] = false);
    }

    /// For each variable, what is left or what has gone, whichever is shorter to say.
    fn outcome(&self, step: &Step) -> String {
        let mut after = self.clone();
        step.concludes.iter().for_each(|&literal| after.apply(literal));
        let mut claims: Vec<Claim> = step.concludes.iter().map(|&literal| self.network.claim(literal)).collect();
        claims.sort_unstable();
        let about_one = |claims: &[Claim]| {
            let (variable, gone) = (claims[0].0, values_text(&claims.iter().map(|claim| claim.1).collect::<Vec<_>>()));
            let left = after.values(variable);
            if left.len() <= 1 || values_text(&left).len() <= gone.len() {
                after.state(variable)
            } else {
                format!("{} is not {gone}", self.name(variable))
            }
        };
        if claims.is_empty() {
            "a contradiction".into()
        } else {
            listed(claims.chunk_by(|a, b| a.0 == b.0).map(about_one).collect(), "and")
        }
    }

    /// What is known of a rule's variables beyond their domains.
    fn context(&self, rule: usize) -> String {
        let is_narrowed =
            |&&variable: &&usize| self.values(variable).len() < self.network.model.variables[variable].values.len();
        let states: Vec<String> =
            self.network.scopes[rule].iter().filter(is_narrowed).map(|&variable| self.state(variable)).collect();
        if states.is_empty() || self.network.scopes[rule].len() == 1 {
            String::new()
        } else {
            format!(", where {}", states.join("; "))
        }
    }

    fn rule_of(&self, fact: Fact) -> Option<usize> {
        match fact {
            Fact::Group(group) => self.network.groups[group as usize].rule,
            Fact::Rule(rule) => Some(rule as usize),
        }
    }

    fn tell_all(&mut self, steps: &[Step]) -> Vec<Told> {
        let mut all = Vec::new();
        for step in steps {
            let is_constant = step.is_single()
                && self.network.candidates(self.network.owner(step.concludes[0].candidate())).len() == 1;
            all.extend((!is_constant).then(|| self.tell(step)));
            step.concludes.iter().for_each(|&literal| self.apply(literal));
        }
        all
    }

    fn tell(&self, step: &Step) -> Told {
        let (network, outcome, fact) = (self.network, self.outcome(step), step.uses[0]);
        let members: Vec<Candidate> = step.uses.iter().flat_map(|fact| self.live(fact.candidates(network))).collect();
        let distinct = |mut items: Vec<i64>| {
            items.sort_unstable();
            items.dedup();
            items
        };
        let owners = distinct(members.iter().map(|&member| network.owner(member) as i64).collect());
        let names = |joint| listed(owners.iter().map(|&variable| self.name(variable as usize)).collect(), joint);
        let values = distinct(members.iter().map(|&member| network.value(member)).collect());
        let between = members.iter().find_map(|&a| {
            members.iter().find_map(|&b| network.are_rivals(a, b).then(|| network.rule_between(a, b))?)
        });
        let wording = |rule: Option<usize>| rule.map_or(String::new(), |rule| network.model.rules[rule].text.clone());
        let (mut cited, mut parts) = (Vec::from_iter(self.rule_of(fact)), Vec::new());
        let mut concludes: Vec<Claim> = step.concludes.iter().map(|&literal| network.claim(literal)).collect();
        let rule = wording(self.rule_of(fact));
        let (technique, text) = match (&step.shape, fact) {
            (Shape::Refutation { assumption, parts: steps }, _) => {
                let mut inner = self.clone();
                inner.apply(*assumption);
                (parts, cited) = (inner.tell_all(steps), Vec::new());
                (
                    "refutation",
                    format!("{outcome}. For suppose that {}:", network.model.claim_text(network.claim(*assumption))),
                )
            }
            (Shape::Counting, _) => {
                cited = Vec::from_iter(self.rule_of(fact).or(between));
                let (names, values) = (names("and"), values_text(&values));
                let why = if rule.is_empty() {
                    format!("{names} can only be {values}")
                } else {
                    format!("only {names} can be {values}")
                };
                ("counting", format!("By “{}”, as {why}: {outcome}.", wording(cited.first().copied())))
            }
            (Shape::Combinations(ways), Fact::Rule(number)) => {
                cited.extend(between);
                let way =
                    |way: &Vec<i64>| format!("({})", way.iter().map(i64::to_string).collect::<Vec<_>>().join(", "));
                let scope: Vec<String> = network.scopes[number as usize]
                    .iter()
                    .filter(|&&variable| self.values(variable).len() > 1)
                    .map(|&variable| self.name(variable))
                    .collect();
                let is_unordered = matches!(&network.model.rules[number as usize].kind, Kind::Sum { terms, .. } if terms.iter().all(|term| term.0 == terms[0].0));
                let order = if is_unordered { " in some order" } else { "" };
                let ways = if ways.is_empty() {
                    "no values".into()
                } else {
                    format!("only {}", listed(ways.iter().map(way).collect(), "or"))
                };
                let different = if between.is_some() { " and no value twice" } else { "" };
                (
                    "combinations",
                    format!(
                        "By “{rule}”{different}{}: ({}) can take {ways}{order}, so {outcome}.",
                        self.context(number as usize),
                        scope.join(", ")
                    ),
                )
            }
            (_, Fact::Rule(number)) => {
                let is_sum = matches!(network.model.rules[number as usize].kind, Kind::Sum { .. });
                // Filling in the last variable of a constraint is as obvious as a single.
                let is_removed = |member: &Candidate| step.concludes.contains(&Literal::new(*member, false));
                let open: Vec<Candidate> = members
                    .iter()
                    .copied()
                    .filter(|&member| self.values(network.owner(member)).len() > 1 && !is_removed(&member))
                    .collect();
                let technique = match open[..] {
                    _ if owners.len() == 1 => "clue",
                    [last] if !concludes.is_empty() => {
                        concludes = vec![network.claim(Literal::new(last, true))];
                        "single"
                    }
                    _ if is_sum => "sum",
                    _ => "constraint",
                };
                (technique, format!("By “{rule}”{}: {outcome}.", self.context(number as usize)))
            }
            (_, Fact::Group(group)) => {
                let value = network.groups[group as usize]
                    .members
                    .first()
                    .map_or("any more values".into(), |&member| network.value(member).to_string());
                match (rule.is_empty(), members.len()) {
                    (true, 0) => {
                        ("contradiction", format!("No value is left for {}: {outcome}.", self.name(group as usize)))
                    }
                    (true, _) => ("single", format!("{outcome}, its only value left.")),
                    (false, 0) => (
                        "contradiction",
                        format!("By “{rule}”, some variable must take {value}, and none can: {outcome}."),
                    ),
                    (false, 1) => ("single", format!("{outcome}, as no other variable of “{rule}” can be {value}.")),
                    (false, _) => ("pointing", format!("By “{rule}”, {} is {value}: {outcome}.", names("or"))),
                }
            }
        };
        let uses = cited.into_iter().map(|rule| wording(Some(rule))).collect();
        Told { technique, text, uses, concludes, parts }
    }
}
