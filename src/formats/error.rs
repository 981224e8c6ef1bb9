//! What can be wrong with an input, and where.

use std::{fmt, io};

use crate::games::Kind;
use crate::limits::{self, SetupError};

/// A place in a text, counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    /// Where `inner`, a place in a text that starts here, is in the whole.
    pub fn plus(self, inner: Self) -> Self {
        let column = if inner.line <= 1 { self.column + inner.column.saturating_sub(1) } else { inner.column.max(1) };
        Self { line: self.line + inner.line.saturating_sub(1), column }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("the input is empty")]
    Empty,
    #[error("the input is larger than the limit of {} MiB", limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("there are more puzzles than the limit of 100,000")]
    TooMany,
    #[error(
        "this is neither a PNG picture nor text in UTF-8, or UTF-16 with a byte-order mark; save it as one of those"
    )]
    NotText,
    #[error("no puzzle found: expected RON, JSON, a LeetCode test case, rows of 0, 1 and 9, or rows of # and .")]
    Unrecognised,
    #[error("the picture cannot be read: {0}")]
    Picture(#[from] png::DecodingError),
    #[error(
        "this is ambiguous: it reads both as a maze and as a number game; choose with --game maze or --game numbers"
    )]
    Ambiguous,
    #[error("this is a {}, not a {}", found.game().noun, wanted.game().noun)]
    OtherGame { found: Kind, wanted: Kind },
    #[error("the jump lengths are missing; give {0}")]
    NeedsJumps(&'static str),
    #[error("the maze does not mark where it starts and ends; give {0}")]
    NeedsEnds(&'static str),
    /// A fault that only one notation can have, in that notation's words.
    #[error("{0}")]
    Syntax(String),
}

/// Why an input could not be read. The message names the place and the cause.
#[derive(Debug)]
pub struct ReadError {
    place: Option<Place>,
    pub(crate) cause: Cause,
}

impl ReadError {
    pub(crate) fn new(place: Option<Place>, cause: impl Into<Cause>) -> Self {
        Self { place, cause: cause.into() }
    }

    /// The line of the fault, counted from one, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.place.map(|place| place.line)
    }

    /// The column of the fault, counted from one, if it has one.
    pub fn column(&self) -> Option<usize> {
        self.place.map(|place| place.column)
    }
}

#[doc(hidden)]
impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self::new(None, cause)
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::new(None, error)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(place) => write!(f, "{place}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for ReadError {}
