//! Reading and writing puzzles. One reader takes every notation, and tells them apart by content.
//!
//! Start with [`read_each`]. It decides what an input is, and hands it to one of these:
//!
//! - [`saved`]: Pounce's own file, in RON.
//! - [`json`]: JSON and JSON Lines.
//! - [`leetcode`]: a problem's page, a test case or a call in source code.
//! - [`sokoban`]: collections of Sokoban levels.
//! - `picture`: a picture of a maze.
//! - `notations`: boards as people draw them. Each makes a grid of symbols, and [`mazes`] works out what those mean.
//!
//! Each puzzle comes back as a [`Found`], with its place in the input and its [`Note`]s, or as a [`ReadError`]. One bad
//! puzzle does not hide the others. A note that could change the answer is a question, and so an error until the
//! [`ReadOptions`] settle it. Only the editor gets such a puzzle, as a [`Draft`] to review.
//! The library's [`read`] is the same, but stops at the first error.

mod error;
mod found;
pub mod json;
mod keys;
pub mod leetcode;
pub mod mazes;
mod notations;
mod note;
mod options;
mod parts;
mod picture;
mod prose;
mod read;
pub mod saved;
pub mod scanning;
pub mod sokoban;
mod stated_roles;
pub mod test_case;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use error::Cause;
pub use error::{ErrorKind, ReadError};
pub use found::{Draft, Found, Reading};
pub use mazes::legend::Legend;
pub use mazes::symbol_grid::Role;
pub use note::{Note, Remedy};
pub use options::{Mark, ReadOptions, cat, roles, symbol};
pub use picture::read_picture;
pub use read::read_each;

use crate::base::{limits, store};
use crate::pack::{Pack, Warning};

/// Reads the puzzles in a file's bytes or a piece of text, in any notation that Pounce knows. What the
/// reading passed over is in [`Pack::warnings`].
///
/// ```
/// let pack = pounce::read("maxChoosableInteger = 10, desiredTotal = 11", &Default::default())?;
/// assert_eq!(pack.entries[0].puzzle.kind(), pounce::Kind::Numbers);
/// assert!(pack.warnings().is_empty());
/// # Ok::<(), pounce::ReadError>(())
/// ```
///
/// # Errors
/// At the first puzzle that is malformed, ambiguous or past a limit.
pub fn read(input: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Pack, ReadError> {
    let Reading {
        puzzles, credits, ..
    } = read_each(input.as_ref(), options)?;
    let mut pack = Pack {
        title: credits.title,
        author: credits.author,
        ..Pack::default()
    };
    for (puzzle, found) in puzzles.into_iter().enumerate() {
        let found = found?;
        let place = found
            .place
            .map_or(String::new(), |place| format!("{place}: "));
        let warning = |note: &Note| Warning {
            puzzle,
            text: format!("{place}{}", note.text),
        };
        pack.warnings.extend(found.notes.iter().map(warning));
        pack.entries.push(found.entry);
    }
    Ok(pack)
}

/// [`read`], from a file.
///
/// # Errors
/// As for [`read`], or if the file cannot be read or is larger than 256 MiB.
pub fn read_file(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Pack, ReadError> {
    read(load(path.as_ref())?, options)
}

/// A pack as the text of a saved file.
pub fn write(pack: &Pack) -> String {
    saved::write(&pack.credits(), &Vec::from_iter(&pack.entries))
}

/// Saves a pack in one step: if that fails, the file that was there stays whole.
///
/// # Errors
/// If the file cannot be written, or would be past the limits of [`read_file`].
pub fn write_file(path: impl AsRef<Path>, pack: &Pack) -> io::Result<()> {
    let text = saved::write_checked(&pack.credits(), &Vec::from_iter(&pack.entries))?;
    store::replace(path.as_ref(), text.as_bytes())
}

/// A file's bytes, if it is within the limit.
pub fn load(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > limits::FILE_BYTES as u64 {
        return Err(Cause::TooLarge.into());
    }
    load_stream(file)
}

/// Stops a byte past the limit, so that [`read_each`] refuses an endless stream.
pub fn load_stream(stream: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    stream
        .take(limits::FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
