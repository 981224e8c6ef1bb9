//! Removing the walls, tiles and edges that make no difference.

use super::criteria::{self, Criterion};
use crate::base::control::{Cancelled, Control, to_the_end};
use crate::base::grid::{Cell, CellSet, Edge, Rearrangement, Size};
use crate::board::Board;
use crate::board::parts::Part;
use crate::games::level::Level;
use crate::games::puzzle::Puzzle;

/// Tidying takes a solve for each wall, which is too slow for a maze with a longer side than this.
pub const LONGEST_SIDE: u16 = 128;

/// The puzzle without every part that changes nothing that a designer [would keep](Criterion::kept_by).
pub fn tidy(puzzle: &Puzzle, pinned: &[Cell], control: &Control) -> Result<Puzzle, Cancelled> {
    let Some(level) = puzzle.level() else {
        return Ok(puzzle.clone());
    };
    let Some(kept) = Criterion::kept_by(level, pinned, &control.part())? else {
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
        let sites = sites_of(&before);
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
            let tile = board.tiles.get(&cell).copied();
            (board.square(cell), board.ground(cell), tile)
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

/// Each wall, tile and edge that might go. One cell stands for a whole rink.
fn sites_of(board: &Board) -> Vec<Site> {
    let mut sites = Vec::from_iter(board.walls.iter().map(Site::Cell));
    let mut listed_ice = CellSet::empty(board.size());
    for &cell in board.tiles.keys() {
        if board.walls.contains(cell) || listed_ice.contains(cell) {
            continue;
        }
        sites.push(Site::Cell(cell));
        if let Some(rink) = rink_at(board, cell) {
            for ice in rink.iter() {
                listed_ice.set(ice, true);
            }
        }
    }
    sites.extend(board.edges.keys().copied().map(Site::Edge));
    sites
}

/// The ice that is joined to the bare ice in a cell.
fn rink_at(board: &Board, cell: Cell) -> Option<CellSet> {
    (board.part_at(cell) == Some(Part::Ice)).then(|| {
        let shore = CellSet::from_fn(board.size(), |cell| !board.is_tiled(cell, Part::Ice));
        to_the_end(|control| shore.region_of(cell, control))
    })
}

/// A tunnel takes its twin along. A rink goes whole, as holes in it would only be speckles.
fn without(board: &Board, site: Site) -> Board {
    let mut fewer = board.clone();
    match site {
        Site::Edge(edge) => _ = fewer.edges.remove(&edge),
        Site::Cell(cell) => match board.tiles.get(&cell) {
            Some(gone) if gone.part == Part::Tunnel => fewer.tiles.retain(|_, tile| tile != gone),
            _ => match rink_at(board, cell) {
                Some(rink) => fewer.tiles.retain(|&cell, _| !rink.contains(cell)),
                None => fewer.lift(cell),
            },
        },
    }
    fewer
}
