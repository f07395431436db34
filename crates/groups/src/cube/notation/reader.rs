//! Reads sequences of moves. What could be meant in two ways is refused, with the way to write each.

use super::{Part, ROTATIONS, Remarks, SLICES, Sequence, Size, TURNS, WIDE};

const MAX_NESTING: usize = 100;
const PRIMES: &str = "'’‘′`´ʼi";
/// The names of stages and cases that spell moves too, as in `R U R' (F2L)`.
const STAGES: [&str; 25] = [
    "F2L", "F2L1", "F2L2", "F2L3", "F2L4", "F2B", "FB", "SB", "DR", "LL", "ELL", "ELS", "LSE", "L4E", "L6E", "BLD",
    "ZBLL", "ZBLS", "ZBF2L", "ZZLL", "LS", "LSLL", "FL", "Ub", "Rb",
];

impl Sequence {
    /// The error names the place and the cause.
    pub fn read(text: &str, size: Size) -> Result<Sequence, String> {
        let mut reader = Reader::new(text, size)?;
        let sequence = reader.sequence(0)?;
        reader.peek().map_or(Ok(sequence), |c| Err(reader.fault(&format!("{c:?} is out of place"))))
    }

    /// Sequences with commas between them.
    pub fn read_list(text: &str, size: Size) -> Result<Vec<Sequence>, String> {
        let (mut reader, mut list) = (Reader::new(text, size)?, Vec::new());
        loop {
            list.push(reader.sequence(0)?);
            if !reader.take(",") {
                return reader.peek().map_or(Ok(list), |c| Err(reader.fault(&format!("{c:?} is out of place"))));
            }
        }
    }
}

struct Reader {
    characters: Vec<char>,
    at: usize,
    moves_read: usize,
    size: Size,
    /// Some turn was written as programs do, such as R1 or R3, so x3 is one too.
    counts_quarters: bool,
}

impl Reader {
    fn new(text: &str, size: Size) -> Result<Reader, String> {
        let mut remarks = Remarks::default();
        let characters = remarks.blank_out(text).chars().collect();
        match remarks.open_comment() {
            Some(place) => Err(format!("the /* at character {place} needs its */")),
            None => Ok(Reader { characters, at: 0, moves_read: 0, size, counts_quarters: false }),
        }
    }

    fn peek(&self) -> Option<char> {
        self.characters.get(self.at).copied()
    }

    fn take(&mut self, any_of: &str) -> bool {
        let found = self.is_at(self.at, any_of);
        self.at += usize::from(found);
        found
    }

    /// The first place from `at` on that is not a space within the line.
    fn past_spaces(&self, at: usize) -> usize {
        let is_space = |c: &&char| c.is_whitespace() && !"\n\r".contains(**c);
        at + self.characters[at..].iter().take_while(is_space).count()
    }

    fn past_digits(&self, at: usize) -> usize {
        at + self.characters[at..].iter().take_while(|c| c.is_ascii_digit()).count()
    }

    fn is_at(&self, at: usize, any_of: &str) -> bool {
        self.characters.get(at).is_some_and(|&c| any_of.contains(c))
    }

    fn text(&self, start: usize, end: usize) -> String {
        String::from_iter(&self.characters[start..end])
    }

    fn fault(&self, cause: &str) -> String {
        format!("move {} (character {}): {cause}", self.moves_read + 1, self.at + 1)
    }

    /// Up to the end, a closing bracket, a comma or a colon.
    fn sequence(&mut self, depth: usize) -> Result<Sequence, String> {
        if depth > MAX_NESTING {
            return Err(self.fault(&format!("brackets nest at most {MAX_NESTING} deep")));
        }
        let mut parts = Vec::new();
        while let Some(c) = self.peek().filter(|&c| !")],:".contains(c)) {
            if c.is_whitespace() {
                self.at += 1;
            } else if "([".contains(c) {
                parts.push(self.repeated_bracket(c, depth)?);
            } else {
                parts.push(self.counted_turn(c)?);
            }
        }
        Ok(Sequence(parts))
    }

    fn counted_turn(&mut self, c: char) -> Result<(Part, u64, bool), String> {
        let (start, part) = (self.at, self.turn(c)?);
        let (count, is_reversed) = self.suffix()?;
        let is_quarters = count.is_some_and(|count| count != 2);
        let next = self.past_spaces(self.at);
        let is_last = next == self.characters.len() || self.is_at(next, ")],:\n\r");
        if "xX".contains(c) && count > Some(2) && is_last && self.moves_read > 0 && !self.counts_quarters {
            let (written, count) = (self.text(start, self.at), count.unwrap_or(1));
            self.at = start;
            return Err(self.fault(&format!(
                "{written} is ambiguous; write (…){count} to repeat moves, or x, x2 or x' to rotate the cube"
            )));
        }
        self.counts_quarters |= is_quarters;
        self.moves_read += 1;
        Ok((part, count.unwrap_or(1), is_reversed))
    }

