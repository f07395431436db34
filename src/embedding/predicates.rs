//! Predicates that the host writes in Rust.

use super::{Error, Machine, guarded, system_error};
use crate::term::transfer::{Copier, Variables};
use crate::{Result, Term};
use ponens_engine::db::Location;
use ponens_engine::{Ball, Builtin, Cell, Res, atoms, builtin};
use smallvec::SmallVec;

type Engine = ponens_engine::Machine;
type Solutions = Box<dyn Iterator<Item = Result<Vec<Term>>> + Send>;
type Function = Box<dyn FnMut(&[Term]) -> Result<Results> + Send>;

/// So many take no allocation.
const FEW_INPUTS: usize = 4;
const MAX_ARITY: usize = ponens_engine::db::Predicate::MAX_ARITY;

pub const BUILTINS: &[Builtin] =
    &[builtin!(Control, "$host_call(+Number, ?Head) is nondet", call, "Runs a predicate of the embedding program.")];

/// What a function of [`Machine::define_function`] gives. Each answer has a term for each output.
pub enum Results {
    /// The call fails.
    None,
    /// It has this answer.
    One(Vec<Term>),
    /// Backtracking takes these one at a time.
    Many(Box<dyn Iterator<Item = Result<Vec<Term>>> + Send>),
}

struct Predicate {
    function: Function,
    /// So many arguments go to the function.
    inputs: usize,
}

#[derive(Default)]
pub struct Defined {
    predicates: Vec<Predicate>,
    /// Those that may have more to give. Their levels ascend.
    iterators: Vec<Call>,
}

struct Call {
    /// The number of choice points below its own.
    level: usize,
    solutions: Solutions,
    arguments: Vec<Term>,
    /// Of the variables in the arguments.
    names: Vec<smol_str::SmolStr>,
}

impl Defined {
    /// Drops the iterators whose choice points have been cut away.
    pub fn keep_below(&mut self, level: usize) {
        while let Some(call) = self.iterators.pop_if(|call| call.level >= level) {
            _ = guarded(|| drop(call));
        }
    }
}

impl Machine {
    /// Defines `name/N` in Rust, with at most one answer.
    ///
    /// The function gets the arguments, and returns terms to unify them with, or `None` to fail. An error is thrown in
    /// Prolog: [`Error::throw`] as its ball, a failed conversion as a type error, and a panic as a system error.
    pub fn define<const N: usize>(
        &mut self,
        name: &str,
        mut function: impl FnMut([Term; N]) -> Result<Option<[Term; N]>> + Send + 'static,
    ) -> Result<()> {
        let function = move |arguments: &[Term]| {
            Ok(function(as_array(arguments))?.map_or(Results::None, |answer| Results::One(answer.into())))
        };
        self.add_predicate(name, N, Predicate { function: Box::new(function), inputs: N })
    }

    /// Like [`Machine::define`], with an iterator of answers. Backtracking takes them one at a time.
    pub fn define_nondeterministic<const N: usize, I>(
        &mut self,
        name: &str,
        mut function: impl FnMut([Term; N]) -> Result<I> + Send + 'static,
    ) -> Result<()>
    where
        I: IntoIterator<Item = Result<[Term; N]>, IntoIter: Send + 'static>,
    {
        let function = move |arguments: &[Term]| {
            let answers = function(as_array(arguments))?.into_iter();
            Ok(Results::Many(Box::new(answers.map(|answer| answer.map(Vec::from)))))
        };
        self.add_predicate(name, N, Predicate { function: Box::new(function), inputs: N })
    }

    /// Like [`Machine::define`], for a predicate whose first arguments are so many `inputs` and whose others are
    /// `outputs`. The function gets only the inputs, and gives only the outputs.
    pub fn define_function(
        &mut self,
        name: &str,
        inputs: usize,
        outputs: usize,
        mut function: impl FnMut(&[Term]) -> Result<Results> + Send + 'static,
    ) -> Result<()> {
        let counted = move |answer: Vec<Term>| match answer.len() {
            given if given == outputs => Ok(answer),
            given => Err(Error::Usage(format!("the function has {outputs} outputs, and gave {given}"))),
        };
        let function = move |arguments: &[Term]| {
            Ok(match function(arguments)? {
                Results::None => Results::None,
                Results::One(answer) => Results::One(counted(answer)?),
                Results::Many(answers) => Results::Many(Box::new(answers.map(move |answer| counted(answer?)))),
            })
        };
        self.add_predicate(name, inputs.saturating_add(outputs), Predicate { function: Box::new(function), inputs })
    }

    fn add_predicate(&mut self, name: &str, arity: usize, predicate: Predicate) -> Result<()> {
        if arity > MAX_ARITY {
            return Err(Error::Usage(format!("a predicate has at most {MAX_ARITY} arguments")));
        }
        let Defined { predicates, .. } = self.engine.extension();
        predicates.push(predicate);
        let number = Cell::count(predicates.len() - 1);
        add_clause(&mut self.engine, name, arity, number).map_err(|ball| self.explain_ball(ball))
    }
}

