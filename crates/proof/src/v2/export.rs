//! A checked proof in words, and as clauses.

use super::checker::Case;
use super::{Derived, Origin, Proof, Statement};
use crate::dimacs::{Certificate, Files};
use crate::render::{Node, Style};
use ponens_model::{Claim, Problem, Set, Value, Var};
use rustc_hash::{FxHashMap, FxHashSet};

/// The names of all variables and constraints, with the derived ones.
struct Names {
    problem: Problem,
    variables: Vec<String>,
    constraints: Vec<String>,
}

impl Names {
    fn of(proof: &Proof) -> Names {
        let problem = proof.problem().expect("it has been checked");
        let mut variables: Vec<String> = proof.variables.iter().map(|variable| variable.name.clone()).collect();
        let mut constraints: Vec<String> = proof.constraints.iter().map(|it| proof.clues[it.clue].clone()).collect();
        for derived in &proof.derived {
            let Derived::Apart { constraint, members } = derived else {
                constraints.push("variables that differ in pairs".into());
                continue;
            };
            let orders = Derived::orders(&problem, *constraint, *members).expect("it has been checked");
            constraints.extend(vec![constraints[*constraint].clone(); orders.len() + 1]);
            for order in orders {
                let [start, length, next] = order.map(|var| &variables[var.index()]);
                variables.push(format!("({start} + {length} ≤ {next})"));
            }
        }
        Names { problem, variables, constraints }
    }

    fn claim(&self, Claim { var, set }: &Claim) -> String {
        let name = &self.variables[var.index()];
        let range = |(low, high): &(Value, Value)| if low == high { low.to_string() } else { format!("{low}..{high}") };
        let declared = &self.problem.domains[var.index()];
        match (set.ranges(), set.complement().single()) {
            _ if let Some(value) = set.intersection(declared).single() => format!("{name} = {value}"),
            (_, Some(value)) => format!("{name} ≠ {value}"),
            ([(low, high)], _) if high >= declared.high() => format!("{name} ≥ {low}"),
            ([(low, high)], _) if low <= declared.low() => format!("{name} ≤ {high}"),
            (ranges, _) => format!("{name} in {}", ranges.iter().map(range).collect::<Vec<_>>().join("\\/")),
        }
    }

    fn statement(&self, statement: &Statement) -> String {
        let claims: Vec<String> = statement.claims.iter().map(|claim| self.claim(claim)).collect();
        if claims.is_empty() { "false".into() } else { claims.join(" or ") }
    }
}

impl Proof {
    pub(crate) fn summary(&self) -> String {
        let names = Names::of(self);
        let conclusions: Vec<String> =
            self.conclusions.iter().map(|&at| names.statement(&self.statements[at])).collect();
        let proved = if conclusions.is_empty() { "nothing".into() } else { conclusions.join(", ") };
        let chains = self.statements.iter().filter(|statement| matches!(statement.by, Origin::Chain(_))).count();
        let mut summary = format!("{} inferences and {chains} chains prove {proved}", self.statements.len() - chains);
        if let Some(solution) = &self.solution {
            let claims = self.conclusions.iter().flat_map(|&number| &self.statements[number].claims);
            let reached =
                claims.filter_map(|claim| Some(Claim::is(claim.var, solution.get(claim.var.index())?.clone())));
            let mut reached: Vec<String> = reached.map(|claim| format!(" with {}", names.claim(&claim))).collect();
            reached.dedup();
            summary += &format!("; there is a solution{}", reached.join(","));
        }
        summary
    }

