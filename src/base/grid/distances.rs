//! Breadth-first search over a board.

use super::{Cell, CellSet, Size};
use crate::base::control::{Cancelled, Control};

/// For every cell, the fewest moves to the nearest of some source cells.
#[derive(Debug)]
pub struct Distances {
    /// The board with a wall above it, below it and after each row, so that no step needs a test of its own.
    padded: Size,
    /// One more than the distance, so that untouched memory means "not reached".
    marks: Vec<u32>,
    farthest: Option<Cell>,
    reached: usize,
}

impl Distances {
    /// Spreads from `sources` by moves of up to `reach` cells in a straight line.
    pub fn search(
        walls: &CellSet,
        sources: impl IntoIterator<Item = Cell>,
        reach: u16,
        control: &Control,
    ) -> Result<Self, Cancelled> {
        let size = walls.size();
        let padded = Size::new(size.rows + 2, size.cols + 1);
        let mut found = Self {
            padded,
            marks: vec![0; padded.area()],
            farthest: None,
            reached: 0,
        };
        let (mut unseen, floor) = (Unseen::new(walls, padded), size.area() - walls.len());
        let mut wave: Vec<_> = sources
            .into_iter()
            .map(|cell| found.index_of(cell) as u32)
            .collect();
        for &source in &wave {
            unseen.take(source);
        }
        let (mut next, mut mark, stride) = (Vec::new(), 1, u32::from(padded.cols));
        while let Some(&last) = wave.last() {
            if reach == 1 {
                // Every neighbour is written down, and counted only if it is new: a branch on a random
                // wall would be guessed wrong every few cells.
                next.resize(4 * wave.len() + 1, 0);
                let mut count = 0;
                for &cell in &wave {
                    found.marks[cell as usize] = mark;
                    for neighbour in [cell + 1, cell + stride, cell - 1, cell - stride] {
                        next[count] = neighbour;
                        count += usize::from(unseen.take(neighbour));
                    }
                }
                next.truncate(count);
            } else {
                next.clear();
                for &cell in &wave {
                    found.marks[cell as usize] = mark;
                    walls.for_each_in_reach(found.cell_at(cell), reach, |landing| {
                        next.extend(
                            Some(found.index_of(landing) as u32)
                                .filter(|&index| unseen.take(index)),
                        );
                    });
                }
            }
            (found.reached, mark) = (found.reached + wave.len(), mark + 1);
            found.farthest = next.is_empty().then(|| found.cell_at(last));
            if found.reached % 0x1_0000 < wave.len() {
                control.report(found.reached, floor)?;
            }
            std::mem::swap(&mut wave, &mut next);
        }
        Ok(found)
    }

    #[inline]
    fn index_of(&self, cell: Cell) -> usize {
        self.padded.index_of(Cell::new(cell.row + 1, cell.col))
    }

    fn cell_at(&self, index: u32) -> Cell {
        self.padded
            .cell_at(index as usize - usize::from(self.padded.cols))
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        self.marks[self.index_of(cell)].checked_sub(1)
    }

    /// A cell that no other is farther than.
    pub fn farthest(&self) -> Option<Cell> {
        self.farthest
    }

    /// How many cells have a distance.
    pub fn reached(&self) -> usize {
        self.reached
    }
}

/// A bit for each cell of the padded board, set while it is floor that has not been reached.
struct Unseen(Vec<u64>);

impl Unseen {
    fn new(walls: &CellSet, padded: Size) -> Self {
        let (size, mut bits) = (walls.size(), vec![0; padded.area() / 64 + 2]);
        for row in 0..size.rows {
            for left in (0..size.cols).step_by(64) {
                let floor = !walls.word(Cell::new(row, left))
                    & u64::MAX >> (64 - (size.cols - left).min(64));
                let index = padded.index_of(Cell::new(row + 1, left));
                bits[index / 64] |= floor << (index % 64);
                bits[index / 64 + 1] |= floor >> 1 >> (63 - index % 64);
            }
        }
        Self(bits)
    }

    /// Returns whether the cell was unseen.
    #[inline]
    fn take(&mut self, index: u32) -> bool {
        let (word, bit) = (&mut self.0[index as usize / 64], 1 << (index % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }
}
