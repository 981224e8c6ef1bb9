//! TODO

pub mod disk;
pub mod examples;
pub mod recovery;
pub mod review;
