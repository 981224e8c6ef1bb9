//! What a solved puzzle means to a person: how hard it is, and its answer in words.
//!
//! [`storyboard`] cuts a solution into cards that can each be read at a glance, and [`inspect`] answers a designer's
//! questions about it.
//!
//! [`difficulty`] rates a puzzle by its surprises, the moves that a player would not think of first, and
//! [`manoeuvres`] says what a run of them achieves. [`describe`] has the sentences for values, moves and endings,
//! so that the window, the terminal and print say the same. [`scoresheet`] writes a line down, and [`tree`] cuts out
//! a game tree that is small enough to colour by hand.

pub mod describe;
pub mod difficulty;
pub mod inspect;
pub mod manoeuvres;
pub mod question;
pub mod scoresheet;
pub mod storyboard;
pub mod tree;
