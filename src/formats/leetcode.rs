//! TODO

pub mod figures;
pub mod statement;
