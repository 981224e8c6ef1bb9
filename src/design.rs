//! Help for the designer that takes many solves.
//!
//! [`tidy`] removes the parts that make no difference. [`generator`] searches for new puzzles, or for a harder
//! form of one. [`draft`] writes a first lesson from the solver's answers.

pub mod draft;
pub mod generator;

#[cfg(test)]
mod tests;
pub mod tidy;
