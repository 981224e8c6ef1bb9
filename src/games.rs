//! The three games. Each has its setup, its rules and its solver, and none knows the others.

pub mod chase;
pub mod maze;
pub mod numbers;

use crate::limits::{self, Limit};

/// Which of the games a puzzle belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Cat and Mouse II.
    Chase,
    /// Can the mouse reach the cheese?
    Maze,
    /// Can I Win.
    Numbers,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Chase, Self::Maze, Self::Numbers];

    /// The name in flags and in JSON.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Chase => "chase",
            Self::Maze => "maze",
            Self::Numbers => "numbers",
        }
    }

    /// The limit on a board's rows and columns, in a game that has a board.
    pub(crate) fn side_limit(self) -> Option<Limit> {
        match self {
            Self::Chase => Some(limits::CHASE_SIDE),
            Self::Maze => Some(limits::MAZE_SIDE),
            Self::Numbers => None,
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        if self == Self::Numbers { "number game" } else { self.key() }
    }
}
