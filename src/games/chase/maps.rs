//! The value of a chase after each of a family of small changes.

use super::Chase;
use crate::Position;
use crate::Puzzle;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, Edge, Grid, Size};
use crate::board::Piece;
use crate::board::parts::Part;
use crate::games::maps::{Change, SurpriseMap, ValueMap, fill};
use crate::games::setup::Setup;
use crate::solver::game::Side;
use crate::solver::rules::Rules;
use crate::solver::table::{Extent, Table};

/// The jumps map has a row for each jump of the first cat and a column for each mouse jump, from 1.
pub const JUMPS: Size = Size::new(8, 8);

/// Maps a finished chase, and `shows` the map each time that it has grown.
pub fn map(
    chase: &Chase,
    change: Change,
    control: &Control,
    show: impl FnMut(&ValueMap),
) -> Result<ValueMap, Cancelled> {
    map_of(chase, change, control, show, |start, _| Ok(start.value()))
}

/// The board must be small enough to count.
pub fn surprises(
    chase: &Chase,
    change: Change,
    control: &Control,
    show: impl FnMut(&SurpriseMap),
) -> Result<SurpriseMap, Cancelled> {
    map_of(chase, change, control, show, |start, control| {
        if start.value().winner() == Some(Side::First) {
            start.count_surprises(control)?;
        }
        Ok(start.need().map(|need| need.surprises))
    })
}

/// The chase that a place of a map stands for, if that change can be made.
pub fn changed(chase: &Chase, change: Change, at: Cell) -> Option<Chase> {
    let mut next = chase.clone();
    let board = &mut next.board;
    match change {
        Change::Jumps => {
            board.cats[0].jump = at.row + 1;
            next.mouse_jump = at.col + 1;
        }
        Change::Start(piece) => {
            board.pick_up(piece, board.find(piece)?);
            (!board.walls.contains(at) && board.has_room_for(piece, at)).then_some(())?;
            board.add_piece(piece, at);
        }
        Change::Part(part) if part.is_edge() => {
            let edge = Edge::at_middle(at)?;
            if board.edges.insert(edge, part) == Some(part) {
                board.edges.remove(&edge);
            }
        }
        // A tunnel cannot come alone, so one end of the last pair moves, or a pair goes.
        Change::Part(Part::Tunnel) => {
            let tunnels = || {
                chase
                    .board
                    .tiles
                    .values()
                    .copied()
                    .filter(|tile| tile.part == Part::Tunnel)
            };
            match chase
                .board
                .tiles
                .get(&at)
                .filter(|tile| tile.part == Part::Tunnel)
            {
                Some(gone) => board.tiles.retain(|_, tile| tile != gone),
                None => {
                    let tile = tunnels().max_by_key(|tile| tile.mark)?;
                    board.lift(chase.board.cells_with(tile).last()?);
                    board.lay(at, tile);
                }
            }
        }
        Change::Part(part) if board.part_at(at) == Some(part) => board.lift(at),
        Change::Part(_) if board.part_at(at) == Some(Part::Tunnel) => return None,
        Change::Part(part) => {
            board.lay(at, board.next_tile(part)?);
            (board.part_at(at) == Some(part)).then_some(())?;
        }
    }
    Some(next)
}

/// One solve answers for every start of the mouse or a cat, unless all those together are too many.
/// Any other change takes a solve of its own.
fn map_of<T: Copy + Send>(
    chase: &Chase,
    change: Change,
    control: &Control,
    show: impl FnMut(&Grid<Option<T>>),
    answer: impl Fn(&Position, &Control) -> Result<T, Cancelled> + Sync,
) -> Result<Grid<Option<T>>, Cancelled> {
    let board = chase.board.size();
    let mouse = chase.board.mouse.unwrap_or_default();
    let (size, first) = match change {
        Change::Jumps => (JUMPS, Cell::default()),
        Change::Part(part) if part.is_edge() => {
            (board.with_edges(), Cell::new(2 * mouse.row, 2 * mouse.col))
        }
        _ => (board, mouse),
    };
    let mut places = Vec::from_iter(
        size.cells()
            .filter(|&at| changed(chase, change, at).is_some()),
    );
    if let Change::Start(piece @ (Piece::Mouse | Piece::Cat(_))) = change
        && let Ok(start) = Puzzle::from(chase.clone()).try_solve(Extent::Starts(piece), control)?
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
    fill(size, &places, chase.solving_bytes(), control, show, |at| {
        let next = changed(chase, change, at).expect("only possible changes are listed");
        let control = &control.part();
        let start = Puzzle::from(next).try_solve(Extent::Start, control)?;
        start.ok().map(|start| answer(&start, control)).transpose()
    })
}
