//! What stands among moves without being one: comments, counts and times in brackets, and the numbers of a list.

/// A longer bracket is no note.
const LONGEST_NOTE: usize = 80;
/// The words of a note. The single letters are metrics, as in `(20f*)`.
const UNITS: [&str; 22] = [
    "f", "q", "s", "h", "e", "htm", "qtm", "stm", "etm", "ftm", "atm", "obtm", "qstm", "sqtm", "move", "moves", "turn",
    "turns", "sec", "seconds", "tps", "optimal",
];

/// Finds the remarks of a text, which may come in pieces.
#[derive(Default)]
pub struct Remarks {
    open_comment: Option<usize>,
}

impl Remarks {
    /// The character, from 1 in its piece, of a `/*` that is not closed yet.
    pub fn open_comment(&self) -> Option<usize> {
        self.open_comment
    }

    /// The next whole lines, with a space for each character of a remark. So the moves keep their places.
    pub fn blank_out(&mut self, lines: &str) -> String {
        let mut characters: Vec<char> = lines.chars().collect();
        let (mut at, mut starts_line) = (0, true);
        while at < characters.len() {
            let length = match (&characters[at..], self.open_comment) {
                (['*', '/', ..], Some(_)) => {
                    self.open_comment = None;
                    2
                }
                (_, Some(_)) | (['\u{feff}', ..], _) => 1,
                (['/', '*', ..], _) => {
                    self.open_comment = Some(at + 1);
                    2
                }
                (rest @ (['/', '/', ..] | ['#', ..]), _) => rest.iter().take_while(|&&c| !ends_line(c)).count(),
                (rest @ ['(' | '[' | '{', ..], _) => note_length(rest),
                (rest, _) if starts_line => item_number_length(rest),
                _ => 0,
            };
            characters[at..at + length].fill(' ');
            starts_line = ends_line(characters[at]) || (starts_line && characters[at].is_whitespace());
            at += length.max(1);
        }
        String::from_iter(&characters)
    }
}

fn ends_line(c: char) -> bool {
    c == '\n' || c == '\r'
}

/// The length of the `12.` or `12)` that `text` starts with, or 0.
fn item_number_length(text: &[char]) -> usize {
    let digits = text.iter().take_while(|c| c.is_ascii_digit()).count();
    if digits > 0 && matches!(text[digits..], ['.' | ')', ' ' | '\t' | '\u{a0}', ..]) { digits + 1 } else { 0 }
}

/// The length of the bracket that `text` starts with, if it has only numbers and their units; or else 0.
fn note_length(text: &[char]) -> usize {
    let closing = match text[0] {
        '(' => ')',
        '[' => ']',
        _ => '}',
    };
    let Some(end) = text.iter().take(LONGEST_NOTE).position(|&c| c == closing) else { return 0 };
    let inside = String::from_iter(&text[1..end]).to_ascii_lowercase();
    let is_filler = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,:;/*+-=".contains(c);
    let first_word = inside.trim_start().split(is_filler).next().unwrap_or("");
    // `(f2)` is a move, so a note starts with its number or with a whole word.
    let is_note = first_word.len() != 1
        && inside.contains(|c: char| c.is_ascii_digit())
        && inside.split(is_filler).all(|word| word.is_empty() || UNITS.contains(&word));
    if is_note { end + 1 } else { 0 }
}
