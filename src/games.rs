//! The list of games. Each has its setup, its rules and its solver, and none knows the others.

pub mod chase;
pub mod form;
pub mod maps;
pub mod maze;
pub mod numbers;
pub mod puzzle;
pub mod setup;

use crate::solver::game::Game;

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
    pub(crate) const ALL: &[Self] = &[Self::Chase, Self::Maze, Self::Numbers];

    pub(crate) fn game(self) -> &'static Game {
        match self {
            Self::Chase => &chase::GAME,
            Self::Maze => &maze::GAME,
            Self::Numbers => &numbers::GAME,
        }
    }
}
