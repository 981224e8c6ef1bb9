//! Numbers, strings and lists as JSON and the common programming languages spell them.

use std::borrow::Cow;

use super::source::{Row, Source};
use crate::base::limits::{self, Limit};
use crate::formats::error::ReadError;
use crate::formats::mazes::symbol_grid::symbols_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    Word,
    Number,
    Text,
    Open,
    Close,
    /// `=`, `:=` or `:`.
    Assign,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Lexeme,
    /// For a string, what is between the quotes.
    pub text: &'a str,
    has_escapes: bool,
}

/// Each truth value, and the one character that stands for it in a packed row.
pub const TRUTHS: [(&str, &str); 2] = [("True", "⊤"), ("False", "⊥")];

pub const SHORTENED: &str = "the array is shortened with ..., so some of its cells are left out; print it whole, or save it with numpy.savetxt or to_csv";

/// The character for a word that is a truth value.
pub fn truth(word: &str) -> Option<&'static str> {
    let known = TRUTHS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word));
    known.map(|&(_, mark)| mark)
}

impl<'a> Token<'a> {
    /// How much deeper in brackets the text after it is.
    fn nesting(self) -> i32 {
        i32::from(self.kind == Lexeme::Open) - i32::from(self.kind == Lexeme::Close)
    }

    /// The text, with a string's escapes undone.
    #[inline]
    pub fn unescaped(self) -> Cow<'a, str> {
        let decoded = self
            .has_escapes
            .then(|| serde_json::from_str::<String>(&format!("\"{}\"", self.text)).ok())
            .flatten();
        decoded.map_or(self.text.into(), Cow::Owned)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lexer<'a> {
    pub rest: &'a str,
    /// Whether comments are passed over, or read like any other text.
    pub skips_comments: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            skips_comments: true,
        }
    }

    pub fn peek(mut self) -> Option<Token<'a>> {
        self.next()
    }

    pub fn next_is(self, kind: Lexeme) -> bool {
        self.peek().is_some_and(|token| token.kind == kind)
    }

    /// Whether the next token is on the line of the last one.
    pub fn continues_line(self) -> bool {
        !self
            .rest
            .chars()
            .take_while(|c| c.is_whitespace())
            .any(|c| c == '\n')
    }

    #[inline(always)]
    pub fn skip_blank(&mut self) {
        // Nearly always there is one space at most.
        self.rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
        if !matches!(self.rest.as_bytes(), [b'"' | b',' | b'0'..=b'~', ..]) {
            self.skip_space_and_comments();
        }
    }

    fn skip_space_and_comments(&mut self) {
        loop {
            self.rest = self.rest.trim_start_matches(|c: char| {
                c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
            });
            let end = match self.rest.as_bytes() {
                [b'#', ..] if is_an_unquoted_row(self.rest) => return,
                [b'/', b'/', ..] | [b'#', ..] if self.skips_comments => "\n",
                [b'/', b'*', ..] if self.skips_comments => {
                    self.rest = after_block_comment(self.rest);
                    continue;
                }
                _ => return,
            };
            self.rest = self
                .rest
                .split_once(end)
                .map_or(&self.rest[self.rest.len()..], |(_, after)| after);
        }
    }

    fn take(&mut self, kind: Lexeme, length: usize) -> Token<'a> {
        let (text, rest) = self.rest.split_at(length);
        self.rest = rest;
        Token {
            kind,
            text,
            has_escapes: false,
        }
    }

    /// A string in straight quotes that has no escapes.
    #[inline]
    fn plain_string(&mut self) -> Option<Token<'a>> {
        let inside = self.rest.strip_prefix('"')?;
        let end = inside
            .bytes()
            .position(|byte| matches!(byte, b'"' | b'\\' | b'\n'))?;
        let (text, rest) = inside.split_at(end);
        self.rest = rest.strip_prefix('"')?;
        Some(Token {
            kind: Lexeme::Text,
            text,
            has_escapes: false,
        })
    }

    fn any_token(&mut self) -> Option<Token<'a>> {
        let first = self.rest.chars().next()?;
        Some(match self.rest.as_bytes() {
            [b'[' | b'{' | b'(', ..] => self.take(Lexeme::Open, 1),
            [b']' | b'}' | b')', ..] => self.take(Lexeme::Close, 1),
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => {
                self.take(Lexeme::Number, self.run_length(true))
            }
            [b'=' | b'<' | b'>' | b'!', b'=', ..] | [b':', b':', ..] => self.take(Lexeme::Other, 2),
            [b':', b'=', ..] | [b'=', b'>', ..] => self.take(Lexeme::Assign, 2),
            [b'=' | b':', ..] => self.take(Lexeme::Assign, 1),
            _ if first.is_alphabetic() || first == '_' => {
                self.take(Lexeme::Word, self.run_length(false))
            }
            _ => self
                .string()
                .unwrap_or_else(|| self.take(Lexeme::Other, first.len_utf8())),
        })
    }

    /// A string that closes on its line. The quotes may be curly, or escaped as in a log.
    fn string(&mut self) -> Option<Token<'a>> {
        let (inside, closers): (_, &[char]) = match self.rest.chars().next()? {
            '"' => (&self.rest[1..], &['"']),
            '\\' => (self.rest.strip_prefix("\\\"")?, &['\\']),
            quote @ ('“' | '”' | '„') => (&self.rest[quote.len_utf8()..], &['“', '”', '"']),
            quote @ ('\'' | '‘' | '’') => (&self.rest[quote.len_utf8()..], &['\'', '‘', '’']),
            _ => return None,
        };
        let mut escaped = false;
        // A low quote only ever opens, so the search for its end stops at the next.
        let is_low = self.rest.starts_with('„');
        let (end, closer) = inside
            .char_indices()
            .take_while(|&(_, c)| c != '\n' && !(is_low && c == '„'))
            .find(|(_, c)| {
                let closes = !escaped && closers.contains(c);
                escaped = !escaped && *c == '\\' && closers == ['"'];
                closes
            })?;
        let after = &inside[end + closer.len_utf8()..];
        self.rest = if closer == '\\' {
            after.strip_prefix('"')?
        } else {
            after
        };
        Some(Token {
            kind: Lexeme::Text,
            text: &inside[..end],
            has_escapes: inside[..end].contains('\\'),
        })
    }

    /// The length of a word or number. A point or an apostrophe within it is part of it.
    fn run_length(&self, is_number: bool) -> usize {
        let mut chars = self.rest.char_indices().skip(1).peekable();
        while let Some((index, c)) = chars.next() {
            let next = chars.peek().map_or(' ', |&(_, next)| next);
            let joins = if is_number {
                c == '.' && next.is_ascii_digit()
            } else {
                matches!(c, '\'' | '’') && next.is_alphabetic()
            };
            if !(c.is_alphanumeric() || c == '_' || joins) {
                return index;
            }
        }
        self.rest.len()
    }

    /// Passes over what constructs a list, such as `new int[5][5]` or `vec!`, and stops before the
    /// list's own bracket. `None` if no list follows.
    pub fn at_list(mut self) -> Option<Self> {
        const LONGEST_CONSTRUCTOR: usize = 16;
        for _ in 0..LONGEST_CONSTRUCTOR {
            let before = self;
            let token = self.next()?;
            let mut ahead = self;
            match token.kind {
                Lexeme::Open
                    if token.text == "("
                        && self.next_is(Lexeme::Open)
                        && !self.rest.trim_start().starts_with('(') => {}
                Lexeme::Open => {
                    let closer = ahead
                        .find(|token| token.kind != Lexeme::Number)
                        .filter(|token| token.text == "]");
                    let is_dimension = closer.is_some()
                        && ahead
                            .rest
                            .starts_with(|c: char| c.is_alphabetic() || "[{".contains(c));
                    if !(is_dimension || closer.is_some() && ahead.rest.starts_with(" {")) {
                        return Some(before);
                    }
                    self = ahead;
                }
                Lexeme::Word if self.continues_line() || self.next_is(Lexeme::Open) => {}
                Lexeme::Other
                    if matches!(token.text, "!" | "." | "::" | "<" | ">" | "&" | "`" | "*") => {}
                _ => return None,
            }
        }
        None
    }

    /// Passes over the list that starts here, whatever it holds.
    pub fn skip_list(&mut self) {
        let mut depth = 0;
        for token in self {
            depth += token.nesting();
            if depth <= 0 {
                break;
            }
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    /// Nearly every token of a long input is a comma or a plain row, so those are tried first.
    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_blank();
        if self.rest.starts_with(',') {
            return Some(self.take(Lexeme::Other, 1));
        }
        self.plain_string().or_else(|| self.any_token())
    }
}

