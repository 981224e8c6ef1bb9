//! The line between two cells.

use std::fmt;

use super::{Cell, Direction, Size};

/// It displays as its two cells: `b3-c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edge([Cell; 2]);

impl Edge {
    /// `None` unless the cells share a side.
    pub fn between(a: Cell, b: Cell) -> Option<Self> {
        (a.steps_from(b) == 1).then(|| Self([a.min(b), a.max(b)]))
    }

    /// One side of a cell, unless that is the border.
    pub fn beside(cell: Cell, side: Direction, size: Size) -> Option<Self> {
        Self::between(cell, size.step(cell, side)?)
    }

    /// The cells of a name such as `b3-c3`. They need not be neighbours.
    pub fn cells_named(name: &str) -> Option<[Cell; 2]> {
        let name = name.to_ascii_lowercase();
        let (a, b) = name.split_once('-')?;
        Some([Cell::named(a.trim())?, Cell::named(b.trim())?])
    }

    /// In reading order.
    pub fn cells(self) -> [Cell; 2] {
        self.0
    }

    /// The way from its first cell to its second.
    pub fn crossing(self) -> Direction {
        if self.0[0].row == self.0[1].row {
            Direction::Right
        } else {
            Direction::Down
        }
    }

    /// The corners at its ends, each named by the cell whose top left it is.
    pub fn ends(self) -> [Cell; 2] {
        let [first, second] = self.0;
        [second, Cell::new(first.row + 1, first.col + 1)]
    }

    /// The edge from one corner to the next, unless that runs along the border.
    pub fn along(a: Cell, b: Cell, size: Size) -> Option<Self> {
        let side = if a.row == b.row {
            Direction::Up
        } else {
            Direction::Left
        };
        Self::beside(
            Some(a.min(b)).filter(|&cell| size.contains(cell))?,
            side,
            size,
        )
    }

    /// Its place in a board that is [spread out](Size::with_edges).
    pub fn middle(self) -> Cell {
        let [a, b] = self.0;
        Cell::new(a.row + b.row, a.col + b.col)
    }

    pub fn at_middle(Cell { row, col }: Cell) -> Option<Self> {
        Self::between(
            Cell::new(row / 2, col / 2),
            Cell::new(row.div_ceil(2), col.div_ceil(2)),
        )
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[1])
    }
}

impl Size {
    /// The board spread out, so that each edge has a place between its cells.
    pub fn with_edges(self) -> Self {
        Self::new(2 * self.rows - 1, 2 * self.cols - 1)
    }

    pub fn edges(self) -> impl Iterator<Item = Edge> {
        self.with_edges().cells().filter_map(Edge::at_middle)
    }
}

/// What a pointer is at: a cell, and what else of the grid is near.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub cell: Cell,
    /// The nearest of the cell's sides.
    pub edge: Option<Edge>,
    pub is_on_edge: bool,
    /// Named as [`Edge::ends`] names them.
    pub corner: Option<Cell>,
}

impl From<Cell> for Aim {
    fn from(cell: Cell) -> Self {
        Self {
            cell,
            edge: None,
            is_on_edge: false,
            corner: None,
        }
    }
}

impl From<Edge> for Aim {
    fn from(edge: Edge) -> Self {
        Self {
            edge: Some(edge),
            is_on_edge: true,
            ..edge.0[0].into()
        }
    }
}
