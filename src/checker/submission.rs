//! What is to be checked, and why that may not be possible.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::base::control::Cancelled;
use crate::games::Kind;

/// What is to be run. Only the user names one: never a pack, a paste or a dropped file.
#[derive(Clone, Debug)]
pub enum Program {
    /// A solution as it is typed on LeetCode.
    File(PathBuf),
    Command(Vec<OsString>),
}

#[derive(Clone, Debug)]
pub struct Request {
    pub game: Kind,
    pub program: Program,
    pub seed: u64,
    /// Bounds the search.
    pub time: Duration,
    /// Bounds one puzzle.
    pub timeout: Duration,
}

/// Why nothing could be checked.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error("{0}")]
    Setup(String),
    /// With what the compiler or the interpreter said.
    #[error("the solution does not {0}")]
    Broken(&'static str, String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl CheckError {
    pub fn output(&self) -> &str {
        if let Self::Broken(_, output) = self {
            output
        } else {
            ""
        }
    }
}