    /// Each statement, with those that it comes from.
    pub(crate) fn nodes(&self) -> Vec<(Node, Vec<usize>)> {
        let (names, conclusions) = (Names::of(self), FxHashSet::from_iter(self.conclusions.iter().copied()));
        let node = |(number, statement): (usize, &Statement)| {
            let (note, sources) = match &statement.by {
                Origin::Constraint(constraint, _) => (names.constraints[*constraint].clone(), Vec::new()),
                Origin::Combination(combination) => {
                    let mut seen = FxHashSet::default();
                    let cited = combination.rows.iter().map(|row| &*names.constraints[row.constraint]);
                    let cited: Vec<&str> = cited.filter(|&text| seen.insert(text)).collect();
                    (format!("adding up {}", cited.join("; ")), Vec::new())
                }
                Origin::Chain(links) => {
                    let numbers: Vec<String> = links.iter().map(|link| (link + 1).to_string()).collect();
                    (format!("from {}", numbers.join(", ")), links.clone())
                }
            };
            let style = if conclusions.contains(&number) { Style::Success } else { Style::Plain };
            (Node { note, ..Node::new(names.statement(statement), style) }, sources)
        };
        self.statements.iter().enumerate().map(node).collect()
    }

    /// The premises are the inferences, and that claims on one variable exclude each other, where a chain needs it.
    pub(crate) fn certificate(&self) -> Files {
        let mut clauses =
            Clauses { names: Names::of(self), certificate: Certificate::new(), known: FxHashSet::default() };
        for statement in &self.statements {
            let literals = clauses.literals(&statement.claims);
            if let Origin::Chain(links) = &statement.by {
                clauses.add_exclusions(statement, links.iter().map(|&link| &self.statements[link]));
                clauses.certificate.files.add_derived(&literals);
            } else {
                clauses.certificate.files.add_premise(&literals);
            }
        }
        if self.conclusions.iter().all(|&number| !self.statements[number].claims.is_empty()) {
            let denials: Vec<Claim> =
                self.conclusions.iter().map(|&at| self.statements[at].claims[0].denial()).collect();
            let literals = clauses.literals(&denials);
            clauses.certificate.files.add_premise(&literals);
        }
        clauses.certificate.files
    }
}

struct Clauses {
    names: Names,
    /// A claim and its denial are one atom, whose set has no lower bound.
    certificate: Certificate<Claim>,
    known: FxHashSet<Vec<i64>>,
}

impl Clauses {
    fn literals(&mut self, claims: &[Claim]) -> Vec<i64> {
        let literal = |claim: &Claim| {
            let holds = *claim.set.low() == Value::Inf;
            let atom = if holds { claim.clone() } else { claim.denial() };
            self.certificate.literal(atom.clone(), holds, || self.names.claim(&atom))
        };
        claims.iter().map(literal).collect()
    }

    /// Adds that these claims on one variable do not all hold.
    fn exclude<'a>(&mut self, claims: impl Iterator<Item = &'a Claim>) {
        let mut literals = self.literals(&claims.map(Claim::denial).collect::<Vec<_>>());
        literals.sort_unstable();
        literals.dedup();
        if !literals.iter().any(|literal| literals.binary_search(&-literal).is_ok())
            && self.known.insert(literals.clone())
        {
            self.certificate.files.add_premise(&literals);
        }
    }

    /// Follows a chain as the checker does.
    fn add_exclusions<'a>(&mut self, statement: &Statement, links: impl Iterator<Item = &'a Statement>) {
        let mut assumed = FxHashMap::<Var, Vec<Claim>>::default();
        statement.claims.iter().for_each(|claim| assumed.entry(claim.var).or_default().push(claim.denial()));
        let declared: &[Set] = &self.names.problem.domains;
        let mut case = Case::denying(declared, &statement.claims);
        let is_empty = |claims: &&Vec<Claim>| !case.allows(&Claim::new(claims[0].var, Set::all()));
        let mut exclusions: Vec<Vec<Claim>> = assumed.values().filter(is_empty).cloned().collect();
        for link in links {
            let (open, closed): (Vec<&Claim>, Vec<&Claim>) = link.claims.iter().partition(|claim| case.allows(claim));
            for claim in closed {
                exclusions.push(assumed.get(&claim.var).into_iter().flatten().chain([claim]).cloned().collect());
            }
            if let [last] = open[..] {
                case.assume(last);
                assumed.entry(last.var).or_default().push(last.clone());
            }
        }
        exclusions.iter().for_each(|claims| self.exclude(claims.iter()));
    }
}
