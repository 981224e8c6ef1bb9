//! Sokoban's collections, in the notation known as XSB.
//!
//! ```text
//! ; A title          # wall    @ mouse    + mouse on a plate
//! #####              . plate   $ crate    * crate on a plate
//! #@$.#              A space, - or _ is floor. 3# is ###, and | starts a new row.
//! #####
//! ```

mod level;
mod words;

pub use level::text_of;
use words::Gap;

use super::error::{Cause, ReadError};
use super::found::{Found, Reading};
use super::options::ReadOptions;
use super::scanning::source::Source;
use crate::base::{limits, text};
use crate::games::Kind;
use crate::pack::{Credits, Entry};

/// `None` unless the text has a level that can only be Sokoban's.
pub(super) fn read(source: &Source, options: &ReadOptions) -> Option<Result<Reading, ReadError>> {
    let has_other_roles = options.rooms || options.wall.is_some() || !options.symbols.is_empty();
    if has_other_roles || options.game == Some(Kind::Numbers) || !source.text.contains(['$', '*']) {
        return None;
    }
    let lines = source.lines().ok()?;
    // A gap comes before each level, and one after the last.
    let (mut levels, mut gaps) = (Vec::new(), vec![Gap(&[])]);
    for run in lines.chunk_by(|a, b| level::is_row(a) == level::is_row(b)) {
        if level::is_row(run[0]) {
            levels.push(run);
            gaps.push(Gap(&[]));
        } else {
            *gaps.last_mut()? = Gap(run);
        }
    }
    if !levels.iter().any(|lines| level::is_certain(lines)) {
        return None;
    }
    if levels.len() > limits::PUZZLES {
        return Some(Err(Cause::TooMany.into()));
    }
    let (credits, words) = words::share_out(&gaps);
    let found = |(lines, words): (&[&str], words::Words)| {
        options.control.check().map_err(Cause::from)?;
        let level = level::read(source, lines)?;
        let pinned = level::stops(&level.board, &words.solution);
        let mut entry = Entry {
            notes: words.notes.join("\n"),
            ..Entry::new(words.title, level)
        };
        pinned
            .and_then(|cells| entry.set_pinned(cells))
            .map_err(|error| source.error(lines[0], error))?;
        Ok(Found::new(entry, Some(source.place(lines[0]))))
    };
    Some(Ok(Reading {
        credits,
        ..Reading::imported(levels.into_iter().zip(words).map(found).collect())
    }))
}

/// A collection. It fails with the first entry that is no Sokoban level.
pub fn write<'a>(credits: &Credits, entries: &[&'a Entry]) -> Result<String, &'a Entry> {
    let field = |name: &str, value: &str| match value.trim() {
        "" => String::new(),
        value => format!("{name}: {}\n", text::one_line(value)),
    };
    let mut written = field("Collection", &credits.title) + &field("Author", &credits.author);
    for &entry in entries {
        if !written.is_empty() {
            written.push('\n');
        }
        written += &text_of(&entry.puzzle).ok_or(entry)?;
        written += &field("Title", &entry.title);
        for line in entry.notes.lines().filter(|line| !line.trim().is_empty()) {
            written += &format!("; {}\n", text::one_line(line));
        }
        written += &field("Solution", &level::letters(entry).unwrap_or_default());
    }
    Ok(written)
}

/// Whether an entry has a pinned line that is no run of single steps, which a collection cannot hold.
pub fn loses_pinned_line(entry: &Entry) -> bool {
    level::letters(entry).is_none()
}
