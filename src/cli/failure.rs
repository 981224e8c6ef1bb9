//! How a command fails.

use std::io;

use clap::ArgMatches;
use clap::parser::ValueSource;

#[derive(Debug)]
pub enum Failure {
    /// The flags do not go together.
    Usage(String),
    /// Bad input, or a request that could not be met.
    Refused(String),
    /// The command has said what was wrong, and has done the rest of its work.
    Reported,
    Printing(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Printing(error)
    }
}

/// Fails if the user gave one of these flags, which do not apply to `what`.
pub fn refuse_flags(given: &ArgMatches, flags: &[&str], what: &str) -> Result<(), Failure> {
    let is_given = |flag: &&&str| {
        given.value_source(&flag.replace('-', "_")) == Some(ValueSource::CommandLine)
    };
    match flags.iter().find(is_given) {
        Some(flag) => Err(Failure::Usage(format!("--{flag} does not apply to {what}"))),
        None => Ok(()),
    }
}
