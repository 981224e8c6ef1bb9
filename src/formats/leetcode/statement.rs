//! Finds puzzles in the text of a problem page, a test case or a program.
//!
//! A value is known by its name (`catJump = 1`), or by coming after a board or inside a call of
//! `canMouseWin` or `canIWin`. Everything else is prose or code, and is kept as notes.

use super::stated_output;
use crate::base::limits;
use crate::formats::error::{Cause, ReadError};
use crate::formats::found::Finds;
use crate::formats::json::record::Record;
use crate::formats::keys::{Key, is_spelling_of, misspelling};
use crate::formats::options::ReadOptions;
use crate::formats::prose::{has_label, starts_an_answer, stated_cells, unknown_key};
use crate::formats::scanning::literal::{Lexeme, Lexer, Token, truth};
use crate::formats::scanning::source::{Source, is_decoration, is_heading};
use crate::formats::stated_roles::{Stated, role_named};

const JUMPS: &[Key] = &[Key::CatJump, Key::MouseJump];

pub fn scan<'a>(source: &Source<'a>) -> Result<Vec<Record<'a>>, ReadError> {
    if !source.text.contains(['=', ':', '[', '{', '(']) {
        return Ok(Vec::new());
    }
    // The most certain way first. A program holds lists that are no boards, and comments that are
    // out of date, so those count only when nothing else does.
    let mut first = None;
    for (skips_comments, takes_bare_lists) in [(true, false), (true, true), (false, false)] {
        let scanner = Scanner {
            source,
            lexer: Lexer {
                rest: source.text,
                skips_comments,
            },
            records: Vec::new(),
            expected: &[],
            recent: Vec::new(),
            latest_end: 0,
            object_is_closed: true,
        };
        let records = scanner.run(takes_bare_lists)?;
        if records.iter().any(Record::has_subject) {
            return Ok(records);
        }
        first.get_or_insert(records);
    }
    Ok(first.unwrap_or_default())
}

/// The puzzles of some records, each with the text around it that was not read as a value.
pub fn build(source: &Source, records: &[Record], options: &ReadOptions) -> Finds {
    let mut rest = 0;
    let (mut finds, stated) = (Finds::new(), Stated::of(source.text));
    for (index, record) in records.iter().enumerate() {
        let mut values = Vec::from_iter(record.values().map(|(_, value)| value));
        values.sort_by_key(|value| source.offset(value));
        let is_an_example = source.text[..source.offset(record.at)]
            .trim_end_matches(|c: char| !c.is_alphabetic())
            .ends_with("Input");
        let mut above = Vec::new();
        for value in values {
            let between = source
                .text
                .get(rest..source.offset(value))
                .unwrap_or_default();
            above.extend(unread(between, [rest == 0, false]));
            let mut lexer = Lexer::new(&source.text[source.offset(value)..]);
            lexer.skip_list();
            rest = source.offset(lexer.rest).max(rest);
        }
        let next = records.get(index + 1).map(|next| source.offset(next.at));
        let after = source
            .text
            .get(rest..next.unwrap_or(source.text.len()))
            .unwrap_or_default();
        let own = if next.is_some() {
            own_part(after)
        } else {
            after
        };
        rest += own.len();
        let below = Vec::from_iter(unread(own, [false, true]));
        finds.push(record.build(source, options).map(|mut found| {
            found.heed(&stated, options);
            let has_heading = above.iter().any(|line| is_heading(line));
            found.add_prose(&above, &below, has_heading && found.entry.title.is_empty());
            if is_an_example && records.len() > 1 && found.entry.title.is_empty() {
                found.entry.title = format!("Example {}", index + 1);
            }
            if index < stated_output::MOST_CHECKED && !options.overrides() {
                found.notes.extend(stated_output::check(
                    after,
                    &found.entry.puzzle,
                    &options.control,
                ));
            }
            found
        }));
    }
    finds
}

/// Of the text between two examples, what is about the first: all up to a heading, or else the paragraphs of its answer.
fn own_part(between: &str) -> &str {
    let start = |line: &str| line.as_ptr().addr() - between.as_ptr().addr();
    let heading = between
        .lines()
        .rfind(|line| is_heading(line))
        .map(|line| start(line).saturating_sub(1));
    let answer = between.lines().skip_while(|line| !starts_an_answer(line));
    let last = answer
        .filter(|line| starts_an_answer(line) || has_label(line, "Note"))
        .last();
    let output =
        last.map(|line| start(line) + between[start(line)..].find("\n\n").unwrap_or(line.len()));
    &between[..heading.or(output).unwrap_or(0)]
}

