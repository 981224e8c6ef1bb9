//! What knows nothing of any game.
//!
//! [`grid`] has cells, edges and sets of cells, and is where to start. [`control`] is how slow work is cancelled
//! and reports its progress: any function that takes a `Control` may be stopped. [`limits`] has every limit on a
//! puzzle or a file, with the errors for passing one. [`store`] replaces a file safely, and [`text`] has a few
//! helpers for English and for other people's text.

pub mod control;
pub mod grid;
pub mod limits;
pub mod store;
pub mod text;
