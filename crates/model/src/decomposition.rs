//! Large constraints in terms of small ones, with named variables for what those share.

use crate::{Constraint, Function, Origin, Relation, Set, Sum, Task, Truth, Value, Var, WordedProblem};

/// Constraints that state one thing. The last does that, and those before it define its helper variables.
pub type Statement = Vec<Constraint>;

/// A start and a length.
type Extent = (Var, Var);

impl WordedProblem {
    /// Statements that together hold just where the constraint does, on the present domains. `None` if it has no parts.
    /// For tasks, rectangles and circuits, their size is quadratic.
    pub fn decompose(&mut self, constraint: &Constraint) -> Option<Vec<Statement>> {
        Some(match constraint {
            Constraint::Linear { sum, relation, control: Some(control) } => {
                self.comparison_parts(sum.clone(), *relation, *control)?
            }
            Constraint::Element { index, items, result } => self.element_parts(*index, items, *result),
            Constraint::Count { variables, value, count } => vec![self.count(variables, value, *count)],
            Constraint::Circuit { successors } => self.circuit_parts(successors),
            Constraint::Cumulative { tasks, capacity } => {
                let mut parts = self.not_negative(tasks.iter().flat_map(|task| [task.duration, task.height]));
                parts.extend(tasks.iter().map(|task| self.load_fits(tasks, task.start, *capacity)));
                parts
            }
            Constraint::Serialized { tasks } => {
                let mut parts = self.not_negative(tasks.iter().map(|&(_, duration)| duration));
                parts.extend(pairs(tasks).map(|pair| self.apart(&[pair])));
                parts
            }
            Constraint::Disjoint2 { rectangles } => pairs(rectangles)
                .map(|(a, b)| self.apart(&[((a.x, a.width), (b.x, b.width)), ((a.y, a.height), (b.y, b.height))]))
                .collect(),
            _ => return None,
        })
    }

    /// The sum gets a variable, and that is compared.
    fn comparison_parts(&mut self, mut sum: Sum, relation: Relation, control: Truth) -> Option<Vec<Statement>> {
        sum.simplify(|var| self.number(var));
        let constant = std::mem::replace(&mut sum.constant, Value::ZERO);
        let [(first, _), _, ..] = &sum.terms[..] else { return None };
        let sign = first.sign();
        let sum = Sum::from(Value::ZERO).plus(sign, &sum);
        let total = self.new_var(format!("({})", self.sum_text(&sum)), Set::all(), Origin::Part);
        let compared = Sum::from(constant).plus(sign, &total.into());
        Some(vec![
            vec![linear(sum.plus(-1, &total.into()), Relation::Equal)],
            vec![Constraint::Linear { sum: compared, relation, control: Some(control) }],
        ])
    }

    fn element_parts(&mut self, index: Var, items: &[Var], result: Var) -> Vec<Statement> {
        let mut parts = vec![within(index, 1.into(), count_of(items))];
        for (place, &item) in (1..).zip(items) {
            parts.extend(self.equal_if(index, place, result.into(), item.into()));
        }
        parts
    }

    fn count(&mut self, variables: &[Var], value: &Value, count: Var) -> Statement {
        let (mut statement, mut excess) = (Statement::new(), Sum::from(Value::ZERO));
        for &var in variables {
            let has_it = match self.number(var) {
                Some(number) => Value::Word((number == *value).into()).into(),
                None => self.has_value(&mut statement, var, value).into(),
            };
            excess = excess.plus(1, &has_it);
        }
        statement.push(linear(excess.plus(-1, &count.into()), Relation::Equal));
        statement
    }

    /// Each node has a position on the tour, and its successor has the next one.
    fn circuit_parts(&mut self, successors: &[Var]) -> Vec<Statement> {
        let last = count_of(successors);
        let mut positions = vec![self.constant(Value::ONE)];
        for node in 2..=successors.len() {
            let later = Set::range(2.into(), last.clone());
            positions.push(self.new_var(format!("position of {node}"), later, Origin::Unknown));
        }
        let mut parts: Vec<Statement> = successors.iter().map(|&next| within(next, 1.into(), last.clone())).collect();
        for different in [successors, &positions[1..]] {
            parts.push(vec![Constraint::AllDifferent { variables: different.to_vec(), by_matching: false }]);
        }
        for (&next, &here) in successors.iter().zip(&positions) {
            parts.extend(self.equal_if(next, 1, here.into(), last.clone().into()));
            for (node, &there) in (2..).zip(&positions[1..]) {
                parts.extend(self.equal_if(next, node, Sum::from(Value::ONE).plus(1, &here.into()), there.into()));
            }
        }
        parts
    }

