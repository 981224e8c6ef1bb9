//! The file that a command writes.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::input;
use super::terminal::Terminal;
use crate::base::store;
use crate::export::{self, Format};
use crate::formats::{self, ReadOptions};
use crate::pack::{Credits, Entry};

/// A file to write, whose extension names a format.
#[derive(Clone)]
pub struct Output {
    pub path: PathBuf,
    pub format: Format,
    /// The user named it only by its place on the line, so a shell pattern may have put it there.
    pub may_be_a_slip: bool,
}

impl Output {
    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        let format = Format::of(&path).ok_or(
            "the output's name must end in .ron, .jsonl, .txt, .svg, .png, .gif, .pdf or .html",
        )?;
        Ok(Self {
            path,
            format,
            may_be_a_slip: false,
        })
    }

    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(Self::new)
    }

    pub fn refuse(&self, why: impl std::fmt::Display, terminal: &mut Terminal) {
        terminal.fail(input::about(&self.path, format_args!("not written: {why}")));
    }

    /// To be asked before long work.
    pub fn is_writable(&self, terminal: &mut Terminal) -> bool {
        store::check_writable(&self.path)
            .map_err(|error| self.refuse(error, terminal))
            .is_ok()
    }

    /// Returns whether the file was written.
    pub fn write(
        &self,
        pack: &[Entry],
        options: &export::Options,
        terminal: &mut Terminal,
    ) -> bool {
        let entries = Vec::from_iter(pack);
        let rendered = terminal.with_progress("Writing", |control| {
            export::render(&entries, self.format, options, control)
        });
        let written = rendered.and_then(|(bytes, remark)| {
            if self.may_be_a_slip && self.holds_more_than(pack, &options.credits) {
                let backup = back_up(&self.path)?;
                let why = format!(
                    "it held puzzles that the new file lacks, so the old file is kept as {}",
                    backup.display()
                );
                terminal.remark(input::about(&self.path, why));
            }
            store::replace(&self.path, &bytes)?;
            remark
                .iter()
                .for_each(|remark| terminal.remark(input::about(&self.path, remark)));
            Ok(())
        });
        written
            .map_err(|error| self.refuse(error, terminal))
            .is_ok()
    }

    fn holds_more_than(&self, pack: &[Entry], credits: &Credits) -> bool {
        let is_empty = self.path.metadata().map_or(true, |file| file.len() == 0);
        let options = ReadOptions {
            draft: Some(Default::default()),
            ..ReadOptions::default()
        };
        match formats::load(&self.path).and_then(|bytes| formats::read_pack(bytes, &options)) {
            _ if is_empty => false,
            // Text with a slip in it is still somebody's work.
            Err(_) => self.format.is_text(),
            Ok(old) => {
                let has_words = matches!(self.format, Format::Ron | Format::JsonLines);
                let key = |entry: &Entry| {
                    let bare = Entry::new("", entry.puzzle.clone());
                    formats::write(&[if has_words { entry.clone() } else { bare }])
                };
                let kept: std::collections::HashSet<_> = pack.iter().map(key).collect();
                let is_lost = |old: &String, new| !old.is_empty() && old != new;
                is_lost(&old.title, &credits.title)
                    || is_lost(&old.author, &credits.author)
                    || old.entries.iter().any(|entry| !kept.contains(&key(entry)))
            }
        }
    }
}

/// Copies a file to `NAME.bak`. An earlier backup moves aside to `NAME.bak.1`, `NAME.bak.2` and so on.
fn back_up(path: &Path) -> io::Result<PathBuf> {
    let backup = path.with_added_extension("bak");
    if backup.exists() {
        let mut numbered = (1_u64..).map(|number| backup.with_added_extension(number.to_string()));
        fs::rename(
            &backup,
            numbered
                .find(|name| !name.exists())
                .expect("the numbers do not end"),
        )?;
    }
    fs::copy(path, &backup)?;
    Ok(backup)
}
