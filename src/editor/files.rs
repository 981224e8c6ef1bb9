//! Where the editor's packs come from, and where they go.
//!
//! [`disk`] reads and saves in background jobs. [`review`] holds what was read on a guess until the user has looked
//! it over. [`recovery`] keeps a copy of unsaved work for the start after a crash, and [`examples`] has the packs that
//! come with the program.

pub mod disk;
pub mod examples;
pub mod recovery;
pub mod review;
