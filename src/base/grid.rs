//! Cells, directions and rectangles of values.

mod cell_set;
mod distances;
mod edge;
mod rearrangement;

use std::fmt;
use std::ops::{Index, IndexMut};

pub use cell_set::{CellSet, ones};
pub use distances::Distances;
pub use edge::{Aim, Edge};
pub use rearrangement::Rearrangement;

/// A cell of a board, counted from zero at the top left. It displays as in a spreadsheet: `b3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// Rows above this cell.
    pub row: u16,
    /// Columns to the left of this cell.
    pub col: u16,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// The cell that displays as `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let (letters, digits) =
            name.split_at(name.find(|letter: char| !letter.is_ascii_lowercase())?);
        let col = letters.bytes().try_fold(0_u32, |col, letter| {
            col.checked_mul(26)?
                .checked_add(u32::from(letter - b'a') + 1)
        })?;
        if digits.starts_with('+') {
            return None;
        }
        let row: u32 = digits.parse().ok()?;
        Some(Self::new(
            row.checked_sub(1)?.try_into().ok()?,
            col.checked_sub(1)?.try_into().ok()?,
        ))
    }

    /// The cells of the rectangle that has this cell and another as corners.
    pub(crate) fn span_to(self, other: Self) -> impl Iterator<Item = Self> {
        let cols = self.col.min(other.col)..=self.col.max(other.col);
        (self.row.min(other.row)..=self.row.max(other.row))
            .flat_map(move |row| cols.clone().map(move |col| Self::new(row, col)))
    }

    /// The steps between two cells of an empty board.
    pub(crate) fn steps_from(self, other: Self) -> u32 {
        u32::from(self.row.abs_diff(other.row)) + u32::from(self.col.abs_diff(other.col))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!(
            "{}{}",
            column_name(self.col),
            u32::from(self.row) + 1
        ))
    }
}

/// `a` to `z`, then `aa`, `ab` and so on.
pub fn column_name(col: u16) -> String {
    let mut name = if col < 26 {
        String::new()
    } else {
        column_name(col / 26 - 1)
    };
    name.push(char::from(b'a' + (col % 26) as u8));
    name
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Right,
    Down,
    Left,
    Up,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    pub fn name(self) -> &'static str {
        ["right", "down", "left", "up"][self as usize]
    }

    /// The way from one cell to another in its row or column.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let sign = |from: u16, to: u16| to.cmp(&from) as i16;
        let delta = (sign(from.row, to.row), sign(from.col, to.col));
        Self::ALL.into_iter().find(|way| way.delta() == delta)
    }

    /// The way to another cell of the same row or column, however far.
    pub fn towards(from: Cell, to: Cell) -> Option<Self> {
        let near = |from: u16, to: u16| to.clamp(from.saturating_sub(1), from + 1);
        Self::between(
            from,
            Cell::new(near(from.row, to.row), near(from.col, to.col)),
        )
    }

    pub fn reversed(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The change of row and of column in one step.
    pub const fn delta(self) -> (i16, i16) {
        match self {
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Up => (-1, 0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub rows: u16,
    pub cols: u16,
}

impl Size {
    pub const fn new(rows: u16, cols: u16) -> Self {
        Self { rows, cols }
    }

    pub fn area(self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    pub fn longer_side(self) -> u16 {
        self.rows.max(self.cols)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// A cell's number in reading order.
    #[inline]
    pub fn index_of(self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.cols) + usize::from(cell.col)
    }

    pub fn cell_at(self, index: usize) -> Cell {
        let cols = usize::from(self.cols);
        Cell::new((index / cols) as u16, (index % cols) as u16)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }

    /// The next cell in a direction, unless that is past the edge.
    #[inline]
    pub fn step(self, from: Cell, direction: Direction) -> Option<Cell> {
        let (down, right) = direction.delta();
        let cell = Cell::new(
            from.row.wrapping_add_signed(down),
            from.col.wrapping_add_signed(right),
        );
        self.contains(cell).then_some(cell)
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| self.step(cell, direction))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.rows, self.cols)
    }
}

/// A value for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self {
            size,
            values: vec![value; size.area()],
        }
    }

    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        Self {
            size,
            values: size.cells().map(value).collect(),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.size.cells().zip(&self.values)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.size.index_of(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.size.index_of(cell)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_named_as_in_a_spreadsheet() {
        let names = [(2, 1), (0, 25), (0, 26), (9, 701), (0, 702)]
            .map(|(row, col)| Cell::new(row, col).to_string());
        assert_eq!(names, ["b3", "z1", "aa1", "zz10", "aaa1"]);
    }
}
