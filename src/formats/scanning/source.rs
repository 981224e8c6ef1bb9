//! The text being read. Parsers pass slices of it around, and turn one into a place only when needed.

use std::borrow::Cow;
use std::cell::Cell;

use crate::base::limits::SetupError;
use crate::formats::error::{Cause, Place, ReadError};
use crate::formats::mazes::symbol_grid::SymbolGrid;

pub struct Source<'a> {
    pub text: &'a str,
    /// The place last asked for, so that placing each puzzle of a long file takes one pass in all.
    latest: Cell<(usize, Place)>,
}

/// One row of a board, a character a cell, and the text that it came from.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    pub at: &'a str,
    pub cells: Cow<'a, str>,
}

impl AsRef<str> for Row<'_> {
    fn as_ref(&self) -> &str {
        &self.cells
    }
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            latest: Cell::new((0, Place::START)),
        }
    }

    pub fn lines(&self) -> Result<Vec<&'a str>, ReadError> {
        const MOST_LINES: usize = 4_000_000;
        let lines: Vec<_> = self.text.lines().take(MOST_LINES + 1).collect();
        match lines.get(MOST_LINES) {
            Some(excess) => Err(self.syntax(
                excess,
                "the text has more lines than the limit of 4 million",
            )),
            None => Ok(lines),
        }
    }

    /// Where `at`, a slice of the text, starts.
    pub fn offset(&self, at: &str) -> usize {
        at.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn place(&self, at: &str) -> Place {
        let offset = self.offset(at);
        let (from, place) = Some(self.latest.get())
            .filter(|&(from, _)| from <= offset)
            .unwrap_or((0, Place::START));
        let lines = (1..).zip(self.text[from..offset].split('\n'));
        let (line, last_line) = lines.last().unwrap_or((1, ""));
        let place = place.plus(Place {
            line,
            column: last_line.chars().count() + 1,
        });
        self.latest.set((offset, place));
        place
    }

    pub fn error(&self, at: &str, cause: impl Into<Cause>) -> ReadError {
        ReadError::new(Some(self.place(at)), cause)
    }

    pub fn syntax(&self, at: &str, message: impl Into<String>) -> ReadError {
        self.error(at, Cause::Syntax(message.into()))
    }

    /// The grid of some rows of symbols. A fault is placed at its row's line, or else at the last.
    pub fn grid(
        &self,
        lines: &[&str],
        rows: impl Iterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Result<SymbolGrid, ReadError> {
        let place = |row: usize| lines.get(row).or(lines.last()).map(|at| self.place(at));
        SymbolGrid::of_rows(rows).map_err(|(row, error)| ReadError::new(place(row), error))
    }

    /// An error in a board, placed at the row that it is about.
    pub fn board_error(&self, rows: &[Row], error: SetupError) -> ReadError {
        let row = rows.get(error.row().unwrap_or(0));
        ReadError::new(row.map(|row| self.place(row.at)), error)
    }
}

/// Whether a line says nothing: it is blank, the empty cells of a spreadsheet, or a Markdown fence.
pub fn is_decoration(line: &str) -> bool {
    let is_blank = line
        .chars()
        .all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let is_fence = line.trim().strip_prefix("```").is_some_and(|language| {
        language
            .chars()
            .all(|c| c.is_alphanumeric() || "`+-".contains(c))
    });
    is_blank || is_fence || line.starts_with("sep=")
}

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

/// Whether a line holds three letters in a row, as prose does and a row of digits does not.
pub fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic())
        .any(|run| run.chars().nth(2).is_some())
}

/// The count of spaces that all the lines start with.
pub fn indent(lines: &[impl AsRef<str>]) -> usize {
    let spaces = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let indents = lines.iter().map(|line| spaces(line.as_ref()));
    indents.min().unwrap_or(0)
}
