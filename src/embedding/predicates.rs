//! Predicates that the host writes in Rust.

use super::{Error, Machine, guarded, system_error};
use crate::term::transfer::{Copier, Variables, copy_small};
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

pub const BUILTINS: &[Builtin] = &[builtin!(
    Control,
    "$host_call(+Number, +Inputs, +Outputs, ?Head) is nondet",
    call,
    "Runs a predicate of the embedding program."
)];

/// What a function of [`Machine::define_function`] gives. Each answer has a term for each output.
#[non_exhaustive]
pub enum Results {
    /// The call fails.
    None,
    /// It has one answer, and this is its one output.
    Value(Term),
    /// It has this answer.
    One(Vec<Term>),
    /// Backtracking takes these one at a time.
    Many(Box<dyn Iterator<Item = Result<Vec<Term>>> + Send>),
}

/// The first so many arguments go to the function, and the last so many come from it.
struct Modes {
    arity: usize,
    inputs: usize,
    outputs: usize,
}

#[derive(Default)]
pub struct Defined {
    functions: Vec<Function>,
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
            Ok(function(as_array(arguments)?)?.map_or(Results::None, |answer| Results::One(answer.into())))
        };
        self.add_predicate(name, Modes { arity: N, inputs: N, outputs: N }, Box::new(function))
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
            let answers = function(as_array(arguments)?)?.into_iter();
            Ok(Results::Many(Box::new(answers.map(|answer| answer.map(Vec::from)))))
        };
        self.add_predicate(name, Modes { arity: N, inputs: N, outputs: N }, Box::new(function))
    }

    /// Like [`Machine::define`], for a predicate whose first arguments are so many `inputs` and whose others are
    /// `outputs`. The function gets only the inputs, and gives only the outputs.
    pub fn define_function(
        &mut self,
        name: &str,
        inputs: usize,
        outputs: usize,
        function: impl FnMut(&[Term]) -> Result<Results> + Send + 'static,
    ) -> Result<()> {
        self.add_predicate(name, Modes { arity: inputs.saturating_add(outputs), inputs, outputs }, Box::new(function))
    }

    fn add_predicate(&mut self, name: &str, modes: Modes, function: Function) -> Result<()> {
        if modes.arity > MAX_ARITY {
            return Err(Error::Usage(format!("a predicate has at most {MAX_ARITY} arguments")));
        }
        let Defined { functions, .. } = self.engine.extension();
        functions.push(function);
        let number = functions.len() - 1;
        add_clause(&mut self.engine, name, modes, number).map_err(|ball| self.explain_ball(ball))
    }
}

/// A program can call `'$host_call'/4` with any counts.
fn as_array<const N: usize>(arguments: &[Term]) -> Result<[Term; N]> {
    <&[Term; N]>::try_from(arguments).cloned().map_err(|_| Error::Usage(format!("expected {N} arguments")))
}

/// Makes `Head :- '$host_call'(Number, Inputs, Outputs, Head)` the one clause of a static predicate.
fn add_clause(m: &mut Engine, name: &str, modes: Modes, number: usize) -> Res<()> {
    let arguments: Vec<Cell> = (0..modes.arity).map(|_| m.stacks.heap.new_var()).collect();
    let head = m.term(name, &arguments);
    let [number, inputs, outputs] = [number, modes.inputs, modes.outputs].map(Cell::count);
    let (functor, body) = (m.expect_callable(head)?, m.term("$host_call", &[number, inputs, outputs, head]));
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

fn call(m: &mut Engine, [number, inputs, outputs, head]: [Cell; 4]) -> Res<bool> {
    let (number, level, mut copier) = (m.expect_count(number)?, m.stacks.choice_level(), Copier::default());
    let mut arguments = SmallVec::<[Term; FEW_INPUTS]>::new();
    for index in 0..m.expect_count(inputs)?.min(m.stacks.heap.args(head).len()) {
        let argument = m.stacks.heap.arg(head, index);
        arguments.push(if let Some(small) = copy_small(m, argument) { small } else { copier.copy(m, argument)? });
    }
    let defined: &mut Defined = m.extension();
    defined.keep_below(level);
    let Some(function) = defined.functions.get_mut(number) else { return Ok(false) };
    let results = guarded(|| function(&arguments));
    m.check_time_and_interrupt()?;
    let mut unify = |answer: &[Term]| unify_answer(m, [head, outputs], answer, &arguments, &mut copier.variables);
    let solutions = match results {
        Ok(Ok(Results::None)) => return Ok(false),
        Ok(Ok(Results::Value(ref value))) => return unify(std::slice::from_ref(value)),
        Ok(Ok(Results::One(answer))) => return unify(&answer),
        Ok(Ok(Results::Many(solutions))) => solutions,
        Ok(Err(error)) => return Err(ball_of(m, error, head)),
        Err(panic) => return Err(system_error(m, &panic)),
    };
    let (names, variables): (_, Vec<Cell>) = copier.variables.named.into_iter().unzip();
    m.extension::<Defined>().iterators.push(Call { level, solutions, arguments: arguments.into_vec(), names });
    let variables = m.stacks.heap.list(variables);
    next(m, &[head, variables, outputs])
}

/// `state` is the head, the list of its variables, and the number of outputs.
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
        Ok(Some((Ok(answer), _))) => unify_answer(m, [head, state[2]], &answer, &arguments, &mut variables),
        Ok(Some((Err(error), _))) => Err(ball_of(m, error, head)),
        Err(panic) => Err(system_error(m, &panic)),
    }
}

/// An answer is for the last arguments of the head.
fn unify_answer(
    m: &mut Engine,
    [head, outputs]: [Cell; 2],
    answer: &[Term],
    inputs: &[Term],
    variables: &mut Variables,
) -> Res<bool> {
    let outputs = m.expect_count(outputs)?;
    if answer.len() != outputs {
        return Err(system_error(m, &format!("the function has {outputs} outputs, and gave {}", answer.len())));
    }
    let Some(first) = m.stacks.heap.args(head).len().checked_sub(outputs) else { return Ok(false) };
    Ok((first..).zip(answer).all(|(index, term)| {
        // An argument that is handed back need not be built again, and a cyclic one could not be.
        inputs.get(index).is_some_and(|input| term.is(input)) || {
            let value = variables.build(m, term);
            m.unify(m.stacks.heap.arg(head, index), value)
        }
    }))
}
