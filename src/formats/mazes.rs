//! TODO

pub mod bitmap;
pub mod drawn_chase;
pub mod ends;
pub mod legend;
pub mod symbol_grid;
pub mod symbols;
pub mod trial;
