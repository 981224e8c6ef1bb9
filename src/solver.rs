//! What a game provides, and what follows from that for every game.
//!
//! A game has [`rules::Rules`], which list the moves of a position and say when play is over, and a
//! [`table::Table`], which knows the value of each position. Best play follows from those two, and is written
//! once, in [`table`].
//!
//! Code above this folder does not know which game it has. It holds a [`position::Position`] of a solved puzzle,
//! or a [`rules::Situation`] where the rules are enough, and asks the facts in [`game::Game`]. Start with
//! `Position`.
//!
//! [`graph`] is the general solver: it explores what can be reached and works back from the endings. A game
//! with a quicker way has its own table.

pub mod error;
pub mod game;
pub mod graph;
pub mod key;
pub mod line;
pub mod numbering;
pub mod position;
pub mod rules;
pub mod surprises;
pub mod table;
