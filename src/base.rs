//! What knows nothing of any game: cells and sets of them, the limits, cancelling, and English.

pub mod control;
pub mod grid;
pub mod limits;
pub mod store;
pub mod text;
