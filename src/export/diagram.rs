//! A puzzle's picture on paper: its board or its cards, and as much of an answer as is asked for.

use std::ops::Range;

use emath::{Rect, vec2};

use super::svg::Svg;
use crate::base::grid::CellSet;
use crate::explain::storyboard::Card;
use crate::games::numbers::Numbers;
use crate::games::puzzle::{Layout, Puzzle};
use crate::pack::lesson::comment::Drawing;
use crate::picture::colours::ON_PAPER;
use crate::picture::painter::{BoardPainter, COORDINATES, Showing};
use crate::picture::{Frame, cards};
use crate::solver::game::{Choice, Move};
use crate::solver::line::Line;
use crate::solver::position::Position;

#[derive(Clone)]
pub struct Diagram<'a> {
    pub puzzle: &'a Puzzle,
    pub line: Option<&'a Line>,
    /// The pieces stand as before these plies of the line, which are drawn as arrows.
    pub plies: Range<usize>,

    pub shows_values: bool,
    pub drawings: Vec<Drawing>,
    /// Where a mouse that is cut off can go.
    pub reach: Option<&'a CellSet>,
    /// Whether the track is numbered, to be written on.
    pub has_ruler: bool,
}

impl<'a> Diagram<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            line: None,
            plies: 0..0,
            shows_values: false,
            drawings: Vec::new(),
            reach: None,
            has_ruler: false,
        }
    }

    /// A card of a storyboard, or what is left of it after so many plies of the game.
    pub fn of_card(puzzle: &'a Puzzle, card: &'a Card, ply: usize) -> Self {
        let played = ply.saturating_sub(card.plies().start);
        let end = if card.is_trail() {
            played
        } else {
            card.line.moves.len()
        };
        Self {
            line: Some(&card.line),
            plies: played..end,
            ..Self::of(puzzle)
        }
    }

    /// Draws at the top of `room`, and returns where it ends.
    pub fn draw(&self, svg: &mut Svg, room: Rect) -> f32 {
        let position = self
            .line
            .map(|line| line.from.after(&line.moves[..self.plies.start]));
        let choices = match &position {
            Some(position) if self.shows_values => position.moves(),
            _ => Vec::new(),
        };
        let board = match self.puzzle.layout() {
            Layout::Board(board) => board,
            Layout::Cards(game) => {
                return self.draw_cards(svg, room, game, position.as_ref(), &choices);
            }
        };
        let room = Rect::from_min_max(
            room.min + COORDINATES + vec2(0.0, 4.0),
            room.max - vec2(4.0, 4.0),
        );
        let mut frame = Frame::fit(board.size(), room, 90.0);
        frame.origin = room.min.round();
        let mut painter = BoardPainter::new(svg, frame);
        painter.floor();

        painter.ground(board);
        painter.coordinates(frame.origin, ON_PAPER.muted);
        if let Some(reach) = &self.reach {
            painter.shade(reach);
        }
        if let Some(line) = self.line {
            if self.plies.end < line.moves.len()
                && let Some(trail) = &line.trail
            {
                painter.trail(trail);
            }
            painter.posts(line);
        }
        let showing = self
            .line
            .zip(position.as_ref())
            .map(|(line, position)| Showing {
                position,
                choices: &choices,
                line: &line.moves[self.plies.clone()],
                is_numbered: true,
            });
        painter.pieces(board, showing, None);
        painter.drawings(&self.drawings);
        frame.bounds().bottom() + 4.0
    }

    fn draw_cards(
        &self,
        svg: &mut Svg,
        room: Rect,
        game: &Numbers,
        position: Option<&Position>,
        choices: &[Choice],
    ) -> f32 {
        let table = Rect::from_min_max(
            room.min + vec2(0.0, 16.0),
            room.max - vec2(0.0, cards::TRACK_HEIGHT + 16.0),
        );
        let places = cards::deal(game.pool.len(), table, 1.0);
        let at = position.map(|position| (position, choices));
        cards::cards(svg, game, &places, at, ON_PAPER);
        cards::drawings(svg, game, &places, &self.drawings);
        let top = places.last().map_or(table.top(), Rect::bottom) + 16.0;
        let picks: &[Move] = self.line.map_or(&[], |line| &line.moves[..self.plies.end]);
        let track = Rect::from_x_y_ranges(room.x_range(), top..=top + cards::TRACK_HEIGHT);
        let totals = match position {
            Some(position) if self.shows_values => cards::winning_totals(position),
            _ => Vec::new(),
        };
        let scale = cards::Track::new(track, game.target, picks);
        cards::track(svg, scale, picks, self.plies.start, &totals, ON_PAPER);
        if self.has_ruler {
            cards::ruler(svg, track, game.target, ON_PAPER);
        }
        track.bottom()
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
