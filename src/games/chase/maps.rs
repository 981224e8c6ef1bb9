//! The value of a chase after each of a family of small changes.

use super::Chase;
use super::classic::rules::State;
use super::classic::surprises::{ClassicCounts, of_start};
use super::classic::table::ClassicTable;
use super::general::rules::GeneralRules;
use super::general::table::GeneralTable;
use crate::base::control::{Control, Halt};
use crate::base::grid::{Cell, Edge, Grid, Size};
use crate::board::Piece;
use crate::board::parts::Part;
use crate::games::maps::{Change, SurpriseMap, ValueMap, fill};
use crate::games::setup::Setup;
use crate::solver::game::{Side, Value};
use crate::solver::rules::Rules;
use crate::solver::table::{Extent, Table};

/// The jumps map has a row for each jump of the first cat and a column for each mouse jump, from 1.
pub const JUMPS: Size = Size::new(8, 8);

/// A start's value, and its surprises if those were asked for and the mouse wins.
type Answer = (Value, Option<u32>);

/// Maps a finished chase, and `shows` the map each time that it has grown.
pub fn map(
    chase: &Chase,
    change: Change,
    control: &Control,
    show: impl FnMut(&ValueMap),
) -> Result<ValueMap, Halt> {
    map_of(chase, change, false, control, show, |(value, _)| value)
}

/// The board must be small enough to count.
pub fn surprises(
    chase: &Chase,
    change: Change,
    control: &Control,
    show: impl FnMut(&SurpriseMap),
) -> Result<SurpriseMap, Halt> {
    map_of(chase, change, true, control, show, |(_, count)| count)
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

/// One solve answers for every start of the mouse or a cat. Any other change takes a solve of its own.
fn map_of<T: Copy + Send>(
    chase: &Chase,
    change: Change,
    counts: bool,
    control: &Control,
    show: impl FnMut(&Grid<Option<T>>),
    pick: impl Fn(Answer) -> T + Sync,
) -> Result<Grid<Option<T>>, Halt> {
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
    if let Change::Start(piece @ (Piece::Mouse | Piece::Cat(_))) = change {
        let mut map = Grid::filled(size, None);
        for (&cell, answer) in places
            .iter()
            .zip(of_starts(chase, piece, &places, counts, control)?)
        {
            map[cell] = Some(pick(answer));
        }
        return Ok(map);
    }
    // What is near the mouse matters most, so it is solved first.
    places.sort_by_key(|at| at.steps_from(first));
    // A batch is one solve for each thread on the largest boards, and a whole map on small classic ones.
    let per_thread = (5 << 18) / chase.solving_bytes().clamp(1, 5 << 18);
    fill(
        size,
        &places,
        rayon::current_num_threads().min(8) * per_thread,
        control,
        show,
        |at| {
            let next = changed(chase, change, at).expect("only possible changes are listed");
            of_one(&next, counts, &control.part()).map(&pick)
        },
    )
}

fn is_won(value: Value) -> bool {
    value.winner() == Some(Side::First)
}

fn of_one(chase: &Chase, counts: bool, control: &Control) -> Result<Answer, Halt> {
    let Some(arena) = chase.arena() else {
        let mouse = Vec::from_iter(chase.board.mouse);
        return Ok(of_starts(chase, Piece::Mouse, &mouse, counts, control)?[0]);
    };
    let value =
        ClassicTable::solve(arena.clone().into(), Extent::Start, control)?.value(arena.start(), 0);
    Ok((
        value,
        if counts && is_won(value) {
            of_start(&arena, control)?
        } else {
            None
        },
    ))
}

fn of_starts(
    chase: &Chase,
    piece: Piece,
    cells: &[Cell],
    counts: bool,
    control: &Control,
) -> Result<Vec<Answer>, Halt> {
    if let Some(arena) = chase.arena() {
        let table = ClassicTable::solve(arena.clone().into(), Extent::Whole, control)?;
        let counts = if counts {
            ClassicCounts::new(&arena, control)?
        } else {
            None
        };
        let answer = |&cell: &Cell| {
            let state = match piece {
                Piece::Cat(_) => State {
                    cat: cell,
                    ..arena.start()
                },
                _ => State {
                    mouse: cell,
                    ..arena.start()
                },
            };
            let value = table.value(state, 0);
            let need = counts
                .as_ref()
                .filter(|_| is_won(value))
                .and_then(|counts| counts.of(state));
            (value, need.map(|need| need.surprises))
        };
        return Ok(cells.iter().map(answer).collect());
    }
    let rules: GeneralRules = chase.general_rules();
    let start = |&cell: &Cell| {
        let mut state = rules.start;
        *if let Piece::Cat(index) = piece {
            &mut state.cats[index]
        } else {
            &mut state.mouse
        } = rules.terrain.place(cell);
        state
    };
    let starts: Vec<_> = cells.iter().map(start).collect();
    let table = GeneralTable::from_starts(rules, starts.iter().copied(), control)?;
    let counts = counts.then(|| table.counts(control)).transpose()?;
    let answer = |state| {
        let value = table.value(state, 0);
        let need = counts
            .as_ref()
            .filter(|_| is_won(value))
            .and_then(|counts| counts.of(state));
        (value, need.map(|need| need.surprises))
    };
    Ok(starts.into_iter().map(answer).collect())
}
