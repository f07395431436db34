//! What the interpreter in `library/system/interpreter.pl` needs of the database.
//!
//! It gets a clause as `clause(origin(File, Line, Reference), Variables, Body)`. `File` is `[]` for one that was
//! asserted, and `Reference` is `[]` for a fact without named variables. The arguments of `Variables` are the clause's,
//! in the order of their names. The body of a grammar rule has [`Marks`].

use crate::db::{Clause, Found, Marks, PredicateId, Purpose, Row, Table};
use crate::term::{Atom, Cell, Flat, Functor, atoms};
use crate::{Builtin, Effect, Machine, Res, builtin};

pub(crate) const BUILTINS: &[Builtin] = &[
    builtin!(
        Pure,
        "$goal_kind(+Module, +Goal, -Kind, -Definition) is det",
        goal_kind,
        "Kind is facts, rules, grammar, strict, tabled, moded, shipped or leaf. Definition is the goal to call."
    ),
    builtin!(Test, "$is_pure_builtin(:Goal) is semidet", is_pure_builtin, "Backtracking undoes all that Goal does."),
    builtin!(
        Control,
        "$matching_clause(:Goal, -Clause) is nondet",
        matching_clause,
        "Goal matches the head of Clause, as it would in a call."
    ),
    builtin!(
        Pure,
        "$written_clause(+Reference, -Clause, -Variables, -Names) is semidet",
        written_clause,
        "Clause is a grammar rule or has `:-`. Names has an atom for each argument of Variables, or is empty."
    ),
    builtin!(
        Pure,
        "$checked_body(+Goal, -Body) is semidet",
        checked_body,
        "Body is Goal with call/1 around its variables. Fails if Goal cannot be called."
    ),
    builtin!(
        Pure,
        "$marked_phrase(+Body, ?Before, ?After, -Goal) is semidet",
        marked_phrase,
        "Goal is the interpreter's translation of a grammar body. Fails if there is none."
    ),
];

/// A predicate is `shipped` if it comes with the system and may call goals, and `strict` if it raises an error where
/// another would fail. A `leaf` is any other of the system's, is undefined, or does more than its clauses say.
fn kind_of(m: &Machine, id: PredicateId) -> Atom {
    let predicate = &m.program.db[id];
    if predicate.is_shipped() && !predicate.dynamic {
        let may_call =
            predicate.meta.is_some() || predicate.builtin.is_some_and(|builtin| builtin.effect == Effect::Control);
        return if may_call { atoms::SHIPPED } else { atoms::LEAF };
    }
    if m.is_tabled(id) {
        return if m.has_table_modes(id) { atoms::MODED } else { atoms::TABLED };
    }
    if predicate.transparent || predicate.worker.is_some() {
        return atoms::LEAF;
    }
    if predicate.det || predicate.ends_in_rule() {
        return atoms::STRICT;
    }
    let Some(table) = predicate.table.as_ref().map(|table| table.borrow()).filter(|table| table.census().rules > 0)
    else {
        return atoms::FACTS;
    };
    match table.living().next().map(|first| table.row(first)) {
        // A host's predicate is a clause that stands on no line.
        Some(Row::Clause(first)) if first.location.is_some_and(|at| at.line == 0) => atoms::LEAF,
        Some(Row::Clause(first)) if first.grammar_rule().is_some() => atoms::GRAMMAR,
        _ => atoms::RULES,
    }
}

