//! TODO

pub mod forward_search;
#[cfg(test)]
pub mod reference;
pub mod rules;
pub mod table;
