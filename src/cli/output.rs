//! The file that a command writes.

use std::fmt::Display;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::failure::Failure;
use super::input;
use super::terminal::Terminal;
use crate::base::store;
use crate::export::{self, Format};
use crate::pack::Entry;

/// A file to write, whose extension names a format.
#[derive(Clone)]
pub struct Output {
    pub path: PathBuf,
    pub format: Format,
}

#[derive(Args, Clone, Copy)]
pub struct Force {
    /// Replace the output if it exists and is not empty
    #[arg(long = "force", id = "force", requires = "output")]
    is_given: bool,
}

impl Output {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| {
            let why =
                "the output's name must end in .ron, .jsonl, .txt, .xsb, .svg, .png, .gif, .pdf or .html";
            Format::of(&path)
                .map(|format| Self { path, format })
                .ok_or(why)
        })
    }

    pub fn refusal(&self, why: impl Display) -> Failure {
        Failure::Refused(input::about(&self.path, format_args!("not written: {why}")))
    }

    /// Whether writing would replace anything.
    pub fn is_in_use(&self) -> bool {
        self.path.metadata().is_ok_and(|file| file.len() > 0)
    }

    /// To be asked before long work. A file of any format may be somebody's only copy.
    pub fn check(&self, force: Force) -> Result<(), Failure> {
        store::check_writable(&self.path).map_err(|error| self.refusal(error))?;
        if self.is_in_use() && !force.is_given {
            return Err(
                self.refusal("the file exists; choose another name, or replace it with --force")
            );
        }
        Ok(())
    }

    pub fn write(
        &self,
        pack: &[Entry],
        options: &export::Options,
        force: Force,
        terminal: &Terminal,
    ) -> Result<(), Failure> {
        let entries = Vec::from_iter(pack);
        let rendered = terminal.with_progress("Writing", |control| {
            export::render(&entries, self.format, options, control)
        });
        let (bytes, remark) = rendered.map_err(|error| self.refusal(error))?;
        // The file may have been saved while the work went on.
        self.check(force)?;
        store::replace(&self.path, &bytes).map_err(|error| self.refusal(error))?;
        if let Some(remark) = remark {
            terminal.remark(input::about(&self.path, remark));
        }
        Ok(())
    }
}
