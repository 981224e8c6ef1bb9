//! What can be wrong with an input, and where.

use std::{fmt, io};

use super::note::{Note, Remedy};
use crate::base::limits::{self, SetupError};
use crate::games::Kind;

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
        let column = if inner.line <= 1 {
            self.column + inner.column.saturating_sub(1)
        } else {
            inner.column.max(1)
        };
        Self {
            line: self.line + inner.line.saturating_sub(1),
            column,
        }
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
        "this is neither a picture (PNG, JPEG, BMP, GIF, WebP) nor text in UTF-8, or UTF-16 with a byte-order mark; save it as one of those"
    )]
    NotText,
    #[error(
        "no puzzle found: expected RON, JSON, a LeetCode test case, a Tiled map, or the rows of a board"
    )]
    Unrecognised,
    #[error("the picture cannot be read: {0}")]
    Picture(#[from] image::ImageError),
    #[error("this seems to be a photograph or another picture: no grid of walls and floor fits it")]
    NoGrid,
    #[error("this seems to be {0}")]
    OtherProblem(&'static str),
    #[error("{}", .0.text)]
    Undecided(Note),
    /// Something is missing that the remedy supplies.
    #[error("{}", .0.text)]
    Lacks(Note),
    #[error("this is a {}, not a {}", found.facts().noun, wanted.facts().noun)]
    OtherGame { found: Kind, wanted: Kind },
    /// A fault that only one notation can have, in that notation's words.
    #[error("{0}")]
    Syntax(String),
    #[error(transparent)]
    Cancelled(#[from] crate::base::control::Cancelled),
}

/// What sort of fault a [`ReadError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file could not be read. The error's source says why.
    Io,
    /// The input is past a limit on its size.
    TooLarge,
    /// The input holds no puzzle in any notation that Pounce knows.
    Unrecognised,
    /// The input breaks the rules of its notation, or describes an impossible puzzle.
    Malformed,
    /// The input can be read in several ways. [`ReadOptions`](crate::ReadOptions) can choose one.
    Ambiguous,
    /// The input lacks something that [`ReadOptions`](crate::ReadOptions) can supply.
    Incomplete,
    /// The puzzle belongs to another game than the one that was asked for.
    OtherGame,
}

/// Why an input could not be read. The message names the place and the cause.
#[derive(Debug)]
pub struct ReadError {
    place: Option<Place>,
    pub(crate) cause: Cause,
}

impl ReadError {
    pub(crate) fn new(place: Option<Place>, cause: impl Into<Cause>) -> Self {
        Self {
            place,
            cause: cause.into(),
        }
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        match self.cause {
            Cause::Io(_) | Cause::Cancelled(_) => ErrorKind::Io,
            Cause::TooLarge | Cause::TooMany => ErrorKind::TooLarge,
            Cause::Empty
            | Cause::NotText
            | Cause::Unrecognised
            | Cause::NoGrid
            | Cause::OtherProblem(_) => ErrorKind::Unrecognised,
            Cause::Setup(_) | Cause::Picture(_) | Cause::Syntax(_) => ErrorKind::Malformed,
            Cause::Undecided(_) => ErrorKind::Ambiguous,
            Cause::Lacks(_) => ErrorKind::Incomplete,
            Cause::OtherGame { .. } => ErrorKind::OtherGame,
        }
    }

    pub(crate) fn remedy(&self) -> Option<Remedy> {
        match self.cause {
            Cause::Undecided(ref note) | Cause::Lacks(ref note) => note.remedy.clone(),
            _ => None,
        }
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

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match &self.cause {
            Cause::Io(error) => Some(error),
            Cause::Setup(error) => Some(error),
            Cause::Picture(error) => Some(error),
            _ => None,
        }
    }
}
