//! A solved maze: the way to the cheese from every cell.

use std::sync::Arc;

use super::rules::Course;
use super::surprises::MazeCounts;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, CellSet, Distances};
use crate::board::Piece;
use crate::solver::error::SolveError;
use crate::solver::game::{Choice, Side, Value};
use crate::solver::surprises::Counts;
use crate::solver::table::{Extent, Table};

pub struct MazeTable {
    course: Arc<Course>,
    pub steps_to_cheese: Arc<Distances>,
}

impl MazeTable {
    /// The cells that the mouse can get to.
    pub fn reach(&self, control: &Control) -> Result<CellSet, Cancelled> {
        let (walls, start) = (&self.course.board.walls, self.course.start);
        if walls.contains(start) {
            Ok(CellSet::empty(walls.size()))
        } else {
            walls.region_of(start, control)
        }
    }
}

impl Table for MazeTable {
    type Rules = Course;

    fn solve(course: Arc<Course>, _: Extent, control: &Control) -> Result<Self, SolveError> {
        let steps_to_cheese =
            Distances::search(&course.board.walls, course.board.cheeses.iter(), 1, control)?;
        Ok(Self {
            course,
            steps_to_cheese: Arc::new(steps_to_cheese),
        })
    }

    fn rules(&self) -> &Course {
        &self.course
    }

    fn value(&self, mouse: Cell, _ply: u32) -> Value {
        self.steps_to_cheese
            .get(mouse)
            .map_or(Value::Unreachable, |steps| Value::Wins(Side::First, steps))
    }

    /// Equal ways stay in the order right, down, left, up, which makes for long straight runs.
    fn tie_break(&self, _mouse: Cell) -> impl Fn(&Choice) -> i64 {
        |_| 0
    }

    fn obstacle(&self, mouse: Cell) -> Option<String> {
        let board = &self.course.board;
        match self.steps_to_cheese.get(mouse) {
            Some(_) => None,
            None if board.walls.contains(mouse) => Some("the mouse starts on a wall".into()),
            None if board.find(Piece::Cheese).is_none() => Some("the maze has no cheese".into()),
            None => Some("walls cut the mouse off".into()),
        }
    }

    fn count_surprises(&self, control: &Control) -> Result<Option<Box<dyn Counts>>, Cancelled> {
        Ok(
            MazeCounts::new(&self.course, &self.steps_to_cheese, control)?
                .map(|counts| Box::new(counts) as _),
        )
    }
}
