//! What the readers of text share.
//!
//! A [`source::Source`] is the text being read. Readers pass slices of it around, and it turns a slice into a line
//! and a column for a message. [`literal`] reads numbers, strings and lists as JSON and the common programming
//! languages spell them.

pub mod literal;
pub mod source;
