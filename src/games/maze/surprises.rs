//! A maze's surprises, along its shortest ways. Of the steps that do not lead back towards the start,
//! the natural ones end nearest a cheese as if there were no walls.

use super::rules::Course;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, CellSet, Distances, Grid};
use crate::solver::game::Move;
use crate::solver::rules::Situation;
use crate::solver::surprises::{Counts, Need};

pub const MOST_CELLS: usize = 1 << 20;

pub struct MazeCounts {
    from_start: Distances,
    as_the_crow_flies: Distances,
    needs: Grid<Option<Need>>,
}

impl MazeCounts {
    pub fn new(
        course: &Course,
        to_cheese: &Distances,
        control: &Control,
    ) -> Result<Option<Self>, Cancelled> {
        let (board, size) = (&course.board, course.board.size());
        if size.area() > MOST_CELLS {
            return Ok(None);
        }
        let mut counts = Self {
            from_start: Distances::search(&board.walls, [course.start], 1, control)?,
            as_the_crow_flies: Distances::search(
                &CellSet::empty(size),
                board.cheeses.iter(),
                1,
                control,
            )?,
            needs: Grid::filled(size, None),
        };
        let mut cells: Vec<_> = size
            .cells()
            .filter_map(|cell| Some((to_cheese.get(cell)?, cell)))
            .collect();
        cells.sort_unstable();
        for (rank, cell) in cells {
            control.check()?;
            let onward = size
                .neighbours(cell)
                .filter(|&next| to_cheese.get(next).is_some_and(|steps| steps < rank));
            let through = |next: Cell| {
                Some(
                    counts.needs[next]?.surprises
                        + u32::from(!counts.natural(cell).any(|other| other == next)),
                )
            };
            counts.needs[cell] = Some(Need {
                surprises: onward.filter_map(through).min().unwrap_or(0),
                rank,
            });
        }
        Ok(Some(counts))
    }

    fn natural(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let ahead = move || {
            self.needs
                .size()
                .neighbours(cell)
                .filter(move |&next| self.from_start.get(next) > self.from_start.get(cell))
        };
        let nearest = ahead().map(|next| self.as_the_crow_flies.get(next)).min();
        ahead().filter(move |&next| Some(self.as_the_crow_flies.get(next)) == nearest)
    }
}

impl Counts for MazeCounts {
    fn need(&self, at: &Situation) -> Option<Need> {
        self.needs[at.state::<Cell>()]
    }

    fn natural_moves(&self, at: &Situation) -> Vec<Move> {
        self.natural(at.state::<Cell>()).map(Move::To).collect()
    }
}
