//! The functions that are not linear: value by value on small domains, and by their ranges on others.

use super::{Look, is_broken_now};
use ponens_model::{Constraint, Set, Value, Var};
use ponens_proof::v2::{Witness, function_range, is_broken};

/// So many pairs of operands are tried, as the checker does.
const MAX_TRIED: usize = 1024;

pub fn narrow(look: &mut Look, constraint: &Constraint) {
    let &Constraint::Function { function, x, y, result, defined } = constraint else {
        unreachable!("it is a function")
    };
    let must_be_defined = look.truth(defined) == Some(true);
    if is_broken_now(look, constraint, &Witness::Plain) {
        return look.fail(Witness::Plain);
    }
    let (xs, ys) = (look.domain(x), look.domain(y));
    if defined.is_some() && !function.is_partial_on(ys) {
        look.rule_out(defined, false);
    }
    let undefined = Set::of((!must_be_defined && function.is_partial_on(ys)).then_some(Value::ZERO));
    look.keep(result, function_range(function, xs, ys).union(&undefined));
    let count = (&xs.size() * &ys.size()).count();
    if count > MAX_TRIED {
        return [x, y].into_iter().for_each(|operand| shave(look, constraint, operand));
    }
    look.work += 4 * count;
    let variables: Vec<Var> = [x, y, result].into_iter().chain(defined.map(|truth| truth.var)).collect();
    let mut supported = vec![Vec::new(); variables.len()];
    for (x, y) in xs.values().flat_map(|x| ys.values().map(move |y| (x.clone(), y))) {
        let Ok(value) = function.evaluate(&x, &y) else { return };
        let is_allowed = value.is_some() || defined.is_some();
        let truth = defined.map(|truth| truth.value_when(value.is_some()));
        let row: Vec<Value> = [x, y, value.unwrap_or(Value::ZERO)].into_iter().chain(truth).collect();
        if is_allowed && row.iter().zip(&variables).all(|(value, &var)| look.domain(var).contains(value)) {
            supported.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
        }
    }
    for (var, values) in variables.into_iter().zip(supported) {
        look.remove(var, &look.domain(var).without(&Set::of(values)));
    }
}

/// Takes from each end of an operand as much as the checker rules out, by bisection.
fn shave(look: &mut Look, constraint: &Constraint, operand: Var) {
    let ends = constraint.variables().into_iter().flat_map(|var| [look.domain(var).low(), look.domain(var).high()]);
    let beyond = ends.filter(|end| end.is_finite()).fold(Value::ONE, |reach, end| &reach * &end.abs().plus(1));
    let (domains, own) = (look.domains, look.domain(operand));
    for sign in [Value::ONE, Value::Word(-1)] {
        // In what follows the operand is multiplied by the sign, so that its upper end is shaved.
        let signed = own.scaled(&sign, 0).expect("the factor is 1 or -1");
        let from =
            |value: &Value| signed.intersection(&Set::at_least(value.clone())).scaled(&sign, 0).expect("as before");
        let mut is_ruled_out = |value: &Value| {
            let tail = from(value);
            look.work += 16;
            !tail.is_empty()
                && is_broken(constraint, &Witness::Plain, &|var| {
                    if var == operand { &tail } else { &domains[var.index()] }
                })
        };
        let (mut allowed, mut refused) = (signed.low().max(&-&beyond).clone(), signed.high().min(&beyond).clone());
        if is_ruled_out(&refused) {
            while allowed.plus(1) < refused {
                let middle = (&allowed + &refused).div_floor(&2.into());
                if is_ruled_out(&middle) { refused = middle } else { allowed = middle }
            }
            look.remove(operand, &from(&refused));
        }
    }
}
