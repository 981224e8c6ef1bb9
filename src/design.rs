//! Help for the designer that takes many solves.
//!
//! [`tidy`] removes the parts that make no difference. [`generator`] searches for new puzzles, for a harder
//! form of one, or for the level that a pinned line needs. Both judge a board by one list of `criteria`. [`draft`] writes a first lesson from the solver's answers.

mod criteria;
pub mod draft;
pub mod generator;

#[cfg(test)]
mod tests;
pub mod tidy;
