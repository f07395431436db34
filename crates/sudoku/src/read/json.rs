//! Finds the puzzles in JSON: strings, arrays of rows or of cells, and objects that have one beside other things.

use super::cells::{CLASSIC_SIZE, MIN_SIZE, without_fraction};
use super::{Entry, Reader};
use crate::Grid;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

/// The names that a puzzle goes by, the surest first.
const PUZZLE_KEYS: [&str; 10] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "givens", "mission", "grid", "board", "value"];
const SOLUTION_KEYS: [&str; 3] = ["solution", "solved", "answer"];

/// Lines from an opening bracket to the one that closes it.
pub struct Document {
    pub line: usize,
    pub text: String,
    depth: isize,
}

impl Document {
    /// `None` unless the line starts as JSON with puzzles would.
    pub fn starting(line: usize, text: &str) -> Option<Document> {
        let rest = text.trim_start().strip_prefix(['[', '{'])?.trim_start();
        let is_json = rest.is_empty() || rest.starts_with(['[', '{', '"']) || rest.contains(',');
        is_json.then(|| Document { line, text: String::new(), depth: 0 })
    }

    /// Tells whether that was the last line.
    pub fn add(&mut self, line: &str) -> bool {
        let (mut is_quoted, mut is_escaped) = (false, false);
        for byte in line.bytes() {
            match byte {
                b'"' if !is_escaped => is_quoted = !is_quoted,
                b'[' | b'{' if !is_quoted => self.depth += 1,
                b']' | b'}' if !is_quoted => self.depth -= 1,
                _ => {}
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        self.text += line;
        self.text.push('\n');
        self.depth <= 0
    }

    /// `None` if it is to be read as lines: it is a single row, or a list of some other language.
    pub fn entries(&self, size: Option<usize>) -> Option<Vec<Entry>> {
        let text = self.text.trim_end().trim_end_matches([',', ';', '.']);
        let mut entries = match serde_json::from_str(text) {
            Ok(value) if row(&value).is_some_and(|row| row.len() <= Grid::MAX_SIZE) => return None,
            Ok(value) => {
                let mut order = FxHashMap::default();
                for (place, quoted) in text.split('"').enumerate() {
                    order.entry(quoted).or_insert(place);
                }
                Search { size, order }.expected(&value, "")
            }
            Err(error) if text.contains("\":") => {
                let reason = error.to_string();
                let reason = reason.split(" at line ").next().unwrap_or_default();
                let fault = format!("the JSON is malformed in column {}: {reason}", error.column());
                return Some(vec![Entry::new(self.line + error.line().saturating_sub(1), Err(fault))]);
            }
            Err(_) => return None,
        };
        entries.iter_mut().for_each(|entry| entry.line = self.line);
        Some(entries)
    }
}

/// The cells of an array that is a row, or all cells of a grid. A cell may be an array of pencil marks.
fn row(value: &Value) -> Option<Vec<String>> {
    let items = value.as_array().filter(|items| items.len() >= MIN_SIZE)?;
    let is_longer = |item: &Value| match item {
        Value::String(text) => text.len() >= MIN_SIZE,
        Value::Array(items) => items.len() >= MIN_SIZE,
        _ => false,
    };
    if items.iter().all(is_longer) {
        return None;
    }
    let mut cells = Vec::new();
    for item in items {
        cells.push(match item {
            Value::String(text) if text.len() <= CLASSIC_SIZE => text.trim().to_owned(),
            Value::Number(_) => without_fraction(&item.to_string()).to_owned(),
            Value::Null => ".".to_owned(),
            Value::Array(marks) if marks.iter().all(Value::is_u64) => marks.iter().map(Value::to_string).collect(),
            _ => return None,
        });
    }
    cells.iter_mut().filter(|cell| cell.is_empty()).for_each(|cell| cell.push('.'));
    Some(cells)
}

struct Search<'a> {
    size: Option<usize>,
    /// Where each key first stands in the text. A `Value` has lost that.
    order: FxHashMap<&'a str, usize>,
}

impl Search<'_> {
    /// For a value that has to hold a puzzle.
    fn expected(&self, value: &Value, path: &str) -> Vec<Entry> {
        let mut entries = self.entries(value, path);
        if entries.is_empty() {
            entries.push(Entry { path: path.into(), ..Entry::new(0, Err("this holds no puzzle".into())) });
        }
        entries
    }

    fn entries(&self, value: &Value, path: &str) -> Vec<Entry> {
        let mut reader = Reader::new(self.size);
        let items = match value {
            Value::Object(members) => return self.of_object(members, path),
            Value::Array(items) if row(value).is_none() => &items[..],
            _ => std::slice::from_ref(value),
        };
        for (number, item) in (1..).zip(items) {
            let (known, item_path) = (reader.table.entries.len(), format!("{path}[{}]", number - 1));
            match (item, row(item)) {
                (_, Some(cells)) => reader.table.add_row(number, cells),
                (Value::String(text), _) => text.lines().for_each(|line| reader.read_text(number, line)),
                (Value::Array(_) | Value::Object(_), _) => {
                    reader.end_rows("");
                    reader.table.entries.extend(self.expected(item, &item_path));
                }
                _ => {}
            }
            // One that starts in an earlier item is made of rows.
            for entry in &mut reader.table.entries[known..] {
                if entry.path.is_empty() && entry.line == number && !std::ptr::eq(item, value) {
                    entry.path.clone_from(&item_path);
                }
            }
        }
        reader.end_rows("");
        let mut entries = reader.table.entries;
        entries.iter_mut().filter(|entry| entry.path.is_empty()).for_each(|entry| entry.path = path.into());
        entries
    }

    fn of_object(&self, members: &Map<String, Value>, path: &str) -> Vec<Entry> {
        let mut entries = self.of_members(members, path);
        match (members.get("cages"), &mut entries[..]) {
            (None | Some(Value::Null), _) | (_, []) => {}
            (Some(Value::Array(cages)), _) if cages.is_empty() => {}
            (Some(Value::String(cages)), all) => all.iter_mut().for_each(|entry| entry.cages.clone_from(cages)),
            (_, [first, ..]) => {
                first.grid = Err("write \"cages\" as a string, such as \"12=r1c1,r1c2 7=r1c3,r2c3\"".into())
            }
        }
        entries
    }

    fn of_members(&self, members: &Map<String, Value>, path: &str) -> Vec<Entry> {
        let found = |key: &str, value| self.entries(value, &format!("{path}.{key}"));
        let has_puzzle = |entries: &[Entry]| entries.iter().any(|entry| entry.grid.is_ok());
        let mut faulty = Vec::new();
        for name in PUZZLE_KEYS {
            if let Some((key, value)) = members.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)) {
                let entries = found(key, value);
                if has_puzzle(&entries) {
                    return entries;
                } else if faulty.is_empty() {
                    faulty = entries;
                }
            }
        }
        if !faulty.is_empty() {
            return faulty;
        }
        let (mut parts, mut places) = (Vec::new(), Vec::new());
        for (key, value) in
            members.iter().filter(|(key, _)| !SOLUTION_KEYS.iter().any(|word| key.to_lowercase().contains(word)))
        {
            let entries = found(key, value);
            if has_puzzle(&entries) {
                places.push((self.order.get(&**key).copied().unwrap_or(usize::MAX), parts.len()));
                parts.push(entries);
            }
        }
        places.sort_unstable();
        let mut all = Vec::new();
        for (_, part) in places {
            all.append(&mut parts[part]);
        }
        all
    }
}
