//! Changes to the selected puzzle's board: strokes, and transforms of the whole.

pub mod clipboard;
pub mod region;
pub mod route;
pub mod stroke;
pub mod transform;

use stroke::{Ink, Shape, Stroke, Tool};
use transform::Transform;

use super::Editor;
use super::document::{EntryId, Gesture};
use super::tasks::{Outcome, TaskKind};
use crate::base::control::to_the_end;
use crate::base::grid::Aim;
use crate::board::Board;
use crate::board::parts::Part;
use crate::games::maps::Overlay;
use crate::pack::Entry;

/// A stroke in progress.
pub struct Painting {
    entry: EntryId,
    stroke: Stroke,
    /// The locked cells are painted as if they were the walls of a board of their own.
    is_on_locks: bool,
}

impl Editor {
    pub fn is_painting(&self) -> bool {
        self.painting.is_some() || self.route.is_some() || self.is_dragging_region()
    }

    pub fn press(&mut self, aim: impl Into<Aim>, tool: Tool, shape: Shape) {
        let aim = aim.into();
        self.release();
        if tool == Tool::Select {
            return self.press_to_select(aim.cell);
        }
        self.deselect();
        if tool == Tool::Route {
            self.viewer.set_overlay(Overlay::Pinned);
            return self.begin_route(aim.cell);
        }
        self.painting = self.begin_stroke(aim, tool, shape);
        self.drag_to(Aim {
            corner: None,
            ..aim
        });
    }

    /// `None` if there is nothing to drag: the tool does not apply, or it filled a region at once.
    fn begin_stroke(&mut self, aim: Aim, tool: Tool, shape: Shape) -> Option<Painting> {
        let cell = aim.cell;
        let item = self.document().item().clone();
        let (game, is_on_locks) = (item.entry.puzzle.game(), tool == Tool::Lock);
        let board = item
            .entry
            .puzzle
            .board()
            .filter(|board| board.size().contains(cell))?;
        let locks = || match item.entry.locked() {
            Some(locks) => Board::with_walls(locks.clone()),
            None => Board::empty(board.size()),
        };
        let (board, tool) = &match tool {
            Tool::Lock => (locks(), tool),
            Tool::Cat(mind) if !board.has_piece(cell) => stroke::cat_in_hand(board, mind),
            _ => (board.clone(), tool),
        };
        let tool = *tool;
        let Some(ink) = Ink::of(tool, board, game, aim) else {
            self.messages.notify(match tool {
                Tool::Part(part) if part.is_edge() => format!(
                    "Shift and an arrow puts a {} on that side of the cell",
                    part.name()
                ),
                _ => "A board has at most 9 pairs of tunnels".into(),
            });
            return None;
        };
        let spreads = match ink {
            Ink::Lay(tile) => !matches!(tile.part, Part::Tunnel | Part::Crate),
            Ink::Lift(_) | Ink::Erase => true,
            Ink::Carry(_) | Ink::Edges(_) => false,
        };
        if shape == Shape::Fill && spreads && !is_on_locks && !stroke::has_handle(board, cell) {
            self.transform(Transform::Fill(cell, ink));
            return None;
        }
        Some(Painting {
            entry: item.id,
            stroke: Stroke::begin(tool, ink, shape, board, game, aim),
            is_on_locks,
        })
    }

    pub fn drag_to(&mut self, aim: impl Into<Aim>) {
        let aim = aim.into();
        let Some(painting) = &mut self.painting else {
            self.drag_route_to(aim.cell);
            return self.drag_region_to(aim.cell);
        };
        let Painting {
            entry, is_on_locks, ..
        } = *painting;
        if let Some(board) = painting.stroke.reach(aim) {
            self.paint(entry, is_on_locks, board);
        }
    }

    pub(super) fn end_stroke(&mut self) {
        self.end_route();
        if let Some(Painting {
            entry,
            stroke,
            is_on_locks,
        }) = self.painting.take()
            && let Some(board) = stroke.end()
        {
            self.paint(entry, is_on_locks, board);
        }
    }

    fn paint(&mut self, entry: EntryId, is_on_locks: bool, board: Board) {
        self.edit(entry, Some(Gesture::Stroke), |entry| {
            if is_on_locks {
                entry.set_locked(board.walls);
            } else {
                entry.puzzle = entry.puzzle.with_board(board);
            }
        });
    }

    pub fn transform(&mut self, transform: Transform) {
        self.release();
        let item = self.document().item().clone();
        let Some(size) = item.entry.puzzle.board().map(Board::size) else {
            return;
        };
        // A selection of the whole board turns as the board does, with the minds of its cats.
        if let Some(region) = self.region()
            && region.size != size
            && transform.turning(size).is_some()
        {
            return self.turn_region(region, transform);
        }
        let remark = move |old: &Entry, new: &Entry| {
            transform.remark(old.puzzle.board()?, new.puzzle.board()?)
        };
        if transform.is_instant(size) {
            let entry = to_the_end(|control| transform.apply(&item.entry, control));
            if let Some(remark) = remark(&item.entry, &entry) {
                self.messages.notify(remark);
            }
            return self.edit(item.id, None, |old| *old = entry);
        }
        let (kind, label) = if transform == Transform::Tidy {
            let bytes = item.entry.puzzle.solving_bytes();
            (TaskKind::Solve { bytes }, "Tidying")
        } else {
            (TaskKind::Other, "Changing the board")
        };
        self.tasks.start(kind, label.into(), move |control| {
            let entry = transform.apply(&item.entry, control)?;
            let remark = remark(&item.entry, &entry);
            Ok(Outcome::Edited {
                id: item.id,
                revision: item.revision,
                entry: entry.into(),
                remark,
            })
        });
    }
}
