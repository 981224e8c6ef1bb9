//! The value of a board after each of a family of small changes.

use super::Level;
use super::measures::Survey;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, Edge, Grid, Size};
use crate::base::limits;
use crate::board::parts::{Part, Tile};
use crate::board::{Board, MOST_CRATES, Piece};
use crate::games::maps::{Change, Map, MapError, Query, fill};
use crate::games::setup::Setup;
use crate::solver::position::Position;
use crate::solver::table::Extent;

/// The jumps map has a row for each jump of the first cat and a column for each mouse jump, from 1.
pub const JUMPS: Size = Size::new(8, 8);

/// Maps a finished puzzle, and `shows` the map each time that it has grown.
pub fn map(
    level: &Level,
    query: Query,
    control: &Control,
    show: &dyn Fn(Map),
) -> Result<Map, MapError> {
    let refuse = |why: &str| MapError::Unavailable(why.into());
    let game = level
        .complete()
        .map_err(|lack| refuse(&lack.to_string()))?
        .start
        .game();
    let change = match query {
        Query::Values(change) | Query::Hardness(change) | Query::Plans(change) => change,
        Query::Overlay(overlay) => overlay
            .change()
            .ok_or_else(|| refuse("the way is the answer"))?,
        Query::Chart => Change::Jumps,
        Query::Targets | Query::Cards => return Err(refuse("only a number game has such a map")),
    };
    if level.board.size().longer_side() > limits::SEARCHED_SIDE || !level.may_have_parts() {
        return Err(refuse(
            "only a board of up to 64 × 64, with up to 16 cheeses, has such a map",
        ));
    } else if !game.has_opponent() && matches!(change, Change::Jumps | Change::Start(Piece::Cat(_)))
    {
        return Err(refuse("a maze has no cat to map"));
    }
    if query == Query::Plans(change) {
        let effect = |start: &Position, control: &Control| {
            let plans = Survey::of(start, control)?.map(|survey| survey.plans(control));
            // With its last part gone it is a plain maze, which has one.
            Ok((start.value(), plans.transpose()?.unwrap_or(1)))
        };
        let show = |map: &Grid<_>| show(Map::Counts(map.clone()));
        return Ok(Map::Counts(map_of(
            level, change, true, control, show, effect,
        )?));
    } else if query != Query::Hardness(change) {
        let show = |map: &Grid<_>| show(Map::Values(map.clone()));
        let values = map_of(level, change, true, control, show, |start, _| {
            Ok(start.value())
        })?;
        return Ok(Map::Values(values));
    } else if level.board.size().area() > game.hardness_map_cells {
        return Err(refuse("the board is too large for a map of how hard it is"));
    }
    let hardness = |start: &Position, control: &Control| {
        // A change can make a plain maze of a level or a level of a plain maze, whose figure is of the other kind.
        if start.game().is_level() != game.is_level() {
            return Ok(start.moves_to_win().map(|_| 0));
        }
        start.hardness(control)
    };
    let show = |map: &Grid<_>| show(Map::Hardness(map.clone()));
    // What is natural in a plain maze depends on where the mouse started.
    let counts = map_of(level, change, !game.is_plain_walk, control, show, hardness)?;
    Ok(Map::Hardness(counts))
}

impl Change {
    /// The places where it may be made on a board of some size.
    pub fn map_size(self, board: Size) -> Size {
        match self {
            Self::Jumps => JUMPS,
            Self::Part(part) if part.is_edge() => board.with_edges(),
            _ => board,
        }
    }
}

