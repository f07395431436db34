//! Translates recorded constraints into a problem with clues, for an explanation.

use super::domains::expect_domain;
use super::formula::{Symbol, Symbols};
use super::target::{Meaning, Target};
use super::{Fault, Posted, Session, expect_value, with_session};
use crate::bindings::terms::parts;
use ponens_engine::{Builtin, Cell, Machine, Res, builtin};
use ponens_fd::Stop;
use ponens_model::{Clue, Constraint, Origin, Set, Sum, Value, Var, WordedProblem};
use ponens_syntax::WriteOptions;
use rustc_hash::FxHashMap;

pub const BUILTINS: &[Builtin] = &[
    builtin!(Pure, "$fd_linear(@Expression) is semidet", is_linear, "It needs no variables but its own."),
    builtin!(Pure, "$fd_text(@Constraint, -Text) is det", text, "How an explanation writes it."),
];

const SIGNS: [(&str, &str); 7] =
    [("#=", "="), ("#\\=", "≠"), ("#<", "<"), ("#>", ">"), ("#=<", "≤"), ("#>=", "≥"), ("in", "in")];

/// A text is cut short at this depth, and at this many bytes.
const MAX_TEXT_DEPTH: usize = 20;
const MAX_TEXT_LENGTH: usize = 1 << 14;

const WORK_PER_POLL: usize = 1 << 13;

type Names = FxHashMap<Cell, String>;

/// A problem in the making.
struct Draft {
    worded: WordedProblem,
    symbols: Symbols,
    /// By Prolog variable, as `names` is.
    variables: FxHashMap<Cell, Var>,
    names: Names,
    bytes: usize,
    /// Since the latest poll.
    work: usize,
}

impl Draft {
    fn new(m: &mut Machine) -> Draft {
        let symbols = with_session(m, |session| session.fd.symbols.clone());
        let (worded, variables, names) = Default::default();
        Draft { worded, symbols, variables, names, bytes: 0, work: 0 }
    }

    fn declare(&mut self, term: Cell, name: String, domain: Set) {
        self.names.insert(term, name.clone());
        self.variables.insert(term, self.worded.new_var(name, domain, Origin::Unknown));
    }
}

/// The variables are `variable(Term, Name, Domain)`, and the clues `clue(Wording, Constraints)`. A constraint is what
/// `$fd_post/2` takes as its statement, or `stated(Goal, Statement)`. An unbound wording is the text of the first goal.
pub fn expect_problem(m: &mut Machine, variables: Cell, clues: Cell) -> Res<WordedProblem> {
    let mut draft = Draft::new(m);
    for variable in m.expect_list(variables)? {
        let [term, name, domain] = parts(m, variable, "variable")?;
        let set = expect_domain(m, domain)?;
        if set.is_empty() || !term.is_var() {
            return Err(m.domain_error("variable", variable));
        }
        draft.declare(term, m.expect_string(name)?, set);
    }
    let mut session = Session { m, fd: &mut draft };
    let outcome = session.m.expect_list(clues)?.into_iter().try_for_each(|clue| session.add_clue(clue));
    session.verdict(outcome).map(|_| draft.worded)
}

fn is_linear(m: &mut Machine, [expression]: [Cell; 1]) -> Res<bool> {
    let mut draft = Draft::new(m);
    for term in m.heap.variables(expression) {
        draft.declare(term, String::new(), Set::all());
    }
    let mut session = Session { m, fd: &mut draft };
    let outcome = session.add_expression(&mut Value::ZERO.into(), Value::ONE, expression, None, 0);
    Ok(session.verdict(outcome)? && draft.worded.problem.constraints.is_empty())
}

fn text(m: &mut Machine, [constraint, text]: [Cell; 2]) -> Res<bool> {
    let found = constraint_text(m, constraint, &Names::default());
    let found = m.heap.string(&found);
    Ok(m.unify(text, found))
}

fn constraint_text(m: &mut Machine, term: Cell, names: &Names) -> String {
    let (module, signs) = (m.atom("clpfd"), SIGNS.map(|(name, sign)| (m.atom(name), sign)));
    let options = WriteOptions {
        spaced_arguments: true,
        max_depth: MAX_TEXT_DEPTH,
        max_length: MAX_TEXT_LENGTH,
        ..WriteOptions::default()
    };
    let show = |term| m.show_with(term, module, &options, names);
    match signs.iter().find_map(|&(name, sign)| Some((m.heap.matches(term, name)?, sign))) {
        Some(([left, right], sign)) => format!("{} {sign} {}", show(left), show(right)),
        None => show(term),
    }
}

