//! The file that a pack belongs to.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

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
        if let Self::Saved(path, _) | Self::Imported(path) = self {
            Some(path)
        } else {
            None
        }
    }

    pub fn name(&self) -> String {
        self.path().map_or("Untitled".into(), file_name)
    }
}

pub fn file_name(path: &Path) -> String {
    crate::base::text::one_line(
        &path
            .file_name()
            .unwrap_or(path.as_os_str())
            .to_string_lossy(),
    )
}

/// A hash of a file's bytes. Unlike its date, that survives a copy and catches a quick change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }
}
