//! A pack as a PDF to print: the rules, the puzzles, and an answer key at the back.

use emath::{Align2, Pos2, Rect, Vec2, pos2, vec2};
use krilla::Document;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::ExportError;
use super::figure::{self, Figure, paragraph};
use super::svg::{self, Svg};
use crate::control::Control;
use crate::games::Kind;
use crate::pack::Entry;
use crate::picture::colours::ON_PAPER;
use crate::picture::{Font, Surface};

const MARGIN: f32 = 40.0;
/// Figures across and down a page.
const LAYOUT: [usize; 2] = [2, 2];
/// A figure is drawn at half its size, so its text is enlarged.
const TEXT_SCALE: f32 = 1.25;
const KEY: &str = "Circles and solid arrows are the mouse or first player; squares and dashed arrows are the cat or \
    second player. They are numbered by ply: one player's move. A first move is marked with the plies that the game \
    then lasts, or with ∞ if the cat wins on time.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    /// In points.
    fn size(self) -> Vec2 {
        match self {
            Self::A4 => vec2(595.28, 841.89),
            Self::Letter => vec2(612.0, 792.0),
        }
    }
}

pub(super) fn pdf(
    pack: &[&Entry],
    paper: Paper,
    control: &Control,
) -> Result<Vec<u8>, ExportError> {
    let games = Kind::ALL
        .iter()
        .filter(|&&kind| pack.iter().any(|entry| entry.puzzle.kind() == kind));
    let rules: Vec<_> = games.map(|kind| kind.game().how_to_play).collect();
    let numbered: Vec<_> = (1..).zip(pack).collect();
    let mut document = Document::new();
    let mut pages = 0;
    for (heading, preface, is_key) in [("Puzzles", &rules[..], false), ("Answers", &[KEY], true)] {
        let [across, down] = LAYOUT;
        for (index, entries) in numbered.chunks(across * down).enumerate() {
            control.report(
                usize::from(is_key) * pack.len() + index * across * down,
                2 * pack.len(),
            )?;
            pages += 1;
            let mut svg = Svg::new(paper.size());
            let mut room = Rect::from_min_size(Pos2::ZERO, paper.size()).shrink(MARGIN);
            let folio = pos2(room.center().x, room.bottom() + 14.0);
            svg.text(
                folio,
                Align2::CENTER_CENTER,
                &pages.to_string(),
                Font::plain(9.0, ON_PAPER.muted),
            );
            if index == 0 {
                introduce(&mut svg, &mut room, heading, preface);
            }
            let slot = room.size() / vec2(across as f32, down as f32);
            let scale = (slot / (figure::SIZE - Vec2::splat(figure::PADDING))).min_elem();
            for (place, (number, entry)) in entries.iter().enumerate() {
                let mut figure = Figure::new(entry, is_key.then_some(&[]), control)?;
                figure.title = format!("{number}. {}", figure.title);
                let corner =
                    room.min + slot * vec2((place % across) as f32, (place / across) as f32);
                svg.scaled(
                    corner - Vec2::splat(figure::PADDING * scale),
                    scale,
                    |svg| figure.draw(svg, 0, TEXT_SCALE),
                );
            }
            add_page(&mut document, paper, &svg.finish())?;
        }
    }
    document.finish().map_err(ExportError::drawing)
}

fn introduce(svg: &mut Svg, room: &mut Rect, heading: &str, preface: &[&str]) {
    paragraph(svg, room, heading, Font::bold(20.0, ON_PAPER.text), 1);
    for text in preface {
        room.min.y += 3.0;
        paragraph(svg, room, text, Font::plain(9.0, ON_PAPER.text), usize::MAX);
    }
    room.min.y += 14.0;
}

fn add_page(document: &mut Document, paper: Paper, svg: &str) -> Result<(), ExportError> {
    let tree = svg::tree(svg)?;
    let size =
        krilla::geom::Size::from_wh(paper.size().x, paper.size().y).expect("paper has a size");
    let mut page = document.start_page_with(PageSettings::new(size));
    let drawn = page.surface().draw_svg(&tree, size, SvgSettings::default());
    drawn.ok_or_else(|| ExportError::drawing("a page could not be drawn"))
}
