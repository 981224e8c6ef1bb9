//! The solver for Cat and Mouse II itself: walls, one clever cat and one cheese.
//!
//! On such a board a move is a shift, so thousands of positions can be settled by a few operations on words.
//! [`tiling`] cuts the board into words, [`positions`] stores a set of positions in them, and [`sweep`] works back
//! from the endings. Start with the picture at the top of `sweep`. [`levels`] counts surprises in the same way.
//!
//! [`rules`] and [`table`] show the result to the rest of Pounce. `reference` is a plain solver for the tests.

pub mod levels;
pub mod positions;
#[cfg(test)]
pub mod reference;
pub mod rules;
pub mod surprises;
pub mod sweep;
pub mod table;
#[cfg(test)]
mod tests;
pub mod tiling;

pub use rules::{Arena, RuleSet, State};
pub use table::ClassicTable;
