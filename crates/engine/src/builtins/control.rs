//! Exceptions, cleanup handlers, limits and halting. `library/system/control.pl` builds the public predicates on these.

use crate::db::Marks;
use crate::limits::Deadline;
use crate::memory::ChoiceKind;
use crate::term::{Attributes, Cell};
use crate::{Ball, Builtin, Machine, Res, builtin};
use ponens_syntax::Number;
use std::time::Duration;

pub const BUILTINS: &[Builtin] = &[
    builtin!(
        Impure,
        "throw(+Ball) is erroneous",
        throw,
        "Abandons the computation, back to a catch/3 whose catcher unifies with Ball."
    ),
    builtin!(Impure, "$throw_again(+Ball) is erroneous", throw_again, "Like throw/1, but keeps the backtrace."),
    builtin!(Impure, "$halt(+Status) is erroneous", halt, "Ends the query, and asks the host to exit with Status."),
    builtin!(
        Control,
        "$catch(?Catcher, -Exited, -Caught) is multi",
        enter_catch,
        "Succeeds again, with Caught bound, on a throw."
    ),
    builtin!(
        Control,
        "$exit_catch(-Exited) is det",
        exit_catch,
        "Removes the catch point, or disables it while choices remain."
    ),
    builtin!(
        Control,
        "$cleanup(:Goal, -Reason) is multi",
        enter_cleanup,
        "Succeeds again, with Reason bound and the alarms held, on failure or a throw."
    ),
    builtin!(
        Control,
        "$exit_cleanup(-Reason) is det",
        exit_cleanup,
        "Runs the cleanup handler if no choice is left above it."
    ),
    builtin!(Impure, "$alarm(+Seconds, +Ball, -Id) is det", alarm, "Throws Ball after so many seconds."),
    builtin!(
        Impure,
        "$inference_alarm(+Count, +Ball, -Id) is det",
        inference_alarm,
        "Throws Ball after so many calls."
    ),
    builtin!(Impure, "$inferences(-Count) is det", inferences, "So many calls have been made."),
    builtin!(
        Impure,
        "$limit_inferences(+Count, +Stamp, +Level) is det",
        limit_inferences,
        "Throws inference_limit_exceeded(Stamp) after so many calls, while choice point Level catches it."
    ),
    builtin!(Impure, "$lift_inference_limit(+Stamp) is det", lift_inference_limit, "Ends that limit."),
    builtin!(Impure, "$alarm_goal(+Seconds, +Goal, -Id) is det", alarm_goal, "Runs Goal after so many seconds."),
    builtin!(Impure, "$is_alarm(+Id) is semidet", is_alarm, "The alarm is still waiting."),
    builtin!(Impure, "$cancel_alarm(+Id) is det", cancel_alarm, "Cancels an alarm, unless it has gone off."),
    builtin!(Impure, "$hold_alarms is det", hold_alarms, "Keeps the present alarms from going off, for a while."),
    builtin!(Impure, "$release_alarms is det", release_alarms, "Ends the newest hold on alarms."),
    builtin!(
        Impure,
        "$memory_usage(-Bytes, -InTables) is det",
        memory_usage,
        "So many bytes count towards the memory limit."
    ),
    builtin!(
        Impure,
        "$internal_predicates(-Indicators) is det",
        internal_predicates,
        "The built-ins whose names start with $."
    ),
    builtin!(
        Control,
        "garbage_collect is det",
        garbage_collect,
        "Collects the heap now; atoms and code too, unless that was done just before."
    ),
    builtin!(
        Pure,
        "strip_module(+Qualified, -Module, -Plain) is det",
        strip_module,
        "Takes the module qualifiers off a term."
    ),
    builtin!(
        Pure,
        "dcg_translate_rule(+Rule, -Clause) is semidet",
        translate_rule,
        "Clause is the translation of a grammar rule."
    ),
];

fn throw(m: &mut Machine, [ball]: [Cell; 1]) -> Res<bool> {
    m.unattributed_error = None;
    Err(if ball.is_var() { m.instantiation_error() } else { Ball(ball) })
}

fn throw_again(m: &mut Machine, ball: [Cell; 1]) -> Res<bool> {
    m.is_throwing_again = true;
    throw(m, ball)
}

fn halt(m: &mut Machine, [status]: [Cell; 1]) -> Res<bool> {
    let status = m.expect_int(status)?;
    Err(m.stop(crate::Stop::Halt(status as i32)))
}

fn enter_catch(m: &mut Machine, saved: [Cell; 3]) -> Res<bool> {
    m.stacks.push_choice(ChoiceKind::Catch, &saved);
    Ok(true)
}

/// Whether the newest choice point has `var` as the second cell that it saved.
fn newest_choice_saved(m: &Machine, var: Cell) -> bool {
    m.stacks.saved_cells(m.stacks.newest_choice()).get(1).is_some_and(|&saved| m.stacks.heap.deref(saved) == var)
}

fn exit_catch(m: &mut Machine, [exited]: [Cell; 1]) -> Res<bool> {
    if matches!(m.stacks.newest_choice().kind, ChoiceKind::Catch) && newest_choice_saved(m, exited) {
        m.stacks.drop_choices(m.stacks.choice_level() - 1);
        return Ok(true);
    }
    Ok(m.unify(exited, Cell::TRUE))
}

