//! Reads puzzles as people write them, a line at a time: a puzzle a line, or a row a line with any decoration.

use crate::Grid;

/// A puzzle or what is wrong with it, and the line that it starts on.
pub type Entry = (usize, Result<Grid, String>);

const CLASSIC_SIZE: usize = 9;

#[derive(Default)]
pub struct Reader {
    size: Option<usize>,
    line: usize,
    /// The rows so far of a puzzle, and the line of the first.
    rows: Vec<Vec<String>>,
    start: usize,
}

fn is_blank(text: &str) -> bool {
    matches!(text, "" | "." | "_" | "*" | "?" | "-" | "0" | "00" | "null" | "None")
}

fn is_symbol(c: char) -> bool {
    c.is_ascii_alphanumeric() || "._*?-".contains(c)
}

/// The size of a grid with so many cells.
fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|size| size * size == cells && (4..=Grid::MAX_SIZE).contains(size))
}

/// Digits come before letters. A large grid with no digits counts from A, and a 16×16 with 0 and another blank is hexadecimal.
fn grid_of(size: usize, cells: &[&str]) -> Result<Grid, String> {
    let has = |test: &dyn Fn(&str) -> bool| cells.iter().any(|cell| test(cell));
    let has_digits = has(&|cell| cell.starts_with(|c| ('1'..='9').contains(&c)));
    let is_hexadecimal = size == 16
        && has(&|cell| cell == "0")
        && has(&|cell| cell == ".")
        && !has(&|cell| cell.len() > 1 || cell.eq_ignore_ascii_case("g"));
    let mut grid = Grid::empty(size);
    for (index, &cell) in cells.iter().enumerate() {
        let letter = cell.parse::<char>().ok().and_then(|c| c.to_digit(36)).map(|value| value as usize);
        let digits: Option<Vec<usize>> = match letter {
            Some(value) if is_hexadecimal => Some(vec![value + 1]),
            _ if is_blank(cell) || (size <= 9 && cell.eq_ignore_ascii_case("x")) => continue,
            Some(value) if size > 9 => Some(vec![if has_digits { value } else { value - 9 }]),
            _ if size > 9 => cell.parse().ok().map(|number| vec![number]),
            _ => cell.chars().map(|c| c.to_digit(10).map(|digit| digit as usize)).collect(),
        };
        let digits = digits.filter(|digits| digits.iter().all(|digit| (1..=size).contains(digit)));
        let digits = digits.ok_or_else(|| {
            format!("{} holds {cell:?}, which is not a digit from 1 to {size}", grid.cell_name(index))
        })?;
        grid.cells[index] = digits.into_iter().fold(0, |bits, digit| bits | 1 << (digit - 1));
    }
    Ok(grid)
}

fn characters(text: &str) -> Vec<&str> {
    text.char_indices().map(|(at, c)| &text[at..at + c.len_utf8()]).collect()
}

/// The commonest form, without any allocation but the grid's.
fn plain_line(line: &str) -> Option<Grid> {
    let cell = |&byte: &u8| match byte {
        b'1'..=b'9' => 1 << (byte - b'1'),
        b'.' | b'0' => 0o777,
        _ => 0,
    };
    let cells: Vec<u64> = line.as_bytes().as_array::<81>()?.iter().map(cell).collect();
    (!cells.contains(&0)).then_some(Grid { size: 9, cells })
}

impl Reader {
    /// Without a size, it is taken from the first row, or from the length of a line.
    pub fn new(size: Option<usize>) -> Reader {
        Reader { size, ..Reader::default() }
    }

    /// All the puzzles of a text.
    pub fn read_all(mut self, text: &str) -> Vec<Entry> {
        let mut entries = Vec::new();
        text.replace("\r\n", "\n").split(['\n', '\r']).for_each(|line| self.read_line(line, &mut entries));
        self.finish(&mut entries);
        entries
    }

    /// Reports a puzzle whose rows stopped too soon.
    pub fn finish(&mut self, entries: &mut Vec<Entry>) {
        self.end_grid("", entries);
    }

    /// Spreadsheets add empty rows and an empty column, which show only when no more rows come.
    fn end_grid(&mut self, cause: &str, entries: &mut Vec<Entry>) {
        let rows = std::mem::take(&mut self.rows);
        if rows.iter().flatten().all(String::is_empty) {
            return;
        }
        let size = rows.len();
        let has_empty_column = rows.iter().all(|row| row.len() == size + 1 && row[size].is_empty());
        let grid = if has_empty_column && self.size.is_none() && size == CLASSIC_SIZE {
            grid_of(size, &rows.iter().flat_map(|row| &row[..size]).map(String::as_str).collect::<Vec<_>>())
        } else {
            Err(format!("the grid ends after {size} of its {} rows{cause}", rows[0].len()))
        };
        entries.push((self.start, grid));
    }

