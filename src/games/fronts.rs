//! `Chase` and `Maze`, the two names by which a program builds a [`Level`](super::level::Level).

mod chase;
mod maze;

pub use chase::Chase;
pub use maze::Maze;
