//! The three games, and [`puzzle::Puzzle`], which is a puzzle of any of them.
//!
//! A puzzle as it is designed, finished or not, is a [`level::Level`] or a game of `Numbers`. Each implements
//! [`setup::Setup`], whose `complete` checks that nothing is missing and chooses a solver. The rest of Pounce goes
//! through `Puzzle`, so start there. [`chase`] and [`maze`] are the two fast solvers for boards of walls alone.
//!
//! [`maps`] has the answers that take a solve for each cell, such as "what if a wall stood here?". [`form`] lets a
//! game list its settings without knowing what draws them.

pub mod chase;
pub mod facts;
pub mod form;
pub mod fronts;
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