    pub fn read_line(&mut self, line: &str, entries: &mut Vec<Entry>) {
        self.line += 1;
        if let Some(whole) = plain_line(line)
            .filter(|_| self.size.is_none_or(|size| size == 9))
            .map(Ok)
            .or_else(|| self.whole_puzzle(line))
        {
            self.finish(entries);
            return entries.push((self.line, whole));
        }
        let line = line.trim_start_matches('\u{feff}');
        let is_list = line.contains(['[', ']']) && line.contains(',');
        let has_words = line.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_lowercase) && pair != b"xx");
        if line.trim_start().starts_with(['#', '%']) || (has_words && !is_list) {
            return self.end_grid(&format!(", as line {} is text and no row", self.line), entries);
        }
        let is_frame = !line.contains(|c: char| c.is_alphanumeric() || ",;\t_?".contains(c))
            && (!line.contains(['.', '*']) || line.contains("---"));
        let rows: Vec<Vec<&str>> = match line.find('[') {
            _ if is_frame => Vec::new(),
            Some(start) if is_list => {
                let rows =
                    line[start..].split('[').filter_map(|part| part.split(']').next()).filter(|row| row.contains(','));
                rows.map(|row| row.split(',').map(|cell| cell.trim().trim_matches('"')).collect()).collect()
            }
            _ => vec![self.cells_of(line)],
        };
        rows.into_iter().for_each(|row| self.add_row(row, entries));
    }

    /// A whole puzzle among other text: one character a cell, or nine for the candidates of each cell of a 9×9.
    fn whole_puzzle(&self, line: &str) -> Option<Result<Grid, String>> {
        line.split(|c| !is_symbol(c)).filter(|run| !run.chars().all(|c| "-*_".contains(c))).find_map(|run| {
            if run.len() == 729 && self.size.is_none_or(|size| size == 9) {
                let marks: Vec<String> =
                    characters(run).chunks(9).map(|cell| cell.concat().replace(['.', '0'], "")).collect();
                let empty = marks
                    .iter()
                    .position(String::is_empty)
                    .map(|cell| format!("{} has no candidates", Grid::empty(9).cell_name(cell)));
                return Some(
                    empty.map_or_else(|| grid_of(9, &marks.iter().map(String::as_str).collect::<Vec<_>>()), Err),
                );
            }
            let size = side_of(run.len()).filter(|&size| self.size.is_none_or(|wanted| wanted == size))?;
            let grid = grid_of(size, &characters(run));
            (size > 6 || (grid.is_ok() && self.rows.is_empty())).then_some(grid)
        })
    }

    fn cells_of<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let mut cells: Vec<&str> = match line.chars().find(|c| "\t;,".contains(*c)) {
            Some(separator) => line.split(separator).map(|cell| cell.trim().trim_matches('"')).collect(),
            None => line
                .split(|c: char| c.is_whitespace() || "|:!+│║┃".contains(c))
                .filter(|word| !word.is_empty())
                .collect(),
        };
        let width = self.size.or(self.rows.first().map(Vec::len));
        if cells.len() == width.unwrap_or(9) + 1 && cells.last() == Some(&"") && width.is_some() {
            cells.pop();
        }
        // Boxes that are written without spaces make few words, all equally long.
        let is_packed = cells.iter().all(|word| word.len() == cells[0].len() && word.len() >= cells.len().max(2))
            && Some(cells.len()) != width;
        if is_packed { cells.into_iter().flat_map(characters).collect() } else { cells }
    }

    fn add_row(&mut self, row: Vec<&str>, entries: &mut Vec<Entry>) {
        let whole = side_of(row.len())
            .filter(|&size| self.rows.is_empty() && self.size.is_none_or(|wanted| wanted == size))
            .map(|size| grid_of(size, &row));
        if let Some(grid) = whole.filter(|grid| grid.is_ok() || row.len() > Grid::MAX_SIZE || self.size.is_some()) {
            return entries.push((self.line, grid));
        }
        let size = self.size.or(self.rows.first().map(Vec::len)).unwrap_or(row.len());
        if !(4..=Grid::MAX_SIZE).contains(&row.len()) || (row.len() != size && self.rows.is_empty()) {
            self.finish(entries);
            let size = self.size.unwrap_or(9);
            return entries.push((
                self.line,
                Err(format!(
                    "this line has {} cells; a {size}×{size} puzzle has {}, and a row {size}",
                    row.len(),
                    size * size
                )),
            ));
        }
        if self.rows.is_empty() {
            self.start = self.line;
        }
        self.rows.push(row.into_iter().map(String::from).collect());
        if self.rows.len() == size {
            let rows = std::mem::take(&mut self.rows);
            let grid = match rows.iter().position(|row| row.len() != size) {
                Some(index) => Err(format!("row {} has {} cells, not {size}", index + 1, rows[index].len())),
                None => grid_of(size, &rows.iter().flatten().map(String::as_str).collect::<Vec<_>>()),
            };
            entries.push((self.start, grid));
        }
    }
}
