//! TODO

pub mod levels;
pub mod positions;
#[cfg(test)]
pub mod reference;
pub mod rules;
pub mod surprises;
pub mod sweep;
pub mod table;
pub mod tiling;
