//! Reading and writing puzzles. One reader takes every notation, and tells them apart by content.

mod error;
mod found;
pub mod json;
pub mod leetcode;
pub mod mazes;
mod notations;
mod note;
mod options;
mod read;
pub mod saved;
pub mod scanning;
pub mod test_case;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use error::Cause;
pub use error::{ErrorKind, ReadError, Warning};
pub use found::{Draft, Found};
pub use mazes::legend::Legend;
pub use mazes::symbol_grid::Role;
pub use note::{Note, Remedy};
pub use options::{ReadOptions, cat, roles, symbol};
pub use read::{Reading, read_each, read_picture};

use crate::base::{limits, store};
use crate::pack::{Credits, Entry, Pack};

/// Reads the puzzles in a file's bytes or a piece of text, in any notation that Pounce knows.
///
/// ```
/// let pack = pounce::read("maxChoosableInteger = 10, desiredTotal = 11", &Default::default())?;
/// assert_eq!(pack[0].puzzle.kind(), pounce::Kind::Numbers);
/// # Ok::<(), pounce::ReadError>(())
/// ```
///
/// # Errors
/// At the first puzzle that is malformed, ambiguous or past a limit.
pub fn read(input: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Vec<Entry>, ReadError> {
    read_each(input.as_ref(), options)?.all()
}

/// [`read`], from a file.
///
/// # Errors
/// As for [`read`], or if the file cannot be read or is larger than 256 MiB.
pub fn read_file(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Entry>, ReadError> {
    read(load(path.as_ref())?, options)
}

/// A pack as the text of a saved file.
pub fn write(pack: &[Entry]) -> String {
    saved::write(&Credits::default(), &Vec::from_iter(pack))
}

/// [`read`], with the pack's title and author.
///
/// # Errors
/// As for [`read`].
pub fn read_pack(input: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Pack, ReadError> {
    Ok(read_with_warnings(input, options)?.0)
}

/// [`read_pack`], with what was assumed or passed over: the warnings that the commands print.
///
/// ```
/// let text = r#"{"maze": [[1, 9]], "diagonal": true}"#;
/// let (_pack, warnings) = pounce::read_with_warnings(text, &Default::default())?;
/// assert!(warnings[0].to_string().contains("diagonal"));
/// # Ok::<(), pounce::ReadError>(())
/// ```
///
/// # Errors
/// As for [`read`].
pub fn read_with_warnings(
    input: impl AsRef<[u8]>,
    options: &ReadOptions,
) -> Result<(Pack, Vec<Warning>), ReadError> {
    let Reading {
        puzzles, credits, ..
    } = read_each(input.as_ref(), options)?;
    let mut pack = Pack {
        title: credits.title,
        author: credits.author,
        entries: Vec::new(),
    };
    let mut warnings = Vec::new();
    for (puzzle, found) in puzzles.into_iter().enumerate() {
        let Found {
            entry,
            notes,
            place,
            ..
        } = found?;
        warnings.extend(notes.into_iter().map(|note| Warning {
            puzzle,
            place,
            text: note.text,
        }));
        pack.entries.push(entry);
    }
    Ok((pack, warnings))
}

/// [`read_with_warnings`], from a file.
///
/// # Errors
/// As for [`read_file`].
pub fn read_pack_file(
    path: impl AsRef<Path>,
    options: &ReadOptions,
) -> Result<(Pack, Vec<Warning>), ReadError> {
    read_with_warnings(load(path.as_ref())?, options)
}

/// [`write_file`], with the pack's title and author.
///
/// # Errors
/// As for [`write_file`].
pub fn write_pack_file(path: impl AsRef<Path>, pack: &Pack) -> io::Result<()> {
    let text = saved::write_checked(&pack.credits(), &Vec::from_iter(&pack.entries))?;
    store::replace(path.as_ref(), text.as_bytes())
}

/// [`write()`], with the pack's title and author.
pub fn write_pack(pack: &Pack) -> String {
    saved::write(&pack.credits(), &Vec::from_iter(&pack.entries))
}

/// Saves a pack in one step: if that fails, the file that was there stays whole.
///
/// # Errors
/// If the file cannot be written, or would be past the limits of [`read_file`].
pub fn write_file(path: impl AsRef<Path>, pack: &[Entry]) -> io::Result<()> {
    let text = saved::write_checked(&Credits::default(), &Vec::from_iter(pack))?;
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
