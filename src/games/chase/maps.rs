//! The value of a chase after each of a family of small changes.

use super::rules::{Arena, RuleSet, State};
use super::table::ChaseTable;
use crate::board::Piece;
use crate::control::{Cancelled, Control};
use crate::grid::{Cell, Grid, Size};
use crate::maps::{Change, ValueMap, fill};
use crate::rules::Rules;
use crate::table::{Extent, Table};

/// The jumps map has a row for each cat jump and a column for each mouse jump, from 1.
pub const JUMPS: Size = Size::new(8, 8);

/// Maps a chase, and `shows` the map each time that it has grown.
pub fn map(
    arena: &Arena,
    change: Change,
    control: &Control,
    show: impl FnMut(&ValueMap),
) -> Result<ValueMap, Cancelled> {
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
    let verdict = |changed: Arena| ChaseTable::verdict(changed, &control.part());
    // A batch is one solve for each thread on the largest boards, and a whole map on small ones.
    let batch =
        rayon::current_num_threads().min(8) * (1 << 18) / size.area().pow(2).clamp(1, 1 << 18);

    match change {
        Change::Start(piece @ (Piece::Mouse | Piece::Cat)) => {
            let table = ChaseTable::solve(arena.clone().into(), Extent::Whole, control)?;
            let value = |cell| match piece {
                Piece::Mouse => is_free(cell, arena.mouse).then(|| State {
                    mouse: cell,
                    ..arena.start()
                }),
                _ => is_free(cell, arena.cat).then(|| State {
                    cat: cell,
                    ..arena.start()
                }),
            };
            Ok(Grid::from_fn(size, |cell| {
                value(cell).map(|state| table.value(state, 0))
            }))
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
