//! The three games, and [`puzzle::Puzzle`], which is a puzzle of any of them.
//!
//! Each game has a type for a puzzle as it is designed, finished or not: `Chase`, `Maze` and `Numbers`. Each
//! implements [`setup::Setup`], whose `complete` checks that nothing is missing and chooses a solver. The rest of
//! Pounce goes through `Puzzle`, so start there.
//!
//! [`maps`] has the answers that take a solve for each cell, such as "what if a wall stood here?". [`form`] lets a
//! game list its settings without knowing what draws them.

pub mod chase;
pub mod facts;
pub mod form;
pub mod level;
pub mod maps;
pub mod maze;
pub mod numbers;
pub mod puzzle;
pub mod setup;
mod tie_break;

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

    pub(crate) fn facts(self) -> &'static Game {
        match self {
            Self::Chase => &facts::CHASE,
            Self::Maze => &facts::MAZE,
            Self::Numbers => &facts::NUMBERS,
        }
    }
}
