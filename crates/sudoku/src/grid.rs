//! The contents of a grid.

/// For each cell in reading order, its candidates as bits. A cell with just one holds that digit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub size: usize,
    pub cells: Vec<u64>,
}

const SYMBOLS: &[u8] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn cell_name(size: usize, cell: usize) -> String {
    format!("r{}c{}", cell / size + 1, cell % size + 1)
}

impl Grid {
    pub const MAX_SIZE: usize = 36;

    pub fn empty(size: usize) -> Grid {
        Grid { size, cells: vec![(1 << size) - 1; size * size] }
    }

    pub fn blank(&self) -> u64 {
        (1 << self.size) - 1
    }

    /// From 1.
    #[inline]
    pub fn digit(&self, cell: usize) -> Option<usize> {
        self.cells[cell].is_power_of_two().then(|| self.cells[cell].trailing_zeros() as usize + 1)
    }

    pub fn digits(&self, cell: usize) -> impl Iterator<Item = usize> {
        (1..=self.size).filter(move |digit| self.cells[cell] >> (digit - 1) & 1 == 1)
    }

    pub fn clues(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_power_of_two()).count()
    }

    pub fn cell_name(&self, cell: usize) -> String {
        cell_name(self.size, cell)
    }

    /// One character a cell, with letters after 9; numbers if the letters do not suffice.
    pub fn line(&self) -> String {
        if self.size > SYMBOLS.len() {
            return self.numbers();
        }
        let symbols =
            (0..self.cells.len()).map(|cell| self.digit(cell).map_or(b'.', |digit| SYMBOLS[digit - 1])).collect();
        String::from_utf8(symbols).expect("they are ASCII")
    }

    pub fn numbers(&self) -> String {
        self.rows().concat().iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
    }

    /// With 0 for a blank.
    pub fn rows(&self) -> Vec<Vec<usize>> {
        (0..self.size)
            .map(|row| (0..self.size).map(|column| self.digit(row * self.size + column).unwrap_or(0)).collect())
            .collect()
    }

    /// A board whose boxes have so many rows and columns.
    pub fn board(&self, (height, width): (usize, usize)) -> String {
        let room = self.size.to_string().len();
        let rule = format!("+{}\n", format!("{}+", "-".repeat(width * (room + 1) + 1)).repeat(self.size / width));
        let cell = |&digit: &usize| format!("{:>room$} ", if digit == 0 { ".".into() } else { digit.to_string() });
        let row = |row: &Vec<usize>| {
            row.chunks(width).map(|part| format!("| {}", part.iter().map(cell).collect::<String>())).collect::<String>()
                + "|\n"
        };
        self.rows()
            .chunks(height)
            .fold(rule.clone(), |text, band| text + &band.iter().map(row).collect::<String>() + &rule)
    }
}