/// The definition of a goal with clauses is in their module, and has its meta-arguments qualified.
fn goal_kind(m: &mut Machine, [module, goal, kind, definition]: [Cell; 4]) -> Res<bool> {
    let module = m.expect_atom(module)?;
    let (mut goal, mut module) = m.stacks.heap.strip_module(goal, module);
    let id = m.stacks.heap.functor(goal).and_then(|functor| m.program.resolve(module, functor));
    let found = id.filter(|&id| m.program.db[id].is_defined()).map_or(atoms::LEAF, |id| kind_of(m, id));
    if let Some(id) = id.filter(|_| !matches!(found, atoms::SHIPPED | atoms::LEAF)) {
        let predicate = &m.program.db[id];
        let (home, functor) = (predicate.module, predicate.functor);
        if predicate.meta.is_some() || Some(functor) != m.stacks.heap.functor(goal) {
            let mut arguments = m.stacks.heap.args(goal).to_vec();
            for (argument, specifier) in arguments.iter_mut().zip(predicate.meta.as_deref().unwrap_or_default()) {
                if specifier.is_qualified() {
                    *argument = m.stacks.heap.qualify(*argument, module);
                }
            }
            goal = m.stacks.heap.callable(functor.name(), &arguments);
        }
        module = home;
    }
    let called = m.stacks.heap.compound(atoms::COLON, &[module.into(), goal]);
    Ok(m.unify(kind, found.into()) && m.unify(definition, called))
}

fn resolved(m: &mut Machine, goal: Cell) -> Option<(Cell, PredicateId)> {
    let (goal, module) = m.stacks.heap.strip_module(goal, m.context);
    Some((goal, m.program.resolve(module, m.stacks.heap.functor(goal)?)?))
}

fn is_pure_builtin(m: &mut Machine, [goal]: [Cell; 1]) -> Res<bool> {
    let builtin = resolved(m, goal).and_then(|(_, id)| m.program.db[id].builtin);
    Ok(builtin.is_some_and(|builtin| matches!(builtin.effect, Effect::Test | Effect::Pure)))
}

fn matching_clause(m: &mut Machine, [goal, clause]: [Cell; 2]) -> Res<bool> {
    let Some((goal, id)) = resolved(m, goal) else { return Ok(false) };
    m.search_clauses(id, goal, clause, Purpose::Interpret)
}

fn written_clause(m: &mut Machine, [reference, shown, variables, names]: [Cell; 4]) -> Res<bool> {
    let Some(clause) = m.referenced_clause(reference)? else { return Ok(false) };
    let (term, own) = if let Some(rule) = clause.grammar_rule() {
        m.stacks.heap.reset_bindings(rule);
        (m.stacks.heap.instantiate(rule, rule.root(0)), m.bound_variables())
    } else {
        let [head, body] = m.fresh_clause(&clause.term);
        let (own, head) = (m.bound_variables(), m.written_head(clause.predicate, head));
        (m.stacks.heap.compound(atoms::NECK, &[head, body]), own)
    };
    let known: Vec<Cell> =
        clause.written().iter().flat_map(|written| written.names()).map(|name| m.atom(name).into()).collect();
    let known = m.stacks.heap.list(known);
    Ok(m.unify(shown, term) && m.unify(variables, own) && m.unify(names, known))
}

fn checked_body(m: &mut Machine, [goal, body]: [Cell; 2]) -> Res<bool> {
    let converted = m.on_heap(|heap, max_bytes| heap.convert_body(goal, max_bytes));
    Ok(!goal.is_var() && converted.is_ok_and(|converted| m.unify(body, converted)))
}

fn marked_phrase(m: &mut Machine, [body, before, after, goal]: [Cell; 4]) -> Res<bool> {
    let translation =
        m.on_heap(|heap, max_bytes| heap.translate_grammar_body(body, before, after, Marks::ForInterpreter, max_bytes));
    Ok(!body.is_var() && translation.is_ok_and(|translation| m.unify(goal, translation)))
}

