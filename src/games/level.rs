//! The solvers for any board with parts: a chase that is not classic, or a maze that is not plain.
//!
//! [`rules`] says how such a board is played, with any number of cats from none to six, and [`state`] is one
//! position of it. [`solved`] chooses how to solve it:
//!
//! - One clever cat: [`matrices`] values every position, 64 at a time.
//! - Any other: the general solver explores what can be reached. Clockwork cats have no choice, so against them
//!   one of its steps is a whole turn, and only positions with the mouse to move are stored. [`clockwork`] has
//!   their steps.
//!
//! [`table`] offers either result to the rest of the program, and [`surprises`] rates it.
//! The generator often needs only the length of the win, which
//! [`forward_search`] finds more quickly. `reference` is a plain solver for the tests.

pub mod changes;
mod clockwork;
pub mod forward_search;
mod matrices;
pub mod moot;
pub mod omission;
#[cfg(test)]
pub mod reference;
pub mod rules;
pub mod scenes;
pub mod settings;
pub mod solved;
pub mod state;
mod surprises;
pub mod table;
#[cfg(test)]
mod tests;
