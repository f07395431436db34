//! The tokens of a text, for `library(check/sources)`.

use ponens_engine::{Builtin, Cell, Machine, Res, builtin};
use ponens_syntax::{Number, Token, each_token};

pub const BUILTINS: &[Builtin] = &[builtin!(
    Pure,
    "$tokens(+Text, +Offset, -Tokens) is det",
    tokens,
    "Each is token(Kind, From, To), in characters from Offset. Kind is name(Name), variable(Name), integer(N), a punctuation mark, `end` or `other`."
)];

/// The most that a character can take as a token in the list.
const BYTES_PER_CHARACTER: usize = 8 * size_of::<Cell>();

fn tokens(m: &mut Machine, [text, offset, tokens]: [Cell; 3]) -> Res<bool> {
    let (text, mut characters) = (m.expect_string(text)?, m.expect_count(offset)?);
    m.check_size(text.len().saturating_mul(BYTES_PER_CHARACTER))?;
    let (mut found, mut counted) = (Vec::new(), 0);
    each_token(&text, |token, span| {
        let [from, to] = [span.start, span.end].map(|byte| {
            characters += text[std::mem::replace(&mut counted, byte)..byte].chars().count();
            m.stacks.heap.number(&Number::Int(characters as i64))
        });
        let (kind, detail): (&str, Option<Cell>) = match token {
            Token::Name(name) => ("name", Some(m.atom(name).into())),
            Token::Variable(name) => ("variable", Some(m.atom(name).into())),
            Token::Integer(n) => ("integer", Some(m.stacks.heap.number(&Number::Int(n)))),
            Token::Punctuation(mark) => (mark, None),
            Token::FullStop => ("end", None),
            Token::Other => ("other", None),
        };
        let kind = m.term(kind, detail.as_slice());
        found.push(m.term("token", &[kind, from, to]));
    });
    let found = m.stacks.heap.list(found);
    Ok(m.unify(tokens, found))
}
