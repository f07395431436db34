//! The constraints that the FlatZinc specification defines on integers and Booleans.

use crate::builder::{Builder, range, truth};
use crate::expression::{Annotation, Checked, Expression};
use crate::globals;
use ponens_model::{Constraint, Function, Relation, Set, Sum, Value, Var};

use Relation::{AtMost, Different, Equal};

pub fn post(builder: &mut Builder, name: &str, arguments: &[Expression], annotations: &[Annotation]) -> Checked<()> {
    let (statement, operands, control) = match (name.strip_suffix("_reif"), arguments) {
        (Some(statement), [operands @ .., control]) => (statement, operands, control),
        (None, [operands @ .., control]) if has_result(name, operands.len()) => (name, operands, control),
        _ => (name, arguments, &Expression::Boolean(true)),
    };
    if let Some((sum, relation)) = as_linear(statement, operands)? {
        return post_linear(builder, sum, relation, control);
    }
    if let ("set_in", [x, set]) = (statement, operands) {
        return post_member(builder, x, set.set()?, control);
    }
    match (name, arguments) {
        ("int_abs", [x, result]) => post_function(builder, Function::Abs, [x, x, result]),
        ("int_times", [x, y, result]) => post_function(builder, Function::Times, [x, y, result]),
        ("int_div", [x, y, result]) => post_function(builder, Function::Quotient, [x, y, result]),
        ("int_mod", [x, y, result]) => post_function(builder, Function::Rem, [x, y, result]),
        ("int_min", [x, y, result]) => post_function(builder, Function::Min, [x, y, result]),
        ("int_max", [x, y, result]) => post_function(builder, Function::Max, [x, y, result]),
        ("int_pow" | "int_pow_fixed", [x, y, result]) => post_function(builder, Function::Power, [x, y, result]),
        ("array_int_minimum", [result, items]) => post_extreme(builder, Function::Min, items, result),
        ("array_int_maximum", [result, items]) => post_extreme(builder, Function::Max, items, result),
        ("array_bool_xor", [items]) => post_odd(builder, items.array()?),
        (
            "array_int_element" | "array_bool_element" | "array_var_int_element" | "array_var_bool_element",
            [index, items, result],
        ) => {
            let (index, items, result) =
                (builder.variable(index)?, builder.variables(items)?, builder.variable(result)?);
            builder.restrict(index, &range(1, items.len() as i64));
            builder.post(Constraint::Element { index, items, result });
            Ok(())
        }
        _ => globals::post(builder, name, arguments, annotations),
    }
}

/// Whether a truth value follows the operands, though the name has no `_reif`.
fn has_result(name: &str, operands: usize) -> bool {
    matches!((name, operands), ("bool_and" | "bool_or" | "bool_xor", 2) | ("array_bool_and" | "array_bool_or", 1))
}

/// The constant, plus each item times its factor.
fn sum<'e>(constant: i64, terms: impl IntoIterator<Item = (i64, &'e Expression<'e>)>) -> Checked<Sum> {
    let mut sum = Sum::from(Value::from(constant));
    for (factor, item) in terms {
        match (item.variable(), item.constant()) {
            (Some(var), _) => sum.terms.push((factor.into(), var)),
            (_, Some(number)) => sum.constant = &sum.constant + &(&Value::from(factor) * &number.into()),
            _ => return Err(item.mismatch("an integer")),
        }
    }
    Ok(sum)
}

/// The scalar product, less the total.
fn weighted_sum(factors: &Expression, items: &Expression, total: &Expression) -> Checked<Sum> {
    let (factors, items) = (factors.integers()?, items.array()?);
    if factors.len() != items.len() {
        return Err(format!("there are {} coefficients for {} variables", factors.len(), items.len()));
    }
    sum(0, factors.into_iter().zip(items).chain([(-1, total)]))
}

/// At least `count` of the literals are true.
fn at_least(count: usize, positive: &[Expression], negative: &[Expression]) -> Checked<(Sum, Relation)> {
    for item in positive.iter().chain(negative) {
        item.boolean()?;
    }
    let terms = positive.iter().map(|item| (-1, item)).chain(negative.iter().map(|item| (1, item)));
    Ok((sum(count as i64 - negative.len() as i64, terms)?, AtMost))
}

