//! TODO

pub mod analysis;
pub mod navigator;
pub mod play;
pub mod teach;
pub mod verdicts;
pub mod viewer;
