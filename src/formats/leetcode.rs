//! Puzzles as LeetCode sets them.
//!
//! [`statement`] finds named or listed values in a problem's page, a test case or a program. [`figures`] reads the
//! bare test case of a number game, which is only two numbers and so may also be a maze.

pub mod figures;
mod stated_output;
pub mod statement;
