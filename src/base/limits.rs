//! The limits on puzzles and files, and the errors of a setup that is malformed or past one.

use std::fmt::Display;

use super::grid::Cell;

/// The range that one figure of a puzzle must lie in.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    what: &'static str,
    pub min: u16,
    pub max: u16,
}

pub const CHASE_SIDE: Limit = Limit::new("a chase board's number of rows or columns", 1, 64);
pub const MAZE_SIDE: Limit = Limit::new("a maze's number of rows or columns", 1, 8192);
pub const SIDE_WITH_PARTS: Limit = Limit::new(
    "the number of rows or columns of a maze that is not plain",
    1,
    250,
);
pub const CAT_JUMP: Limit = Limit::new("the cat's jump", 1, 64);
pub const MOUSE_JUMP: Limit = Limit::new("the mouse's jump", 1, 64);
pub const TURN_LIMIT: Limit = Limit::new("the turn limit", 1, 60_000);
/// The same limit in the mouse's own moves, as the window sets it.
pub const MOVE_LIMIT: Limit = Limit {
    max: TURN_LIMIT.max / 2,
    ..TURN_LIMIT
};
pub const CATS: Limit = Limit::new("the count of cats", 1, 6);
pub const CRATES: Limit = Limit::new("the count of crates", 0, 64);
pub const PINNED: Limit = Limit::new("the count of moves in a pinned line", 0, 60_000);
pub const CHEESES: Limit = Limit::new("the count of cheeses, unless the maze is plain,", 0, 16);
pub const POOL_SIZE: Limit = Limit::new("the count of numbers", 0, 32);
pub const HIGHEST: Limit = Limit::new("the highest number", 1, 32);
pub const CARD: Limit = Limit::new("each number", 1, 1000);
pub const TARGET: Limit = Limit::new("the target total", 0, 32_000);
/// A map or a search takes a solve for each change, which is too slow on a board with a longer side.
pub const SEARCHED_SIDE: u16 = 64;

pub const FILE_BYTES: usize = 256 << 20;
pub const PUZZLES: usize = 100_000;
/// What the general solver explores at most. The moves take most of its memory.
pub const POSITIONS: usize = 5_000_000;
pub const MOVES: usize = 150_000_000;

/// What the solves that run at one time may need together. One that needs more runs by itself.
pub const MEMORY: usize = 1 << 30;

/// How many solves of so many bytes each may run at one time.
pub fn side_by_side(bytes: usize) -> usize {
    (MEMORY / bytes.max(1)).clamp(1, rayon::current_num_threads())
}

/// A pack that could not be opened again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackTooLarge {
    #[error("the file would hold more puzzles than the limit of 100,000; split the pack")]
    Puzzles,
    #[error("the file would be larger than the limit of 256 MiB; split the pack")]
    Bytes,
}

pub fn check_pack(puzzles: usize, bytes: usize) -> Result<(), PackTooLarge> {
    if puzzles > PUZZLES {
        Err(PackTooLarge::Puzzles)
    } else if bytes > FILE_BYTES {
        Err(PackTooLarge::Bytes)
    } else {
        Ok(())
    }
}

impl Limit {
    pub const fn new(what: &'static str, min: u16, max: u16) -> Self {
        Self { what, min, max }
    }

    pub fn check(self, value: impl TryInto<u16> + Display + Copy) -> Result<u16, SetupError> {
        let allowed = value
            .try_into()
            .ok()
            .filter(|value| (self.min..=self.max).contains(value));
        allowed.ok_or_else(|| self.refuse(value))
    }

    /// Checks a figure as somebody wrote it. Spreadsheets write 2 as `2.0`.
    pub fn parse(self, text: &str) -> Result<u16, SetupError> {
        let whole = text
            .trim()
            .strip_suffix(".0")
            .unwrap_or(text.trim())
            .parse::<u16>()
            .ok();
        let allowed = whole.and_then(|number| self.check(number).ok());
        allowed.ok_or_else(|| self.refuse(format_args!("{text:.40}")))
    }

    pub fn refuse(self, found: impl Display) -> SetupError {
        let Self { what, min, max } = self;
        SetupError::OutOfRange {
            what,
            min,
            max,
            found: found.to_string(),
        }
    }
}

/// Why a puzzle could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its fields")]
pub enum SetupError {
    /// A figure is past its limit.
    #[error("{what} must be a whole number from {min} to {max}, not {found}")]
    #[non_exhaustive]
    OutOfRange {
        what: &'static str,
        min: u16,
        max: u16,
        found: String,
    },
    /// The rows of a board differ in length.
    #[error("row {} has {found} cells, but the first row has {expected}", row + 1)]
    #[non_exhaustive]
    Ragged {
        row: usize,
        found: usize,
        expected: usize,
    },
    /// A row holds a character that means nothing there.
    #[error("cell {cell} is {found:?}; use {expected}")]
    #[non_exhaustive]
    UnknownSymbol {
        cell: Cell,
        found: char,
        expected: &'static str,
    },
    /// A piece of which there is only one stands twice.
    #[error("there is a second {piece} on {second}; the first is on {first}")]
    #[non_exhaustive]
    Twice {
        piece: &'static str,
        first: Cell,
        second: Cell,
    },
    /// A piece cannot stand where it was put.
    #[error("the {piece} cannot be on {cell}: {why}")]
    #[non_exhaustive]
    Misplaced {
        piece: &'static str,
        cell: Cell,
        why: &'static str,
    },
    /// The parts of a chase do not go together.
    #[error("{why}")]
    #[non_exhaustive]
    Conflict { why: String },
}

impl SetupError {
    pub(crate) fn misplaced(piece: &'static str, cell: Cell, why: &'static str) -> Self {
        Self::Misplaced { piece, cell, why }
    }

    pub(crate) fn conflict(why: impl Into<String>) -> Self {
        Self::Conflict { why: why.into() }
    }

    /// The row of the board that is at fault, from zero.
    pub(crate) fn row(&self) -> Option<usize> {
        match self {
            Self::Ragged { row, .. } => Some(*row),
            Self::UnknownSymbol { cell, .. } | Self::Twice { second: cell, .. } => {
                Some(cell.row.into())
            }
            Self::OutOfRange { .. } | Self::Misplaced { .. } | Self::Conflict { .. } => None,
        }
    }
}
