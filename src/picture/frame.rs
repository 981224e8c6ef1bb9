//! Where a board lies on a surface.

use std::ops::Range;

use emath::{Pos2, Rect, Vec2, vec2};

use crate::base::grid::{Aim, Cell, Direction, Edge, Size};

/// In cells smaller than this, labels are dropped and only colour is left.
pub const SMALLEST_LABELLED: f32 = 17.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub size: Size,
    /// The top left corner of the board.
    pub origin: Pos2,
    /// The side of a cell.
    pub cell: f32,
    /// Nothing outside this needs drawing.
    pub clip: Rect,
}

impl Frame {
    /// The whole board in the middle of `room`, with cells no larger than `largest`.
    pub fn fit(size: Size, room: Rect, largest: f32) -> Self {
        let cells = vec2(size.cols.into(), size.rows.into());
        let cell = (room.size() / cells).min_elem().clamp(1e-3, largest);
        // Whole pixels keep the cells equal.
        let cell = if cell >= 8.0 { cell.floor() } else { cell };
        Self {
            size,
            origin: (room.center() - cells * cell / 2.0).round(),
            cell,
            clip: Rect::EVERYTHING,
        }
    }

    pub fn span(&self, rows: Range<u16>, cols: Range<u16>) -> Rect {
        let corner = |row: u16, col: u16| self.origin + vec2(col.into(), row.into()) * self.cell;
        Rect::from_min_max(corner(rows.start, cols.start), corner(rows.end, cols.end))
    }

    pub fn bounds(&self) -> Rect {
        self.span(0..self.size.rows, 0..self.size.cols)
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        self.span(cell.row..cell.row + 1, cell.col..cell.col + 1)
    }

    pub fn centre(&self, cell: Cell) -> Pos2 {
        self.rect(cell).center()
    }

    /// A point in cells from the board's corner: columns across and rows down.
    pub fn in_cells(&self, point: Pos2) -> Vec2 {
        (point - self.origin) / self.cell
    }

    /// The cell under a point, or the nearest one.
    pub fn nearest(&self, point: Pos2) -> Cell {
        let at = self.in_cells(point);
        Cell::new(
            (at.y as u16).min(self.size.rows - 1),
            (at.x as u16).min(self.size.cols - 1),
        )
    }

    /// What a point is near. It may be off the board.
    pub fn aim(&self, point: Pos2) -> Aim {
        const CORNER_REACH: f32 = 0.38;
        const EDGE_REACH: f32 = 0.14;
        let cell = self.nearest(point);
        let off_centre = (point - self.centre(cell)) / self.cell;
        let depth = |side: Direction| {
            let (down, right) = side.delta();
            0.5 - off_centre.dot(vec2(right.into(), down.into()))
        };
        let sides = Direction::ALL
            .into_iter()
            .filter_map(|side| Some((Edge::beside(cell, side, self.size)?, depth(side))));
        let edge = sides.min_by(|a, b| a.1.total_cmp(&b.1));
        let corner = Cell::new(
            cell.row + u16::from(off_centre.y > 0.0),
            cell.col + u16::from(off_centre.x > 0.0),
        );
        Aim {
            cell,
            edge: edge.map(|(edge, _)| edge),
            is_on_edge: edge.is_some_and(|(_, depth)| depth < EDGE_REACH),
            corner: (off_centre.abs().min_elem() > 0.5 - CORNER_REACH).then_some(corner),
        }
    }

    pub fn cell_at(&self, point: Pos2) -> Option<Cell> {
        self.bounds().contains(point).then(|| self.nearest(point))
    }

    /// The rows and the columns that show.
    pub fn visible(&self) -> [Range<u16>; 2] {
        let (first, last) = (self.nearest(self.clip.min), self.nearest(self.clip.max));
        [first.row..last.row + 1, first.col..last.col + 1]
    }

    pub fn visible_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [rows, cols] = self.visible();
        rows.flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }

    /// The visible cells that are `wanted`, as one rectangle for each run of them in a row.
    pub fn runs(self, wanted: impl Fn(Cell) -> bool + Copy) -> impl Iterator<Item = Rect> {
        let [rows, cols] = self.visible();
        rows.flat_map(move |row| {
            let (mut rest, end) = (cols.clone(), cols.end);
            std::iter::from_fn(move || {
                let first = rest.find(|&col| wanted(Cell::new(row, col)))?;
                let after = rest
                    .find(|&col| !wanted(Cell::new(row, col)))
                    .unwrap_or(end);
                Some(self.span(row..row + 1, first..after))
            })
        })
    }
}