fn enter_cleanup(m: &mut Machine, [goal, reason]: [Cell; 2]) -> Res<bool> {
    m.stacks.push_cleanup(goal, reason);
    Ok(true)
}

fn exit_cleanup(m: &mut Machine, [reason]: [Cell; 1]) -> Res<bool> {
    if matches!(m.stacks.newest_choice().kind, ChoiceKind::Cleanup { .. }) && newest_choice_saved(m, reason) {
        m.cut_to(m.stacks.choice_level() - 1);
    }
    Ok(true)
}

fn set_alarm(m: &mut Machine, deadline: Deadline, ball: Cell, id: Cell) -> Res<bool> {
    let ball = m.record(ball, Attributes::Drop)?;
    let number = m.set_alarm(deadline, ball);
    Ok(m.unify(id, Cell::count(number)))
}

fn deadline_after(m: &mut Machine, seconds: Cell) -> Res<Deadline> {
    let seconds: Number = m.eval(seconds)?;
    let wait = Duration::try_from_secs_f64(crate::arith::nearest_float(&seconds).max(0.0)).unwrap_or(Duration::MAX);
    Ok(Deadline::at_time(m.host.elapsed().saturating_add(wait)))
}

fn alarm(m: &mut Machine, [seconds, ball, id]: [Cell; 3]) -> Res<bool> {
    let deadline = deadline_after(m, seconds)?;
    set_alarm(m, deadline, ball, id)
}

fn alarm_goal(m: &mut Machine, [seconds, goal, id]: [Cell; 3]) -> Res<bool> {
    let (deadline, goal) = (deadline_after(m, seconds)?, m.record(goal, Attributes::Drop)?);
    let number = m.set_goal_alarm(deadline, goal);
    Ok(m.unify(id, Cell::count(number)))
}

fn is_alarm(m: &mut Machine, [id]: [Cell; 1]) -> Res<bool> {
    let id = m.expect_count(id)?;
    Ok(m.is_alarm(id))
}

fn inference_alarm(m: &mut Machine, [count, ball, id]: [Cell; 3]) -> Res<bool> {
    let last = m.stacks.inferences().saturating_add(m.expect_count(count)? as u64);
    set_alarm(m, Deadline::after_inference(last), ball, id)
}

fn inferences(m: &mut Machine, [count]: [Cell; 1]) -> Res<bool> {
    let made = m.stacks.heap.int(m.stacks.inferences() as i64);
    Ok(m.unify(count, made))
}

fn limit_inferences(m: &mut Machine, [count, stamp, level]: [Cell; 3]) -> Res<bool> {
    let (count, level) = (m.expect_count(count)?, m.expect_count(level)?);
    stamp.as_small().ok_or_else(|| m.type_error("integer", stamp))?;
    m.limit_inferences(count as u64, stamp, level);
    Ok(true)
}

fn lift_inference_limit(m: &mut Machine, [stamp]: [Cell; 1]) -> Res<bool> {
    m.lift_inference_limit(stamp);
    Ok(true)
}

fn cancel_alarm(m: &mut Machine, [id]: [Cell; 1]) -> Res<bool> {
    let id = m.expect_count(id)?;
    m.cancel_alarm(id);
    Ok(true)
}

fn hold_alarms(m: &mut Machine, []: [Cell; 0]) -> Res<bool> {
    m.hold_alarms();
    Ok(true)
}

fn release_alarms(m: &mut Machine, []: [Cell; 0]) -> Res<bool> {
    m.release_alarms();
    Ok(true)
}

fn memory_usage(m: &mut Machine, [bytes, in_tables]: [Cell; 2]) -> Res<bool> {
    let used = m.stacks.stack_bytes() + m.store_bytes();
    Ok(m.unify(bytes, Cell::count(used)) && m.unify(in_tables, Cell::count(m.tables.bytes())))
}

fn internal_predicates(m: &mut Machine, [indicators]: [Cell; 1]) -> Res<bool> {
    let internal =
        m.program.db.predicates().filter(|known| known.builtin.is_some_and(|builtin| builtin.name().starts_with('$')));
    let functors: Vec<_> = internal.map(|predicate| predicate.functor).collect();
    let found: Vec<Cell> = functors.into_iter().map(|functor| m.indicator(functor)).collect();
    let found = m.stacks.heap.list(found);
    Ok(m.unify(indicators, found))
}

fn garbage_collect(m: &mut Machine, []: [Cell; 0]) -> Res<bool> {
    m.collect_on_request();
    Ok(true)
}

fn strip_module(m: &mut Machine, [qualified, module, plain]: [Cell; 3]) -> Res<bool> {
    let (term, name) = m.stacks.heap.strip_module(qualified, m.context);
    Ok(m.unify(module, name.into()) && m.unify(plain, term))
}

fn translate_rule(m: &mut Machine, [rule, clause]: [Cell; 2]) -> Res<bool> {
    let Some([head, body]) = m.stacks.heap.matches(rule, crate::atoms::GRAMMAR_NECK) else { return Ok(false) };
    let translation = m.on_heap(|heap, max_bytes| heap.translate_grammar_rule(head, body, Marks::None, max_bytes))?;
    Ok(m.unify(clause, translation))
}
