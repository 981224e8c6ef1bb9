//! A puzzle's picture on paper: its board or its cards, and as much of an answer as is asked for.

use std::ops::Range;

use emath::{Rect, vec2};

use super::svg::Svg;
use crate::base::grid::CellSet;
use crate::games::puzzle::{Layout, Puzzle};
use crate::pack::lesson::comment::Drawing;
use crate::picture::colours::{self, ON_PAPER};
use crate::picture::painter::{BoardPainter, COORDINATES, Scene};
use crate::picture::{Frame, cards};
use crate::solver::game::{Choice, Move, Side};
use crate::solver::line::Line;

/// Print has no slider, so a line with more plies than this is cut into several diagrams.
const MOST_PLIES_IN_ONE: usize = 14;
const USUAL_PLIES: usize = 8;
const MOST_PLIES: usize = 20;

#[derive(Clone)]
pub struct Diagram<'a> {
    pub puzzle: &'a Puzzle,
    pub line: Option<&'a Line>,
    /// The pieces stand as before these plies of the line, which are drawn as arrows.
    pub plies: Range<usize>,
    /// Whether the arrows are numbered in pairs, as a list of moves is, and not by ply.
    pub in_pairs: bool,
    pub shows_values: bool,
    pub drawings: Vec<Drawing>,
    /// Where a mouse that is cut off can go.
    pub reach: Option<&'a CellSet>,
    /// Whether the track is numbered, to be written on.
    pub has_ruler: bool,
}

/// The plies of each diagram of a line, in at most so many diagrams. A very long line is not covered to its end.
pub fn stages(puzzle: &Puzzle, line: &Line, most: usize) -> Vec<Range<usize>> {
    let is_plain = puzzle.board().is_none_or(|board| board.is_plain());
    let plies = line.moves.len();
    let is_drawn_by_arrows = line.from.cell_of(Side::Second).is_some();
    let each = if !is_plain {
        USUAL_PLIES
    } else if plies <= MOST_PLIES_IN_ONE || !is_drawn_by_arrows {
        plies
    } else {
        plies
            .div_ceil(most)
            .next_multiple_of(2)
            .clamp(USUAL_PLIES, MOST_PLIES)
    };
    (0..plies.max(1))
        .step_by(each.max(1))
        .take(most)
        .map(|first| first..plies.min(first + each))
        .collect()
}

impl<'a> Diagram<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            line: None,
            plies: 0..0,
            in_pairs: false,
            shows_values: false,
            drawings: Vec::new(),
            reach: None,
            has_ruler: false,
        }
    }

    /// Draws at the top of `room`, and returns where it ends.
    pub fn draw(&self, svg: &mut Svg, room: Rect) -> f32 {
        let position = self
            .line
            .map(|line| line.from.after(&line.moves[..self.plies.start]));
        let choices: Vec<Choice> = position
            .iter()
            .filter(|_| self.shows_values)
            .flat_map(|position| position.moves())
            .collect();
        let board = match self.puzzle.layout() {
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
                    position.as_ref().map(|position| (position, &choices[..])),
                    ON_PAPER,
                );
                cards::drawings(svg, game, &places, &self.drawings);
                let top = places.last().map_or(table.top(), Rect::bottom) + 16.0;
                let picks: &[Move] = self.line.map_or(&[], |line| &line.moves[..self.plies.end]);
                let track = Rect::from_x_y_ranges(room.x_range(), top..=top + cards::TRACK_HEIGHT);
                let totals = position
                    .as_ref()
                    .filter(|_| self.shows_values)
                    .map_or(Vec::new(), cards::winning_totals);
                cards::track(
                    svg,
                    track,
                    game.target,
                    picks,
                    self.plies.start,
                    &totals,
                    ON_PAPER,
                );
                if self.has_ruler {
                    cards::ruler(svg, track, game.target, ON_PAPER);
                }
                return track.bottom();
            }
        };
        let room = Rect::from_min_max(
            room.min + COORDINATES + vec2(0.0, 4.0),
            room.max - vec2(4.0, 4.0),
        );
        let mut frame = Frame::fit(board.size(), room, 90.0);
        frame.origin = room.min.round();
        let mut painter = BoardPainter {
            surface: svg,
            frame,
        };
        painter.floor();
        if let Some(reach) = self.reach {
            painter.fill(|cell| reach.contains(cell), colours::of(Side::First).tint);
        }
        painter.ground(board);
        painter.coordinates(frame.origin, ON_PAPER.muted);
        if let Some(line) = self.line.filter(|line| self.plies.end == line.moves.len()) {
            line.trail.iter().for_each(|trail| painter.trail(trail));
            painter.posts(line);
        }
        let scene = self
            .line
            .zip(position.as_ref())
            .map(|(line, position)| Scene {
                position,
                choices: &choices,
                line: &line.moves[self.plies.clone()],
                in_pairs: self.in_pairs,
            });
        painter.scene(board, scene, None);
        painter.drawings(&self.drawings);
        frame.bounds().bottom() + 4.0
    }

    /// Draws at a smaller scale, so that labels keep their proportions. Returns where it ends.
    pub fn draw_reduced(&self, svg: &mut Svg, room: Rect, scale: f32) -> f32 {
        let mut height = 0.0;
        svg.scaled(room.min, scale, |svg| {
            height = self.draw(
                svg,
                Rect::from_min_size(emath::Pos2::ZERO, room.size() / scale),
            )
        });
        room.top() + height * scale
    }
}
