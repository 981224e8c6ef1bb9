//! A pack as a PDF to print: a cover, the puzzles, an answer key, and the lessons as handouts.

mod answers;
mod blanks;
mod flow;
mod handouts;
mod puzzles;
mod questions;

use emath::{Vec2, vec2};
use flow::Flow;
use krilla::Document;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use questions::Rounds;

use super::{ExportError, Options, svg};
use crate::base::control::{Cancelled, Control};
use crate::base::text;
use crate::board::Piece;
use crate::pack::{Credits, Entry};
use crate::picture::Font;
use crate::picture::colours::ON_PAPER;

/// The puzzles that a page may have, and how many of them stand side by side.
pub const LAYOUTS: [(usize, usize); 4] = [(1, 1), (2, 1), (4, 2), (6, 2)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Booklet {
    pub paper: Paper,
    /// One of the [`LAYOUTS`].
    pub per_page: usize,
    pub marks_difficulty: bool,
    /// With a line for a name, room for answers, the lessons' questions and trees to colour.
    pub is_worksheet: bool,
    pub key: Key,
    /// Of a worksheet with no key: the one round that it holds, from 1.
    pub round: usize,
    pub has_lessons: bool,
}

impl Booklet {
    /// Lessons are answers, and so are the dots of difficulty, which only a win gets.
    pub fn as_its_key_allows(self) -> Self {
        let has_answers = self.key != Key::Without;
        Self {
            marks_difficulty: self.marks_difficulty && has_answers,
            has_lessons: self.has_lessons && has_answers,
            round: if self.is_worksheet && !has_answers {
                self.round
            } else {
                1
            },
            ..self
        }
    }
}

impl Default for Booklet {
    fn default() -> Self {
        Self {
            paper: Paper::A4,
            per_page: 4,
            marks_difficulty: false,
            is_worksheet: false,
            key: Key::With,
            round: 1,
            has_lessons: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Key {
    With,
    Without,
    Only,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    /// In points.
    pub fn size(self) -> Vec2 {
        match self {
            Self::A4 => vec2(595.28, 841.89),
            Self::Letter => vec2(612.0, 792.0),
        }
    }
}

pub struct Pages {
    pub svgs: Vec<String>,
    /// How many come before the first that holds an answer.
    pub without_answers: usize,
    /// The questions of each round of a worksheet, with their names.
    pub rounds: Vec<Vec<String>>,
}

pub fn pages(
    pack: &[&Entry],
    options: &Options,
    remarks: &mut Vec<String>,
    control: &Control,
) -> Result<Pages, Cancelled> {
    let (booklet, mut flow) = (
        options.booklet.as_its_key_allows(),
        Flow::new(options.booklet.paper.size()),
    );
    let title = text::shortened(&options.credits.title, 200);
    // Each pupil has a worksheet, so it spends no page on a cover.
    let is_headed = booklet.is_worksheet && !title.is_empty();
    if !options.credits.is_empty() && !booklet.is_worksheet {
        cover(&mut flow, pack, &options.credits, booklet.key);
    }
    let rounds = if booklet.is_worksheet {
        Rounds::of(pack, control)?
    } else {
        Rounds::default()
    };
    remarks.extend(rounds.remark(booklet));
    if booklet.key != Key::Only && booklet.round == 1 {
        flow.section(if is_headed { &title } else { "Puzzles" });
        if booklet.is_worksheet {
            flow.paragraph(&options.credits.author, Font::plain(10.0, ON_PAPER.muted));
        }
        puzzles::write(&mut flow, pack, booklet, &rounds, control)?;
    }
    if booklet.key != Key::Only {
        rounds.write(&mut flow, booklet);
    }

    let without_answers = if booklet.marks_difficulty {
        0
    } else {
        flow.pages_begun()
    };
    if booklet.key != Key::Without {
        flow.section(&if is_headed {
            format!("Answers: {title}")
        } else {
            "Answers".into()
        });
        answers::key(&mut flow, pack, remarks, control)?;
        if booklet.is_worksheet {
            questions::answer(&mut flow, pack, control)?;
        }
    }
    if booklet.has_lessons {
        handouts::write(&mut flow, pack, control)?;
    }
    remarks.extend(flow.has_cut_text.then(|| {
        format!(
            "a text of more than {} letters is cut short",
            flow::MOST_LETTERS
        )
    }));
    Ok(Pages {
        svgs: flow.finish(),
        without_answers,
        rounds: rounds.names(),
    })
}

fn cover(flow: &mut Flow, pack: &[&Entry], credits: &Credits, key: Key) {
    flow.room.min.y += flow.room.height() * 0.3;
    flow.paragraph(&credits.title, Font::bold(34.0, ON_PAPER.text));
    flow.skip(10.0);
    flow.paragraph(&credits.author, Font::plain(16.0, ON_PAPER.muted));
    if key == Key::Only {
        flow.paragraph("Answers", Font::bold(16.0, ON_PAPER.muted));
    }
    flow.skip(24.0);
    let is_used = |&piece: &Piece| {
        pack.iter()
            .filter_map(|entry| entry.puzzle.board())
            .any(|board| board.find(piece).is_some())
    };
    let pieces = Piece::ALL.into_iter().chain([Piece::Crate]).filter(is_used);
    for (place, piece) in (0_u8..).zip(pieces) {
        let square = emath::Rect::from_min_size(
            flow.room.min + vec2(64.0 * f32::from(place), 0.0),
            Vec2::splat(52.0),
        );
        crate::picture::Surface::art(&mut flow.svg, piece.art(), square);
    }
}

pub(super) fn pdf(
    pages: &[String],
    options: &Options,
    control: &Control,
) -> Result<Vec<u8>, ExportError> {
    let (paper, credits) = (options.booklet.paper, &options.credits);
    let size =
        krilla::geom::Size::from_wh(paper.size().x, paper.size().y).expect("paper has a size");
    let mut document = Document::new();
    let title = match (options.booklet.key, text::excerpt(&credits.title, 200)) {
        (Key::Only, title) => format!("Answers: {title}")
            .trim_end_matches([':', ' '])
            .into(),
        (_, title) if title.is_empty() => "Puzzles".into(),
        (_, title) => title,
    };
    let author = Some(text::excerpt(&credits.author, 200)).filter(|author| !author.is_empty());
    document.set_metadata(Metadata::new().title(title).authors(Vec::from_iter(author)));
    for (done, svg) in pages.iter().enumerate() {
        control.report(done, pages.len())?;
        let mut page = document.start_page_with(PageSettings::new(size));
        let drawn = page
            .surface()
            .draw_svg(&svg::tree(svg)?, size, SvgSettings::default());
        drawn.ok_or_else(|| ExportError::drawing("a page could not be drawn"))?;
    }
    document.finish().map_err(ExportError::drawing)
}
