//! The text around a puzzle: its title, its notes, and what it says of other rules.

use super::found::Found;
use super::note::{Note, Remedy};
use crate::base::text;

/// The starts of words that name a rule that a plain maze lacks.
const OTHER_RULES: [&str; 14] = [
    "diagonal",
    "roll",
    "slid",
    "knight",
    "teleport",
    "portal",
    "wrap",
    "cost",
    "eliminat",
    "8 direction",
    "eight direction",
    "8 neighbo",
    "eight neighbo",
    "8-conn",
];
/// More lines than this around one puzzle are the rest of a web page.
const MOST_LINES_OF_NOTES: usize = 12;

/// `Example 2:` or `Level 3`.
pub fn is_heading(line: &str) -> bool {
    let mut words = line.trim_start_matches(['#', '*']).split_whitespace();
    let is_number = |word: &str| {
        word.trim_end_matches([':', '.', '*'])
            .parse::<u32>()
            .is_ok()
    };
    words.next().is_some_and(|word| {
        word.starts_with(char::is_uppercase) && word.chars().all(char::is_alphabetic)
    }) && words.next().is_some_and(is_number)
}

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
    let text = text.to_lowercase();
    let starts_a_word = |(at, _): (usize, &str)| !text[..at].ends_with(char::is_alphabetic);
    OTHER_RULES
        .iter()
        .any(|rule| text.match_indices(rule).any(starts_a_word))
}

impl Found {
    /// Takes a title from the lines above if it `wants_title`, and keeps the rest as notes.
    pub fn add_prose(&mut self, above: &[&str], below: &[&str], wants_title: bool) {
        let is_padding = |c: char| c.is_whitespace() || "#\",;|`".contains(c);
        let mut lines = Vec::from_iter(
            above
                .iter()
                .chain(below)
                .map(|line| line.trim_matches(is_padding)),
        );
        if let Some(line) = lines
            .iter()
            .find(|line| names_a_rule(line) && !is_code(line))
            && self.entry.puzzle.game().is_plain_walk
        {
            self.ask_about_rule(line);
        }
        let above = &lines[..above.len()];
        let first = above
            .first()
            .filter(|line| above.len() == 1 || !is_sentence(line));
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
        let why = format!(
            "\"{}\" may name a rule that Pounce lacks",
            text::excerpt(words, 60)
        );
        self.notes.push(Note::question(
            why,
            Remedy::Accept(self.entry.puzzle.kind()),
        ));
    }
}
