//! Drawing the pinned line, through the cells where the mouse should stop.

use super::stroke::gapless_line;
use crate::base::grid::{Cell, Direction};
use crate::board::parts::Part;
use crate::editor::Editor;
use crate::editor::document::Gesture;
use crate::games::level::Level;

/// A line that is being drawn.
pub struct Route {
    /// Where the pointer was last, which after a tunnel is not the last stop.
    pointer: Cell,
    /// The way and the length of the move that the pointer is drawing out.
    run: Option<(Direction, u16)>,
    has_moved: bool,
}

impl Route {
    /// Draws on to a cell. A straight run is one move, for as long as it is over ice or within the mouse's jump.
    fn reach(&mut self, to: Cell, level: &Level, stops: &mut Vec<Cell>) {
        let board = &level.board;
        for cell in gapless_line(self.pointer, to).skip(1) {
            let from = std::mem::replace(&mut self.pointer, cell);
            let Some(way) = Direction::between(from, cell) else {
                continue;
            };
            let is_sliding = board.part_at(from) == Some(Part::Ice);
            let goes_on = |&(old, length): &(Direction, u16)| {
                old == way && (is_sliding || length < level.mouse_jump)
            };
            let so_far = self.run.filter(goes_on).map_or(0, |(_, length)| length);
            if so_far > 0 {
                stops.pop();
            }
            let tunnel = board
                .tiles
                .get(&cell)
                .filter(|tile| tile.part == Part::Tunnel);
            let twin = tunnel.and_then(|&tile| board.cells_with(tile).find(|&end| end != cell));
            stops.push(twin.unwrap_or(cell));
            self.run = Some((way, so_far + 1));
            self.has_moved = true;
        }
    }
}

impl Editor {
    /// Replaces the selected puzzle's pinned line.
    pub fn pin(&mut self, stops: Vec<Cell>, gesture: Option<Gesture>) {
        let mut entry = self.document.entry().clone();
        match entry.set_pinned(stops) {
            Ok(()) => self.edit(self.document.item().id, gesture, |old| *old = entry),
            Err(limit) => self.messages.notify(format!("Not pinned: {limit}")),
        }
    }

    /// Takes back the pinned line's last stop.
    pub fn shorten_route(&mut self) {
        if let Some((_, rest)) = self.document.entry().pinned().split_last() {
            self.pin(rest.into(), None);
        }
    }

    pub(super) fn begin_route(&mut self, cell: Cell) {
        let entry = self.document.entry();
        let mouse = entry.puzzle.board().and_then(|board| board.mouse);
        let Some(pointer) = entry.pinned().last().copied().or(mouse) else {
            return self
                .messages
                .notify("The line starts at the mouse, so place that first");
        };
        self.route = Some(Route {
            pointer,
            run: None,
            has_moved: false,
        });
        self.drag_route_to(cell);
    }

    pub(super) fn drag_route_to(&mut self, cell: Cell) {
        let entry = self.document.entry();
        if let Some((route, level)) = self.route.as_mut().zip(entry.puzzle.level())
            && level.board.size().contains(cell)
        {
            let mut stops = entry.pinned().to_vec();
            route.reach(cell, level, &mut stops);
            self.pin(stops, Some(Gesture::Stroke));
        }
    }

    /// A click on the end of the line is a move on which the mouse waits for the cats.
    pub(super) fn end_route(&mut self) {
        if let Some(route) = self.route.take()
            && !route.has_moved
            && self.puzzle().game().has_opponent()
        {
            self.pin(
                [self.document.entry().pinned(), &[route.pointer]].concat(),
                Some(Gesture::Stroke),
            );
        }
    }
}
