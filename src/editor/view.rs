//! The answers for the selected puzzle, and the ways of looking at them.
//!
//! An [`analysis::Analysis`] solves one puzzle in the background. The [`viewer::Viewer`] starts a new one after each
//! edit, and knows the mode and what is on show. Its [`navigator::Navigator`] is a place in a line of moves, which
//! [`play`] moves along and [`teach`] writes into the lesson, and [`present`] takes a class through that. [`verdicts`] rates the other puzzles for the list.

pub mod analysis;
pub mod inspection;
pub mod navigator;
pub mod play;
pub mod present;
pub mod teach;
pub mod verdicts;
pub mod viewer;
