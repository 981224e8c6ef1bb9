//! Checks somebody's own solution against Pounce's solvers, and finds the smallest puzzle that it gets wrong.

mod examiner;
mod explain;
mod language;
pub mod problems;
mod process;
mod report;
mod runner;
mod shrink;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

pub use language::source;
pub use report::{Failure, Outcome, Report};

use crate::base::control::{Cancelled, Control};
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

/// Whatever it starts has ended by the time that it returns.
pub fn check(request: &Request, control: &Control) -> Result<Report, CheckError> {
    let problem = problems::of(request.game);
    let mut runner = runner::Runner::new(&request.program, problem, control)?;
    examiner::Examiner::new(&mut runner, request, control).run()
}
