//! Search in the solver, as a Prolog goal.
//!
//! The solver searches on its own until it has a solution, or has fixed a variable that a coroutine waits for. Its open
//! decisions then become choice points. Prolog variables are bound only after the last of those, so each choice point
//! carries the list of the variables that were fixed before it, to bind them again.

use super::{Posted, Session, as_value, term_of, with_session};
use ponens_engine::{Builtin, Cell, Machine, Res, atoms, builtin};
use ponens_fd::{Progress, Search};
use ponens_model::{Branching, Literal, Order, Selection, Strategy, Test, Var};

pub const BUILTINS: &[Builtin] = &[
    builtin!(
        Control,
        "$fd_search(+Terms, +Plan) is nondet",
        |m, [terms, plan]| search(m, &[terms, plan, Cell::NIL]),
        "Plan is plan(Selection, Order, Branching, FailureLimit, Objective, best(Value))."
    ),
    builtin!(Test, "$fd_finite(+Terms) is semidet", finite, "Each of Terms is an integer, or has a finite domain."),
    builtin!(Impure, "$fd_effort(-Nodes, -Failures) is det", effort, "What all searches so far have taken."),
];

const SELECTIONS: &[(&str, Selection)] = &[
    ("leftmost", Selection::Leftmost),
    ("ff", Selection::SmallestDomain),
    ("ffc", Selection::MostConstrained),
    ("min", Selection::LowestMinimum),
    ("max", Selection::HighestMaximum),
    ("dom_w_deg", Selection::WeightedDegree),
    ("random", Selection::Random),
];
const ORDERS: &[(&str, Order)] = &[("up", Order::Up), ("down", Order::Down), ("random", Order::Random)];
const BRANCHINGS: &[(&str, Branching)] =
    &[("step", Branching::Step), ("enum", Branching::Enumerate), ("bisect", Branching::Bisect)];

/// A choice point has the position of its test in this.
const TESTS: [Test; 4] = [Test::Is, Test::IsNot, Test::AtMost, Test::AtLeast];

fn named<T: Copy>(m: &mut Machine, choices: &[(&str, T)], term: Cell) -> Res<T> {
    let name = term.as_atom().map(|atom| m.atoms.text(atom));
    let found = choices.iter().find(|(known, _)| Some(*known) == name);
    found.map(|&(_, choice)| choice).ok_or_else(|| m.domain_error("labeling_option", term))
}

fn finite(m: &mut Machine, [terms]: [Cell; 1]) -> Res<bool> {
    let terms = m.expect_list(terms)?;
    if let Some(&culprit) = terms.iter().find(|&&term| !term.is_var() && !m.heap.is_integer(term)) {
        return Err(m.type_error("integer", culprit));
    }
    Ok(with_session(m, |session| {
        terms.iter().all(|&term| !term.is_var() || session.var_of(term).is_some_and(|var| session.is_finite(var)))
    }))
}

fn effort(m: &mut Machine, [nodes, failures]: [Cell; 2]) -> Res<bool> {
    let counts = if m.has_solver() {
        with_session(m, |session| [session.fd.model.nodes, session.fd.model.failures])
    } else {
        [0; 2]
    };
    let counts = counts.map(|count| m.heap.int(count as i64));
    Ok(m.unify(nodes, counts[0]) && m.unify(failures, counts[1]))
}

/// The state is the terms, the plan, the variables to bind again, and the branch to take, if any.
fn search(m: &mut Machine, state: &[Cell]) -> Res<bool> {
    let mut progress = Progress::Solved;
    let succeeded = with_session(m, |session| {
        let outcome = session.search(state).map(|reached| progress = reached);
        session.verdict(outcome)
    })?;
    if succeeded && progress == Progress::Paused {
        let goal = m.term("$fd_search", &state[..2]);
        return m.tail_call(goal, atoms::SYSTEM);
    }
    Ok(succeeded)
}

impl Session<'_> {
    fn is_finite(&self, var: Var) -> bool {
        self.fd.model.store.is_narrow(var) || self.fd.model.extent(var).iter().all(|value| value.is_finite())
    }

    fn plan(&mut self, terms: Cell, plan: Cell) -> Posted<Search> {
        let name = self.m.atom("plan");
        let [selection, order, branching, limit, objective, best] =
            self.m.heap.matches(plan, name).ok_or_else(|| self.m.type_error("plan", plan))?;
        let strategy = Strategy {
            selection: named(self.m, SELECTIONS, selection)?,
            order: named(self.m, ORDERS, order)?,
            branching: named(self.m, BRANCHINGS, branching)?,
        };
        let best = self.m.heap.functor(best).filter(|functor| functor.arity() > 0).map(|_| self.m.heap.arg(best, 0));
        let best = best.and_then(|least| as_value(self.m, least));
        if best.as_ref().zip(as_value(self.m, objective)).is_some_and(|(best, reached)| reached >= *best) {
            return Err(ponens_fd::Stop::Conflict.into());
        }
        let is_random = strategy.selection == Selection::Random || strategy.order == Order::Random;
        Ok(Search {
            strategy,
            variables: self.search_variables(terms),
            ceiling: self.var_of(objective).zip(best.map(|best| best.plus(-1))),
            failure_limit: limit.as_small().map_or(u64::MAX, |limit| limit as u64),
            random: if is_random { self.m.fork_random() } else { fastrand::Rng::with_seed(0) },
            open: Vec::new(),
        })
    }

    fn search_variables(&self, terms: Cell) -> Vec<Var> {
        // The length ends even a cyclic list.
        let length = self.m.heap.skip_list(terms).0;
        let mut variables = Vec::with_capacity(length);
        for term in self.m.heap.items(terms).take(length) {
            if let Some(var) = self.var_of(term) {
                variables.push(var);
            }
        }
        variables
    }

    fn branch(&self, saved: &[Cell]) -> Option<Literal> {
        let &[var, test, value] = saved else { return None };
        Some(Literal {
            var: self.var_of(var)?,
            test: *TESTS.get(test.as_small()? as usize)?,
            value: as_value(self.m, value)?,
        })
    }

    fn search(&mut self, state: &[Cell]) -> Posted<Progress> {
        let (terms, plan, mut fixed) = (state[0], state[1], state[2]);
        let branch = self.branch(&state[3..]);
        let mut search = self.plan(terms, plan)?;
        if branch.is_none() && !search.variables.iter().all(|&var| self.is_finite(var)) {
            return Err(self.m.instantiation_error().into());
        }
        self.begin();
        let progress = self.watched(|model, watch| search.run(model, branch, watch))?;
        let (earlier, mut listed) = (fixed, 0);
        for decision in search.open {
            let newly =
                self.fd.model.store.fixed()[listed..decision.fixed].iter().map(|var| self.fd.cells[var.index()]);
            (fixed, listed) =
                (self.m.heap.list_with_tail(newly.filter(|&cell| cell != Cell::NIL), fixed), decision.fixed);
            let Literal { var, test, value } = decision.other;
            let (test, value) = (Cell::count(test as usize), term_of(self.m, &value));
            self.m.retry_with(self::search, &[terms, plan, fixed, self.fd.cells[var.index()], test, value]);
            self.m.trail_solver_mark(decision.mark);
        }
        for cell in self.m.heap.items(earlier).collect::<Vec<_>>() {
            if let Some(var) = self.var_of(cell) {
                self.bind(cell, var);
            }
        }
        self.bind_fixed();
        self.unify_equated();
        Ok(progress)
    }
}
