//! The three games. Each has its setup, its rules and its solver, and none knows the others.

pub mod chase;
pub mod maze;
pub mod numbers;