/// The lines of the text between two values. Of a line that also holds a value, the part counts only
/// if it is a sentence or gives a value of its own. `is_whole` says that of the first and the last line.
fn unread(between: &str, is_whole: [bool; 2]) -> impl Iterator<Item = &str> {
    let last = between.matches('\n').count();
    let says_something = move |&(index, line): &(usize, &str)| {
        let is_whole_line = (index > 0 || is_whole[0]) && (index < last || is_whole[1]);
        let is_only_brackets = line
            .chars()
            .all(|c| c.is_whitespace() || "[]{}();,".contains(c));
        let gives_a_value = || unknown_key(line).is_some() || !stated_cells(line).is_empty();
        !is_decoration(line)
            && !is_only_brackets
            && (is_whole_line || gives_a_value() || line.split_whitespace().count() > 6)
    };
    between
        .split('\n')
        .enumerate()
        .filter(says_something)
        .map(|(_, line)| line)
}

struct Scanner<'a, 's> {
    source: &'s Source<'a>,
    lexer: Lexer<'a>,
    records: Vec<Record<'a>>,
    /// What the next bare numbers mean.
    expected: &'static [Key],
    /// The values since the last board or number game, each with how far it was set apart.
    recent: Vec<(Key, usize)>,
    latest_end: usize,
    /// Whether a brace has closed since the last value.
    object_is_closed: bool,
}

