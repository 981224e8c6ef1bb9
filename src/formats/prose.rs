//! The text around a puzzle: its title, its notes, and what it says of other rules.

use super::found::Found;
use super::keys::{Key, is_idle, is_of_an_answer};
use super::note::{Note, Remedy};
use super::scanning::literal::{Lexeme, Lexer, Token, truth};
use super::scanning::source::is_heading;
use super::stated_roles::{Stated, named_in};
use crate::base::text;

/// The starts of phrases that name a rule which a plain maze lacks.
const OTHER_MAZE_RULES: &str = "diagonal|roll|slid|knight|teleport|portal|wrap|cost|eliminat|remov|break |\
    8 direction|eight direction|8 neighbo|eight neighbo|8-conn|8-way";
/// The same for the other games, whose usual statements have most of those words.
const OTHER_RULES: &str = "cat moves first|cat goes first|can be reused|may be reused|can reuse|may reuse|\
    can re-use|may re-use|with replacement";
/// More lines than this around one puzzle are the rest of a web page.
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

impl Found {
    /// Takes a title from the lines above if it `wants_title`, and keeps the rest as notes.
    pub fn add_prose(&mut self, above: &[&str], below: &[&str], wants_title: bool) {
        // Of a whole page, only the nearest lines are about this puzzle.
        let is_page = above.len() + below.len() > MOST_LINES_OF_NOTES;
        let reach = if is_page { 1 } else { MOST_LINES_OF_NOTES };
        let mut near = above
            .iter()
            .rev()
            .take(reach)
            .chain(below.iter().take(reach));
        if let Some(key) = near.find_map(|line| unknown_key(line)) {
            self.ask_about_rule(key);
        }
        let is_padding = |c: char| c.is_whitespace() || "#\",;|`".contains(c);
        let lines = above.iter().chain(below);
        let mut lines = Vec::from_iter(lines.map(|line| line.trim_matches(is_padding)));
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
        let above = &lines[..above.len()];
        let first = above.first().filter(|line| {
            (above.len() == 1 || !is_sentence(line)) && Stated::of(line).roles.is_empty()
        });
        let heading = above.iter().rposition(|line| is_heading(line));
        if wants_title && let Some(index) = heading.or(first.map(|_| 0)) {
            self.entry.title = lines.remove(index).trim_end_matches(':').to_owned();
        }
        if (1..=MOST_LINES_OF_NOTES).contains(&lines.len()) {
            let earlier = self.entry.notes.lines();
            self.entry.notes = Vec::from_iter(earlier.chain(lines)).join("\n");
        }
    }

    pub fn ask_about_rule(&mut self, words: &str) {
        let words = text::excerpt(words, 60);
        let why = format!("\"{words}\" may name a rule that Pounce lacks");
        let remedy = Remedy::Accept(self.entry.puzzle.kind());
        self.notes.push(Note::question(why, remedy));
    }
}