/// The one number at the start of `text`.
pub fn number(source: &Source, text: &str, limit: Limit) -> Result<u16, ReadError> {
    let mut lexer = Lexer::new(text);
    let token = lexer
        .next()
        .ok_or_else(|| source.error(text, limit.refuse("nothing")))?;
    // `1,000`, `1 000` and `10 * 4` must not be read as their first part. In a call, `10,100` is two figures.
    let is_named = source.text[..source.offset(text)]
        .trim_end()
        .ends_with(['=', ':']);
    let is_grouped = matches!(
        lexer.rest.as_bytes(),
        [b',' | b' ' | b'\'' | b'_', b'0'..=b'9', ..]
    );
    let operand = lexer
        .rest
        .trim_start_matches(' ')
        .strip_prefix(['+', '-', '*', '/', '^']);
    let is_sum = operand.is_some_and(|rest| {
        rest.trim_start_matches([' ', '*'])
            .starts_with(|c: char| c.is_ascii_digit())
    });
    if is_named && is_grouped || is_sum {
        let why = "write this figure as one plain number, with no separator or arithmetic";
        return Err(source.syntax(token.text, why));
    }
    limit
        .parse(token.text)
        .map_err(|error| source.error(token.text, error))
}

/// The items of the list at the start of `text`. An item that is a list itself comes back packed,
/// a character for each of its cells.
pub fn list<'a>(source: &Source, text: &'a str, limit: Limit) -> Result<Vec<Row<'a>>, ReadError> {
    let mut lexer = Lexer::new(text)
        .at_list()
        .ok_or_else(|| source.syntax(text, "expected a list in brackets"))?;
    let opening = lexer.next().map_or(text, |token| token.text);
    let mut items: Vec<Row> = Vec::with_capacity(16);
    let mut nested = false;
    loop {
        let token = lexer
            .next()
            .ok_or_else(|| source.syntax(opening, "this list is never closed"))?;
        let open_row = if nested { items.last_mut() } else { None };
        match (token.kind, open_row) {
            (Lexeme::Open, _) if token.text == "(" && lexer.next_is(Lexeme::Close) => {
                lexer.next();
            }
            (Lexeme::Open, None)
                if lexer.rest.starts_with("]{") || lexer.rest.starts_with("] {") =>
            {
                lexer.next();
            }
            (Lexeme::Open, None) => {
                items.push(Row {
                    at: token.text,
                    cells: Cow::Borrowed(""),
                });
                nested = true;
            }
            (Lexeme::Open, Some(_)) => {
                let why = "the lists are nested too deeply: a board is a list of rows";
                return Err(source.syntax(token.text, why));
            }
            (Lexeme::Close, None) => return Ok(items),
            (Lexeme::Close, Some(_)) => nested = false,
            (Lexeme::Number | Lexeme::Text, None) => items.push(Row {
                at: token.text,
                cells: token.unescaped(),
            }),
            (Lexeme::Other, _)
                if token.text == "…" || token.text == "." && lexer.rest.starts_with("..") =>
            {
                return Err(source.syntax(token.text, SHORTENED));
            }
            (kind, Some(row))
                if matches!(kind, Lexeme::Number | Lexeme::Text) || truth(token.text).is_some() =>
            {
                let unescaped = token.unescaped();
                let cell = match kind {
                    Lexeme::Word => truth(token.text).unwrap_or_default(),
                    Lexeme::Number => token.text.trim_end_matches(".0"),
                    _ => &unescaped,
                };
                let is_whole_row =
                    kind == Lexeme::Text && row.cells.is_empty() && lexer.next_is(Lexeme::Close);
                if symbols_of(cell).count() != 1 && !is_whole_row {
                    let why = format!("a cell is one symbol, not {cell:.40}");
                    return Err(source.syntax(token.text, why));
                } else if row.cells.len() > MOST_ROW_BYTES {
                    return Err(source.error(token.text, limit.refuse("more")));
                }
                row.cells.to_mut().push_str(cell);
            }
            (Lexeme::Word, _) if lexer.continues_line() && lexer.at_list().is_some() => {}
            (Lexeme::Other, _) if matches!(token.text, "," | "." | "!" | "::" | "&") => {}
            _ => {
                let why = format!("unexpected {:.40} in a list", token.text);
                return Err(source.syntax(token.text, why));
            }
        }
        if items.len() > limits::MAZE_SIDE.max.into() {
            return Err(source.error(token.text, limit.refuse("more")));
        }
    }
}

