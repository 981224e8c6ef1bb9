//! TODO

pub mod literal;
pub mod source;
