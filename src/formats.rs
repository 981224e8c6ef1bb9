//! Reading and writing puzzles. One reader takes every notation, and tells them apart by content.

mod digits;
mod drawn;
mod error;
pub mod image;
pub mod json;
mod literal;
mod micromouse;
mod moving_ai;
mod options;
mod record;
pub mod saved;
mod source;
mod statement;
pub mod store;
pub mod test_case;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use error::{Cause, ErrorKind, Place, ReadError};
pub use options::ReadOptions;
use source::Source;

use crate::limits;
use crate::puzzle::Entry;

/// A puzzle, and where it starts if it came from text.
#[derive(Debug)]
pub struct Found {
    pub entry: Entry,
    pub place: Option<Place>,
}

/// Each puzzle of an input, or what is wrong with it.
type Finds = Vec<Result<Found, ReadError>>;

#[derive(Debug)]
pub struct Reading {
    pub puzzles: Finds,
    /// Whether the input was Pounce's own format, which alone may be saved over.
    pub is_ron: bool,
}

impl Reading {
    /// The puzzles, unless one of them is bad.
    pub fn all(self) -> Result<Vec<Entry>, ReadError> {
        self.puzzles
            .into_iter()
            .map(|found| Ok(found?.entry))
            .collect()
    }
}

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
    saved::write(&Vec::from_iter(pack))
}

/// Saves a pack in one step: if that fails, the file that was there stays whole.
///
/// # Errors
/// If the file cannot be written, or would be past the limits of [`read_file`].
pub fn write_file(path: impl AsRef<Path>, pack: &[Entry]) -> io::Result<()> {
    let text = saved::write_checked(&Vec::from_iter(pack))?;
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

/// Reads every puzzle that can be read. It fails as a whole only if the input is unusable.
pub fn read_each(bytes: &[u8], options: &ReadOptions) -> Result<Reading, ReadError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Cause::TooLarge.into());
    }
    let mut reading = if bytes.starts_with(image::SIGNATURE) {
        Reading {
            puzzles: vec![Ok(image::read(bytes, options)?)],
            is_ron: false,
        }
    } else {
        let (mut text, _, garbled) = encoding_rs::UTF_8.decode(bytes);
        if text.contains('\r') {
            text = Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"));
        }
        read_text(&Source::new(&text), garbled, options)?
    };
    if reading.puzzles.len() > limits::PUZZLES {
        return Err(Cause::TooMany.into());
    }
    for slot in &mut reading.puzzles {
        if let Ok(found) = slot
            && let Err(cause) = options.apply(&mut found.entry.puzzle)
        {
            *slot = Err(ReadError::new(found.place, cause));
        }
    }
    Ok(reading)
}

fn read_text(source: &Source, garbled: bool, options: &ReadOptions) -> Result<Reading, ReadError> {
    let text = source.text.trim();
    if text.is_empty() {
        return Err(Cause::Empty.into());
    }
    let is_ron = saved::recognises(text);
    // A garbled title above an imported maze harms nothing, but saving a garbled pack would.
    let binary = text.find('\0').or_else(|| {
        text.find(char::REPLACEMENT_CHARACTER)
            .filter(|_| is_ron && garbled)
    });
    if let Some(offset) = binary {
        return Err(source.error(&text[offset..], Cause::NotText));
    }
    let puzzles = if is_ron {
        saved::read(source, options)?
    } else if json::recognises(text) {
        json::read(source, options)?
    } else if let Some(found) =
        moving_ai::read(source, options).or_else(|| micromouse::read(source))
    {
        vec![Ok(found?)]
    } else {
        let (records, loose_rules): (Vec<_>, Vec<_>) = statement::scan(source)?
            .into_iter()
            .partition(|record| record.has_subject());
        if !records.is_empty() {
            let strays = loose_rules.iter().filter(|record| record.has_jumps());
            records
                .iter()
                .chain(strays)
                .map(|record| record.build(source, options))
                .collect()
        } else if digits::recognises(text) {
            digits::read(source, options)?
        } else {
            vec![Ok(drawn::read(
                source,
                loose_rules.into_iter().next(),
                options,
            )?)]
        }
    };
    Ok(Reading { puzzles, is_ron })
}
