//! How hard a puzzle is, and how its answer is put into words.

pub mod describe;
pub mod difficulty;
pub mod manoeuvres;
pub mod scoresheet;
pub mod tree;
