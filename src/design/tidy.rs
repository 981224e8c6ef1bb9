//! Removing the walls, tiles and edges that make no difference.

use super::criteria::{self, Criterion};
use crate::games::level::Level;

use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, Edge, Rearrangement, Size};
use crate::board::Board;
use crate::board::parts::Part;
use crate::games::puzzle::Puzzle;

/// Tidying takes a solve for each wall, which is too slow for a maze with a longer side than this.
pub const LONGEST_SIDE: u16 = 128;

/// The puzzle without every part that changes neither its value, its winning first moves nor its surprises.
pub fn tidy(puzzle: &Puzzle, control: &Control) -> Result<Puzzle, Cancelled> {
    let Some(level) = puzzle.level() else {
        return Ok(puzzle.clone());
    };
    let Some(kept) = Criterion::kept_by(level, &control.part())? else {
        return Ok(puzzle.clone());
    };
    let is_as_good = |fewer: &Level| criteria::are_met(&kept, fewer, &control.part());
    Ok(without_idle_parts(level, false, control, is_as_good)?.into())
}

/// Takes away each part in turn, if the level `is_as_good` without it. With `in_pairs`, its mirror image goes with it.
pub fn without_idle_parts(
    level: &Level,
    in_pairs: bool,
    control: &Control,
    is_as_good: impl Fn(&Level) -> Result<bool, Cancelled>,
) -> Result<Level, Cancelled> {
    let mut board = level.board.clone();
    // A part can be needed only for the sake of one that goes later, so it takes several passes.
    loop {
        let before = board.clone();
        let cells = before
            .walls
            .iter()
            .chain(before.tiles.keys().copied())
            .map(Site::Cell);
        let sites = Vec::from_iter(cells.chain(before.edges.keys().copied().map(Site::Edge)));
        for (done, &site) in sites.iter().enumerate() {
            control.report(done, sites.len())?;
            let mut fewer = without(&board, site);
            if in_pairs {
                fewer = without(&fewer, site.mirrored(board.size()));
            }
            if is_as_good(&level.with_board(fewer.clone()))? {
                board = fewer;
            }
        }
        if board == before {
            return Ok(level.with_board(board));
        }
    }
}

/// Where a part may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Cell(Cell),
    Edge(Edge),
}

impl Site {
    /// From left to right.
    pub fn mirrored(self, size: Size) -> Self {
        let flip = Rearrangement::flip_left_right(size);
        match self {
            Self::Cell(cell) => Self::Cell(flip.nearest(cell)),
            Self::Edge(edge) => Self::Edge(flip.edge(edge).unwrap_or(edge)),
        }
    }

    /// Where two boards of one size differ.
    pub fn changes(old: &Board, new: &Board) -> Vec<Self> {
        let content = |board: &Board, cell| {
            (
                board.square(cell),
                board.ground(cell),
                board.tiles.get(&cell).copied(),
            )
        };
        let cells = old
            .size()
            .cells()
            .filter(|&cell| content(old, cell) != content(new, cell));
        let edges = old
            .size()
            .edges()
            .filter(|edge| old.edges.get(edge) != new.edges.get(edge));
        cells.map(Self::Cell).chain(edges.map(Self::Edge)).collect()
    }
}

/// A tunnel takes its twin along.
fn without(board: &Board, site: Site) -> Board {
    let mut fewer = board.clone();
    match site {
        Site::Edge(edge) => _ = fewer.edges.remove(&edge),
        Site::Cell(cell) => match board.tiles.get(&cell) {
            Some(gone) if gone.part == Part::Tunnel => fewer.tiles.retain(|_, tile| tile != gone),
            _ => fewer.lift(cell),
        },
    }
    fewer
}
