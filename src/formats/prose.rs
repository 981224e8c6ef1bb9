//! The text around a puzzle: its title, its notes, and what it says of other rules.

use super::found::Found;
use super::keys::{Key, is_idle, is_of_an_answer};
use super::note::{Note, Remedy};
use super::scanning::literal::{Lexeme, Lexer, Token, truth};
use super::scanning::source::is_heading;
use super::stated_roles::{Stated, named_in, role_named};
use crate::base::grid::Cell;
use crate::base::text;

/// The starts of phrases that name a rule which a plain maze lacks.
const OTHER_MAZE_RULES: &str = "diagonal|roll|slid|knight|teleport|portal|wrap|cost|eliminat|remov|break |\
    8 direction|eight direction|8 neighbo|eight neighbo|8-conn|8-way";
/// The same for the other games, whose usual statements have most of those words.
const OTHER_RULES: &str = "cat moves first|cat goes first|can be reused|may be reused|can reuse|may reuse|\
    can re-use|may re-use|with replacement";
/// More lines than this around one puzzle are the rest of a web page, of which only its stated output is kept.
const MOST_LINES_OF_NOTES: usize = 12;

pub fn is_sentence(line: &str) -> bool {
    line.split_whitespace().nth(8).is_some()
        || line.ends_with('.') && line.split_whitespace().nth(3).is_some()
}

/// Whether a line is a statement, a brace or a comment's mark in a program.
pub fn is_code(line: &str) -> bool {
    let line = line.trim();
    ["{", "}", "};", "/*", "/**", "*/"].contains(&line)
        || line.ends_with([';', '{', ')', ':'])
            && line.contains(['=', '('])
            && line.contains(char::is_lowercase)
}

/// Whether a line starts as only a program's do.
pub fn starts_a_program(line: &str) -> bool {
    let word = line.split(' ').next().unwrap_or_default();
    word == "#include" || ["def", "fn", "func", "function"].contains(&word) && line.contains('(')
}

/// Whether a text declares what a solution does.
pub fn is_a_solution(text: &str) -> bool {
    let is_declared = |(at, _): (usize, &str)| {
        ["bool ", "func ", "def ", "function ", "var "]
            .iter()
            .any(|word| text[..at].ends_with(word))
    };
    ["class Solution", "impl Solution"]
        .iter()
        .any(|sign| text.contains(sign))
        || ["canMouseWin", "canIWin", "canReachCheese"]
            .iter()
            .any(|name| text.match_indices(name).any(is_declared))
}

pub fn names_a_rule(text: &str) -> bool {
    named_in(text, OTHER_MAZE_RULES).is_some()
}

/// The name in `k = 1` or `"walls": [[0, 1]]`, if Pounce has no rule for it and it could change the answer.
pub fn unknown_key(line: &str) -> Option<&str> {
    if !line.contains(['=', ':']) || is_code(line) || !Stated::of(line).roles.is_empty() {
        return None;
    }
    // The comma stands for the start of the line.
    let tokens = Vec::from_iter(Lexer::new(",").chain(Lexer::new(line)));
    let is_a_pair = |[before, name, sign, value]: &&[Token; 4]| {
        let is_named = matches!(
            (name.kind, sign.text),
            (Lexeme::Word, "=") | (Lexeme::Text, "=" | ":")
        );
        let is_known =
            Key::named(name.text).is_some() || is_idle(name.text) || is_of_an_answer(name.text);
        let has_value =
            matches!(value.kind, Lexeme::Number | Lexeme::Open) || truth(value.text).is_some();
        // After a word it is part of a sentence or a declaration.
        before.kind != Lexeme::Word && is_named && has_value && !is_known
    };
    Some(tokens.array_windows().find(is_a_pair)?[1].text)
}

/// Whether a line starts what a page says of its example's answer.
pub fn starts_an_answer(line: &str) -> bool {
    has_label(line, "Output") || has_label(line, "Explanation")
}

/// Whether a line starts with a word, after any bullet.
pub fn has_label(line: &str, word: &str) -> bool {
    line.trim_start_matches(|c: char| !c.is_alphabetic())
        .starts_with(word)
}

