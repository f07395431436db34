//! A tuple is one of some rows. As clauses: a row needs each of its values, and a value needs one of its rows.

use super::{Builder, Built};
use crate::bound::{Bound, View};

impl Builder<'_> {
    pub(super) fn post_table(&mut self, views: &[View], mut rows: Vec<Vec<i64>>) -> Built {
        self.network.trail.work += (4 * rows.len() * views.len()) as u64;
        rows.retain(|row| row.iter().zip(views).all(|(&value, &view)| self.can_be(view, value)));
        if rows.is_empty() {
            self.network.add_clause([]);
            return Ok(());
        }
        let mut columns = Vec::new();
        for (position, &view) in views.iter().enumerate() {
            let column = self.column(view, &rows, position)?;
            columns.extend((column.groups.len() > 1).then_some(column));
            self.poll()?;
        }
        match &columns[..] {
            [] | [_] => {}
            [first, second] => {
                for (key, other) in [(first, second), (second, first)] {
                    self.require_support(key, &other.cells);
                    if key.groups.len() == rows.len() {
                        let choices = rows.iter().map(|row| row[other.position]).zip(key.cells.iter().copied());
                        self.rows.add_link(&self.network.trail, views[other.position], &choices.collect::<Vec<_>>());
                    }
                }
            }
            _ => {
                let chosen = match columns.iter().position(|column| column.groups.len() == rows.len()) {
                    Some(key) => columns.swap_remove(key).cells,
                    None => rows.iter().map(|_| self.network.new_flag()).collect::<Built<_>>()?,
                };
                for column in &columns {
                    chosen.iter().zip(&column.cells).for_each(|(&row, &cell)| self.network.add_clause([!row, cell]));
                    self.require_support(column, &chosen);
                    self.poll()?;
                }
            }
        }
        Ok(())
    }

    fn can_be(&self, view: View, value: i64) -> bool {
        (self.min(view)..=self.max(view)).contains(&value)
            && self.network.values.find(view, value).is_none_or(|chosen| !self.network.trail.is_false(chosen))
    }

    /// Narrows a view to the values of its cells.
    fn column(&mut self, view: View, rows: &[Vec<i64>], position: usize) -> Built<Column> {
        let mut sorted: Vec<(i64, usize)> = rows.iter().map(|row| row[position]).zip(0..).collect();
        sorted.sort_unstable();
        let groups = || sorted.chunk_by(|a, b| a.0 == b.0);
        self.restrict(view, &groups().map(|group| (group[0].0, group[0].0)).collect::<Vec<_>>());
        let mut cells = vec![Bound::FALSE; sorted.len()];
        for (group, (_, chosen)) in groups().zip(self.network.is_each(view, groups().map(|group| group[0].0))?) {
            group.iter().for_each(|&(_, row)| cells[row] = chosen);
        }
        Ok(Column {
            position,
            cells,
            groups: groups().map(|group| group.iter().map(|&(_, row)| row).collect()).collect(),
        })
    }

    /// Each value needs the bound of one of its rows.
    fn require_support(&mut self, column: &Column, by_row: &[Bound]) {
        for rows in &column.groups {
            self.network.add_clause(rows.iter().map(|&row| by_row[row]).chain([!column.cells[rows[0]]]));
        }
    }
}

struct Column {
    position: usize,
    /// By row: that the variable has the row's value.
    cells: Vec<Bound>,
    /// For each value, the rows that have it.
    groups: Vec<Vec<usize>>,
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::Constraint;

    #[test]
    fn tables() {
        check(|m| {
            let variables = m.list(|m| m.var());
            let rows = (0..m.random.usize(..40)).map(|_| variables.iter().map(|&var| m.value_near(var)).collect());
            let rows = rows.collect::<Vec<_>>().into();
            m.post(Constraint::Table { variables, rows });
        });
    }
}
