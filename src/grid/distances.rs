//! Breadth-first search over a board.

use super::{Cell, CellSet, Grid};
use crate::control::{Cancelled, Control};

/// For every cell, the fewest moves to the nearest of some source cells.
#[derive(Debug)]
pub struct Distances {
    /// One more than the distance, so that untouched memory means "not reached".
    marks: Grid<u32>,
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
        let floor = size.area() - walls.len();
        let mut marks = Grid::filled(size, 0);
        let mut queue = std::collections::VecDeque::with_capacity(64);
        for source in sources {
            marks[source] = 1;
            queue.push_back(source);
        }
        let (mut reached, mut farthest) = (0, None);
        while let Some(cell) = queue.pop_front() {
            let mark = marks[cell] + 1;
            walls.for_each_in_reach(cell, reach, |next| {
                if marks[next] == 0 {
                    marks[next] = mark;
                    queue.push_back(next);
                }
            });
            farthest = Some(cell);
            reached += 1;
            if reached % 0x1_0000 == 0 {
                control.report(reached, floor)?;
            }
        }
        Ok(Self {
            marks,
            farthest,
            reached,
        })
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        self.marks[cell].checked_sub(1)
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