/// The cells that a line gives a role or a value, as `(0, 1) is a wall` and `maze[0][1] = 0` do.
pub fn stated_cells(line: &str) -> Vec<Cell> {
    let line = line.replace("][", ",");
    let tokens = Vec::from_iter(Lexer {
        rest: &line,
        skips_comments: false,
    });
    let sets_a_cell = |[close, sign, value]: &[Token; 3]| {
        close.text == "]" && sign.text == "=" && value.kind != Lexeme::Open
    };
    // A path of cells is an answer.
    let is_a_role =
        |word: &Token| role_named(word.text).is_some() && !word.text.eq_ignore_ascii_case("path");
    if !tokens.array_windows().any(sets_a_cell) && !tokens.iter().any(is_a_role) {
        return Vec::new();
    }
    let cell = |[open, row, comma, col, close]: &[Token; 5]| {
        let cell = Cell::new(row.text.parse().ok()?, col.text.parse().ok()?);
        (open.kind == Lexeme::Open && comma.text == "," && close.kind == Lexeme::Close)
            .then_some(cell)
    };
    tokens.array_windows().filter_map(cell).collect()
}

fn unpadded(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || "#\",;|`".contains(c))
}

/// The last heading above a board, or else the first line, unless that starts a text or a legend.
fn title_among(above: &[&str]) -> Option<usize> {
    let roles = |lines: &[&str]| Stated::of(&lines.join("\n")).roles.len();
    let heading = above.iter().rposition(|line| is_heading(unpadded(line)));
    heading.or_else(|| {
        let (first, rest) = above.split_first()?;
        let starts_a_text = !rest.is_empty() && is_sentence(unpadded(first));
        (!starts_a_text && roles(above) == roles(rest)).then_some(0)
    })
}

impl Found {
    /// Takes a title from the lines above if it `wants_title`, and keeps the rest as notes.
    pub fn add_prose(&mut self, above: &[&str], below: &[&str], wants_title: bool) {
        self.ask_about_values(above, below);
        let mut lines = Vec::from_iter(above.iter().chain(below).map(|line| unpadded(line)));
        let is_plain = self.entry.puzzle.game().is_plain_walk;
        let rules = if is_plain {
            OTHER_MAZE_RULES
        } else {
            OTHER_RULES
        };
        let is_a_rule = |line: &&&str| named_in(line, rules).is_some() && !is_code(line);
        if let Some(line) = lines.iter().find(is_a_rule) {
            self.ask_about_rule(line);
        }
        if wants_title && let Some(index) = title_among(above) {
            self.entry.title = lines.remove(index).trim_end_matches(':').to_owned();
        }
        if lines.len() > MOST_LINES_OF_NOTES {
            let claim = below.first().filter(|line| starts_an_answer(line));
            lines = Vec::from_iter(claim.map(|line| unpadded(line)));
        }
        if !lines.is_empty() {
            let earlier = self.entry.notes.lines();
            self.entry.notes = Vec::from_iter(earlier.chain(lines)).join("\n");
        }
    }

    pub fn ask_about_rule(&mut self, words: &str) {
        self.ask(words, "may name a rule that Pounce lacks");
    }

    fn ask_about_values(&mut self, above: &[&str], below: &[&str]) {
        // Of a whole page, only the nearest lines are about this puzzle.
        let is_page = above.len() + below.len() > MOST_LINES_OF_NOTES;
        let reach = if is_page { 1 } else { MOST_LINES_OF_NOTES };
        let (above, below) = (above.iter().rev().take(reach), below.iter().take(reach));
        if let Some(key) = above
            .clone()
            .chain(below.clone())
            .find_map(|line| unknown_key(line))
        {
            self.ask_about_rule(key);
        }
        let Some(board) = self.entry.puzzle.board() else {
            return;
        };
        // Words about the cells where the pieces stand say nothing new.
        let has_piece = |cell| board.size().contains(cell) && board.has_piece(cell);
        let mut lines = above.chain(below.take_while(|line| !starts_an_answer(line)));
        if let Some(line) = lines.find(|line| !stated_cells(line).into_iter().all(has_piece)) {
            self.ask(line, "is about a cell, but only the board itself is read");
        }
    }

    fn ask(&mut self, words: &str, doubt: &str) {
        let why = format!("\"{}\" {doubt}", text::excerpt(words.trim(), 60));
        let remedy = Remedy::Accept(self.entry.puzzle.kind());
        self.notes.push(Note::question(why, remedy));
    }
}