impl<'a> Scanner<'a, '_> {
    fn run(mut self, takes_bare_lists: bool) -> Result<Vec<Record<'a>>, ReadError> {
        loop {
            self.lexer.skip_blank();
            let before = self.lexer;
            let Some(token) = self.lexer.next() else {
                return Ok(self.records);
            };
            match token.kind {
                Lexeme::Word | Lexeme::Text if let Some((key, value)) = part(token, self.lexer) => {
                    self.value(key, token.text, value)
                }
                Lexeme::Text
                    if self.lexer.rest.starts_with(':')
                        && Key::named(token.text).is_none()
                        && !self.object_is_closed
                        && let Some(slip) = misspelling(token.text) =>
                {
                    return Err(self.source.syntax(token.text, slip));
                }
                Lexeme::Word => {
                    let name = self.words_of_a_key(before).unwrap_or(token.text);
                    self.name(name);
                }
                Lexeme::Text => self.name(token.text),
                Lexeme::Open if let Some(end) = self.bare_end(before) => {
                    self.value(end, token.text, before)
                }
                Lexeme::Open if takes_bare_lists && starts_board(before) => {
                    self.bare_list(before)?
                }
                Lexeme::Number => self.bare_number(before)?,
                Lexeme::Close => {
                    self.expected = &[];
                    self.object_is_closed |= token.text == "}";
                }
                Lexeme::Open | Lexeme::Assign | Lexeme::Other => {}
            }
            if self.records.len() > limits::PUZZLES {
                return Err(Cause::TooMany.into());
            }
        }
    }

    /// Passes over a key that is written as several words, such as `cat jump`, if one starts at `first`.
    fn words_of_a_key(&mut self, first: Lexer<'a>) -> Option<&'a str> {
        let mut ahead = self.lexer;
        for _ in 0..2 {
            ahead.next().filter(|token| token.kind == Lexeme::Word)?;
            let words = &first.rest[..first.rest.len() - ahead.rest.len()];
            if Key::named(words).is_some() {
                self.lexer = ahead;
                return Some(words);
            }
        }
        None
    }

    fn name(&mut self, word: &'a str) {
        let is_call_of =
            |function| is_spelling_of(word, function) && self.lexer.rest.starts_with('(');
        // In prose, "Lesson: 3" is a heading.
        if let Some(key) = Key::named(word).filter(|&key| key != Key::Lesson && !key.is_of_a_part())
        {
            if let Some(value) = assigned_value(self.lexer, key) {
                self.value(key, word, value);
            }
        } else if is_call_of("canMouseWin") {
            self.expected = JUMPS;
        } else if is_call_of("canIWin") {
            self.expected = &[Key::Highest, Key::Target];
        } else {
            self.expected = &[];
        }
    }

    /// A list that looks like a board is one, unless its name says otherwise.
    fn bare_list(&mut self, list: Lexer<'a>) -> Result<(), ReadError> {
        const GRAPHS: [&str; 4] = ["graph", "edges", "adj", "adjList"];
        let before = &self.source.text[..self.source.offset(list.rest)];
        let mut words = before
            .trim_end_matches([' ', '=', ':', '"'])
            .rsplit(|c: char| !c.is_alphabetic());
        let name = words.next().unwrap_or_default();
        let lists_cells = role_named(name).is_some() && starts_a_pair(list.skip(1));
        if GRAPHS.iter().any(|word| name.ends_with(word)) {
            let what = "a graph, as lists of neighbours; Pounce reads only grids";
            return Err(self.source.error(list.rest, Cause::OtherProblem(what)));
        } else if lists_cells && self.records.last().is_some_and(Record::has_board) {
            // It stays in the words beside that board, where it is asked about.
            self.lexer = list;
            self.lexer.skip_list();
        } else {
            self.value(Key::Grid, list.rest, list);
        }
        Ok(())
    }

    fn bare_number(&mut self, number: Lexer<'a>) -> Result<(), ReadError> {
        let Some((&key, rest)) = self.expected.split_first() else {
            return Ok(());
        };
        self.value(key, number.rest, number);
        self.expected = rest;
        match self.lexer.peek() {
            Some(extra) if rest.is_empty() && extra.kind == Lexeme::Number => {
                Err(self.source.syntax(
                    extra.text,
                    "one number too many: a board is followed by the cat's jump and the mouse's",
                ))
            }
            _ => Ok(()),
        }
    }

    /// In a judge's test case, a pair right after a maze is its entrance, and a second pair its goal.
    fn bare_end(&self, list: Lexer<'a>) -> Option<Key> {
        let record = self
            .records
            .last()
            .filter(|record| record.has_board() && !record.has(Key::Start))?;
        let between = self
            .source
            .text
            .get(self.latest_end..self.source.offset(list.rest))?;
        if !starts_a_pair(list) || !between.trim_start().is_empty() {
            return None;
        }
        [Key::Entrance, Key::Goal]
            .into_iter()
            .find(|&end| !record.has(end))
    }

    /// Adds a value to the puzzle in hand, or starts the next puzzle with it, and passes over it.
    fn value(&mut self, key: Key, at: &'a str, mut value: Lexer<'a>) {
        let is_board = matches!(key, Key::Grid | Key::Maze);
        let is_numbers = matches!(key, Key::Highest | Key::Pool | Key::Target);
        let belongs = |record: &Record| {
            !(record.has(key)
                || is_board && record.has_subject()
                || is_numbers && record.has_board()
                || key.is_of_a_part() && self.object_is_closed)
        };
        let between = self
            .source
            .text
            .get(self.latest_end..self.source.offset(at))
            .unwrap_or_default();
        let gap = between.matches('\n').take(2).count();
        if !self.records.last().is_some_and(belongs) {
            let mut next = Record::new(at);
            // Rules that stand nearer to this board than to the last are this one's.
            let widest = (0..self.recent.len())
                .max_by_key(|&index| self.recent[index].1)
                .filter(|&index| is_board && self.recent[index].1 > gap);
            if let (Some(first), Some(last)) = (widest, self.records.last_mut()) {
                for &(key, _) in &self.recent[first..] {
                    next.set(key, last.take(key).unwrap_or_default());
                }
            }
            self.records.push(next);
            self.recent.clear();
        }
        if is_board || is_numbers {
            self.recent.clear()
        } else {
            self.recent.push((key, gap))
        }
        value.skip_blank();
        if let Some(record) = self.records.last_mut() {
            record.set(key, value.rest);
        }
        self.object_is_closed = false;
        self.lexer = value;
        self.lexer.skip_list();
        self.latest_end = self.source.offset(self.lexer.rest);
        self.expected = if key == Key::Grid { JUMPS } else { &[] };
    }
}

fn starts_a_pair<'a>(tokens: impl Iterator<Item = Token<'a>>) -> bool {
    use Lexeme::{Close, Number, Open, Other};
    let kinds = tokens.take(5).map(|token| token.kind);
    kinds.eq([Open, Number, Other, Number, Close])
}

