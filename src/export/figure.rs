//! One puzzle as an illustration: its title, its picture, and its notes or its answer.

use emath::{Align2, Pos2, Rect, Vec2, vec2};

use super::svg::Svg;
use crate::control::{Cancelled, Control};
use crate::describe;
use crate::game::{Move, Side};
use crate::grid::CellSet;
use crate::line::Line;
use crate::maps::{Overlay, OverlayData};
use crate::pack::Entry;
use crate::picture::board::{BoardPainter, COORDINATES, Scene};
use crate::picture::colours::{self, ON_PAPER};
use crate::picture::{Font, Frame, Surface, cards};
use crate::position::Position;
use crate::puzzle::Layout;

/// A figure is laid out at this size, and scaled to where it goes.
pub const SIZE: Vec2 = vec2(560.0, 680.0);
pub const PADDING: f32 = 20.0;
const LINE_HEIGHT: f32 = 1.35;

pub struct Figure<'a> {
    pub entry: &'a Entry,
    pub title: String,
    /// Best play, or what the puzzle lacks. `None` if the answer is not to be shown.
    pub answer: Option<Result<Line, String>>,
    /// Where a mouse that is cut off can go.
    reach: Option<CellSet>,
}

impl<'a> Figure<'a> {
    /// With an `opening`, it shows the answer: those moves, and then best play.
    pub fn new(
        entry: &'a Entry,
        opening: Option<&[Move]>,
        control: &Control,
    ) -> Result<Self, Cancelled> {
        let answer = match entry.puzzle.complete() {
            _ if opening.is_none() => None,
            Ok(complete) => Some(Ok(Line::opening_with(
                complete.solve(&control.part())?,
                opening.unwrap_or_default(),
                control,
            )?)),
            Err(incomplete) => Some(Err(incomplete.to_string())),
        };
        let overlay = match &answer {
            Some(Ok(Line { from, .. })) => {
                entry
                    .puzzle
                    .overlay(from, Overlay::Moves, &control.part(), &|_| {})?
            }
            _ => None,
        };
        let reach = if let Some(OverlayData::CutOff { reach, .. }) = overlay {
            Some(reach)
        } else {
            None
        };
        Ok(Self {
            entry,
            title: entry.name().into(),
            answer,
            reach,
        })
    }

    /// Draws the figure as it stands after `ply` plies of best play, with text `text_scale` times
    /// its usual size.
    pub fn draw(&self, svg: &mut Svg, ply: usize, text_scale: f32) {
        let mut room = Rect::from_min_size(Pos2::ZERO, SIZE).shrink(PADDING);
        paragraph(
            svg,
            &mut room,
            &self.title,
            Font::bold(22.0 * text_scale, ON_PAPER.text),
            2,
        );
        let rules = self.entry.puzzle.caption();
        paragraph(
            svg,
            &mut room,
            &rules,
            Font::plain(15.0 * text_scale, ON_PAPER.muted),
            2,
        );

        let font = Font::plain(14.0 * text_scale, ON_PAPER.text);
        let line = self.answer.as_ref().and_then(|answer| answer.as_ref().ok());
        let position = line.map(|line| line.from.after(&line.moves[..ply]));
        let (picture, _) =
            room.split_top_bottom_at_y(room.bottom() - 5.0 * font.size * LINE_HEIGHT - 12.0);
        room.min.y = self.picture(svg, picture, line.zip(position.as_ref()), ply) + 12.0;

        match (&self.answer, &position) {
            (Some(Ok(line)), Some(position)) => {
                let verdict = if ply == line.moves.len() && ply > 0 || !line.keeps_the_value() {
                    describe::ending(line)
                } else {
                    describe::summary(line)
                };
                paragraph(
                    svg,
                    &mut room,
                    &verdict,
                    Font {
                        is_bold: true,
                        ..font
                    },
                    2,
                );
                let winning =
                    describe::winning_moves(position, &position.moves()).unwrap_or_default();
                let plays: Vec<_> = describe::plays(line).take(200).collect();
                let best_play = if plays.is_empty() {
                    String::new()
                } else {
                    format!(
                        "{}: {}",
                        if line.keeps_the_value() {
                            "Best play"
                        } else {
                            "This line"
                        },
                        plays.join(" ")
                    )
                };
                paragraph(
                    svg,
                    &mut room,
                    &format!("{winning} {best_play}"),
                    font,
                    usize::MAX,
                );
            }
            (Some(Err(lack)), _) => {
                paragraph(svg, &mut room, &format!("No answer yet: {lack}."), font, 2)
            }
            _ => paragraph(svg, &mut room, &self.entry.notes, font, usize::MAX),
        }
    }

