//! The text being read. Parsers pass slices of it around, and turn one into a place only when needed.

use std::borrow::Cow;
use std::cell::Cell;

use super::{Cause, Found, Place, ReadError};
use crate::limits::{self, SetupError};
use crate::puzzle::{Entry, Puzzle};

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

/// A text of one board, with the prose above and below it set apart.
pub struct Framed<'a> {
    pub above: Vec<&'a str>,
    pub lines: Vec<&'a str>,
    pub below: Vec<&'a str>,
}

/// What spreadsheets put between cells, the least ambiguous first.
pub const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            latest: Cell::new((0, Place::START)),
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
        let between = &self.text[from..offset];
        let last_line = between.rsplit('\n').next().unwrap_or_default();
        let lines = between.bytes().filter(|&byte| byte == b'\n').count();
        let place = place.plus(Place {
            line: lines + 1,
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

    /// An error in a board, placed at the row that it is about.
    pub fn board_error(&self, rows: &[Row], error: SetupError) -> ReadError {
        let row = rows.get(error.row().unwrap_or(0));
        ReadError::new(row.map(|row| self.place(row.at)), error)
    }

    /// The lines that hold more than the empty cells of a spreadsheet.
    pub fn filled_lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.lines().filter(|line| {
            !line
                .chars()
                .all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
        })
    }

    /// Splits the text at its first and last line that `is_row`. Anything between them stays, so
    /// that a garbled row is refused rather than skipped.
    pub fn frame(
        &self,
        most_rows: usize,
        is_row: impl Fn(&str) -> bool,
    ) -> Result<Framed<'a>, ReadError> {
        const MOST_PROSE: usize = 1000;
        let mut lines: Vec<_> = self
            .filled_lines()
            .take(most_rows + MOST_PROSE + 1)
            .collect();
        if let Some(excess) = lines.get(most_rows + MOST_PROSE) {
            return Err(self.error(excess, limits::MAZE_SIDE.refuse("more")));
        }
        let first = lines
            .iter()
            .position(|line| is_row(line))
            .ok_or(Cause::Unrecognised)?;
        let last = lines.iter().rposition(|line| is_row(line)).unwrap_or(first);
        let below = lines.split_off(last + 1);
        let above = lines.drain(..first).collect();
        Ok(Framed {
            above,
            lines,
            below,
        })
    }
}

impl Framed<'_> {
    /// A puzzle whose title is the first line of prose above it, with the other prose as its notes.
    pub fn found(&self, source: &Source, at: &str, puzzle: impl Into<Puzzle>) -> Found {
        fn prose<'a>(lines: &[&'a str]) -> impl Iterator<Item = &'a str> {
            let trimmed = lines.iter().map(|line| {
                line.trim_matches(|c: char| c.is_whitespace() || "#\",;|`".contains(c))
            });
            trimmed.filter(|line| line.contains(char::is_alphabetic) && !line.starts_with("sep="))
        }
        let mut above = prose(&self.above);
        let title = above.next().unwrap_or_default().to_owned();
        let notes = above
            .chain(prose(&self.below))
            .collect::<Vec<_>>()
            .join("\n");
        Found {
            entry: Entry {
                notes,
                ..Entry::new(title, puzzle)
            },
            place: Some(source.place(at)),
        }
    }
}

/// Whether a line holds three letters in a row, as prose does and a row of digits does not.
pub fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic())
        .any(|run| run.chars().nth(2).is_some())
}
