//! TODO

pub mod classic;
pub mod general;
