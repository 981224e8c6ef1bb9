//! Reading and saving packs for the editor. All of this runs in background jobs.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use crate::base::store;
use crate::editor::document::Document;
use crate::editor::document::location::{Fingerprint, Location, file_name};
use crate::formats::{self, Draft, Found, Note, ReadError, ReadOptions, Remedy, saved};
use crate::pack::{Credits, Entry};

/// Something to read puzzles from.
#[derive(Clone)]
pub enum Input {
    File(PathBuf),
    /// Bytes, and what to call them in a message.
    Bytes(&'static str, Arc<[u8]>),
    Piped,
    /// A picture from the clipboard.
    Pixels(Arc<image::RgbaImage>),
}

/// What an input held.
#[derive(Default)]
pub struct Opened {
    pub entries: Vec<Entry>,
    pub credits: Credits,
    pub location: Location,
    /// When the reading of its file began.
    pub read_at: Option<Instant>,
    /// The faults of the puzzles that were left out.
    pub skipped: Vec<ReadError>,
    /// Whether no file holds it as it is, so that it opens as edited.
    pub is_unsaved: bool,
    pub is_test_case: bool,
    /// What was assumed, in readings that there is nothing to correct in.
    /// Each has the index of its entry.
    pub warnings: Vec<(usize, String)>,
    /// The mazes that rest on a guess, the last first.
    pub guesses: Vec<Guess>,
}

pub struct Guess {
    /// Which of the entries it is.
    pub index: usize,
    pub notes: Vec<Note>,
    pub draft: Draft,
    /// The start of the text that it was read from.
    pub original: String,
}

impl Opened {
    pub fn new(entries: Vec<Entry>) -> Self {
        Self {
            entries,
            ..Self::default()
        }
    }

    pub fn into_document(self) -> Document {
        let warned_of = self.warned_of();
        let mut document =
            Document::new(self.entries, self.credits, self.location, self.is_unsaved);
        document.select(warned_of.unwrap_or(0));
        document
    }

    /// The entry to show first, so that the first warning stands over the puzzle that it is about.
    pub fn warned_of(&self) -> Option<usize> {
        self.warnings.first().map(|&(index, _)| index)
    }

    fn of(finds: Vec<Found>, skipped: Vec<ReadError>, bytes: &[u8]) -> Self {
        const LINES_BEFORE: usize = 3;
        let has_text = finds.iter().any(|found| {
            found
                .draft
                .as_ref()
                .is_some_and(|draft| draft.picture.is_none())
        });
        let (text, ..) = encoding_rs::UTF_8.decode(if has_text { bytes } else { &[] });
        let lines: Vec<_> = text.lines().collect();
        let mut opened = Self {
            skipped,
            ..Self::default()
        };
        for (
            index,
            Found {
                entry,
                notes,
                draft,
                place,
            },
        ) in finds.into_iter().enumerate()
        {
            opened.entries.push(entry);
            match draft {
                Some(draft) => {
                    let first = place
                        .map_or(0, |place| place.line.saturating_sub(LINES_BEFORE + 1))
                        .min(lines.len());
                    let shown = lines[first..]
                        .iter()
                        .take((2 * usize::from(draft.grid.size().rows) + 10).min(200));
                    let original = shown
                        .map(|line| crate::base::text::excerpt(line, 300) + "\n")
                        .collect();
                    opened.guesses.push(Guess {
                        index,
                        notes,
                        draft: *draft,
                        original,
                    });
                }
                None => opened
                    .warnings
                    .extend(notes.into_iter().map(|note| (index, note.text))),
            }
        }
        opened.guesses.reverse();
        opened
    }
}

impl Input {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => file_name(path),
            Self::Bytes(name, _) => (*name).into(),
            Self::Piped => "standard input".into(),
            Self::Pixels(_) => "the picture".into(),
        }
    }

    /// Standard input turns into bytes, so that it can be read again with other options.
    pub fn read(&mut self, options: &ReadOptions) -> Result<Opened, ReadError> {
        let read_at = Some(Instant::now());
        let (bytes, path) = match self {
            Self::File(path) => (formats::load(path)?, Some(std::path::absolute(path)?)),
            Self::Bytes(_, bytes) => (bytes.to_vec(), None),
            Self::Pixels(pixels) => {
                formats::mazes::bitmap::check_size(pixels.dimensions())?;
                let found = formats::read_picture((**pixels).clone().into(), false, options)?;
                return Ok(Opened::of(vec![found], Vec::new(), &[]));
            }
            Self::Piped => {
                *self = Self::Bytes(
                    "standard input",
                    formats::load_stream(io::stdin().lock())?.into(),
                );
                return self.read(options);
            }
        };
        let reading = formats::read_each(&bytes, options)?;
        let (mut entries, mut skipped) = (Vec::new(), Vec::new());
        for found in reading.puzzles {
            found.map_or_else(|fault| skipped.push(fault), |found| entries.push(found));
        }
        let asks = |fault: &ReadError| matches!(fault.remedy(), Some(Remedy::Accept(_)));
        if let Some(question) = skipped.iter().position(asks) {
            return Err(skipped.swap_remove(question));
        }
        // A saved file opens whole or not at all, as saving a part would drop the rest.
        if !skipped.is_empty() && (reading.is_ron || entries.is_empty()) {
            return Err(skipped.swap_remove(0));
        }
        let location = |path| {
            if reading.is_ron {
                Location::Saved(path, Fingerprint::of(&bytes))
            } else {
                Location::Imported(path)
            }
        };
        Ok(Opened {
            location: path.map_or(Location::Nowhere, location),
            read_at,
            is_unsaved: options.overrides(),
            credits: reading.credits,
            is_test_case: reading.is_test_case,
            ..Opened::of(entries, skipped, &bytes)
        })
    }
}

/// What a save may replace. A file that is gone has nothing to lose.
#[derive(Clone, Copy, Debug)]
pub enum Expected {
    Nothing,
    /// The file as it was read or written, unless it has comments.
    Opened(Fingerprint),
    /// What the user was asked about.
    Agreed(Fingerprint),
    Anything,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the file {why}")]
    WouldLose {
        why: &'static str,
        found: Fingerprint,
    },
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub fn save(
    path: &Path,
    credits: &Credits,
    entries: &[&Entry],
    expected: Expected,
) -> Result<Location, SaveError> {
    let text = saved::write_checked(credits, entries)?;
    let claim = store::Claim::new(path)?;
    check(path, expected)?;
    claim.replace(text.as_bytes())?;
    Ok(Location::Saved(
        std::path::absolute(path)?,
        Fingerprint::of(text.as_bytes()),
    ))
}

fn check(path: &Path, expected: Expected) -> Result<(), SaveError> {
    if matches!(expected, Expected::Anything) || !path.is_file() {
        return Ok(());
    }
    let bytes = formats::load(path).unwrap_or_default();
    let found = Fingerprint::of(&bytes);
    let why = match expected {
        Expected::Opened(known) if known == found && saved::has_comments(&bytes) => {
            "has comments, which a save does not keep"
        }
        Expected::Opened(known) | Expected::Agreed(known) if known == found => return Ok(()),
        Expected::Nothing => "already exists",
        _ => "has changed on disk since it was opened",
    };
    Err(SaveError::WouldLose { why, found })
}
