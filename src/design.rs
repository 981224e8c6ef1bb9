//! The design assistant: questions that take many solves to answer.

pub mod draft;
pub mod generator;

#[cfg(test)]
mod tests;
pub mod tidy;
