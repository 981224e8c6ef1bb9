//! One puzzle as an illustration: its title, its picture, and its notes or its answer.

use std::sync::Arc;

use emath::{Pos2, Rect, Vec2, vec2};

use super::Options;
use super::diagram::Diagram;
use super::prose::{self, LINE_HEIGHT, paragraph};
use super::svg::Svg;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::CellSet;
use crate::base::text;
use crate::explain::storyboard::{Card, Storyboard};
use crate::explain::{describe, scoresheet};
use crate::games::maps::{Map, MapError, Overlay, Query};
use crate::pack::Entry;
use crate::picture::Font;
use crate::picture::colours::ON_PAPER;
use crate::solver::game::{Move, Side};
use crate::solver::line::Line;
use crate::solver::table::Extent;

/// A figure is laid out within this size, and scaled to where it goes.
pub const SIZE: Vec2 = vec2(560.0, 680.0);
const PADDING: f32 = 20.0;
const PROSE: Font = Font::plain(14.0, ON_PAPER.text);
/// The lines under the picture, which shrinks to make room for more.
const FEWEST_LINES: usize = 5;
const MOST_LINES: usize = 16;
/// A longer storyboard is cut short, and the picture says so.
const MOST_CARDS: usize = 100;
/// A card is laid out at this width, and scaled to its place.
const CARD_WIDTH: f32 = 290.0;

pub struct Figure<'a> {
    pub entry: &'a Entry,
    /// Best play, or what the puzzle lacks. `None` if the answer is not to be shown.
    pub answer: Option<Result<Arc<Line>, String>>,
    /// The answer's storyboard. A puzzle with no solution has one card, with no moves.
    pub cards: Vec<Card>,
    /// Where a mouse that is cut off can go.
    pub reach: Option<CellSet>,
}

impl<'a> Figure<'a> {
    /// With an `opening`, it shows the answer: those moves, and then best play.
    pub fn new(
        entry: &'a Entry,
        opening: Option<&[Move]>,
        control: &Control,
    ) -> Result<Self, Cancelled> {
        let mut figure = Self {
            entry,
            answer: None,
            cards: Vec::new(),
            reach: None,
        };
        let Some(opening) = opening else {
            return Ok(figure);
        };
        match entry.puzzle.try_solve(Extent::Whole, &control.part())? {
            Err(incomplete) => figure.answer = Some(Err(incomplete.to_string())),
            Ok(start) => {
                start.find_obstacles(&control.part())?;
                let query = Query::Overlay(Overlay::Moves);
                let map = entry
                    .puzzle
                    .setup()
                    .map(query, Some(&start), &control.part(), &|_| {});
                if let Some(Map::CutOff { reach, .. }) = MapError::if_any(map)? {
                    figure.reach = Some(reach);
                }
                let is_hopeless =
                    start.game().is_solitaire && start.value().winner() != Some(Side::First);
                let line = Arc::new(if is_hopeless && opening.is_empty() {
                    Line::new(start, Vec::new())
                } else {
                    Line::opening_with(start, opening, control)?
                });
                figure.cards = Storyboard::of(&line).cards;
                figure.answer = Some(Ok(line));
            }
        }
        Ok(figure)
    }

    /// What its author is told if the answer was asked for, and there is none.
    pub fn remark(&self, number: usize) -> Option<String> {
        let lack = self.answer.as_ref()?.as_ref().err()?;
        let title = text::excerpt(&self.entry.name(), 60);
        Some(format!("puzzle {number}, {title:?}, has no answer: {lack}"))
    }

    /// How many cards stand side by side.
    fn across(&self) -> f32 {
        (self.cards.len().clamp(1, MOST_CARDS) as f32).sqrt().ceil()
    }

    /// Returns where it ends.
    fn draw_storyboard(&self, svg: &mut Svg, room: Rect) -> f32 {
        let (cards, across) = (
            &self.cards[..self.cards.len().min(MOST_CARDS)],
            self.across(),
        );
        let slot = room.size() / vec2(across, (cards.len() as f32 / across).ceil());
        let (mut top, scale) = (room.top(), (slot.min_elem() / CARD_WIDTH).min(1.0));
        for row in cards.chunks(across as usize) {
            let draw = |(place, card)| {
                let corner = emath::pos2(room.left() + slot.x * place as f32, top);
                Diagram::of_card(&self.entry.puzzle, card, 0).draw_reduced(
                    svg,
                    Rect::from_min_size(corner, slot),
                    scale,
                )
            };
            top = row.iter().enumerate().map(draw).fold(top, f32::max);
        }
        top
    }