fn as_array<const N: usize>(arguments: &[Term]) -> [Term; N] {
    std::array::from_fn(|index| arguments[index].clone())
}

/// Makes `Head :- '$host_call'(Number, Head)` the one clause of a static predicate.
fn add_clause(m: &mut Engine, name: &str, arity: usize, number: Cell) -> Res<()> {
    let arguments: Vec<Cell> = (0..arity).map(|_| m.stacks.heap.new_var()).collect();
    let head = m.term(name, &arguments);
    let (functor, body) = (m.expect_callable(head)?, m.term("$host_call", &[number, head]));
    let id = m.predicate_to_define(atoms::USER, functor)?;
    m.abolish(id);
    // With a source of its own, a program that defines it too gets the usual warning.
    let file = m.program.atoms.permanent("host");
    m.program.db[id].file = Some(file);
    m.add_clause(id, head, body, Some(Location { file, line: 0 }))
}

fn ball_of(m: &mut Engine, error: Error, head: Cell) -> Ball {
    match error {
        Error::Exception { ball, .. } => Ball(Variables::default().build(m, &ball)),
        Error::Conversion(message) => {
            let ball = m.type_error("convertible_arguments", head);
            m.with_message(ball, &message)
        }
        other => system_error(m, &other.to_string()),
    }
}

fn call(m: &mut Engine, [number, head]: [Cell; 2]) -> Res<bool> {
    let (number, level, mut copier) = (m.expect_count(number)?, m.stacks.choice_level(), Copier::default());
    let defined: &mut Defined = m.extension();
    defined.keep_below(level);
    let inputs = defined.predicates.get(number).map(|predicate| predicate.inputs);
    let Some(inputs) = inputs.filter(|&inputs| inputs <= m.stacks.heap.args(head).len()) else { return Ok(false) };
    let mut arguments = SmallVec::<[Term; FEW_INPUTS]>::new();
    for index in 0..inputs {
        arguments.push(copier.copy(m, m.stacks.heap.arg(head, index))?);
    }
    let function = &mut m.extension::<Defined>().predicates[number].function;
    let results = guarded(|| function(&arguments));
    m.check_time_and_interrupt()?;
    let solutions = match results {
        Ok(Ok(Results::None)) => return Ok(false),
        Ok(Ok(Results::One(answer))) => return Ok(unify_answer(m, head, &answer, &arguments, &mut copier.variables)),
        Ok(Ok(Results::Many(solutions))) => solutions,
        Ok(Err(error)) => return Err(ball_of(m, error, head)),
        Err(panic) => return Err(system_error(m, &panic)),
    };
    let (names, variables): (_, Vec<Cell>) = copier.variables.named.into_iter().unzip();
    m.extension::<Defined>().iterators.push(Call { level, solutions, arguments: arguments.into_vec(), names });
    let variables = m.stacks.heap.list(variables);
    next(m, &[head, variables])
}

/// `state` is the head and the list of its variables.
fn next(m: &mut Engine, state: &[Cell]) -> Res<bool> {
    let (head, level, mut variables) = (state[0], m.stacks.choice_level(), Variables::default());
    let cells = m.expect_list(state[1])?;
    let defined: &mut Defined = m.extension();
    defined.keep_below(level + 1);
    let Some(Call { solutions, arguments, names, .. }) = defined.iterators.last_mut() else { return Ok(false) };
    let arguments = arguments.clone();
    names.iter().zip(cells).for_each(|(name, cell)| variables.add(name, cell));
    let found = guarded(|| solutions.next().map(|answer| (answer, solutions.size_hint().1 != Some(0))));
    if matches!(found, Ok(Some((Ok(_), true)))) {
        m.stacks.retry_with(next, state);
    } else {
        defined.keep_below(level);
    }
    m.check_time_and_interrupt()?;
    match found {
        Ok(None) => Ok(false),
        Ok(Some((Ok(answer), _))) => Ok(unify_answer(m, head, &answer, &arguments, &mut variables)),
        Ok(Some((Err(error), _))) => Err(ball_of(m, error, head)),
        Err(panic) => Err(system_error(m, &panic)),
    }
}

/// An answer is for the last arguments of the head.
fn unify_answer(m: &mut Engine, head: Cell, answer: &[Term], inputs: &[Term], variables: &mut Variables) -> bool {
    let Some(first) = m.stacks.heap.args(head).len().checked_sub(answer.len()) else { return false };
    (first..).zip(answer).all(|(index, term)| {
        // An argument that is handed back need not be built again, and a cyclic one could not be.
        inputs.get(index).is_some_and(|input| term.is(input)) || {
            let value = variables.build(m, term);
            m.unify(m.stacks.heap.arg(head, index), value)
        }
    })
}