/// A key such as `fences`, and its value in the text after it. In prose, "cats:" has no list after it.
fn part<'a>(name: Token, mut after: Lexer<'a>) -> Option<(Key, Lexer<'a>)> {
    let key = Key::named(name.text).filter(|key| key.is_of_a_part())?;
    after.next().filter(|token| token.kind == Lexeme::Assign)?;
    let first = after.peek()?;
    let is_quoted = [name.kind, first.kind].contains(&Lexeme::Text);
    (is_quoted || first.text == "[" || truth(first.text).is_some()).then_some((key, after))
}

/// The value after a key's name, past any declaration such as `[5][5]` or `: List[str]`.
fn assigned_value(mut lexer: Lexer, key: Key) -> Option<Lexer> {
    const LONGEST_DECLARATION: usize = 16;
    let mut after_colon = false;
    for _ in 0..LONGEST_DECLARATION {
        if !lexer.continues_line() {
            return None;
        }
        let token = lexer.next()?;
        match token.kind {
            Lexeme::Assign => {
                after_colon = token.text == ":";
                if let Some(value) = fitting_value(lexer, key, after_colon) {
                    return Some(value);
                }
            }
            Lexeme::Word if !after_colon && !lexer.rest.starts_with(']') => return None,
            _ => {}
        }
        if matches!(token.text, "," | "(" | ")" | "." | "==" | "<=" | ">=") {
            return None;
        }
    }
    None
}

/// The value that starts here, if it is of the sort that `key` takes. After a colon there may be a
/// type or prose instead; after an equals sign a wrong value is kept, to be refused by name.
fn fitting_value(mut lexer: Lexer, key: Key, after_colon: bool) -> Option<Lexer> {
    lexer.rest = lexer.rest.trim_start_matches([' ', '*', '`']);
    let first = lexer.peek()?;
    match key {
        Key::Start | Key::Entrance | Key::Goal if first.kind == Lexeme::Number => {
            let second = lexer.skip(1).find(|token| token.text != ",");
            let is_on_this_line = |token: &str| {
                !lexer.rest[..token.as_ptr().addr() - lexer.rest.as_ptr().addr()].contains('\n')
            };
            second
                .is_some_and(|token| token.kind == Lexeme::Number && is_on_this_line(token.text))
                .then_some(lexer)
        }
        Key::Grid | Key::Maze | Key::Pool | Key::Start | Key::Entrance | Key::Goal => {
            lexer.at_list().filter(|&list| match key {
                Key::Grid | Key::Maze => leaf(list)
                    .is_some_and(|(_, depth, is_text)| is_text || depth > 1 || first.text == "["),
                _ => leaf(list).is_some(),
            })
        }
        Key::Title | Key::Notes => (first.kind == Lexeme::Text).then_some(lexer),
        Key::Overshoot | Key::Reuse => Some(lexer),
        _ => {
            let is_a_name =
                first.kind == Lexeme::Word && (after_colon || Key::named(first.text) == Some(key));
            (!is_a_name).then_some(lexer)
        }
    }
}

/// The first number or string of a list: its text, its depth, and whether it is a string.
fn leaf(mut list: Lexer<'_>) -> Option<(&str, usize, bool)> {
    for depth in 1..=3 {
        list = list.at_list()?;
        list.next();
        let mut ahead = list;
        let token = ahead.next()?;
        if matches!(token.kind, Lexeme::Number | Lexeme::Text)
            || depth > 1 && truth(token.text).is_some()
        {
            return (!ahead.next_is(Lexeme::Assign)).then_some((
                token.text,
                depth,
                token.kind == Lexeme::Text,
            ));
        }
    }
    None
}

/// Whether a list with no name looks like a board: rows of digits, or strings of cells.
fn starts_board(list: Lexer) -> bool {
    let mut inside = list;
    let is_call = inside.next().is_some_and(|open| open.text == "(");
    let is_dimension = list
        .at_list()
        .is_none_or(|start| start.rest.len() != list.rest.len());
    !is_call
        && !is_dimension
        && leaf(list).is_some_and(|(text, depth, is_text)| {
            let cells = text
                .chars()
                .filter(|c| "#. 019MCFmcfSE+XO*".contains(*c))
                .count();
            if is_text {
                2 * cells > text.len()
            } else {
                depth > 1
            }
        })
}
