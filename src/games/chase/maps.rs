//! The value of a chase after each of a family of small changes.

use super::rules::{Arena, RuleSet, State};
use super::surprises::{ChaseCounts, of_start};
use super::table::ChaseTable;
use crate::base::control::{Control, Halt};
use crate::base::grid::{Cell, Grid, Size};
use crate::engine::board::Piece;
use crate::engine::game::{Side, Value};
use crate::engine::maps::{Change, SurpriseMap, ValueMap, fill};
use crate::engine::rules::Rules;
use crate::engine::table::{Extent, Table};

/// The jumps map has a row for each cat jump and a column for each mouse jump, from 1.
pub const JUMPS: Size = Size::new(8, 8);

/// Maps a chase, and `shows` the map each time that it has grown.
pub fn map(
    arena: &Arena,
    change: Change,
    control: &Control,
    show: impl FnMut(&ValueMap),
) -> Result<ValueMap, Halt> {
    let of_any_start = || {
        let table = ChaseTable::solve(arena.clone().into(), Extent::Whole, control)?;
        Ok(move |state| table.value(state, 0))
    };
    let verdict = |changed: Arena| ChaseTable::verdict(changed, &control.part());
    map_of(arena, change, control, show, of_any_start, verdict)
}

/// The board must be small enough to count.
pub fn surprises(
    arena: &Arena,
    change: Change,
    control: &Control,
    show: impl FnMut(&SurpriseMap),
) -> Result<SurpriseMap, Halt> {
    let wins = |value: Value| value.winner() == Some(Side::First);
    let of_any_start = || {
        let table = ChaseTable::solve(arena.clone().into(), Extent::FirstWins, control)?;
        let counts = ChaseCounts::new(arena, control)?;
        Ok(move |state| {
            Some(
                counts
                    .as_ref()
                    .filter(|_| wins(table.value(state, 0)))?
                    .of(state)?
                    .surprises,
            )
        })
    };
    let count = |changed: Arena| {
        if wins(ChaseTable::verdict(changed.clone(), &control.part())?) {
            of_start(&changed, control)
        } else {
            Ok(None)
        }
    };
    map_of(arena, change, control, show, of_any_start, count)
}

/// One solve answers for every start of the mouse or the cat. Any other change takes a solve of its own.
fn map_of<T: Copy + Send, F: Fn(State) -> T>(
    arena: &Arena,
    change: Change,
    control: &Control,
    show: impl FnMut(&Grid<Option<T>>),
    of_any_start: impl FnOnce() -> Result<F, Halt>,
    verdict: impl Fn(Arena) -> Result<T, Halt> + Sync,
) -> Result<Grid<Option<T>>, Halt> {
    let size = arena.walls.size();
    let is_free = |cell: Cell, own: Cell| {
        !arena.walls.contains(cell) && (cell == own || !arena.has_piece(cell))
    };
    // What is near the mouse matters most, so it is solved first.
    let near_first = |keep: &dyn Fn(Cell) -> bool| {
        let mut cells: Vec<_> = size.cells().filter(|&cell| keep(cell)).collect();
        cells.sort_by_key(|cell| cell.steps_from(arena.mouse));
        cells
    };
    // A batch is one solve for each thread on the largest boards, and a whole map on small ones.
    let batch =
        rayon::current_num_threads().min(8) * (1 << 18) / size.area().pow(2).clamp(1, 1 << 18);

    match change {
        Change::Start(piece @ (Piece::Mouse | Piece::Cat)) => {
            let answer = of_any_start()?;
            let start = |cell| match piece {
                Piece::Mouse => is_free(cell, arena.mouse).then(|| State {
                    mouse: cell,
                    ..arena.start()
                }),
                _ => is_free(cell, arena.cat).then(|| State {
                    cat: cell,
                    ..arena.start()
                }),
            };
            Ok(Grid::from_fn(size, |cell| start(cell).map(&answer)))
        }
        Change::Start(Piece::Cheese) => {
            let cells = near_first(&|cell| is_free(cell, arena.cheese));
            fill(size, &cells, batch, control, show, |cheese| {
                verdict(Arena {
                    cheese,
                    ..arena.clone()
                })
            })
        }
        Change::Wall => fill(
            size,
            &near_first(&|cell| !arena.has_piece(cell)),
            batch,
            control,
            show,
            |cell| {
                let mut changed = arena.clone();
                changed.walls.toggle(cell);
                verdict(changed)
            },
        ),
        Change::Jumps => fill(
            JUMPS,
            &Vec::from_iter(JUMPS.cells()),
            batch,
            control,
            show,
            |cell| {
                let rules = RuleSet {
                    cat_jump: cell.row + 1,
                    mouse_jump: cell.col + 1,
                    ..arena.rules
                };
                verdict(Arena {
                    rules,
                    ..arena.clone()
                })
            },
        ),
    }
}
