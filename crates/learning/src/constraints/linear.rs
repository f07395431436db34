//! Comparisons of a sum with zero. Each becomes the cheapest thing that says the same: clauses, a group, an edge or a sum.

use super::form::Form;
use super::{Builder, Built, Meaning, clamped};
use crate::bound::{Bound, View};
use ponens_model::{Relation, Sum, Truth, Value, Var};

/// An equation with at most so many terms, all but one of them flags, becomes a clause for each case.
const MAX_CASE_TERMS: usize = 3;

/// Two variables are also compared value by value, if they have at most so many each; or so many, under a condition.
const MAX_VALUES: i64 = 256;
const MAX_CONDITIONAL_VALUES: i64 = 40;

impl Builder<'_> {
    pub(super) fn post_linear(&mut self, sum: &Sum, relation: Relation, control: Option<Truth>) -> Built {
        let form = self.form_of(sum)?;
        let Some(truth) = control else { return self.imply(Bound::TRUE, form, relation) };
        let known = if self.has_meaning(truth.var) { Some(self.truth(control)?) } else { None };
        let bound = self.reify(form, relation, known)?;
        self.define(control, bound)
    }

    /// Posts only what follows where the control of `sum ≤ 0` has one value.
    pub(super) fn post_one_way(&mut self, sum: &Sum, control: Truth, value: bool) -> Built {
        let (form, control) = (self.form_of(sum)?, self.truth(Some(control))?);
        let form = if value { form } else { form.opposite() }.reduced();
        if let (&[(1, first), (1, second)], []) = (&form.numbers[..], &form.flags[..]) {
            self.exclusions.note(control.when(value), first, form.constant, -second);
        }
        self.imply(control.when(value), form, Relation::AtMost)
    }

    pub(super) fn post_count(&mut self, variables: &[Var], value: &Value, count: Var) -> Built {
        let mut terms = vec![(-1, self.meaning(count)?)];
        for &var in variables {
            let view = self.view(var)?;
            terms.push((1, Meaning::from(self.network.is(view, clamped(value))?)));
        }
        self.imply(Bound::TRUE, self.form(terms, 0)?, Relation::Equal)
    }

    /// If the condition is true, the weighted views add up to something in this relation to zero.
    pub(super) fn relate(&mut self, condition: Bound, terms: &[(i64, View)], relation: Relation) -> Built {
        self.imply(condition, self.form(terms.iter().copied(), 0)?, relation)
    }

    /// The truth value of the same.
    pub(super) fn truth_of(&mut self, terms: &[(i64, View)], relation: Relation) -> Built<Bound> {
        self.reify(self.form(terms.iter().copied(), 0)?, relation, None)
    }

    /// The truth value of a comparison. If a new one is needed, `spare` serves.
    fn reify(&mut self, form: Form, relation: Relation, spare: Option<Bound>) -> Built<Bound> {
        if let Some(bound) = self.as_bound(&form, relation)? {
            return Ok(bound);
        }
        let form = if relation == Relation::AtMost { form.reduced() } else { form };
        let opposite = if relation == Relation::AtMost { form.opposite() } else { form.clone() };
        let known = |form| self.comparisons.get(form).copied().filter(|_| relation == Relation::AtMost);
        if let Some(bound) = known(&form).or(known(&opposite).map(|bound| !bound)) {
            return Ok(bound);
        }
        let bound = spare.map_or_else(|| self.network.new_flag(), Ok)?;
        let opposite_relation = match relation {
            Relation::Equal => Relation::Different,
            Relation::Different => Relation::Equal,
            Relation::AtMost => {
                self.comparisons.insert(form.clone(), bound);
                relation
            }
        };
        self.imply(bound, form, relation)?;
        self.imply(!bound, opposite, opposite_relation).map(|()| bound)
    }

    /// The truth value of a comparison that is decided, or has only one term.
    fn as_bound(&mut self, form: &Form, relation: Relation) -> Built<Option<Bound>> {
        let (min, max) = (form.min(&self.network.trail), form.max(&self.network.trail));
        let holds = |value: i64| relation.holds(&value.into());
        let is_decided = min > 0 || max < 0 || min == max || (relation == Relation::AtMost && max == 0);
        Ok(Some(match (&form.numbers[..], &form.flags[..]) {
            _ if is_decided => Bound::TRUE.when(holds(min)),
            ([], [_]) if holds(min) == holds(max) => Bound::TRUE.when(holds(min)),
            ([], &[(_, flag)]) => flag.when(holds(max)),
            (&[(weight, side)], []) if relation == Relation::AtMost => {
                side.at_most((-form.constant).div_euclid(weight))
            }
            (&[(weight, _)], []) if form.constant % weight != 0 => Bound::TRUE.when(relation == Relation::Different),
            (&[(weight, side)], []) => {
                self.network.is(side.into(), -form.constant / weight)?.when(relation == Relation::Equal)
            }
            _ => return Ok(None),
        }))
    }

    /// If the condition is true, the form is in this relation to zero.
    pub(super) fn imply(&mut self, condition: Bound, form: Form, relation: Relation) -> Built {
        let form = if relation == Relation::AtMost { form.reduced() } else { form };
        if relation != Relation::Different && self.network.trail.is_true(condition) {
            self.rows.add_stated(
                &self.network.trail,
                &form.numbers,
                &form.flags,
                -form.constant,
                relation == Relation::Equal,
            );
        }
        self.enforce(condition, form, relation)
    }

    fn enforce(&mut self, condition: Bound, form: Form, relation: Relation) -> Built {
        let term_count = form.numbers.len() + form.flags.len();
        let most_terms = if relation == Relation::AtMost { 2 } else { MAX_CASE_TERMS };
        match relation {
            _ if self.network.trail.is_false(condition) => Ok(()),
            Relation::Different
                if term_count == 1 && form.flags.is_empty() && self.network.trail.is_true(condition) =>
            {
                let (weight, side) = form.numbers[0];
                if form.constant % weight == 0 {
                    self.network.exclude(side.into(), [(-form.constant / weight, -form.constant / weight)]);
                }
                Ok(())
            }
            _ if form.numbers.len() <= 1 && term_count <= most_terms => self.by_cases(vec![!condition], form, relation),
            Relation::AtMost => self.imply_at_most(condition, form.reduced()),
            Relation::Equal => {
                self.by_values(condition, &form, relation)?;
                self.enforce(condition, form.negated(), Relation::AtMost)?;
                self.enforce(condition, form, Relation::AtMost)
            }
            Relation::Different if self.by_values(condition, &form, relation)? => Ok(()),
            Relation::Different => {
                let above = self.reify(form.opposite(), Relation::AtMost, None)?;
                let below = self.reify(form.plus(1), Relation::AtMost, None)?;
                self.network.add_clause([!condition, below, above]);
                self.network.add_clause([!below, !above]);
                Ok(())
            }
        }
    }

    /// The comparison holds, unless one of `excuses` does.
    fn by_cases(&mut self, mut excuses: Vec<Bound>, mut form: Form, relation: Relation) -> Built {
        if let Some(bound) = self.as_bound(&form, relation)? {
            excuses.push(bound);
            self.network.add_clause(excuses);
            return Ok(());
        }
        let (weight, flag) = form.flags.pop().expect("a form with one term is a bound");
        self.by_cases([&excuses[..], &[!flag]].concat(), form.clone().plus(weight), relation)?;
        // A sum that is small enough with the flag is so without it.
        excuses.extend((relation != Relation::AtMost).then_some(flag));
        self.by_cases(excuses, form, relation)
    }

    /// For two variables with few values: the clauses that each value gives. False if it has made none.
    fn by_values(&mut self, condition: Bound, form: &Form, relation: Relation) -> Built<bool> {
        let (&[mut first, mut second], []) = (&form.numbers[..], &form.flags[..]) else { return Ok(false) };
        let sizes = [first, second].map(|(_, side)| self.size(side.into()));
        let limit = if self.network.trail.is_true(condition) { MAX_VALUES } else { MAX_CONDITIONAL_VALUES };
        if sizes[0].max(sizes[1]) > limit || !self.can_afford(sizes[0] + sizes[1]) {
            return Ok(false);
        }
        for _ in 0..if relation == Relation::Equal { 2 } else { 1 } {
            for (value, chosen) in self.network.encode(first.1.into())? {
                let rest = Form { numbers: vec![second], flags: Vec::new(), constant: form.constant + first.0 * value };
                self.by_cases(vec![!condition, !chosen], rest, relation)?;
            }
            std::mem::swap(&mut first, &mut second);
        }
        Ok(true)
    }

    fn imply_at_most(&mut self, condition: Bound, mut form: Form) -> Built {
        let slack = -form.min(&self.network.trail);
        if slack < 0 {
            self.network.add_clause([!condition]);
            return Ok(());
        }
        if form.numbers.is_empty() {
            for (_, flag) in form.flags.extract_if(.., |&mut (weight, _)| weight > slack) {
                self.network.add_clause([!condition, !flag]);
            }
            form.flags.sort_unstable();
        }
        let (excess, is_certain) = (form.max(&self.network.trail), self.network.trail.is_true(condition));
        let flags = || form.flags.iter().map(|&(_, flag)| flag);
        match (&form.numbers[..], &form.flags[..]) {
            _ if excess <= 0 => {}
            ([], [(least, _), ..]) if *least >= excess => {
                self.network.add_clause(flags().chain([condition]).map(|flag| !flag))
            }
            ([], [(a, _), (b, _), ..]) if a + b > slack && is_certain => self.network.add_group(flags().collect()),
            (&[(1, x), (1, y)], []) => self.network.add_edge(condition, View::from(x) + form.constant, (-y).into()),
            (&[(1, x), (1, y)], &[(weight, flag)]) if is_certain => {
                self.network.add_edge(flag, View::from(x) + form.constant + weight, (-y).into());
                if excess > weight {
                    self.network.add_edge(condition, View::from(x) + form.constant, (-y).into());
                }
            }
            _ => {
                let (terms, constant) = self.as_terms(&form)?;
                self.network.add_sum(condition, &terms, -constant);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::Constraint;

    #[test]
    fn sums_of_numbers() {
        check(|m| m.post_linear(|m| m.var()));
    }

    #[test]
    fn sums_of_truth_values() {
        check(|m| m.post_linear(|m| m.truth().var));
    }

    #[test]
    fn several_mixed_sums() {
        check(|m| (0..3).for_each(|_| m.post_linear(|m| if m.sign() > 0 { m.var() } else { m.truth().var })));
    }

    #[test]
    fn counts() {
        check(|m| {
            let count = Constraint::Count { variables: m.list(|m| m.var()), value: m.number(), count: m.var() };
            m.post(count);
        });
    }
}
