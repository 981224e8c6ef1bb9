//! Zooming and panning.

use egui::{Pos2, Rect, Vec2};

use crate::base::grid::{Cell, Size};
use crate::picture::Frame;

const LARGEST_CELL: f32 = 200.0;
/// However far it is panned, this much of the board stays in view.
const ALWAYS_IN_VIEW: f32 = 60.0;

pub struct Camera {
    fitted: Frame,
    /// Where the user has put the board. Until they do, it fits the room by itself.
    moved: Option<Frame>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            fitted: Frame::fit(Size::new(1, 1), Rect::ZERO, 1.0),
            moved: None,
        }
    }
}

impl Camera {
    pub fn aim(&mut self, size: Size, room: Rect, largest_cell: f32) {
        if size != self.fitted.size {
            self.fit();
        }
        self.fitted = Frame {
            clip: room,
            ..Frame::fit(size, room, largest_cell)
        };
    }

    pub fn frame(&self) -> Frame {
        let Some(moved) = self.moved else {
            return self.fitted;
        };
        let (room, extent) = (self.fitted.clip, moved.bounds().size());
        let kept = extent.min(room.size()).min(Vec2::splat(ALWAYS_IN_VIEW));
        Frame {
            origin: moved
                .origin
                .max(room.min + kept - extent)
                .min(room.max - kept),
            clip: room,
            ..moved
        }
    }

    pub fn fit(&mut self) {
        self.moved = None;
    }

    pub fn pan(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            self.moved = Some(Frame {
                origin: self.frame().origin + by,
                ..self.frame()
            });
        }
    }

    /// Zooms about a point that stays put. Zooming out ends with the board fitted.
    pub fn zoom(&mut self, at: Pos2, factor: f32) {
        let (frame, cell) = (self.frame(), (self.frame().cell * factor).min(LARGEST_CELL));
        if factor != 1.0 {
            self.moved = (cell > self.fitted.cell).then(|| Frame {
                origin: at - frame.in_cells(at) * cell,
                cell,
                ..frame
            });
        }
    }

    pub fn zoom_at_centre(&mut self, factor: f32) {
        self.zoom(self.fitted.clip.center(), factor);
    }

    /// Pans just enough to show a cell.
    pub fn reveal(&mut self, cell: Cell) {
        let (frame, room) = (self.frame(), self.fitted.clip.expand(1.0));
        self.pan(
            (room.min - frame.rect(cell).min).max(Vec2::ZERO)
                + (room.max - frame.rect(cell).max).min(Vec2::ZERO),
        );
    }
}