    /// Returns where the picture ends.
    fn picture(
        &self,
        svg: &mut Svg,
        room: Rect,
        answer: Option<(&Line, &Position)>,
        ply: usize,
    ) -> f32 {
        let choices = answer.map_or(Vec::new(), |(_, position)| position.moves());
        let board = match self.entry.puzzle.layout() {
            Layout::Board(board) => board,
            Layout::Cards(game) => {
                let table = Rect::from_min_max(
                    room.min + vec2(0.0, 16.0),
                    room.max - vec2(0.0, cards::TRACK_HEIGHT + 16.0),
                );
                let places = cards::deal(game.pool.len(), table);
                cards::cards(
                    svg,
                    game,
                    &places,
                    answer.map(|(_, position)| (position, &choices[..])),
                    ON_PAPER,
                );
                let top = places.last().map_or(table.top(), Rect::bottom) + 16.0;
                let picks: &[Move] = answer.map_or(&[], |(line, _)| &line.moves);
                let track = Rect::from_x_y_ranges(room.x_range(), top..=top + cards::TRACK_HEIGHT);
                let totals =
                    answer.map_or(Vec::new(), |(_, position)| cards::winning_totals(position));
                cards::track(svg, track, game.target, picks, ply, &totals, ON_PAPER);
                return track.bottom();
            }
        };
        let room = Rect::from_min_max(
            room.min + COORDINATES + vec2(0.0, 4.0),
            room.max - vec2(COORDINATES.x, 0.0),
        );
        let mut frame = Frame::fit(board.size(), room, 90.0);
        frame.origin.y = room.top().round();
        let mut painter = BoardPainter {
            surface: svg,
            frame,
        };
        painter.floor();
        if let Some(reach) = &self.reach {
            painter.fill(|cell| reach.contains(cell), colours::of(Side::First).tint);
        }
        painter.walls(&board.walls);
        painter.coordinates(frame.origin, ON_PAPER.muted);
        answer
            .and_then(|(line, _)| line.trail.as_ref())
            .into_iter()
            .for_each(|trail| painter.trail(trail));
        answer.into_iter().for_each(|(line, _)| painter.posts(line));
        let scene = answer.map(|(line, position)| Scene {
            position,
            choices: &choices,
            line: &line.moves[ply..],
        });
        painter.scene(board, scene, |painter, piece, cell| {
            painter.piece(piece, frame.centre(cell), 1.0)
        });
        frame.bounds().bottom()
    }
}

/// Writes at the top of `room`, which shrinks by as much. What does not fit ends in an ellipsis.
pub fn paragraph(svg: &mut Svg, room: &mut Rect, text: &str, font: Font, most_lines: usize) {
    let height = font.size * LINE_HEIGHT;
    for line in wrap(
        text,
        font,
        room.width(),
        most_lines.min((room.height() / height + 0.01) as usize),
    ) {
        svg.text(room.min, Align2::LEFT_TOP, &line, font);
        room.min.y += height;
    }
}

fn wrap(text: &str, font: Font, width: f32, most_lines: usize) -> Vec<String> {
    let mut rest = text.trim();
    let mut lines = Vec::new();
    while !rest.is_empty() && lines.len() < most_lines {
        let mut used = 0.0;
        let overflow = rest.char_indices().find(|&(index, c)| {
            used += font.width(&rest[index..index + c.len_utf8()]);
            index > 0 && used > width
        });
        let Some((end, _)) = overflow else {
            lines.push(rest.to_owned());
            break;
        };
        let is_last = lines.len() + 1 == most_lines;
        let room_for_ellipsis = rest[..end]
            .char_indices()
            .nth_back(1)
            .filter(|_| is_last)
            .map_or(end, |(index, _)| index);
        let (line, after) = rest.split_at(
            rest[..room_for_ellipsis]
                .rfind(char::is_whitespace)
                .unwrap_or(room_for_ellipsis),
        );
        lines.push(format!("{line}{}", if is_last { "…" } else { "" }));
        rest = after.trim_start();
    }
    lines
}

/// The puzzles side by side on one page.
pub fn sheet(
    pack: &[&Entry],
    options: &super::Options,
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
        svg.scaled(
            place(index % across, index / across).to_pos2(),
            scale,
            |svg| figure.draw(svg, 0, 1.0),
        );
    }
    Ok(svg.finish())
}
