//! How a command fails, and the exit status that follows.

use std::io;
use std::process::ExitCode;

use clap::ArgMatches;
use clap::parser::ValueSource;

use super::terminal::Terminal;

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

impl Failure {
    pub fn report(self, terminal: &Terminal) -> ExitCode {
        match self {
            Self::Usage(message) => {
                terminal.remark(message);
                return ExitCode::from(2);
            }
            // Whoever closed the pipe has read all they wanted.
            Self::Printing(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Printing(error) => {
                terminal.remark(format_args!("cannot write the output: {error}"))
            }
            Self::Refused(message) => terminal.remark(message),
            Self::Reported => {}
        }
        ExitCode::FAILURE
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
