//! The design assistant: questions that take many solves to answer.

pub mod draft;
pub mod generate;

#[cfg(test)]
mod tests;
pub mod tidy;