    fn repeated_bracket(&mut self, opening: char, depth: usize) -> Result<(Part, u64, bool), String> {
        let start = self.at;
        self.at += 1;
        let part = self.bracket(opening, depth)?;
        let end = self.at;
        let (mut count, is_reversed) = self.suffix()?;
        let is_rotation = matches!(&part, Part::Group(Sequence(parts))
            if parts.iter().all(|part| matches!(part.0, Part::Turn(ROTATIONS..SLICES))));
        if count.is_none() && !is_rotation {
            count = self.detached_count()?;
        } else if let Some(count) = count
            && self.is_at(self.at, "xX")
            && self.characters.get(self.at + 1).is_none_or(|c| c.is_whitespace() || ")],:".contains(*c))
        {
            return Err(self.fault(&format!(
                "{count}x is ambiguous; drop the x to repeat the bracket, or put a space before it to rotate the cube"
            )));
        }
        let stands_alone = self.at == end && self.characters[..start].last().is_some_and(|c| c.is_whitespace());
        if stands_alone && STAGES.contains(&&*self.text(start + 1, end - 1)) {
            return Err(format!(
                "{} at character {} is ambiguous; put // before a remark, or spaces between moves",
                self.text(start, end),
                start + 1
            ));
        }
        Ok((part, count.unwrap_or(1), is_reversed))
    }

    /// The count of a bracket in the forms `x3`, ` x 3` and ` * 3`.
    fn detached_count(&mut self) -> Result<Option<u64>, String> {
        let mark = self.past_spaces(self.at);
        if !self.is_at(mark, "xX*^×") {
            return Ok(None);
        }
        let start = self.past_spaces(mark + 1);
        let end = self.past_digits(start);
        if self.is_at(mark, "xX") {
            let digits = self.text(start, end);
            let is_glued = start == mark + 1;
            if digits.is_empty() || self.is_at(end, PRIMES) {
                return Ok(None);
            }
            if is_glued && (digits == "1" || digits == "2") {
                self.at = mark;
                return Err(self.fault(&format!(
                    "x{digits} after a bracket is ambiguous; write (…){digits} to repeat it, or (x{digits}) to rotate \
                     the cube"
                )));
            }
        }
        self.at = start;
        self.number().map(Some)
    }

    fn bracket(&mut self, opening: char, depth: usize) -> Result<Part, String> {
        let (start, setup) = (self.at, self.sequence(depth + 1)?);
        let is_commutator = self.peek() == Some(',');
        let part = if opening == '[' && self.take(",:") {
            Part::Bracket { setup, action: self.sequence(depth + 1)?, is_commutator }
        } else {
            Part::Group(setup)
        };
        let closing = if opening == '[' { "]" } else { ")" };
        if self.take(closing) {
            Ok(part)
        } else {
            Err(self.fault(&format!("the {opening} at character {start} needs its {closing}")))
        }
    }

    fn turn(&mut self, c: char) -> Result<Part, String> {
        let named = |c: char| TURNS.iter().position(|turn| turn.0.chars().eq([c]));
        let turn = match (named(c), named(c.to_ascii_uppercase()), named(c.to_ascii_lowercase())) {
            (Some(turn), ..) | (_, _, Some(turn @ ROTATIONS..SLICES)) => turn,
            (_, Some(face @ ..WIDE), _) => face + WIDE,
            _ => {
                return Err(
                    self.fault(&format!("{c:?} is not a move; they are U D L R F B, M E S, x y z, and r or Rw"))
                );
            }
        };
        if turn >= SLICES && self.size == Size::Two {
            return Err(self.fault(&format!("a 2×2×2 has no slice {c}")));
        }
        self.at += 1;
        Ok(Part::Turn(if turn < WIDE && self.take("w") { turn + WIDE } else { turn }))
    }

    /// A count, if any, and whether a prime before or after it reverses the part.
    fn suffix(&mut self) -> Result<(Option<u64>, bool), String> {
        let is_reversed = self.take(PRIMES);
        let count = if self.take("²") {
            Some(2)
        } else if self.take("*^×") {
            self.at = self.past_spaces(self.at);
            Some(self.number()?)
        } else if self.past_digits(self.at) > self.at {
            Some(self.number()?)
        } else {
            None
        };
        Ok((count, is_reversed != self.take(PRIMES)))
    }

    fn number(&mut self) -> Result<u64, String> {
        let start = self.at;
        self.at = self.past_digits(start);
        self.text(start, self.at).parse().map_err(|_| self.fault("a count of at most 19 digits is needed"))
    }
}
