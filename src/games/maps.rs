//! Answers with a value for each cell: what a small change to a puzzle would do.

use std::sync::Arc;

use rayon::prelude::*;

use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, CellSet, Direction, Distances, Grid, Size};
use crate::base::limits;
use crate::board::Piece;
use crate::board::parts::Part;
use crate::solver::game::Value;

/// `None` where the change makes no sense, or has not been solved yet.
pub type ValueMap = Grid<Option<Value>>;

/// A figure inside wherever the first side wins.
pub type HardnessMap = Grid<Option<Option<u32>>>;

/// What differs from one cell of a map to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// This piece starts in the cell.
    Start(Piece),
    /// This part is added or removed. For one that lies on an edge, the map is [spread out](Size::with_edges).
    Part(Part),
    /// The same for an arrow that points this way.
    Arrow(Direction),
    Jumps,
}

impl Change {
    pub const WALL: Self = Self::Part(Part::Wall);
}

/// What a game is asked to map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Values(Change),
    /// A level's difficulty, or any other puzzle's surprises.
    Hardness(Change),
    /// A level's values, each with its count of plans.
    Plans(Change),
    /// Whatever this overlay draws. That may be quicker to find than every value.
    Overlay(Overlay),
    /// Who wins under other rules.
    Chart,
    /// Who wins a number game with each target near its own, and with how many openings.
    Targets,
    /// Who wins a number game without each of its cards, and with another like it.
    Cards,
}

#[derive(Debug, thiserror::Error)]
pub enum MapError {
    /// The game has no such map. The text says why.
    #[error("{0}")]
    Unavailable(String),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl MapError {
    /// For a caller that draws nothing where there is no map.
    pub fn if_any(mapped: Result<Map, Self>) -> Result<Option<Map>, Cancelled> {
        match mapped {
            Ok(map) => Ok(Some(map)),
            Err(Self::Unavailable(_)) => Ok(None),
            Err(Self::Cancelled(cancelled)) => Err(cancelled),
        }
    }
}

/// What is drawn over the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    Moves,
    Starts(Piece),
    WhatIf,
    /// The pinned line, legal or not.
    Pinned,
    Off,
}

impl Overlay {
    /// What differs from cell to cell, in an overlay that is a map.
    pub fn change(self) -> Option<Change> {
        match self {
            Self::Starts(piece) => Some(Change::Start(piece)),
            Self::WhatIf => Some(Change::WALL),
            Self::Moves | Self::Pinned | Self::Off => None,
        }
    }
}

/// The answer to a [`Query`].
pub enum Map {
    Values(ValueMap),
    Hardness(HardnessMap),
    /// Each value with a count: a level's plans, or a number game's winning openings.
    Counts(Grid<Option<(Value, u64)>>),
    Steps(Arc<Distances>),
    WhatIf(WhatIf),
    /// For a mouse that is cut off: where it can go, the fewest walls that would free it
    /// in a plain maze, and the cheeses that it needs and cannot get to.
    CutOff {
        reach: CellSet,
        walls: CellSet,
        cheeses: CellSet,
    },
}

impl Map {
    pub fn values(&self) -> Option<&ValueMap> {
        if let Self::Values(values) = self {
            Some(values)
        } else {
            None
        }
    }

    /// The longest win that it holds, which is as far as a scrubber need go.
    pub fn longest(&self) -> u32 {
        let longest = match self {
            Self::Values(map) => map
                .iter()
                .filter_map(|(_, value)| value.as_ref()?.plies())
                .max(),
            Self::Steps(steps) => steps.farthest().and_then(|cell| steps.get(cell)),
            Self::Hardness(_) | Self::Counts(_) | Self::WhatIf(_) | Self::CutOff { .. } => None,
        };
        longest.unwrap_or(0)
    }
}

/// The cells in which adding or removing a wall matters.
#[derive(Clone, Debug)]
pub struct WhatIf {
    /// A wall here cuts the mouse off, or removing this wall lets it through.
    pub flips: CellSet,
    /// A wall here makes the way longer, or removing this wall makes it shorter.
    pub changes: CellSet,
}

/// Solves for each of the `cells`, a batch at a time, and `shows` the map after each batch. One solve takes
/// so many `bytes`, and gives `None` where the change leaves the puzzle unfinished or too large.
pub fn fill<T: Copy + Send>(
    size: Size,
    cells: &[Cell],
    bytes: usize,
    control: &Control,
    mut show: impl FnMut(&Grid<Option<T>>),
    solve: impl Fn(Cell) -> Result<Option<T>, Cancelled> + Sync,
) -> Result<Grid<Option<T>>, Cancelled> {
    // A batch is one solve for each thread on a large board, and a whole map on a small one.
    const QUICK_BYTES: usize = 5 << 18;
    let batch = limits::side_by_side(bytes) * (QUICK_BYTES / bytes.max(1)).max(1);
    let mut map = Grid::filled(size, None);
    for (index, cells_now) in cells.chunks(batch).enumerate() {
        control.report(index * batch, cells.len())?;
        let values: Vec<_> = cells_now
            .par_iter()
            .map(|&cell| solve(cell))
            .collect::<Result<_, _>>()?;
        for (&cell, value) in cells_now.iter().zip(values) {
            map[cell] = value;
        }
        show(&map);
    }
    Ok(map)
}