    /// Draws a frame of an animation after so many plies, or else the whole answer.
    pub fn draw(&self, svg: &mut Svg, frame: Option<usize>) -> Drawn {
        let mut room = Rect::from_min_size(Pos2::ZERO, SIZE).shrink(PADDING);
        let font = Font::bold(22.0, ON_PAPER.text);
        let has_title = paragraph(svg, &mut room, &self.entry.name(), font, 2);
        let caption = self.entry.puzzle.setup().caption();
        let font = Font::plain(15.0, ON_PAPER.muted);
        paragraph(svg, &mut room, &caption, font, 2);

        let (line, ply) = (self.answer.iter().flatten().next(), frame.unwrap_or(0));
        let (verdict, words) = match &self.answer {
            Some(Ok(line)) => words(line, ply, self.cards.len()),
            Some(Err(lack)) => (String::new(), format!("No answer yet: {lack}.")),
            None => (String::new(), self.entry.notes.clone()),
        };
        let needed = prose::count_lines(&words, PROSE, room.width(), MOST_LINES)
            + if line.is_some() { 2 } else { 0 };
        let lines = if frame.is_some() {
            FEWEST_LINES
        } else {
            needed.clamp(FEWEST_LINES, MOST_LINES)
        };
        let picture =
            room.with_max_y(room.bottom() - lines as f32 * PROSE.size * LINE_HEIGHT - 12.0);
        let card = self.cards.iter().rfind(|card| card.plies().start <= ply);
        room.min.y = match card {
            Some(_) if frame.is_none() && self.cards.len() > 1 => {
                self.draw_storyboard(svg, picture)
            }
            Some(card) => Diagram {
                shows_values: true,
                reach: self.reach.as_ref(),
                ..Diagram::of_card(&self.entry.puzzle, card, ply)
            }
            .draw(svg, picture),
            None => Diagram::of(&self.entry.puzzle).draw(svg, picture),
        } + 12.0;
        paragraph(svg, &mut room, &verdict, PROSE.in_bold(), 2);
        let has_words = paragraph(svg, &mut room, &words, PROSE, usize::MAX) || line.is_some();
        Drawn {
            has_all_text: has_words && has_title,
            height: room.top() + PADDING,
        }
    }
}

pub struct Drawn {
    pub has_all_text: bool,
    pub height: f32,
}

/// The verdict after so many plies of a line, and what the picture of its `cards` leaves to say.
fn words(line: &Line, ply: usize, cards: usize) -> (String, String) {
    let (position, is_best) = (line.from.after(&line.moves[..ply]), line.keeps_the_value());
    let verdict = if ply > 0 && ply == line.moves.len() || !is_best && !line.moves.is_empty() {
        describe::ending(line)
    } else {
        describe::summary(line)
    };
    let winning = describe::winning_moves(&position, &position.moves()).unwrap_or_default();
    let more = match cards {
        1 if !line.moves.is_empty() && !line.from.game().is_plain_walk => {
            let name = if is_best { "Best play" } else { "This line" };
            format!(
                "{name}: {}",
                scoresheet::numbered(line, 0..line.moves.len().min(400))
            )
        }
        ..=MOST_CARDS => String::new(),
        _ => format!(
            "These are the first {MOST_CARDS} of its {cards} pictures; a .pdf has room for more."
        ),
    };
    (verdict, format!("{winning} {more}"))
}

/// The puzzles side by side on one page, in rows as high as the highest needs.
pub fn sheet(
    pack: &[&Entry],
    options: &Options,
    remarks: &mut Vec<String>,
    control: &Control,
) -> Result<String, Cancelled> {
    let (mut figures, mut height) = (Vec::new(), 0_f32);
    for entry in pack {
        control.report(figures.len(), pack.len())?;
        let figure = Figure::new(entry, options.solution.then_some(&options.opening), control)?;
        // Its table is let go before the next is solved, so only what was drawn is kept.
        let mut svg = Svg::fragment();
        remarks.extend(figure.remark(figures.len() + 1));
        let drawn = figure.draw(&mut svg, None);
        height = height.max(drawn.height.ceil());
        if !drawn.has_all_text {
            remarks.push(format!(
                "the text of puzzle {} is cut short; a .pdf has room for more",
                figures.len() + 1
            ));
        }
        // A large maze needs a few pixels for each cell, and so does each card of a long storyboard.
        let side = entry
            .puzzle
            .board()
            .map_or(0, |board| board.size().longer_side());
        figures.push((
            svg,
            (f32::from(side) / 220.0).max(figure.across() / 3.0).ceil(),
        ));
    }
    let across = (pack.len() as f32).sqrt().ceil() as usize;
    let scale = figures.iter().map(|&(_, scale)| scale).fold(1.0, f32::max);
    let place = |col: usize, row: usize| vec2(col as f32 * SIZE.x, row as f32 * height) * scale;
    let mut svg = Svg::new(place(across, pack.len().div_ceil(across)));
    for (index, (figure, _)) in figures.into_iter().enumerate() {
        svg.scaled(
            place(index % across, index / across).to_pos2(),
            scale,
            |svg| svg.append(figure),
        );
    }
    Ok(svg.finish())
}
