//! What a game provides, and what follows from that for every game.
//!
//! A game implements [`setup::Setup`], [`rules::Rules`] and [`table::Table`]. Everything above this
//! folder then sees it as a [`position::Position`].

pub mod error;
pub mod game;
pub mod graph;
pub mod line;
pub mod position;
pub mod rules;
pub mod surprises;
pub mod table;
