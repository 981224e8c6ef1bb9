//! Writing a pack in any format, by the extension of the file that it goes to.
//!
//! Start with [`render`]. The text formats come from `formats`. Every picture is first an SVG: a [`diagram`] is one
//! board or table of cards, and a [`figure`] adds the title and the words. [`raster`] turns that into PNG or GIF, and
//! [`booklet`] lays out pages for a PDF. [`page`] is different: it packs the solved positions into one HTML file,
//! whose script is in `assets/page`.

pub mod booklet;
mod diagram;
mod figure;
mod fonts;
mod page;
mod prose;
pub mod raster;
mod svg;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

pub use booklet::Booklet;

use crate::base::control::{Cancelled, Control};
use crate::base::grid::Size;
use crate::base::store;
use crate::formats::mazes::bitmap::label;
use crate::formats::{self, json, saved, sokoban, test_case};
use crate::pack::{Credits, Entry, Pack};
use crate::solver::game::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ron,
    JsonLines,
    Text,
    Sokoban,
    Svg,
    Png,
    Gif,
    Pdf,
    Html,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        let all = [
            Self::Ron,
            Self::JsonLines,
            Self::Text,
            Self::Sokoban,
            Self::Svg,
            Self::Png,
            Self::Gif,
            Self::Pdf,
            Self::Html,
        ];
        all.into_iter()
            .find(|format| extension == format.extension())
            .or((extension == "json").then_some(Self::JsonLines))
            .or((extension == "sok").then_some(Self::Sokoban))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::JsonLines => "jsonl",
            Self::Text => "txt",
            Self::Sokoban => "xsb",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Pdf => "pdf",
            Self::Html => "html",
        }
    }

    pub fn is_text(self) -> bool {
        self.capacity().is_none()
    }

    /// Fails if so many puzzles, or a board of this size, are too much for the format.
    pub fn check_room(self, count: usize, title: &str, size: Size) -> Result<(), ExportError> {
        match self.capacity() {
            Some((_, limit)) if count > limit => Err(ExportError::TooMany {
                count,
                format: self,
                limit,
            }),
            Some((limit, _)) if size.longer_side() > limit => Err(ExportError::TooLarge {
                title: crate::base::text::excerpt(title, 60),
                size,
                format: self,
                limit,
            }),
            _ => Ok(()),
        }
    }

    /// For a picture: the longest side of a board that it can show, and the most puzzles.
    fn capacity(self) -> Option<(u16, usize)> {
        match self {
            Self::Ron | Self::JsonLines | Self::Text | Self::Sokoban => None,
            Self::Svg | Self::Png => Some((1024, 36)),
            Self::Gif => Some((256, 20)),
            Self::Pdf => Some((256, 1000)),
            Self::Html => Some((128, 1000)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub credits: Credits,
    /// The moves that the solution of a single puzzle starts with, in place of the best.
    pub opening: Vec<Move>,
    /// Whether an SVG or PNG shows the answer.
    pub solution: bool,
    pub booklet: Booklet,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("there are no puzzles to write")]
    Empty,
    #[error("{title:?} is {size}, too large for .{}: the limit is {limit} cells a side", format.extension())]
    TooLarge {
        title: String,
        size: Size,
        format: Format,
        limit: u16,
    },
    #[error("{count} puzzles are too many for one .{}: the limit is {limit}", format.extension())]
    TooMany {
        count: usize,
        format: Format,
        limit: usize,
    },
    #[error(
        "{0:?} is no Sokoban level, which has a mouse, walls, crates and plates, and nothing else"
    )]
    NotSokoban(String),
    #[error("there is no such round: the last is round {0}")]
    NoRound(usize),
    #[error("{title:?} cannot be played: {why}")]
    NoPlay { title: String, why: String },
    #[error("{0:?} has too many positions for a page: the limit is {limit}", limit = page::MOST_POSITIONS)]
    TooManyPositions(String),
    #[error(
        "the {script} text “{text}” cannot be drawn rightly in a .png, .gif or .pdf; an .svg or .html can show it"
    )]
    Garbled { text: String, script: &'static str },
    #[error("the picture could not be made: {0}")]
    Drawing(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl ExportError {
    fn drawing(error: impl ToString) -> Self {
        Self::Drawing(error.to_string())
    }
}

/// Writes the pack to `path` in one step. Returns a remark if the format's usual form would not do.
pub fn write(
    pack: &[&Entry],
    format: Format,
    options: &Options,
    path: &Path,
    control: &Control,
) -> Result<Option<String>, ExportError> {
    let (bytes, remark) = render(pack, format, options, control)?;
    control.check()?;
    store::replace(path, &bytes)?;
    Ok(remark)
}

/// The bytes of the file, and a remark if the format's usual form would not do.
pub fn render(
    pack: &[&Entry],
    format: Format,
    options: &Options,
    control: &Control,
) -> Result<(Vec<u8>, Option<String>), ExportError> {
    check_capacity(pack, format)?;
    let readable = |text: String| {
        crate::base::limits::check_pack(pack.len(), text.len())
            .map_err(io::Error::other)
            .map(|()| text.into_bytes())
    };
    let mut remarks = Vec::from_iter(unprintable(pack, format, options));
    // A worksheet has the lessons' questions, which is all of them that it should have.
    let mut holds_lessons = matches!(format, Format::Ron | Format::JsonLines | Format::Html)
        || format == Format::Pdf && (options.booklet.has_lessons || options.booklet.is_worksheet);
    let bytes = match format {
        Format::Ron => saved::write_checked(&options.credits, pack)?.into_bytes(),
        Format::JsonLines => readable(json::write(pack))?,
        Format::Text => {
            let written = test_case::write(pack);
            remarks.extend(written.remark.map(String::from));
            holds_lessons = written.is_json;
            readable(written.text)?
        }
        Format::Sokoban => readable(sokoban_text(pack, &options.credits)?)?,
        Format::Svg => label::on_svg(
            &figure::sheet(pack, options, &mut remarks, control)?,
            &as_shown(pack),
        )
        .into_bytes(),
        Format::Png => raster::png(
            &figure::sheet(pack, options, &mut remarks, control)?,
            &as_shown(pack),
        )?,
        Format::Gif => raster::gif(pack, &options.opening, control)?,
        Format::Pdf => {
            let pages = booklet::pages(pack, options, &mut remarks, control)?;
            if options.booklet.as_its_key_allows().round > pages.rounds.len() {
                return Err(ExportError::NoRound(pages.rounds.len()));
            }
            booklet::pdf(&pages.svgs, options, control)?
        }
        Format::Html => page::html(pack, &options.credits, &mut remarks, control)?.into_bytes(),
    };
    if shows_notes(format, options) && has_notes(pack) {
        remarks.push(format!(
            "this .{} shows the notes, but reads back without them",
            format.extension()
        ));
    }
    remarks.splice(..0, left_out(pack, format, options, holds_lessons));
    Ok((bytes, (!remarks.is_empty()).then(|| remarks.join("; "))))
}

fn sokoban_text(pack: &[&Entry], credits: &Credits) -> Result<String, ExportError> {
    sokoban::write(credits, pack)
        .map_err(|entry| ExportError::NotSokoban(crate::base::text::excerpt(&entry.name(), 60)))
}

/// The saved text of what a picture shows. A lesson would give the answer away.
fn as_shown(pack: &[&Entry]) -> String {
    let shown = |entry: &&Entry| {
        Entry::new(
            crate::base::text::excerpt(&entry.title, 200),
            entry.puzzle.clone(),
        )
    };
    formats::write(&Pack::new(Vec::from_iter(pack.iter().map(shown))))
}

/// A warning about letters that no font can draw. A viewer of an SVG or a page has its own fonts.
fn unprintable(pack: &[&Entry], format: Format, options: &Options) -> Option<String> {
    const LETTERS_CHECKED: usize = 20_000;
    if !matches!(format, Format::Png | Format::Gif | Format::Pdf) {
        return None;
    }
    let mut lessons = Vec::new();
    if options.booklet.has_lessons || options.booklet.is_worksheet {
        lessons.extend(pack.iter().map(|entry| entry.lesson()));
    }
    let texts = pack
        .iter()
        .flat_map(|entry| [&entry.title, &entry.notes])
        .chain(&lessons)
        .chain([&options.credits.title, &options.credits.author]);
    let mut letters = texts.flat_map(|text| text.chars().take(LETTERS_CHECKED));
    let missing = letters.find(|&letter| {
        !letter.is_ascii() && fonts::is_visible(letter) && fonts::family_of(letter).is_none()
    })?;
    Some(format!(
        "no font here has {missing} (U+{:04X}), so such letters are missing; install a font for them",
        u32::from(missing)
    ))
}

fn has_notes(pack: &[&Entry]) -> bool {
    pack.iter().any(|entry| !entry.notes.is_empty())
}

/// Whether a picture has the notes under its board. An answer takes their place.
fn shows_notes(format: Format, options: &Options) -> bool {
    matches!(format, Format::Svg | Format::Png) && !options.solution
}

/// What the pack has that a format cannot hold.
fn left_out(
    pack: &[&Entry],
    format: Format,
    options: &Options,
    holds_lessons: bool,
) -> Option<String> {
    let is_lossy_text = format.is_text() && format != Format::Ron;
    let is_picture = matches!(format, Format::Svg | Format::Png | Format::Gif);
    let loses_pinned_line = |entry: &&Entry| match format {
        Format::Text => !holds_lessons && !entry.pinned.is_empty(),
        Format::Sokoban => sokoban::loses_pinned_line(entry),
        _ => false,
    };
    let parts = [
        (
            "notes",
            is_picture && !shows_notes(format, options) && has_notes(pack),
        ),
        (
            "lessons",
            !holds_lessons && pack.iter().any(|entry| !entry.lesson.is_empty()),
        ),
        (
            "locked cells",
            is_lossy_text && pack.iter().any(|entry| entry.locked().is_some()),
        ),
        (
            "the pack's title and author",
            is_lossy_text && format != Format::Sokoban && !options.credits.is_empty(),
        ),
        ("pinned lines", pack.iter().any(loses_pinned_line)),
    ];
    let lost = crate::base::text::list(
        parts
            .into_iter()
            .filter(|&(_, is_lost)| is_lost)
            .map(|(name, _)| name),
    );
    (!lost.is_empty()).then(|| format!("this .{} leaves out {lost}", format.extension()))
}

/// Whether a format can hold a pack. It is quick, so it can be asked before a file is chosen.
pub fn check_capacity(pack: &[&Entry], format: Format) -> Result<(), ExportError> {
    if pack.is_empty() && format != Format::Ron {
        return Err(ExportError::Empty);
    }
    if format == Format::Sokoban {
        sokoban_text(pack, &Credits::default())?;
    }
    let size = |entry: &Entry| {
        entry
            .puzzle
            .board()
            .map_or(Size::new(0, 0), |board| board.size())
    };
    pack.iter()
        .try_for_each(|entry| format.check_room(pack.len(), &entry.name(), size(entry)))
}