impl Machine {
    /// Matches the call in the registers with a row, and gives that to the register after them.
    #[inline(never)]
    pub(super) fn interpret_row(&mut self, table: &Table, found: Found) -> Res<bool> {
        let (wanted, row) = (self.registers[table.arity()], table.row(found));
        let (matched, reference) = match row {
            Row::Clause(clause) => (self.match_clause(clause)?, self.program.db.reference_to(table.id(found))),
            fact => (self.unify_head(fact).then_some([Cell::NIL, Cell::TRUE]), Cell::NIL),
        };
        let Some([variables, body]) = matched else { return Ok(false) };
        let (file, line) = table.location(found).map_or((Cell::NIL, 0), |at| (at.file.into(), at.line));
        let origin = self.stacks.heap.compound(atoms::ORIGIN, &[file, Cell::small(line.into()), reference]);
        let clause = self.stacks.heap.compound(atoms::CLAUSE, &[origin, variables, body]);
        Ok(self.unify(wanted, clause))
    }

    /// The variables and the body of a clause, if its head matches the call in the registers.
    fn match_clause(&mut self, clause: &crate::shared::Shared<Clause>) -> Res<Option<[Cell; 2]>> {
        let (head, variables, body);
        if let Some(rule) = clause.grammar_rule() {
            let heap = &mut self.stacks.heap;
            heap.reset_bindings(rule);
            let rule = heap.instantiate(rule, rule.root(0));
            let [left, right] = [0, 1].map(|index| heap.arg(rule, index));
            variables = self.bound_variables();
            let translation = self.on_heap(|heap, max_bytes| {
                heap.translate_grammar_rule(left, right, Marks::ForInterpreter, max_bytes)
            })?;
            let (_, plain, checked) = self.split_clause(translation, self.program.db[clause.predicate].module)?;
            (head, body) = (plain, checked);
        } else if clause.single_sided {
            let first_own = self.stacks.heap.top();
            [head, body] = self.fresh_clause(&clause.term);
            variables = self.bound_variables();
            if !self.matches_without_binding(head, body, first_own) {
                return Ok(None);
            }
        } else {
            if !self.unify_head(Row::Clause(clause)) {
                return Ok(None);
            }
            let body = self.stacks.heap.instantiate(&clause.term, clause.body());
            return Ok(Some([self.bound_variables(), body]));
        }
        let mut positions = 0..clause.arguments().len();
        let matches =
            positions.all(|position| self.unify(self.stacks.heap.arg(head, position), self.registers[position]));
        Ok(matches.then_some([variables, body]))
    }

    /// Whether a `=>` rule, whose variables lie from the address `first_own` on, matches the call in the registers.
    /// Unifications of arguments at the start of its guard count as part of its head.
    fn matches_without_binding(&mut self, head: Cell, body: Cell, first_own: usize) -> bool {
        let heap = &mut self.stacks.heap;
        let arguments: Vec<Cell> = heap.args(head).iter().map(|&argument| heap.deref(argument)).collect();
        let (mut patterns, mut values) = (arguments.clone(), self.registers[..arguments.len()].to_vec());
        for goal in heap.conjuncts(heap.arg(body, 0), usize::MAX) {
            let Some([left, right]) = heap.matches(goal, atoms::UNIFY) else { break };
            let (argument, pattern) = if left.is_var() { (left, right) } else { (right, left) };
            if !argument.is_var() || pattern.is_var() || !arguments.contains(&argument) {
                break;
            }
            patterns.push(pattern);
            values.push(argument);
        }
        let (patterns, values) = (heap.list(patterns), heap.list(values));
        let bindings = self.unifier(patterns, values);
        bindings.is_some_and(|bindings| bindings.iter().all(|(variable, _)| variable.address() >= first_own))
    }

    fn fresh_clause(&mut self, term: &Flat) -> [Cell; 2] {
        self.stacks.heap.reset_bindings(term);
        [0, 1].map(|root| self.stacks.heap.instantiate(term, term.root(root)))
    }

    /// The values of the variables of the flat term that has just been built whole.
    fn bound_variables(&mut self) -> Cell {
        let heap = &mut self.stacks.heap;
        let values = std::mem::take(&mut heap.bindings);
        let term = heap.callable(atoms::VARIABLES, &values[..values.len().min(Functor::MAX_ARITY)]);
        heap.bindings = values;
        term
    }
}
