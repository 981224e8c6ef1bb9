//! Reading and saving packs for the editor. All of this runs in background jobs.

use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::document::{Item, entries};
use crate::formats::{self, ReadError, ReadOptions, saved, store};
use crate::puzzle::Entry;

/// Where the open pack came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Location {
    #[default]
    Nowhere,
    /// A file of Pounce's own, and what it held when it was last read or written.
    Saved(PathBuf, Fingerprint),
    /// A file in another notation, which is never written to.
    Imported(PathBuf),
}

impl Location {
    pub fn path(&self) -> Option<&Path> {
        if let Self::Saved(path, _) | Self::Imported(path) = self { Some(path) } else { None }
    }

    pub fn name(&self) -> String {
        self.path().map_or("Untitled".into(), file_name)
    }
}

pub fn file_name(path: &Path) -> String {
    crate::text::one_line(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// A hash of a file's bytes. Unlike its date, that survives a copy and catches a quick change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }
}

/// Something to read puzzles from.
#[derive(Clone)]
pub enum Input {
    File(PathBuf),
    /// Bytes, and what to call them in a message.
    Bytes(&'static str, Arc<[u8]>),
    Piped,
}

/// What an input held.
pub struct Pack {
    pub entries: Vec<Entry>,
    pub location: Location,
    /// The faults of the puzzles that were left out.
    pub skipped: Vec<ReadError>,
    /// Whether its home does not hold it as it is, so that it opens as edited.
    pub is_unsaved: bool,
}

impl Pack {
    pub fn new(entries: Vec<Entry>) -> Self {
        Self { is_unsaved: !entries.is_empty(), entries, location: Location::Nowhere, skipped: Vec::new() }
    }
}

impl Input {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => file_name(path),
            Self::Bytes(name, _) => (*name).into(),
            Self::Piped => "standard input".into(),
        }
    }

    /// Standard input turns into bytes, so that it can be read again with other options.
    pub fn read(&mut self, options: &ReadOptions) -> Result<Pack, ReadError> {
        let (bytes, path) = match self {
            Self::File(path) => (formats::load(path)?, Some(std::path::absolute(path)?)),
            Self::Bytes(_, bytes) => (bytes.to_vec(), None),
            Self::Piped => {
                *self = Self::Bytes("standard input", formats::load_stream(io::stdin().lock())?.into());
                return self.read(options);
            }
        };
        let reading = formats::read_each(&bytes, options)?;
        let (mut entries, mut skipped) = (Vec::new(), Vec::new());
        for found in reading.puzzles {
            found.map_or_else(|fault| skipped.push(fault), |found| entries.push(found.entry));
        }
        // A saved file opens whole or not at all, as saving a part would drop the rest.
        if !skipped.is_empty() && (reading.is_ron || entries.is_empty()) {
            return Err(skipped.swap_remove(0));
        }
        let location = |path| {
            if reading.is_ron { Location::Saved(path, Fingerprint::of(&bytes)) } else { Location::Imported(path) }
        };
        Ok(Pack {
            entries,
            location: path.map_or(Location::Nowhere, location),
            skipped,
            is_unsaved: options.overrides(),
        })
    }
}

/// Whether a file holds something other than it did. One that is gone has nothing to lose.
pub fn has_changed(path: &Path, known: Fingerprint) -> bool {
    path.exists() && !formats::load(path).is_ok_and(|bytes| Fingerprint::of(&bytes) == known)
}

pub fn save(path: &Path, items: &[Arc<Item>]) -> io::Result<Location> {
    let text = saved::write(&entries(items));
    formats::check_readable(items.len(), &text)?;
    store::replace(path, text.as_bytes())?;
    Ok(Location::Saved(std::path::absolute(path)?, Fingerprint::of(text.as_bytes())))
}
