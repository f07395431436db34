//! The truth value of any one constraint, by comparisons and memberships that have one.

use ponens_model::{Constraint, Function, Origin, Relation, Set, Sum, Task, Truth, Value, Var, WordedProblem, pairs};

/// A start and a length.
type Extent = (Var, Var);

/// What it adds to the problem only defines new variables, and rules nothing out.
pub struct Truths<'a> {
    pub worded: &'a mut WordedProblem,
}

/// It is at most zero where so many of the truths hold.
pub fn missing(count: usize, truths: &[Truth]) -> Sum {
    truths.iter().fold(Value::of_count(count).into(), |sum: Sum, &truth| sum.plus(-1, &truth.into()))
}

fn difference(left: impl Into<Sum>, right: impl Into<Sum>) -> Sum {
    left.into().plus(-1, &right.into())
}

impl Truths<'_> {
    pub fn post(&mut self, constraint: Constraint) {
        self.worded.problem.constraints.push(constraint);
    }

    fn helper(&mut self, domain: Set) -> Var {
        self.worded.new_var("a part of the question".to_owned(), domain, Origin::Unwritten)
    }

    pub fn new_truth(&mut self) -> Truth {
        Truth { var: self.helper(Set::truths()), positive: true }
    }

    fn compared(&mut self, sum: Sum, relation: Relation) -> Truth {
        let truth = self.new_truth();
        self.post(Constraint::Linear { sum, relation, control: Some(truth) });
        truth
    }

    /// It has a name, so that an argument can take each pair in turn.
    fn differ(&mut self, a: Var, b: Var) -> Truth {
        let name = format!("{} = {}", self.worded.name(a), self.worded.name(b));
        let are_equal = Truth { var: self.worded.new_var(name, Set::truths(), Origin::Truth), positive: true };
        self.post(Constraint::Linear { sum: difference(a, b), relation: Relation::Equal, control: Some(are_equal) });
        !are_equal
    }

    pub fn within(&mut self, var: Var, set: Set) -> Truth {
        let truth = self.new_truth();
        self.post(Constraint::Member { var, set, control: Some(truth) });
        truth
    }

    fn all(&mut self, truths: Vec<Truth>) -> Truth {
        self.compared(missing(truths.len(), &truths), Relation::AtMost)
    }

    fn any(&mut self, truths: Vec<Truth>) -> Truth {
        self.compared(missing(1, &truths), Relation::AtMost)
    }

    pub fn value_of(&mut self, function: Function, x: Var, y: Var) -> Var {
        let result = self.helper(Set::all());
        self.post(Constraint::Function { function, x, y, result, defined: None });
        result
    }

    /// The item at an index, or at the nearest one that there is.
    pub fn item_at(&mut self, index: Var, items: &[Var], result: Var) {
        let [first, last] = [1, items.len()].map(|end| self.worded.constant(Value::of_count(end)));
        let index = self.value_of(Function::Max, index, first);
        let index = self.value_of(Function::Min, index, last);
        self.post(Constraint::Element { index, items: items.to_vec(), result });
    }

    fn ends_by(&mut self, start: Var, length: Var, other: Var) -> Truth {
        self.compared(difference(start, other).plus(1, &length.into()), Relation::AtMost)
    }

    fn agrees(&mut self, truth: Truth, control: Option<Truth>) -> Truth {
        control.map_or(truth, |control| self.compared(difference(truth, control), Relation::Equal))
    }

    pub fn truth_of(&mut self, constraint: &Constraint) -> Truth {
        let natural = || Set::at_least(Value::ZERO);
        let parts: Vec<Truth> = match constraint {
            Constraint::Linear { sum, relation, control } => {
                let truth = self.compared(sum.clone(), *relation);
                return self.agrees(truth, *control);
            }
            Constraint::Member { var, set, control } => {
                let truth = self.within(*var, set.clone());
                return self.agrees(truth, *control);
            }
            &Constraint::Function { function, x, y, result, defined } => {
                let (value, is_defined) = (self.helper(Set::all()), self.new_truth());
                self.post(Constraint::Function { function, x, y, result: value, defined: Some(is_defined) });
                vec![self.compared(difference(value, result), Relation::Equal), self.agrees(is_defined, defined)]
            }
            Constraint::AllDifferent { variables, .. } => pairs(variables).map(|(a, b)| self.differ(a, b)).collect(),
            Constraint::Circuit { successors } => self.tour_parts(successors),
            Constraint::Element { index, items, result } => {
                let mut fits = |(at, &item): (i64, &Var)| {
                    let both = vec![
                        self.within(*index, Set::only(at.into())),
                        self.compared(difference(item, *result), Relation::Equal),
                    ];
                    self.all(both)
                };
                let choices = (1..).zip(items).map(&mut fits).collect();
                return self.any(choices);
            }
            Constraint::Table { variables, rows } => {
                let mut fits = |row: &Vec<Value>| {
                    let cells = variables
                        .iter()
                        .zip(row)
                        .map(|(&var, value)| self.within(var, Set::only(value.clone())))
                        .collect();
                    self.all(cells)
                };
                let choices = rows.iter().map(&mut fits).collect();
                return self.any(choices);
            }
            Constraint::Count { variables, value, count } => {
                let found = self.helper(Set::range(Value::ZERO, Value::of_count(variables.len())));
                self.post(Constraint::Count { variables: variables.clone(), value: value.clone(), count: found });
                return self.compared(difference(found, *count), Relation::Equal);
            }
            Constraint::Cumulative { tasks, capacity } => {
                let each = |task: &Task| {
                    [
                        self.within(task.duration, natural()),
                        self.within(task.height, natural()),
                        self.load_fits(tasks, task.start, *capacity),
                    ]
                };
                tasks.iter().flat_map(each).collect()
            }
            Constraint::Serialized { tasks } => {
                let mut parts: Vec<Truth> =
                    tasks.iter().map(|&(_, duration)| self.within(duration, natural())).collect();
                parts.extend(pairs(tasks).map(|pair| self.apart(&[pair])));
                parts
            }
            Constraint::Disjoint2 { rectangles } => pairs(rectangles)
                .map(|(a, b)| self.apart(&[((a.x, a.width), (b.x, b.width)), ((a.y, a.height), (b.y, b.height))]))
                .collect(),
        };
        self.all(parts)
    }

    /// In one of these dimensions, one extent ends by the start of the other.
    fn apart(&mut self, dimensions: &[(Extent, Extent)]) -> Truth {
        let orders = dimensions.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let truths = orders.map(|((start, length), (other, _))| self.ends_by(start, length, other)).collect();
        self.any(truths)
    }

    /// The tasks that run at a time need no more than the capacity.
    fn load_fits(&mut self, tasks: &[Task], time: Var, capacity: Var) -> Truth {
        let mut excess = difference(Value::ZERO, capacity);
        for task in tasks {
            let both = vec![
                self.compared(difference(task.start, time), Relation::AtMost),
                !self.ends_by(task.start, task.duration, time),
            ];
            let running = self.all(both).var;
            let load = self.worded.number(task.height).map(|height| (height, running));
            excess
                .terms
                .push(load.unwrap_or_else(|| (Value::ONE, self.value_of(Function::Times, task.height, running))));
        }
        self.compared(excess, Relation::AtMost)
    }

    /// The walk from the first node comes back to it after as many steps as there are nodes, and not before.
    fn tour_parts(&mut self, successors: &[Var]) -> Vec<Truth> {
        let nodes = Set::range(Value::ONE, Value::of_count(successors.len()));
        let mut parts: Vec<Truth> = successors.iter().map(|&next| self.within(next, nodes.clone())).collect();
        let mut node = self.worded.constant(Value::ONE);
        for steps in 1..=successors.len() {
            let next = self.helper(Set::all());
            self.item_at(node, successors, next);
            let is_home = self.within(next, Set::only(Value::ONE));
            parts.push(if steps == successors.len() { is_home } else { !is_home });
            node = next;
        }
        parts
    }
}
