//! One puzzle as an illustration: its title, its picture, and its notes or its answer.

use emath::{Pos2, Rect, Vec2, vec2};

use super::Options;
use super::diagram::{self, Diagram};
use super::prose::{self, LINE_HEIGHT, paragraph};
use super::svg::Svg;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::CellSet;
use crate::base::text;
use crate::explain::describe::{self, Unit};
use crate::explain::scoresheet;
use crate::games::maps::{Map, MapError, Overlay, Query};
use crate::pack::Entry;
use crate::picture::Font;
use crate::picture::colours::ON_PAPER;
use crate::solver::game::Move;
use crate::solver::line::Line;
use crate::solver::table::Extent;

/// A figure is laid out at this size, and scaled to where it goes.
pub const SIZE: Vec2 = vec2(560.0, 680.0);
const PADDING: f32 = 20.0;
const PROSE: Font = Font::plain(14.0, ON_PAPER.text);
/// The lines under the picture. It shrinks to make room for up to the second figure.
const PROSE_LINES: [usize; 2] = [5, 16];
const MOST_DIAGRAMS: usize = 9;

pub struct Figure<'a> {
    pub entry: &'a Entry,
    /// Best play, or what the puzzle lacks. `None` if the answer is not to be shown.
    pub answer: Option<Result<Line, String>>,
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
            reach: None,
        };
        let Some(opening) = opening else {
            return Ok(figure);
        };
        match entry.puzzle.try_solve(Extent::Whole, &control.part())? {
            Err(incomplete) => figure.answer = Some(Err(incomplete.to_string())),
            Ok(start) => {
                let query = Query::Overlay(Overlay::Moves);
                let map = entry
                    .puzzle
                    .map(query, Some(&start), &control.part(), &|_| {});
                if let Some(Map::CutOff { reach, .. }) = MapError::if_any(map)? {
                    figure.reach = Some(reach);
                }
                figure.answer = Some(Ok(Line::opening_with(start, opening, control)?));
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

    /// Draws a frame of an animation after so many plies, or else the whole answer. Returns whether
    /// all its text fitted.
    pub fn draw(&self, svg: &mut Svg, frame: Option<usize>) -> bool {
        let mut room = Rect::from_min_size(Pos2::ZERO, SIZE).shrink(PADDING);
        let has_title = paragraph(
            svg,
            &mut room,
            &self.entry.name(),
            Font::bold(22.0, ON_PAPER.text),
            2,
        );
        paragraph(
            svg,
            &mut room,
            &self.entry.puzzle.caption(),
            Font::plain(15.0, ON_PAPER.muted),
            2,
        );

        let (line, ply) = (self.answer.iter().flatten().next(), frame.unwrap_or(0));
        let stages = line.map_or(Vec::new(), |line| {
            diagram::stages(&self.entry.puzzle, line, MOST_DIAGRAMS)
        });
        let is_staged = frame.is_none() && stages.len() > 1;
        let (verdict, words) = match &self.answer {
            Some(Ok(line)) => words(line, ply, is_staged),
            Some(Err(lack)) => (String::new(), format!("No answer yet: {lack}.")),
            None => (String::new(), self.entry.notes.clone()),
        };
        let needed = prose::count_lines(&words, PROSE, room.width(), PROSE_LINES[1])
            + if line.is_some() { 2 } else { 0 };
        let lines = if frame.is_some() {
            PROSE_LINES[0]
        } else {
            needed.clamp(PROSE_LINES[0], PROSE_LINES[1])
        };
        let picture =
            room.with_max_y(room.bottom() - lines as f32 * PROSE.size * LINE_HEIGHT - 12.0);
        let plies = ply..line.map_or(0, |line| line.moves.len());
        let whole = Diagram {
            line,
            plies,
            shows_values: true,
            reach: self.reach.as_ref(),
            ..Diagram::of(&self.entry.puzzle)
        };
        room.min.y = if is_staged {
            let across = (stages.len() as f32).sqrt().ceil();
            let draw = |(index, plies)| {
                let place = vec2(index as f32 % across, (index as f32 / across).floor());
                let slot = Rect::from_min_size(
                    picture.min + place * picture.size() / across,
                    picture.size() / across,
                );
                Diagram {
                    plies,
                    in_pairs: true,
                    shows_values: false,
                    ..whole.clone()
                }
                .draw_reduced(svg, slot, 1.4 / across)
            };
            stages.into_iter().enumerate().map(draw).fold(0.0, f32::max)
        } else {
            whole.draw(svg, picture)
        } + 12.0;
        paragraph(
            svg,
            &mut room,
            &verdict,
            Font {
                is_bold: true,
                ..PROSE
            },
            2,
        );
        (paragraph(svg, &mut room, &words, PROSE, usize::MAX) || line.is_some()) && has_title
    }
}

/// The verdict after so many plies of a line, and its moves.
fn words(line: &Line, ply: usize, in_pairs: bool) -> (String, String) {
    let (position, is_best) = (line.from.after(&line.moves[..ply]), line.keeps_the_value());
    let in_pairs = in_pairs || line.from.situation().total().is_some();
    let unit = if in_pairs { Unit::Moves } else { Unit::Plies };
    let verdict = if ply == line.moves.len() && ply > 0 || !is_best {
        describe::ending(line, unit)
    } else {
        describe::summary(line, unit)
    };
    let winning = describe::winning_moves(&position, &position.moves()).unwrap_or_default();
    let plays = if in_pairs {
        scoresheet::letters(line)
            .unwrap_or_else(|| scoresheet::numbered(line, 0..line.moves.len().min(400)))
    } else {
        Vec::from_iter(scoresheet::plays(line).take(200)).join(" ")
    };
    let name = if is_best { "Best play" } else { "This line" };
    (
        verdict,
        if plays.is_empty() {
            winning
        } else {
            format!("{winning} {name}: {plays}")
        },
    )
}

/// The puzzles side by side on one page.
pub fn sheet(
    pack: &[&Entry],
    options: &Options,
    remarks: &mut Vec<String>,
    control: &Control,
) -> Result<String, Cancelled> {
    let across = (pack.len() as f32).sqrt().ceil() as usize;
    // A large maze needs a few pixels for each cell.
    let longest = pack
        .iter()
        .filter_map(|entry| entry.puzzle.board())
        .map(|board| board.size().longer_side())
        .max();
    let scale = (f32::from(longest.unwrap_or(0)) / 220.0).ceil().max(1.0);
    let place = |col: usize, row: usize| vec2(col as f32, row as f32) * SIZE * scale;
    let mut svg = Svg::new(place(across, pack.len().div_ceil(across)));
    for (index, entry) in pack.iter().enumerate() {
        control.report(index, pack.len())?;
        let figure = Figure::new(entry, options.solution.then_some(&options.opening), control)?;
        remarks.extend(figure.remark(index + 1));
        svg.scaled(
            place(index % across, index / across).to_pos2(),
            scale,
            |svg| {
                if !figure.draw(svg, None) {
                    remarks.push(format!(
                        "the text of puzzle {} is cut short; a .pdf has room for more",
                        index + 1
                    ));
                }
            },
        );
    }
    Ok(svg.finish())
}
