//! Answers with a value for each cell: what a small change to a puzzle would do.

use std::sync::Arc;

use rayon::prelude::*;

use crate::base::control::{Control, Halt, unless_too_large};
use crate::base::grid::{Cell, CellSet, Distances, Grid, Size};
use crate::board::Piece;
use crate::board::parts::Part;
use crate::solver::game::Value;

/// `None` where the change makes no sense, or has not been solved yet.
pub type ValueMap = Grid<Option<Value>>;

/// A count inside wherever the first side wins.
pub type SurpriseMap = Grid<Option<Option<u32>>>;

/// What differs from one cell of a map to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// This piece starts in the cell.
    Start(Piece),
    /// This part is added or removed. For one that lies on an edge, the map is [spread out](Size::with_edges).
    Part(Part),
    Jumps,
}

impl Change {
    pub const WALL: Self = Self::Part(Part::Wall);
}

/// What a game is asked to map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Values(Change),
    Surprises(Change),
    /// Whatever this overlay draws. That may be quicker to find than every value.
    Overlay(Overlay),
    /// Who wins under other rules.
    Chart,
}

#[derive(Debug, thiserror::Error)]
pub enum MapError {
    /// The game has no such map. The text says why.
    #[error("{0}")]
    Unavailable(String),
    #[error(transparent)]
    Halted(#[from] Halt),
}

impl MapError {
    /// For a caller that draws nothing where there is no map.
    pub fn if_any(mapped: Result<Map, Self>) -> Result<Option<Map>, Halt> {
        match mapped {
            Ok(map) => Ok(Some(map)),
            Err(Self::Unavailable(_) | Self::Halted(Halt::TooManyPositions)) => Ok(None),
            Err(Self::Halted(cancelled)) => Err(cancelled),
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
    Off,
}

impl Overlay {
    /// What differs from cell to cell, in an overlay that is a map.
    pub fn change(self) -> Option<Change> {
        match self {
            Self::Starts(piece) => Some(Change::Start(piece)),
            Self::WhatIf => Some(Change::WALL),
            Self::Moves | Self::Off => None,
        }
    }
}

/// The answer to a [`Query`].
pub enum Map {
    Values(ValueMap),
    Surprises(SurpriseMap),
    Steps(Arc<Distances>),
    WhatIf(WhatIf),
    /// For a mouse that is cut off: where it can go, and the fewest walls that would free it.
    CutOff {
        reach: CellSet,
        walls: CellSet,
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
            Self::Surprises(_) | Self::WhatIf(_) | Self::CutOff { .. } => None,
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

/// Solves for each of the `cells`, a batch at a time, and `shows` the map after each batch. A change that
/// makes the puzzle too large gets no value.
pub fn fill<T: Copy + Send>(
    size: Size,
    cells: &[Cell],
    batch: usize,
    control: &Control,
    mut show: impl FnMut(&Grid<Option<T>>),
    solve: impl Fn(Cell) -> Result<T, Halt> + Sync,
) -> Result<Grid<Option<T>>, Halt> {
    let mut map = Grid::filled(size, None);
    for (index, cells_now) in cells.chunks(batch).enumerate() {
        control.report(index * batch, cells.len())?;
        let values: Vec<_> = cells_now
            .par_iter()
            .map(|&cell| unless_too_large(solve(cell)))
            .collect::<Result<_, _>>()?;
        cells_now
            .iter()
            .zip(values)
            .for_each(|(&cell, value)| map[cell] = value);
        show(&map);
    }
    Ok(map)
}
