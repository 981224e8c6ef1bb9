//! Flipping, turning and resizing: where each cell of a board goes.

use super::{Cell, CellSet, Direction, Edge, Size};
use crate::base::control::{Cancelled, Control};

/// How many rows and columns have names.
const NAMES: [i32; 2] = [19_999, 18_278];

/// Rows and columns are swapped, then reversed, then shifted.
#[derive(Clone, Copy, Debug)]
pub struct Rearrangement {
    /// The size afterwards.
    pub size: Size,
    swaps: bool,
    signs: [i32; 2],
    shifts: [i32; 2],
}

impl Rearrangement {
    pub fn flip_left_right(size: Size) -> Self {
        Self {
            size,
            swaps: false,
            signs: [1, -1],
            shifts: [0, i32::from(size.cols) - 1],
        }
    }

    pub fn flip_up_down(size: Size) -> Self {
        Self {
            size,
            swaps: false,
            signs: [-1, 1],
            shifts: [i32::from(size.rows) - 1, 0],
        }
    }

    /// A quarter clockwise.
    pub fn rotate(size: Size) -> Self {
        Self {
            swaps: true,
            ..Self::flip_left_right(Size::new(size.cols, size.rows))
        }
    }

    /// The anchor is the part of the board that stays put, as a cell of a 3 × 3 grid.
    pub fn resize(old: Size, size: Size, anchor: Cell) -> Self {
        let shift = |new: u16, old: u16, anchor: u16| {
            (i32::from(new) - i32::from(old)) * i32::from(anchor) / 2
        };
        let shifts = [
            shift(size.rows, old.rows, anchor.row),
            shift(size.cols, old.cols, anchor.col),
        ];
        Self {
            size,
            swaps: false,
            signs: [1, 1],
            shifts,
        }
    }

    /// Moves everything down and right, onto a board of this size.
    pub fn shift(size: Size, shifts: [i32; 2]) -> Self {
        Self {
            size,
            swaps: false,
            signs: [1, 1],
            shifts,
        }
    }

    /// Whether rows become columns.
    pub fn swaps(self) -> bool {
        self.swaps
    }

    pub fn direction(self, way: Direction) -> Direction {
        let (down, right) = way.delta();
        let [from, to] = [[0, 0], [down.into(), right.into()]].map(|place| self.moved(place));
        let delta = ((to[0] - from[0]) as i16, (to[1] - from[1]) as i16);
        Direction::ALL
            .into_iter()
            .find(|way| way.delta() == delta)
            .unwrap_or(way)
    }

    pub fn edge(self, edge: Edge) -> Option<Edge> {
        let [a, b] = edge.cells();
        Edge::between(self.target(a)?, self.target(b)?)
    }

    /// The row and column that a place goes to, on the board or off it.
    pub fn moved(self, [row, col]: [i32; 2]) -> [i32; 2] {
        let place = if self.swaps { [col, row] } else { [row, col] };
        [0, 1].map(|axis| place[axis] * self.signs[axis] + self.shifts[axis])
    }

    /// Where a cell of a written line goes. One that falls off the top or the left takes one of the last names, such as
    /// zzz1, which no board has. The inverse change then brings it back.
    pub fn renamed(self, cell: Cell) -> Cell {
        let to = self.moved(Self::place_named(cell));
        let [row, col] = [0, 1].map(|axis| to[axis].rem_euclid(NAMES[axis]) as u16);
        Cell::new(row, col)
    }

    /// The row and the column, below zero for a cell that was [renamed](Self::renamed) as it fell off.
    pub fn place_named(cell: Cell) -> [i32; 2] {
        [0, 1].map(|axis| {
            let index = i32::from([cell.row, cell.col][axis]);
            if index > NAMES[axis] / 2 {
                index - NAMES[axis]
            } else {
                index
            }
        })
    }

    /// Where a cell goes, unless it falls off.
    pub fn target(self, cell: Cell) -> Option<Cell> {
        let [row, col] = self.moved([cell.row.into(), cell.col.into()]);
        Some(Cell::new(row.try_into().ok()?, col.try_into().ok()?))
            .filter(|&cell| self.size.contains(cell))
    }

    /// Where a cell goes, or the cell of the edge that it falls off at.
    pub fn nearest(self, cell: Cell) -> Cell {
        let [row, col] = self.moved([cell.row.into(), cell.col.into()]);
        Cell::new(
            row.clamp(0, i32::from(self.size.rows) - 1) as u16,
            col.clamp(0, i32::from(self.size.cols) - 1) as u16,
        )
    }

    pub fn cells(self, cells: &CellSet, control: &Control) -> Result<CellSet, Cancelled> {
        let mut moved = CellSet::empty(self.size);
        for cell in cells.iter().filter_map(|cell| self.target(cell)) {
            control.check()?;
            moved.set(cell, true);
        }
        Ok(moved)
    }
}
