//! The solver for any chase: with tiles, edges, several cats or several cheeses.
//!
//! [`rules`] says how it is played, and [`table`] hands those rules to the general solver.

pub mod forward_search;
#[cfg(test)]
pub mod reference;
pub mod rules;
pub mod table;