/// `None` if the statement is not of that kind.
fn as_linear(statement: &str, operands: &[Expression]) -> Checked<Option<(Sum, Relation)>> {
    Ok(Some(match (statement, operands) {
        ("int_eq" | "bool_eq" | "bool2int", [x, y]) => (sum(0, [(1, x), (-1, y)])?, Equal),
        ("int_ne", [x, y]) => (sum(0, [(1, x), (-1, y)])?, Different),
        ("int_le" | "bool_le", [x, y]) => (sum(0, [(1, x), (-1, y)])?, AtMost),
        ("int_lt" | "bool_lt", [x, y]) => (sum(1, [(1, x), (-1, y)])?, AtMost),
        ("int_plus", [x, y, total]) => (sum(0, [(1, x), (1, y), (-1, total)])?, Equal),
        ("int_lin_eq" | "bool_lin_eq", [factors, items, total]) => (weighted_sum(factors, items, total)?, Equal),
        ("int_lin_ne", [factors, items, total]) => (weighted_sum(factors, items, total)?, Different),
        ("int_lin_le" | "bool_lin_le", [factors, items, total]) => (weighted_sum(factors, items, total)?, AtMost),
        ("bool_not" | "bool_xor", [x, y]) => (sum(-1, [(1, x.boolean()?), (1, y.boolean()?)])?, Equal),
        ("bool_and", [_, _]) => at_least(2, operands, &[])?,
        ("bool_or", [_, _]) => at_least(1, operands, &[])?,
        ("array_bool_and", [items]) => at_least(items.array()?.len(), items.array()?, &[])?,
        ("array_bool_or", [items]) => at_least(1, items.array()?, &[])?,
        ("bool_clause", [positive, negative]) => at_least(1, positive.array()?, negative.array()?)?,
        _ => return Ok(None),
    }))
}

fn post_linear(builder: &mut Builder, sum: Sum, relation: Relation, control: &Expression) -> Checked<()> {
    match *control.boolean()? {
        Expression::BooleanVariable(var) => builder.reify(sum, relation, var),
        Expression::Boolean(false) => {
            let (sum, relation) = sum.negation(relation);
            builder.require(sum, relation);
        }
        _ => builder.require(sum, relation),
    }
    Ok(())
}

fn post_member(builder: &mut Builder, x: &Expression, set: &Set, control: &Expression) -> Checked<()> {
    let var = builder.variable(x)?;
    match *control.boolean()? {
        Expression::BooleanVariable(control) => {
            let set = set.intersection(builder.domain(var));
            builder.post(Constraint::Member { var, set, control: Some(truth(control)) });
        }
        Expression::Boolean(false) => builder.restrict(var, &set.complement()),
        _ => builder.restrict(var, set),
    }
    Ok(())
}

fn post_function(builder: &mut Builder, function: Function, [x, y, result]: [&Expression; 3]) -> Checked<()> {
    let (x, y, result) = (builder.variable(x)?, builder.variable(y)?, builder.variable(result)?);
    let mut defined = None;
    // FlatZinc rounds a fraction to 0, which is the result of an undefined power. Only 0 has no negative power.
    if function == Function::Power && builder.domain(y).low().sign() < 0 {
        let (is_whole, is_zero) = (builder.new_boolean(), builder.test(x.into(), Equal));
        builder.require(Sum::from(is_zero).plus(-1, &is_whole.into()), AtMost);
        defined = Some(truth(is_whole));
    }
    builder.post(Constraint::Function { function, x, y, result, defined });
    Ok(())
}

fn post_extreme(builder: &mut Builder, function: Function, items: &Expression, result: &Expression) -> Checked<()> {
    let (items, result) = (builder.variables(items)?, builder.variable(result)?);
    if items.is_empty() {
        return Err("the array is empty".into());
    }
    let extreme = extreme_of(builder, function, &items);
    builder.require(Sum::from(extreme).plus(-1, &result.into()), Equal);
    Ok(())
}

/// The least or the greatest of some items, by a balanced tree of binary constraints.
fn extreme_of(builder: &mut Builder, function: Function, items: &[Var]) -> Var {
    if let [only] = items {
        return *only;
    }
    let (left, right) = items.split_at(items.len() / 2);
    let (x, y) = (extreme_of(builder, function, left), extreme_of(builder, function, right));
    let choose = |a: &Value, b: &Value| if function == Function::Min { a.min(b) } else { a.max(b) }.clone();
    let (left, right) = (builder.domain(x), builder.domain(y));
    let domain = Set::range(choose(left.low(), right.low()), choose(left.high(), right.high()));
    let result = builder.new_variable(domain);
    builder.post(Constraint::Function { function, x, y, result, defined: None });
    result
}

/// An odd number of the items are true.
fn post_odd(builder: &mut Builder, items: &[Expression]) -> Checked<()> {
    let mut parity = Sum::from(Value::ZERO);
    for item in items {
        let both = sum(-1, [(1, item.boolean()?)])?.plus(1, &parity);
        parity = builder.test(both, Equal).into();
    }
    builder.require(parity.plus(-1, &Value::ONE.into()), Equal);
    Ok(())
}