impl Level {
    /// The level that a place of a map stands for, if that change can be made.
    pub fn changed(&self, change: Change, at: Cell) -> Option<Self> {
        let mut next = self.clone();
        let board = &mut next.board;
        match change {
            Change::Jumps => {
                board.cats.first_mut()?.jump = at.row + 1;
                next.mouse_jump = at.col + 1;
            }
            Change::Start(piece) => {
                board.pick_up(piece, board.find(piece)?);
                if board.walls.contains(at) || !board.has_room_for(piece, at) {
                    return None;
                }
                board.add_piece(piece, at);
            }
            Change::Part(part) if part.is_edge() => {
                let edge = Edge::at_middle(at)?;
                if board.edges.insert(edge, part) == Some(part) {
                    board.edges.remove(&edge);
                }
            }
            Change::Part(Part::Crate) => {
                if !board.crates.remove(&at) {
                    if board.walls.contains(at)
                        || !board.has_room_for(Piece::Crate, at)
                        || board.crates.len() == MOST_CRATES
                    {
                        return None;
                    }
                    board.crates.insert(at);
                }
            }
            Change::Part(Part::Tunnel) => move_tunnel(board, at)?,
            Change::Part(part) if board.part_at(at) == Some(part) => board.lift(at),
            Change::Part(part) => toggle(board, at, board.next_tile(part)?)?,
            Change::Arrow(way) => toggle(board, at, Tile::arrow(way))?,
        }
        Some(next.tidied())
    }
}

fn toggle(board: &mut Board, cell: Cell, tile: Tile) -> Option<()> {
    match board.tiles.get(&cell) {
        Some(&old) if old == tile && !board.walls.contains(cell) => board.lift(cell),
        Some(old) if old.part == Part::Tunnel => return None,
        _ => {
            board.lay(cell, tile);
            if board.part_at(cell) != Some(tile.part) {
                return None;
            }
        }
    }
    Some(())
}

/// A tunnel cannot come alone, so one end of the last pair moves to the cell, or the pair that is there goes.
fn move_tunnel(board: &mut Board, cell: Cell) -> Option<()> {
    let is_tunnel = |tile: &Tile| tile.part == Part::Tunnel;
    if let Some(gone) = board.tiles.get(&cell).copied().filter(is_tunnel) {
        board.tiles.retain(|_, tile| *tile != gone);
    } else {
        let tile = board
            .tiles
            .values()
            .copied()
            .filter(is_tunnel)
            .max_by_key(|tile| tile.mark)?;
        board.lift(board.cells_with(tile).last()?);
        board.lay(cell, tile);
    }
    Some(())
}

/// With `shares_solve`, one solve answers for every start of the mouse or a cat, unless all those together
/// are too many. Any other change takes a solve of its own.
fn map_of<T: Copy + Send>(
    level: &Level,
    change: Change,
    shares_solve: bool,
    control: &Control,
    show: impl FnMut(&Grid<Option<T>>),
    answer: impl Fn(&Position, &Control) -> Result<T, Cancelled> + Sync,
) -> Result<Grid<Option<T>>, Cancelled> {
    let board = level.board.size();
    let mouse = level.board.mouse.unwrap_or_default();
    let size = change.map_size(board);
    let first = match change {
        Change::Jumps => Cell::default(),
        Change::Part(part) if part.is_edge() => Cell::new(2 * mouse.row, 2 * mouse.col),
        _ => mouse,
    };
    let mut places = Vec::from_iter(
        size.cells()
            .filter(|&at| level.changed(change, at).is_some()),
    );
    if let Change::Start(piece @ (Piece::Mouse | Piece::Cat(_))) = change
        && shares_solve
        && let Ok(start) = level.try_solve(Extent::Starts(piece), control)?
    {
        let mut map = Grid::filled(size, None);
        for cell in places {
            map[cell] = Some(answer(
                &start.at(start.situation().start_with(piece, cell)),
                control,
            )?);
        }
        return Ok(map);
    }
    // What is near the mouse matters most, so it is solved first.
    places.sort_by_key(|at| at.steps_from(first));
    // The change may bring a gate, which doubles the positions.
    let bytes = 2 * level.solving_bytes();
    fill(size, &places, bytes, control, show, |at| {
        let next = level
            .changed(change, at)
            .expect("only possible changes are listed");
        let control = &control.part();
        let start = next.try_solve(Extent::Start, control)?;
        start.ok().map(|start| answer(&start, control)).transpose()
    })
}