    /// If `var` has the value, the sides are equal. `None` if it cannot have it.
    fn equal_if(&mut self, var: Var, value: i64, left: Sum, right: Sum) -> Option<Statement> {
        if !self.domain(var).contains(&value.into()) {
            return None;
        }
        let mut statement = Statement::new();
        let condition = self.has_value(&mut statement, var, &value.into());
        let text = format!("{} = {}", self.sum_text(&left), self.sum_text(&right));
        let equal = self.truth_of(&mut statement, &text, left.plus(-1, &right), Relation::Equal);
        statement.push(linear(Sum::from(condition).plus(-1, &equal.into()), Relation::AtMost));
        Some(statement)
    }

    /// The tasks that run at a time need no more than the capacity.
    fn load_fits(&mut self, tasks: &[Task], time: Var, capacity: Var) -> Statement {
        let (mut statement, mut excess) = (Statement::new(), Sum::from(Value::ZERO));
        for &Task { start, duration, height } in tasks {
            let running = self.is_running(&mut statement, (start, duration), time).var;
            let load = match self.number(height) {
                Some(height) => (height, running),
                None => {
                    let name = format!("({}*{})", self.name(height), self.name(running));
                    let (function, result) = (Function::Times, self.new_var(name, Set::all(), Origin::Part));
                    statement.push(Constraint::Function { function, x: height, y: running, result, defined: None });
                    (Value::ONE, result)
                }
            };
            excess.terms.push(load);
        }
        statement.push(linear(excess.plus(-1, &capacity.into()), Relation::AtMost));
        statement
    }

    fn is_running(&mut self, statement: &mut Statement, (start, duration): Extent, time: Var) -> Truth {
        let end = Sum::from(start).plus(1, &duration.into());
        let began = format!("{} ≤ {}", self.name(start), self.name(time));
        let lasts = format!("{} < {}", self.name(time), self.sum_text(&end));
        let both = format!("{began} < {}", self.sum_text(&end));
        let began = self.truth_of(statement, &began, Sum::from(start).plus(-1, &time.into()), Relation::AtMost);
        let overdue = Sum::from(Value::ONE).plus(1, &time.into()).plus(-1, &end);
        let lasts = self.truth_of(statement, &lasts, overdue, Relation::AtMost);
        let missing = Sum::from(Value::Word(2)).plus(-1, &began.into()).plus(-1, &lasts.into());
        self.truth_of(statement, &both, missing, Relation::AtMost)
    }

    /// In one of these dimensions, one extent ends by the start of the other.
    fn apart(&mut self, dimensions: &[(Extent, Extent)]) -> Statement {
        let (mut statement, mut missing) = (Statement::new(), Sum::from(Value::ONE));
        for ((start, length), (other, _)) in dimensions.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            let end = Sum::from(start).plus(1, &length.into());
            let text = format!("{} ≤ {}", self.sum_text(&end), self.name(other));
            let is_before = self.truth_of(&mut statement, &text, end.plus(-1, &other.into()), Relation::AtMost);
            missing = missing.plus(-1, &is_before.into());
        }
        statement.push(linear(missing, Relation::AtMost));
        statement
    }

    fn not_negative(&self, variables: impl Iterator<Item = Var>) -> Vec<Statement> {
        let doubtful = variables.filter(|&var| self.domain(var).low().sign() < 0);
        doubtful.map(|var| within(var, Value::ZERO, Value::Sup)).collect()
    }

    fn new_truth(&mut self, text: &str) -> Truth {
        Truth { var: self.new_var(format!("[{text}]"), Set::range(0.into(), 1.into()), Origin::Part), positive: true }
    }

    fn truth_of(&mut self, statement: &mut Statement, text: &str, sum: Sum, relation: Relation) -> Truth {
        let truth = self.new_truth(text);
        statement.push(Constraint::Linear { sum, relation, control: Some(truth) });
        truth
    }

    fn has_value(&mut self, statement: &mut Statement, var: Var, value: &Value) -> Truth {
        let truth = self.new_truth(&format!("{} = {value}", self.name(var)));
        statement.push(Constraint::Member { var, set: Set::of([value.clone()]), control: Some(truth) });
        truth
    }
}

fn linear(sum: Sum, relation: Relation) -> Constraint {
    Constraint::Linear { sum, relation, control: None }
}

fn within(var: Var, low: Value, high: Value) -> Statement {
    vec![Constraint::Member { var, set: Set::range(low, high), control: None }]
}

fn count_of(variables: &[Var]) -> Value {
    Value::Word(variables.len() as i64)
}

/// Each item with each later one.
pub fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().enumerate().flat_map(|(index, &first)| items[index + 1..].iter().map(move |&second| (first, second)))
}