/// The value that starts the text, in the quotes, brackets and words of JSON, from those of Python or JavaScript.
pub fn as_json(text: &str) -> String {
    let (mut json, mut depth) = (String::new(), 0);
    for token in Lexer::new(text) {
        match (token.kind, token.text) {
            (Lexeme::Word, "null" | "None") => json += "null",
            (Lexeme::Word, word) if truth(word).is_some() => json += &word.to_lowercase(),
            (Lexeme::Word | Lexeme::Text, _) => {
                json += &serde_json::Value::from(token.unescaped()).to_string()
            }
            (Lexeme::Open, "(") => json += "[",
            (Lexeme::Close, bracket) => {
                json.truncate(json.trim_end_matches(',').len());
                json += if bracket == "}" { "}" } else { "]" };
            }
            (_, other) => json += other,
        }
        depth += token.nesting();
        if depth <= 0 {
            break;
        }
    }
    json
}

/// `#..#` is no comment, and passing over it would lose a row.
fn is_an_unquoted_row(text: &str) -> bool {
    let line = text.chars().take(200).take_while(|&c| c != '\n');
    line.clone().any(|c| c == '.') && line.clone().all(|c| "#.MCF,".contains(c))
}

/// Comments nest in RON and Rust, but not in C. If another opens before the first `*/` and too few
/// close soon after, the comment ends at that first one.
fn after_block_comment(text: &str) -> &str {
    const FURTHEST_NESTED_END: usize = 1024;
    let first_end = text[2..].find("*/").map_or(text.len(), |end| end + 4);
    let within = &text.as_bytes()[..text.len().min(first_end + FURTHEST_NESTED_END)];
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = within.get(at..at + 2) {
        at += if matches!(pair, b"/*" | b"*/") { 2 } else { 1 };
        depth += i32::from(pair == b"/*") - i32::from(pair == b"*/");
        if depth == 0 {
            return &text[at..];
        }
    }
    &text[first_end..]
}

/// Room for the longest row, in emoji.
const MOST_ROW_BYTES: usize = 8 * limits::MAZE_SIDE.max as usize;