impl Session<'_, Draft> {
    fn text(&mut self, term: Cell) -> String {
        constraint_text(self.m, term, &self.fd.names)
    }

    fn add_clue(&mut self, clue: Cell) -> Posted {
        let [wording, constraints] = parts(self.m, clue, "clue")?;
        let mut wording = (!wording.is_var()).then(|| self.m.expect_string(wording)).transpose()?;
        let (mut statements, stated) = (Vec::new(), self.m.atom("stated"));
        for constraint in self.m.expect_list(constraints)? {
            let [goal, statement] = self.m.heap.matches(constraint, stated).unwrap_or([constraint; 2]);
            wording.get_or_insert_with(|| self.text(goal));
            let is_conjunction = self.symbol(statement) == Some(Symbol::And);
            for conjunct in self.operands(statement, Symbol::And)? {
                let start = self.fd.worded.problem.constraints.len();
                match if is_conjunction { self.impose(conjunct, None, 0) } else { self.state(conjunct) } {
                    Err(Fault::Stop(Stop::Conflict)) => {
                        self.fd.worded.problem.constraints.truncate(start);
                        self.post(Constraint::Table { variables: Vec::new(), rows: Default::default() })?
                    }
                    outcome => outcome?,
                }
                statements.push(start..self.fd.worded.problem.constraints.len());
            }
        }
        self.fd.worded.clues.push(Clue { wording: wording.unwrap_or_default(), statements });
        Ok(())
    }
}

impl Target for Session<'_, Draft> {
    fn symbols(&self) -> &Symbols {
        &self.fd.symbols
    }

    fn variable_within(&mut self, term: Cell, low: Value, high: Value) -> Posted<Var> {
        self.spend(1)?;
        let (term, set) = (self.m.heap.deref(term), Set::range(low, high));
        let var = match self.fd.variables.get(&term) {
            Some(&var) => var,
            None => self.fd.worded.constant(expect_value(self.m, term)?),
        };
        if set != Set::all() {
            self.post(Constraint::Member { var, set, control: None })?;
        }
        Ok(var)
    }

    fn helper(&mut self, low: Value, high: Value, meaning: Meaning) -> Var {
        let name = match meaning {
            Meaning::Value(expression) => format!("({})", self.text(expression)),
            Meaning::Truth(formula) => format!("[{}]", self.text(formula)),
            Meaning::IsDefined(expression) => format!("[{} is defined]", self.text(expression)),
            Meaning::IfDefined(comparison) => format!("[{}, if defined]", self.text(comparison)),
            Meaning::Is(var, value) => format!("[{} = {value}]", self.fd.worded.name(var)),
            Meaning::IsRow(tuple, number) => format!("[{} is row {number}]", self.text(tuple)),
            Meaning::IsAnyRow(tuple) => format!("[{} is a row]", self.text(tuple)),
        };
        let is_written = matches!(meaning, Meaning::Value(_) | Meaning::Truth(_));
        self.fd.bytes += size_of::<(String, Set)>() + name.len();
        self.fd.worded.new_var(name, Set::range(low, high), if is_written { Origin::Part } else { Origin::Unwritten })
    }

    fn variable_for(&mut self, sum: Sum, expression: Cell) -> Posted<Var> {
        match (&sum.terms[..], &sum.constant) {
            ([], constant) => Ok(self.fd.worded.constant(constant.clone())),
            ([(Value::Word(1), var)], Value::Word(0)) => Ok(*var),
            _ => {
                let var = self.helper(Value::Inf, Value::Sup, Meaning::Value(expression));
                self.post_linear(Sum::from(var).plus(-1, &sum), ponens_model::Relation::Equal, None).map(|()| var)
            }
        }
    }

    /// Only numbers count: a variable with one value is still there to be cited.
    fn simplify(&self, sum: &mut Sum) {
        sum.simplify(|var| self.fd.worded.number(var));
    }

    fn low(&self, var: Var) -> Value {
        self.fd.worded.domain(var).low().clone()
    }

    fn post(&mut self, mut constraint: Constraint) -> Posted {
        let mut size = 0;
        constraint.visit_variables(&mut |_| size += 1);
        self.fd.bytes += size_of::<Constraint>() + size * size_of::<(Value, Var)>();
        self.fd.worded.problem.constraints.push(constraint);
        self.spend(size)
    }

    fn spend(&mut self, work: usize) -> Posted {
        self.fd.work += work;
        if self.fd.work >= WORK_PER_POLL {
            self.fd.work = 0;
            self.m.check_size(self.fd.bytes)?;
            self.m.poll()?;
        }
        Ok(())
    }
}
