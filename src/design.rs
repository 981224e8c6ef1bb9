//! The design assistant: questions that take many solves to answer.

pub mod generate;
pub mod maps;
pub mod maze;
pub mod quality;
#[cfg(test)]
mod tests;
pub mod tidy;
